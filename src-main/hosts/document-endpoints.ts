import { relative } from 'node:path';
import { equal, type JsonObject, own } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { apply, type Patch } from '../../src-shared/change/patch';
import { itemsBetween, withItemsFrom } from '../../src-shared/data/item-maps';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import * as api from '../../src-shared/project/api';
import { PLAIN_MERGING, type UnsavedWork } from '../../src-shared/project/unsaved';
import { draftMerging } from '../../src-shared/tables/draft-merging';
import { draftOf } from '../data/draft';
import { publishedOf } from '../data/master';
import { projectContextOf } from '../data/project-context';
import { readIfThere } from '../project/disk';
import type { ProjectDocument } from '../project/document';
import { type Implementation, implement } from '../project/implement';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';
import { RecoveryCopies } from '../project/recovery';
import { replaceFile } from '../project/replace-file';

function documentOf(project: Project, name: api.DocumentName): ProjectDocument {
  return name === 'draft' ? draftOf(project) : planOf(project);
}

const VERSIONS_KEPT = 16;

interface Version {
  readonly value: JsonObject;
  /** For the draft: the game that it stood on. */
  readonly published: JsonObject | undefined;
}

/** The last versions that windows were given, to tell each which list item has become which since its own. */
const versionsOf = memoize((_project: Project) => new Map<string, Version>());

function versionWith(project: Project, name: api.DocumentName, value: JsonObject): Version {
  return { value, published: name === 'draft' ? publishedOf(project).game : undefined };
}

function keepVersion(project: Project, key: string, version: Version): void {
  const versions = versionsOf(project);
  versions.delete(key);
  versions.set(key, version);
  for (const old of [...versions.keys()].slice(0, -VERSIONS_KEPT)) versions.delete(old);
}

/** The tables that are neither as they were at `earlier`, nor as a draft that a window saw has published them. */
function rewrittenTables(project: Project, earlier: Version | undefined): string[] {
  const { game, tables } = publishedOf(project);
  const kept = [...versionsOf(project).values()];
  return [...tables.keys()].filter((name) => {
    const isAlike = (a: JsonObject | undefined, b: JsonObject | undefined): boolean =>
      a !== undefined && b !== undefined && equal(own(a, name), own(b, name), true);
    if (isAlike(earlier?.published, game)) return false;
    return !kept.some(({ value, published }) => isAlike(published, earlier?.published) && isAlike(value, game));
  });
}

/** The recovery copy for a failed save. Undefined if the document has changed or is unreadable: the page keeps its own copy. */
function unsavedWork(project: Project, name: api.DocumentName, version: string, patch: Patch): UnsavedWork | undefined {
  try {
    const state = documentOf(project, name).read();
    const { pack } = name === 'draft' ? draftMerging(() => projectContextOf(project)) : PLAIN_MERGING;
    return state.version === version ? pack(state.value, apply(state.value, patch)) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the place where the damaged file is kept, or an empty one where the file was missing. */
async function restore(project: Project, label: string): Promise<string> {
  const name = (['master', 'draft', 'base', 'plan'] as const).find(
    (candidate) => project.config.paths[candidate] === label,
  );
  const noBackup = (): Failure =>
    new Failure('not_found', phrase(`There is no backup of ${label}.`, `Il n’y a pas de sauvegarde de ${label}.`));
  if (!name && !project.tableFiles().some((file) => file.label === label)) throw noBackup();
  const file = name ? project.file(name) : project.tableFile(label);
  if (!project.backups.latest(file)) throw noBackup();
  return project.exclusively(name === 'plan' ? 'plan' : 'data', async () => {
    const [backup, damaged] = [project.backups.latest(file), readIfThere(file.path, label)];
    if (!backup) throw noBackup();
    const kept = damaged && (await project.backups.keepForGood(file, damaged, 'damaged'));
    if (damaged) await replaceFile(file.path, backup.content.bytes, { label });
    else await file.write(backup.content, undefined);
    project.emit({ topic: name === 'base' ? 'draft' : (name ?? 'master') });
    return kept ? relative(project.folder, kept) : '';
  });
}

export const documentEndpoints: readonly Implementation[] = [
  implement(api.readDocument, ({ project }, { name, known, since }) => {
    const state = documentOf(project, name).read();
    if (state.version === known) return null;
    const now = versionWith(project, name, state.value);
    const earlier = since === undefined ? undefined : versionsOf(project).get(name + since);
    const start = since === undefined ? now.published : earlier?.value;
    const rewritten = now.published && since !== undefined ? rewrittenTables(project, earlier) : [];
    keepVersion(project, name + state.version, now);
    return { ...state, items: start ? itemsBetween(start, state.value) : [], rewritten };
  }),
  implement(api.patchDocument, async ({ project }, { name, version, patch, items = [], window, recovered = [] }) => {
    const copies = new RecoveryCopies(project, name);
    try {
      let edited: Version = { value: {}, published: undefined };
      const saved = await documentOf(project, name).update((value) => {
        edited = versionWith(project, name, withItemsFrom(value, apply(value, patch), items));
        return edited.value;
      }, version);
      keepVersion(project, name + saved, edited);
      await copies.write(window, undefined, recovered);
      return { version: saved };
    } catch (error) {
      const work = unsavedWork(project, name, version, patch);
      if (work) await copies.write(window, work, recovered);
      throw error;
    }
  }),
  implement(api.readUnsaved, ({ project }, { name }) => new RecoveryCopies(project, name).read()),
  implement(api.restoreBackup, async ({ project }, { file }) => ({ kept: await restore(project, file) })),
];
