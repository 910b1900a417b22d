import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file shipped with Hatchery. This module is two folders below the root, in the source and in the build alike. */
export function installedPath(path: string): string {
  return join(fileURLToPath(import.meta.url), '../../..', path);
}

/** Where Hatchery keeps what belongs to this user and to no project. `HATCHERY_HOME` moves it. */
export function userPath(...steps: string[]): string {
  const { HATCHERY_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  const system =
    process.platform === 'darwin'
      ? join(homedir(), 'Library/Application Support')
      : APPDATA || XDG_CONFIG_HOME || join(homedir(), '.config');
  return join(HATCHERY_HOME || join(system, 'Hatchery'), ...steps);
}

/** A path that someone typed, where no shell has been to expand `~`. */
export function expandHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(2)) : path;
}
