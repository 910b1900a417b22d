import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readUserFile } from '../project/disk';
import { installedPath } from '../project/installation';

/** Where the addon stands, in Hatchery and in a game alike. */
export const ADDON = 'addons/hatchery';
export const PROJECT_FILE = 'project.godot';

export function shippedAddon(): string {
  return installedPath(ADDON);
}

/** The latest schema that the addon in this folder reads. Undefined where there is none, or it does not say. */
export function schemaReadBy(addon: string): number | undefined {
  const script = join(addon, 'game.gd');
  const found = existsSync(script) ? /^const LATEST_SCHEMA\b.*?=\s*(\d+)/m.exec(readUserFile(script).toString()) : null;
  return found ? Number(found[1]) : undefined;
}

export function isGodotGame(folder: string): boolean {
  return existsSync(join(folder, PROJECT_FILE));
}

/** The root of the Godot project that a folder is, or lies in. */
export function godotRootOf(path: string): string | undefined {
  const folder = resolve(path);
  if (isGodotGame(folder)) return folder;
  return dirname(folder) === folder ? undefined : godotRootOf(dirname(folder));
}
