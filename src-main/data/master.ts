import { statSync } from 'node:fs';
import { asObject, type Json, type JsonObject, own, withKey } from '../../src-shared/change/json';
import { byName, memoize } from '../../src-shared/change/memo';
import { dotted, getAt } from '../../src-shared/change/path';
import type { MasterState } from '../../src-shared/data/api';
import { gameIn } from '../../src-shared/data/draft/format';
import { LATEST_SCHEMA, schemaVersionOf } from '../../src-shared/data/format';
import { toStored } from '../../src-shared/data/stored';
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import type { TableSource } from '../../src-shared/project/config';
import {
  isStoredTable,
  readTable,
  type StoredTable,
  storedWith,
  type Table,
  withTable,
} from '../../src-shared/tables/table';
import { readableByGodot, writesForGodot } from '../godot/utf8';
import { type Content, contentWith, versionOf } from '../project/json-file';
import type { Project } from '../project/project';
import { type FileWrite, readTogether } from '../project/replace-files';

/** The published game: the master's file, with each table that has a file of its own. */
export interface Published {
  readonly game: JsonObject;
  readonly version: string;
  readonly master: Content;
  readonly sources: readonly TableSource[];
  /** By file. */
  readonly files: ReadonlyMap<string, Content>;
  /** By collection. */
  readonly tables: ReadonlyMap<string, Table>;
}

const tableReaders = memoize((stored: StoredTable) => byName((id) => readTable(stored, id === '' ? undefined : id)));

export function tableIn(content: Content | undefined, { name, file, under = [], id = '' }: TableSource): Table {
  const stored = getAt(content?.text.value, under);
  if (isStoredTable(stored)) return tableReaders(stored)(id);
  throw new Failure(
    'missing_table',
    phrase(
      `${file} has no list or object at "${dotted(under)}", where hatchery.json expects the table "${name}". Mend either file.`,
      `${file} n’a ni liste ni objet à « ${dotted(under)} », où hatchery.json attend la table « ${name} ». Corrigez l’un des deux fichiers.`,
    ),
    { details: { file } },
  );
}

export function compose(
  master: Content,
  sources: readonly TableSource[],
  files: ReadonlyMap<string, Content>,
): Published {
  const tables = new Map(sources.map((source) => [source.name, tableIn(files.get(source.file), source)]));
  const game = [...tables].reduce((data, [name, { records }]) => withKey(data, name, records), gameIn(master.value));
  const versions = [master, ...files.values()].map(({ version }) => version);
  const version = sources.length === 0 ? master.version : versionOf(JSON.stringify([sources, versions]));
  return { game, version, master, sources, files, tables };
}

const lastPublished = new WeakMap<Project, Published>();

/** The very same object for as long as no file changes. */
function composed(
  project: Project,
  sources: readonly TableSource[],
  master: Content,
  files: ReadonlyMap<string, Content>,
): Published {
  const last = lastPublished.get(project);
  const isSame =
    last?.master === master &&
    last.sources === sources &&
    [...files].every(([file, is]) => last.files.get(file) === is);
  const published = isSame ? last : compose(master, sources, files);
  lastPublished.set(project, published);
  return published;
}

export function publishedOf(project: Project): Published {
  const sources = project.tables();
  const labels = [...new Set(sources.map(({ file }) => file))];
  const [master, ...contents] = readTogether(() => [
    project.read('master'),
    ...labels.map((label) => project.readTable(label)),
  ]);
  if (!master) throw project.missingMaster();
  const files = new Map(
    contents.flatMap((content, index) => (content ? [[labels[index] ?? '', content] as const] : [])),
  );
  return composed(project, sources, master, files);
}

/** What to write so that the files hold this game, and what they will then be. Files that do not change are left out. */
export function writesToPublish(
  project: Project,
  before: Published,
  game: JsonObject,
): { writes: FileWrite[]; after: Published } {
  const { master, sources, tables } = before;
  const rewritten = (model: Content, value: Json): Content => {
    const content = readableByGodot(project, value === model.text.value ? model : contentWith(model, value));
    return content.version === model.version ? model : content;
  };
  // A key of the master that has a table's name is hidden by that table, so it is written back unchanged.
  const inMaster = sources.reduce((data, { name }) => withKey(data, name, own(gameIn(master.value), name)), game);
  const content = rewritten(master, toStored(inMaster, master.value));
  const files = new Map([...before.files].map(([label, model]) => [label, readableByGodot(project, model)]));
  for (const source of sources) {
    const [table, model] = [tables.get(source.name), files.get(source.file)];
    const stored = table && storedWith(table, asObject(own(game, source.name)));
    if (model && stored && stored !== table.stored)
      files.set(source.file, rewritten(model, withTable(model.text.value, source, stored)));
  }
  const writes = [
    { file: project.file('master'), content, expected: master },
    ...[...files].map(([label, content]) => ({
      file: project.tableFile(label),
      content,
      expected: before.files.get(label),
    })),
  ].filter(({ content, expected }) => content !== expected);
  const others = writesForGodot(project).filter(({ file }) => !writes.some((write) => write.file === file));
  return {
    writes: [...writes, ...others],
    after: writes.length === 0 ? before : composed(project, sources, content, files),
  };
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

export function masterOf(project: Project): MasterState {
  const { game, version, master, files } = publishedOf(project);
  const paths = [project.path('master'), ...[...files.keys()].map((label) => project.resolve(label))];
  return {
    data: game,
    version,
    publishedAt: Math.max(...paths.map((path) => statSync(path).mtimeMs)),
    locked: laterSchema(master, project.config.paths.master),
  };
}
