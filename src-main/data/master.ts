import { statSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, type JsonObject, objectOf, own } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import type { MasterState } from '../../src-shared/data/api';
import { gameIn } from '../../src-shared/data/draft/format';
import { LATEST_SCHEMA, schemaVersionOf } from '../../src-shared/data/format';
import { withLogged } from '../../src-shared/data/renames';
import { toStored } from '../../src-shared/data/stored';
import { applyRename } from '../../src-shared/data/uses';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import type { TableSource } from '../../src-shared/project/config';
import type { Table } from '../../src-shared/tables/table';
import { rewritten, writesForGodot } from '../godot/utf8';
import type { Content } from '../project/json-file';
import type { Project } from '../project/project';
import type { FileWrite } from '../project/replace-files';
import { type FileBytes, versionOf, withVersion } from '../project/tracked-file';
import type { StoredTables } from '../tables/format';
import { jsonRecords } from '../tables/json-records';
import { jsonTables } from '../tables/json-tables';
import { resources } from '../tables/resources';

/** The published game: the master's file, with each table that stays in the team's files. */
export interface Published {
  readonly game: JsonObject;
  readonly version: string;
  readonly master: Content;
  readonly sources: readonly TableSource[];
  /** One for each format that the project uses. */
  readonly stored: readonly StoredTables[];
  /** By path. */
  readonly files: ReadonlyMap<string, FileBytes>;
  /** By collection. */
  readonly tables: ReadonlyMap<string, Table>;
}

/** Publishing one format may change ids that the later ones name. */
const FORMATS = [resources, jsonRecords, jsonTables];

const byFormat = memoize((sources: readonly TableSource[]) =>
  FORMATS.map((format) => ({ format, held: sources.filter(format.holds) })).filter(({ held }) => held.length > 0),
);

/** Reads tables that hatchery.json does not list yet. */
export function tablesOf(project: Project, sources: readonly TableSource[]): Map<string, Table> {
  return new Map(byFormat(sources).flatMap(({ format, held }) => [...format.read(project, held, undefined).tables]));
}

export function withTables(master: Content, tables: ReadonlyMap<string, Table>): JsonObject {
  const game = gameIn(master.value);
  return tables.size === 0
    ? game
    : objectOf([...entriesOf(game), ...[...tables].map(([name, { records }]) => [name, records] as const)]);
}

function compose(master: Content, sources: readonly TableSource[], stored: readonly StoredTables[]): Published {
  const found = new Map(stored.flatMap(({ tables }) => [...tables]));
  const tables = new Map(
    sources.flatMap(({ name }) => [found.get(name) ?? []].flat().map((table) => [name, table] as const)),
  );
  const files = new Map(stored.flatMap((each) => [...each.files]));
  const versions = (): string[] => [master, ...stored].map(({ version }) => version);
  return withVersion({ game: withTables(master, tables), master, sources, stored, files, tables }, () =>
    sources.length === 0 ? master.version : versionOf(JSON.stringify([sources, versions()])),
  );
}

const lastPublished = new WeakMap<Project, Published>();

/** The very same object for as long as no file changes. Another process may be publishing, so files are read until two readings agree. */
export function publishedOf(project: Project): Published {
  for (let last = lastPublished.get(project); ; ) {
    const sources = project.tables();
    const master = project.read('master');
    const earlier = last?.sources === sources ? last.stored : undefined;
    const stored = byFormat(sources).map(({ format, held }, at) => format.read(project, held, earlier?.[at]));
    if (!master) throw project.missingMaster();
    if (last?.master === master && earlier?.every((each, at) => each === stored[at])) {
      lastPublished.set(project, last);
      return last;
    }
    last = compose(master, sources, stored);
  }
}

/** What to write so that the files hold this game. Files that do not change are left out. */
export function writesToPublish(
  project: Project,
  before: Published,
  wanted: JsonObject,
  schemas: JsonObject,
): FileWrite[] {
  const { master, tables } = before;
  let game = wanted;
  const ofTables = before.stored.flatMap((stored) => {
    const { writes, renames = [] } = stored.toPublish(before.game, game);
    for (const rename of renames) game = withLogged(applyRename(game, schemas, rename), rename);
    return writes;
  });
  // A key of the master that has a table's name is hidden by that table, so it is written back unchanged.
  const inMaster = entriesOf(game).flatMap(([name, value]) => {
    const kept = tables.has(name) ? own(gameIn(master.value), name) : value;
    return kept === undefined ? [] : [[name, kept] as const];
  });
  const content = rewritten(project, master, toStored(tables.size === 0 ? game : objectOf(inMaster), master.value));
  const writes = [
    ...(content === master ? [] : [{ file: project.file('master'), content, expected: master }]),
    ...ofTables,
  ];
  return [...writes, ...writesForGodot(project).filter(({ file }) => !writes.some((write) => write.file === file))];
}

/** Why a file may only be read, where a later Hatchery wrote it. */
export function laterSchema({ value }: Content, label: string): Phrase | undefined {
  const version = schemaVersionOf(value);
  if (version <= LATEST_SCHEMA) return undefined;
  return phrase(
    `${label} has schema ${version}, and this Hatchery knows up to ${LATEST_SCHEMA}, so it is read-only. Update Hatchery to edit it.`,
    `${label} est au schéma ${version}, et ce Hatchery s’arrête au ${LATEST_SCHEMA} : il est en lecture seule. Mettez Hatchery à jour pour le modifier.`,
  );
}

/** An unfinished publishing may have removed a file that is still read. */
const lastChangeOf = memoize((project: Project) =>
  memoize(({ files }: Published) =>
    [project.config.paths.master, ...files.keys()].reduce(
      (latest, label) =>
        Math.max(latest, statSync(join(project.folder, label), { throwIfNoEntry: false })?.mtimeMs ?? 0),
      0,
    ),
  ),
);

export function masterOf(project: Project): MasterState {
  const published = publishedOf(project);
  return {
    data: published.game,
    get version() {
      return published.version;
    },
    get publishedAt() {
      return lastChangeOf(project)(published);
    },
    locked: laterSchema(published.master, project.config.paths.master),
  };
}
