import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import { entriesOf } from '../../src-shared/change/json';
import { conform } from '../../src-shared/data/conform';
import { faultInFile } from '../../src-shared/data/fault-words';
import { configSchema, DEFAULT_PATHS, isPathName, type PathName } from '../../src-shared/project/config';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { JsonFile } from './json-file';

export interface Config {
  readonly name: string;
  /** Empty where hatchery.json lists none. A new translation adds to it. */
  languages: readonly string[];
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

export function isInside(folder: string, path: string): boolean {
  const [root, real] = [realLocation(resolve(folder)), realLocation(resolve(folder, path))];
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
    const inner = path.replace(/^res:\/\//, '').replaceAll('\\', '/');
    if (win32.isAbsolute(inner) || !isInside(folder, inner))
      throw outsideProject(`hatchery.json: paths.${name} ("${path}")`);
    paths[name] = relative(folder, resolve(folder, inner)).replaceAll(sep, '/');
  }
  if (given.draft && !given.base) paths.base = `${paths.draft.replace(/\.json$/, '')}.base.json`;
  const places = Object.values(paths).map((path) => realLocation(resolve(folder, path))?.toLowerCase() ?? path);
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

export function readConfig(folder: string): Config {
  if (!isInside(folder, 'hatchery.json')) throw outsideProject('hatchery.json');
  const { value, faults } = conform(
    configSchema,
    new JsonFile(join(folder, 'hatchery.json'), 'hatchery.json').read()?.value ?? {},
  );
  const [fault] = faults;
  if (fault) throw new Failure('invalid_config', faultInFile('hatchery.json', fault));
  return {
    name: value?.name || basename(folder),
    languages: value?.languages ?? [],
    paths: readPaths(folder, value?.paths ?? {}),
  };
}
