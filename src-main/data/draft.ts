import { equal, type Json, type JsonObject } from '../../src-shared/change/json';
import { type Conflict, merge, type Side } from '../../src-shared/change/merge';
import { MAX_DEPTH } from '../../src-shared/change/parse';
import { diff } from '../../src-shared/change/patch';
import { dotted } from '../../src-shared/change/path';
import { SCHEMA_VERSION } from '../../src-shared/data/collections';
import { type Finding, isError } from '../../src-shared/data/finding';
import { fromStored, schemaVersionOf, toStored } from '../../src-shared/data/stored';
import { validate } from '../../src-shared/data/validate';
import type { DocumentState } from '../../src-shared/project/api';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import type { ProjectDocument } from '../project/document';
import { type Content, contentWith, versionConflict, versionOf } from '../project/json-file';
import type { Project } from '../project/project';
import { historyOf } from './history';
import { laterSchema, masterContent } from './master';
import { surroundingsOf } from './surroundings';

/** The three files, and the draft that they make together. */
interface Reading extends DocumentState {
  readonly master: Content;
  readonly draft: Content | undefined;
  /** The master that the draft started from, if the master has changed since. */
  readonly oldBase: Content | undefined;
}

export interface Publishing {
  readonly published: boolean;
  readonly findings: readonly Finding[];
}

class Draft implements ProjectDocument {
  constructor(private readonly project: Project) {}

  private reading(keep?: (conflict: Conflict) => Side): Reading {
    const { project } = this;
    // In this order, a publishing by another process between two reads still gives a true picture.
    const draft = project.read('draft');
    const base = draft && project.read('base');
    const master = masterContent(project);
    const locked =
      laterSchema(master, project.config.paths.master) ?? (draft && laterSchema(draft, project.config.paths.draft));
    const { value, version } = draft ?? master;
    if (!base || base.version === master.version) {
      return { master, draft, oldBase: undefined, locked, version, value: fromStored(value), clashes: [] };
    }
    const merged = merge(fromStored(base.value), fromStored(value), fromStored(master.value), keep);
    return {
      master,
      draft,
      oldBase: base,
      locked,
      version: versionOf(version + master.version),
      value: merged.value,
      clashes: [...merged.conflicts],
    };
  }

  read(): DocumentState {
    const { value, version, locked, clashes } = this.reading();
    return { value, version, locked, clashes };
  }

  private writing<T>(
    ifVersion: string | undefined,
    work: (reading: Reading) => Promise<T>,
    keep?: (conflict: Conflict) => Side,
  ): Promise<T> {
    return this.project.exclusively('data', () => {
      const reading = this.reading(keep);
      if (reading.locked) throw new Failure('later_schema', reading.locked);
      if (ifVersion !== undefined && ifVersion !== reading.version)
        throw versionConflict(this.project.config.paths.draft);
      return work(reading);
    });
  }

  private async store(
    name: 'master' | 'draft',
    data: JsonObject,
    model: Content,
    onDisk: Content | undefined,
  ): Promise<Content> {
    const { project } = this;
    const file = project.file(name);
    const content = contentWith(model, toStored(data, model.value));
    if (content.version === onDisk?.version) return onDisk;
    const schema = schemaVersionOf(model.value);
    if (schema < SCHEMA_VERSION)
      await project.backups.keepForGood(project.file(onDisk ? name : 'master'), model.bytes, `schema-${schema}`);
    // A backup that cannot be made must not stop the save that might still fit.
    await project.backups.keep(file, onDisk ?? content, name === 'master' ? 'always' : 'spaced').catch(() => undefined);
    await file.write(content, onDisk);
    return content;
  }

  private async setBase(master: Content): Promise<void> {
    const file = this.project.file('base');
    const base = this.project.read('base');
    if (base?.version !== master.version) await file.write(master, base);
  }

  /** Makes the present master the draft's base. The draft takes its changes in first, so a crash between loses none. */
  private async catchUp({ master, draft, oldBase, value }: Reading): Promise<Content | undefined> {
    const caughtUp = oldBase && draft ? await this.store('draft', value, draft, draft) : draft;
    await this.setBase(master);
    return caughtUp;
  }

