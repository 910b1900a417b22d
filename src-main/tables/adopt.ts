import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Known, offerOf, targetsIn } from '../../src-shared/adopting/offer';
import {
  asList,
  EMPTY_OBJECT,
  entriesOf,
  type Json,
  type JsonObject,
  objectOf,
  own,
  withKey,
} from '../../src-shared/change/json';
import { isCollectionName } from '../../src-shared/data/collections';
import { isPlainId } from '../../src-shared/data/names';
import { OPEN_GAME } from '../../src-shared/data/new-game';
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { CONFIG_FILE, type TableSource } from '../../src-shared/project/config';
import type { Offer, TableChoice } from '../../src-shared/tables/api';
import { isReservedName } from '../../src-shared/tables/names';
import { findReferences } from '../../src-shared/tables/references';
import { draftOf } from '../data/draft';
import { extendMergeDriver } from '../data/git';
import { tableIn } from '../data/master';
import { SCHEMA_SUFFIX } from '../data/project-context';
import { PROJECT_FILE } from '../godot/addon';
import { IGNORE_FILE } from '../godot/hide';
import { ownPathTest, tablesIn } from '../project/config';
import { readFailure } from '../project/disk';
import { contentWith, type JsonFile } from '../project/json-file';
import { Project } from '../project/project';
import { type FileWrite, replaceFiles } from '../project/replace-files';

/** Other people's code. */
const FOREIGN_FOLDERS = new Set(['addons', 'node_modules', 'android']);

/** The JSON files that the game can read: Godot skips hidden folders, those with a .gdignore, and other projects. */
function jsonFilesIn(root: string, unread: Phrase[], folder = ''): string[] {
  try {
    const entries = readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (folder !== '' && entries.some(({ name }) => name === IGNORE_FILE || name === PROJECT_FILE)) return [];
    return entries.flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      if (entry.name.startsWith('.') || FOREIGN_FOLDERS.has(path)) return [];
      if (entry.isDirectory()) return jsonFilesIn(root, unread, path);
      return entry.isFile() && /(?<!\.schema)\.json$/i.test(entry.name) ? [path] : [];
    });
  } catch (error) {
    unread.push(readFailure(folder || root, error).words);
    return [];
  }
}

function knownIn(project: Project): Known {
  const hasMaster = existsSync(project.path('master'));
  return { game: hasMaster ? draftOf(project).read().value : OPEN_GAME, sources: project.tables() };
}

/** It writes nothing. */
export function offerIn(folder: string, ids?: readonly TableSource[]): Offer {
  const project = Project.at(folder, { readOnly: true });
  const { paths } = project.config;
  const isOwn = ownPathTest(project.folder, paths);
  const unread: Phrase[] = [];
  const files = new Map<string, Json>();
  for (const file of jsonFilesIn(project.folder, unread).filter((path) => !isOwn(path))) {
    try {
      files.set(file, project.readTable(file).text.value);
    } catch (error) {
      unread.push(readFailure(file, error).words);
    }
  }
  return { tables: offerOf(files, knownIn(project), ids), unread };
}

function nameFault(name: string, game: JsonObject, choices: readonly TableChoice[]): Phrase | undefined {
  if (own(game, name) !== undefined)
    return phrase(`The game already has a "${name}".`, `Le jeu a déjà un « ${name} ».`);
  if (choices.filter((choice) => choice.name === name).length > 1)
    return phrase(`There cannot be two tables "${name}".`, `Il ne peut pas y avoir deux tables « ${name} ».`);
  if (!isPlainId(name))
    return phrase(
      `The name "${name}" may hold only a-z, 0-9 and _.`,
      `Le nom « ${name} » ne peut contenir que a-z, 0-9 et _.`,
    );
  return isReservedName(name)
    ? phrase(`Hatchery keeps the name "${name}" for itself.`, `Le nom « ${name} » est réservé à Hatchery.`)
    : undefined;
}

function writesToAdopt(project: Project, choices: readonly TableChoice[]): FileWrite[] {
  const { folder, config } = project;
  const settings = project.fileAt(CONFIG_FILE);
  const [before, { game }] = [settings.read(), knownIn(project)];
  const lines = choices.map(({ name, file, under, id }) => objectOf(entriesOf<Json>({ name, file, under, id })));
  const stored = withKey(before?.value ?? EMPTY_OBJECT, 'collections', [
    ...asList(before?.value.collections),
    ...lines,
  ]);
  const [fault] = choices.flatMap(({ name }) => nameFault(name, game, choices) ?? []);
  if (fault) throw new Failure('invalid_id', fault, { refusal: true });
  const sources = tablesIn(folder, config.paths, stored).slice(-choices.length || Infinity);
  const adopted = sources.map((source) => ({
    name: source.name,
    table: tableIn(project.readTable(source.file), source),
  }));
  const targets = [...targetsIn(game), ...adopted];
  const newFile = (file: JsonFile, value: Json | undefined): FileWrite[] =>
    value === undefined || existsSync(file.path)
      ? []
      : [{ file, content: contentWith(undefined, value), expected: undefined }];
  const schemas = adopted.flatMap((table, index) =>
    newFile(
      project.fileAt(`${config.paths.schemas}/${table.name}${SCHEMA_SUFFIX}`),
      isCollectionName(table.name) ? undefined : findReferences(table, targets, choices[index]?.ignored).schema,
    ),
  );
  return [
    ...schemas,
    ...(choices.length > 0 ? [{ file: settings, content: contentWith(before, stored), expected: before }] : []),
    // The master goes last: without it, the folder is no project yet.
    ...newFile(project.file('master'), game),
  ];
}

/** Makes these tables collections of the folder's project, and the folder a project if it is none. The tables' files are only read. */
export async function adopt(folder: string, choices: readonly TableChoice[]): Promise<readonly TableSource[]> {
  const project = Project.at(folder);
  try {
    // A refusal comes before the lock, which makes the .hatchery folder.
    writesToAdopt(project, choices);
    await project.exclusively('data', () => replaceFiles(project.journal, writesToAdopt(project, choices)));
    await extendMergeDriver(project);
    return project.tables();
  } finally {
    await project.close();
  }
}
