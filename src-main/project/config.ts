import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import type * as z from 'zod';
import { entriesOf, type JsonObject } from '../../src-shared/change/json';
import { append } from '../../src-shared/change/multimap';
import { startsWith } from '../../src-shared/change/path';
import { conform } from '../../src-shared/data/conform';
import { faultInFile } from '../../src-shared/data/fault-words';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import {
  CONFIG_FILE,
  configSchema,
  DEFAULT_PATHS,
  filePatternOf,
  isFileOf,
  isPathName,
  type PathName,
  type TableSource,
} from '../../src-shared/project/config';
import type { SoundPlaces } from '../../src-shared/project/sound-folders';
import { isReservedName } from '../../src-shared/tables/names';
import { JsonFile } from './json-file';

export const HOME_FOLDER = '.hatchery';

export interface Config {
  readonly name: string;
  /** Relative to the folder, with forward slashes. */
  readonly paths: Readonly<Record<PathName, string>>;
}

/** Where a path really leads, through any link, even if its last steps do not exist yet. */
function realLocation(path: string): string | undefined {
  if (existsSync(path)) return realpathSync.native(path);
  const isDanglingLink =
    existsSync(dirname(path)) && lstatSync(dirname(path)).isDirectory() && lstatSync(path, { throwIfNoEntry: false });
  if (isDanglingLink || dirname(path) === path) return undefined;
  const parent = realLocation(dirname(path));
  return parent && join(parent, basename(path));
}