  update(change: (value: JsonObject) => JsonObject, ifVersion?: string): Promise<string> {
    return this.writing(ifVersion, async (reading) => {
      const after = change(reading.value);
      if (equal(after, reading.value, true)) return reading.version;
      refuseUnreadable(reading.value, after);
      const clashing = reading.clashes.length > 0;
      const onDisk = clashing ? reading.draft : await this.catchUp(reading);
      const stored = await this.store('draft', after, onDisk ?? reading.master, onDisk);
      const version = clashing ? versionOf(stored.version + reading.master.version) : stored.version;
      historyOf(this.project).recordSave({ data: reading.value, version: reading.version }, { data: after, version });
      this.project.emit({ topic: 'draft', detail: version });
      return version;
    });
  }

  /** Ends every clash with the master, each on the side that `keep` names. */
  settle(keep: (conflict: Conflict) => Side, ifVersion?: string): Promise<void> {
    const settle = async (reading: Reading): Promise<void> => {
      if (reading.oldBase) await this.catchUp(reading);
      this.project.emit({ topic: 'draft' });
    };
    return this.writing(ifVersion, settle, keep);
  }

  publish(ifVersion?: string): Promise<Publishing> {
    const { project } = this;
    return this.writing(ifVersion, async ({ master, draft, value, clashes }) => {
      if (clashes.length > 0) throw clashFailure(clashes);
      const findings = validate(value, surroundingsOf(project));
      if (findings.some(isError)) return { published: false, findings };
      const published = await this.store('master', value, master, master);
      if (published !== master) {
        historyOf(project).recordPublishing(
          { data: fromStored(master.value), version: master.version },
          { data: value, version: published.version },
        );
        await project.backups.keep(project.file('master'), published, 'always').catch(() => undefined);
      }
      // Stopping anywhere from here on leaves a draft that differs in nothing from the master.
      if (draft) await project.file('draft').remove(draft);
      const base = project.read('base');
      if (base) await project.file('base').remove(base);
      project.emit({ topic: 'master' });
      return { published: true, findings };
    });
  }
}

function depthOf(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  return 1 + Object.values(value).reduce<number>((deepest, member) => Math.max(deepest, depthOf(member)), 0);
}

/** A draft that Hatchery could not open or edit again is never written. */
function refuseUnreadable(before: JsonObject, after: JsonObject): void {
  const refusal = (en: string, fr: string): Failure =>
    new Failure('invalid_value', phrase(`${en} Nothing was written.`, `${fr} Rien n’a été écrit.`), { refusal: true });
  if (schemaVersionOf(after) > SCHEMA_VERSION)
    throw refusal(
      `schema_version cannot go past ${SCHEMA_VERSION}.`,
      `schema_version ne peut pas dépasser ${SCHEMA_VERSION}.`,
    );
  const deep = diff(before, after).find((change) => change.path.length + depthOf(change.after) > MAX_DEPTH);
  if (deep)
    throw refusal(
      `${dotted(deep.path)} would pass ${MAX_DEPTH} levels of nesting.`,
      `${dotted(deep.path)} dépasserait ${MAX_DEPTH} niveaux d’imbrication.`,
    );
}

function clashFailure(clashes: readonly Conflict[]): Failure {
  const places = clashes.map(({ path }) => dotted(path));
  return new Failure(
    'conflict',
    phrase(
      `The master changed under the draft, and both changed ${places.join(', ')}. Nothing was published. Choose a side in the studio, or with "publish --keep draft" or "--keep master".`,
      `Le maître a changé sous le brouillon, et tous deux ont modifié ${places.join(', ')}. Rien n’a été publié. Choisissez d’abord quelle valeur garder.`,
    ),
    { refusal: true, details: { conflicts: places.map((at) => ({ at })) } },
  );
}

export function draftOf(project: Project): Draft {
  return new Draft(project);
}
