import { existsSync } from 'node:fs';
import type { JsonObject } from '../../src-shared/change/json';
import { conform } from '../../src-shared/data/conform';
import { faultInFile } from '../../src-shared/data/fault-words';
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { canonicalPlan, EMPTY_PLAN, PLAN_VERSION, planSchema } from '../../src-shared/narrative/plan';
import type { DocumentState } from '../../src-shared/project/api';
import type { ProjectDocument } from './document';
import { type Content, contentWith } from './json-file';
import type { Project } from './project';
import type { FileWrite } from './replace-files';
import { versionConflict } from './tracked-file';

function whyInvalid(plan: JsonObject, label: string): Phrase | undefined {
  const version = plan.plan_version;
  if (typeof version === 'number' && version > PLAN_VERSION) {
    return phrase(
      `${label} has format ${version}, and this Hatchery knows ${PLAN_VERSION}. Update Hatchery to edit it.`,
      `${label} est au format ${version}, et ce Hatchery connaît le ${PLAN_VERSION}. Mettez-le à jour pour le modifier.`,
    );
  }
  const [fault] = conform(planSchema, plan).faults;
  return fault && faultInFile(label, fault);
}

function stateOf(project: Project, content: Content | undefined): DocumentState {
  return {
    value: content?.value ?? EMPTY_PLAN,
    version: content?.version ?? 'none',
    locked: content && whyInvalid(content.value, project.config.paths.plan),
    clashes: [],
  };
}

/** `write` is for a caller that replaces other files along with the plan. It is not called if nothing changes. */
export function updatePlan(
  project: Project,
  change: (value: JsonObject) => JsonObject,
  ifVersion: string | undefined,
  write?: (plan: FileWrite) => Promise<void>,
): Promise<string> {
  const label = project.config.paths.plan;
  return project.exclusively('plan', async () => {
    const before = project.read('plan');
    const { value, version, locked } = stateOf(project, before);
    if (ifVersion !== undefined && ifVersion !== version) throw versionConflict(label);
    if (locked) throw new Failure('invalid_plan', locked);
    const changed = change(value);
    if (changed === value) return version;
    const after = contentWith(before, canonicalPlan(changed));
    const invalid = whyInvalid(after.value, label);
    if (invalid) throw new Failure('invalid_plan', invalid, { refusal: true });
    const file = project.file('plan');
    await project.backups.keep(file, before ?? after, 'spaced').catch(() => undefined);
    await (write ? write({ file, content: after, expected: before }) : file.write(after, before));
    project.emit({ topic: 'plan', detail: after.version });
    return after.version;
  });
}

/** The workshop's plan. Its path is the project's, so no call can aim a write elsewhere. */
export function planOf(project: Project): ProjectDocument {
  return {
    read() {
      // A folder that has gone away is not an empty plan.
      if (!existsSync(project.folder)) throw project.missingMaster();
      return stateOf(project, project.read('plan'));
    },
    update: (change, ifVersion) => updatePlan(project, change, ifVersion),
  };
}
