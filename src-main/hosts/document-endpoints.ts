import { relative } from 'node:path';
import { apply, type Patch } from '../../src-shared/change/patch';
import { packUnsaved, type UnsavedWork } from '../../src-shared/change/unsaved';
import * as api from '../../src-shared/project/api';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { draftOf } from '../data/draft';
import { readUserFile } from '../project/disk';
import type { ProjectDocument } from '../project/document';
import { type Implementation, implement } from '../project/implement';
import { versionOf } from '../project/json-file';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { UserFile } from '../project/user-file';

function documentOf(project: Project, name: api.DocumentName): ProjectDocument {
  return name === 'draft' ? draftOf(project) : planOf(project);
}

/** Outside the project, since it is the project's disk that refused. */
function recoveryCopy(project: Project, name: api.DocumentName): UserFile<UnsavedWork> {
  return new UserFile(`recovery/${versionOf(project.folder)}.${name}.json`, api.unsavedWorkSchema);
}

/** Where the document has moved on or cannot be read, the page's own copy is the only one. */
async function keepForRecovery(project: Project, name: api.DocumentName, version: string, patch: Patch): Promise<void> {
  const state = documentOf(project, name).read();
  if (state.version === version)
    await recoveryCopy(project, name).write(packUnsaved(state.value, apply(state.value, patch)));
}

async function restore(project: Project, label: string): Promise<string> {
  const name = (['master', 'draft', 'base', 'plan'] as const).find(
    (candidate) => project.config.paths[candidate] === label,
  );
  const backup = name && project.backups.lastGood(project.file(name));
  if (!name || !backup)
    throw new Failure(
      'not_found',
      phrase(`There is no backup of ${label}.`, `Il n’y a pas de sauvegarde de ${label}.`),
    );
  return project.exclusively(name === 'plan' ? 'plan' : 'data', async () => {
    const file = project.file(name);
    const kept = await project.backups.keepForGood(file, readUserFile(file.path), 'damaged');
    await replaceFile(file.path, backup.content.bytes, { label });
    return relative(project.folder, kept);
  });
}

export const documentEndpoints: readonly Implementation[] = [
  implement(api.readDocument, ({ project }, { name, known }) => {
    const state = documentOf(project, name).read();
    return state.version === known ? null : state;
  }),
  implement(api.patchDocument, async ({ project }, { name, version, patch }) => {
    try {
      const saved = await documentOf(project, name).update((value) => apply(value, patch), version);
      await recoveryCopy(project, name).write(undefined);
      return { version: saved };
    } catch (error) {
      await keepForRecovery(project, name, version, patch).catch(() => undefined);
      throw error;
    }
  }),
  implement(api.readUnsaved, ({ project }, { name }) => ({ work: recoveryCopy(project, name).read() })),
  implement(api.restoreBackup, async ({ project }, { file }) => ({ kept: await restore(project, file) })),
];