/** `root` is where the folder really is, for a caller that knows. */
export function isInside(folder: string, path: string, root = realLocation(resolve(folder))): boolean {
  const real = realLocation(resolve(folder, path));
  if (root === undefined || real === undefined) return false;
  const way = relative(root, real);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export function outsideProject(what: string): Failure {
  return new Failure(
    'path_outside_project',
    phrase(`${what} leads outside the project folder.`, `${what} mène hors du dossier du projet.`),
  );
}

/** Relative to the folder, with forward slashes. `place` is where hatchery.json gives it. */
function innerPath(folder: string, path: string, place: string): string {
  const inner = path.replace(/^res:\/\//, '').replaceAll('\\', '/');
  if (inner.includes('\0') || win32.isAbsolute(inner) || !isInside(folder, inner))
    throw outsideProject(`hatchery.json: ${place} ("${path}")`);
  return relative(folder, resolve(folder, inner)).replaceAll(sep, '/');
}

/** The same text for two paths that name one file, on any system. */
function placeOf(folder: string, path: string): string {
  return realLocation(resolve(folder, path))?.toLowerCase() ?? path;
}

/** Whether a path is one of Hatchery's own files, or in one of its folders of them. */
export function ownPathTest(folder: string, paths: Config['paths']): (path: string) => boolean {
  const { audio: _, ...own } = paths;
  const places = [...Object.values(own), CONFIG_FILE, HOME_FOLDER].map((path) => placeOf(folder, path));
  return (path) => {
    const place = placeOf(folder, path);
    return places.some(
      (taken) => place === taken || (place.startsWith(taken + sep) && /\.schema\.json$|\.hatchery[\\/]/.test(place)),
    );
  };
}

function readPaths(folder: string, given: Readonly<Record<string, string | undefined>>): Config['paths'] {
  const paths: Record<PathName, string> = { ...DEFAULT_PATHS };
  for (const [name, path] of entriesOf(given)) {
    if (!isPathName(name)) {
      const known = Object.keys(DEFAULT_PATHS).join(', ');
      throw new Failure(
        'invalid_config',
        phrase(
          `hatchery.json: paths.${name} is none of ${known}.`,
          `hatchery.json : paths.${name} n’est pas parmi ${known}.`,
        ),
      );
    }
    paths[name] = innerPath(folder, path, `paths.${name}`);
  }
  if (given.draft && !given.base) paths.base = `${paths.draft.replace(/\.json$/, '')}.base.json`;
  const places = Object.values(paths).map((path) => placeOf(folder, path));
  if (new Set([...places, join(folder, 'hatchery.json').toLowerCase()]).size <= places.length) {
    throw new Failure(
      'invalid_config',
      phrase(
        'hatchery.json: two of its paths name the same file.',
        'hatchery.json : deux de ses chemins désignent le même fichier.',
      ),
    );
  }
  return paths;
}

function settingsIn(stored: JsonObject): z.infer<typeof configSchema> | undefined {
  const { value, faults } = conform(configSchema, stored);
  const [fault] = faults;
  if (fault) throw new Failure('invalid_config', faultInFile('hatchery.json', fault));
  return value;
}

/** The tables that a hatchery.json lists. No two may reach the same records, and none a file of Hatchery's own. */
export function tablesIn(folder: string, paths: Config['paths'], stored: JsonObject): TableSource[] {
  const given = settingsIn(stored)?.collections ?? [];
  const isOwn = given.length > 0 ? ownPathTest(folder, paths) : () => false;
  const names = new Set<string>();
  const byPlace = new Map<string, TableSource[]>();
  const refuse = (index: number, en: string, fr: string): never => {
    const at = `collections.${index}`;
    throw new Failure('invalid_config', phrase(`hatchery.json: ${at} ${en}.`, `hatchery.json : ${at} ${fr}.`));
  };
  const refuseOverlap = (index: number, { name, file }: TableSource): never =>
    refuse(index, `overlaps "${name}" in ${file}`, `recouvre « ${name} » dans ${file}`);
  const sources = given.map((listed, index): TableSource => {
    const { name, under = [] } = listed;
    const file = innerPath(folder, listed.file, `collections.${index}.file`);
    const script = listed.script && innerPath(folder, listed.script, `collections.${index}.script`);
    // The resources of one script are one table, wherever they are.
    const place = placeOf(folder, script ?? file);
    if (isReservedName(name)) refuse(index, `cannot be named "${name}"`, `ne peut pas s’appeler « ${name} »`);
    if (isOwn(file))
      refuse(index, `names ${file}, which is Hatchery’s own`, `désigne ${file}, qui appartient à Hatchery`);
    if (names.has(name)) refuse(index, `repeats the name "${name}"`, `répète le nom « ${name} »`);
    if ((filePatternOf({ file })?.extension === 'tres') !== (script !== undefined))
      refuse(
        index,
        'needs both a "script" and a "file" such as "items/**/*.tres", or neither',
        'demande à la fois un « script » et un « file » comme « items/**/*.tres », ou aucun des deux',
      );
    for (const other of byPlace.get(place) ?? [])
      if (startsWith(under, other.under ?? []) || startsWith(other.under ?? [], under) || other.file !== file)
        refuseOverlap(index, other);
    const source = { ...listed, file, ...(script && { script }) };
    names.add(name);
    append(byPlace, place, source);
    return source;
  });
  for (const pattern of sources.filter((source) => filePatternOf(source)?.extension === 'json')) {
    const takes = isFileOf(pattern);
    const index = sources.findIndex((other) => other !== pattern && takes(other.file));
    if (index >= 0) refuseOverlap(index, pattern);
  }
  return sources;
}

/** Where a hatchery.json says that the sounds are. */
export function soundPlacesIn(folder: string, paths: Config['paths'], stored: JsonObject): SoundPlaces {
  const resPath = (path: string): string => `res://${path && `${path}/`}`;
  const folders = entriesOf(settingsIn(stored)?.sounds ?? {}).map(
    ([path, kind]) => [resPath(innerPath(folder, path, 'sounds')).normalize('NFC'), kind] as const,
  );
  return { soundRoot: resPath(paths.audio), soundFolders: Object.fromEntries(folders) };
}

export function languagesIn(stored: JsonObject): readonly string[] {
  return settingsIn(stored)?.languages ?? [];
}

export function readConfig(folder: string): Config {
  if (!isInside(folder, 'hatchery.json')) throw outsideProject('hatchery.json');
  const value = settingsIn(new JsonFile(join(folder, CONFIG_FILE), CONFIG_FILE).read()?.value ?? {});
  return {
    name: value?.name || basename(folder),
    paths: readPaths(folder, value?.paths ?? {}),
  };
}
