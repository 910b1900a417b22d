import { existsSync } from 'node:fs';
import { targetsIn } from '../../src-shared/adopting/offer';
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
import { Failure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { CONFIG_FILE, type TableSource } from '../../src-shared/project/config';
import type { TableChoice } from '../../src-shared/tables/api';
import { isReservedName } from '../../src-shared/tables/names';
import { findReferences } from '../../src-shared/tables/references';
import { extendMergeDriver } from '../data/git';
import { tablesOf } from '../data/master';
import { SCHEMA_SUFFIX } from '../data/project-context';
import { tablesIn } from '../project/config';
import { contentWith, type JsonFile } from '../project/json-file';
import { Project } from '../project/project';
import { type FileWrite, replaceFiles } from '../project/replace-files';
import { gameName } from './godot-files';
import { knownIn } from './offer';

function nameFault(name: string, game: JsonObject, earlier: Set<string>): Phrase | undefined {
  if (own(game, name) !== undefined)
    return phrase(`The game already has a "${name}".`, `Le jeu a déjà un « ${name} ».`);
  if (earlier.size === earlier.add(name).size)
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
  const lines = choices.map(({ name, file, script, under, id, except }) =>
    objectOf(entriesOf<Json>({ name, file, script, under, id, except })),
  );
  const named = before?.value ?? withKey(EMPTY_OBJECT, 'name', gameName(folder));
  const stored = lines.length > 0 ? withKey(named, 'collections', [...asList(named.collections), ...lines]) : named;
  const names = new Set<string>();
  const [fault] = choices.flatMap(({ name }) => nameFault(name, game, names) ?? []);
  if (fault) throw new Failure('invalid_id', fault, { refusal: true });
  const sources = tablesIn(folder, config.paths, stored).slice(-choices.length || Infinity);
  const tables = tablesOf(project, sources);
  const adopted = sources.flatMap(({ name }) => [tables.get(name) ?? []].flat().map((table) => ({ name, table })));
  const targets = [...targetsIn(game), ...adopted];
  const newFile = (file: JsonFile, value: Json | undefined): FileWrite[] =>
    value === undefined || existsSync(file.path)
      ? []
      : [{ file, content: contentWith(undefined, value), expected: undefined }];
  const schemas = adopted.flatMap((table, index) =>
    newFile(
      project.fileAt(`${config.paths.schemas}/${table.name}${SCHEMA_SUFFIX}`),
      isCollectionName(table.name) || choices[index]?.script
        ? undefined
        : findReferences(table, targets, choices[index]?.ignored).schema,
    ),
  );
  return [
    ...schemas,
    ...(stored !== (before?.value ?? EMPTY_OBJECT)
      ? [{ file: settings, content: contentWith(before, stored), expected: before }]
      : []),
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
