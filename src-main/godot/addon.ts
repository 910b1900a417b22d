import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { installedPath } from '../project/installation';

/** Where the addon stands, in Hatchery and in a game alike. */
export const ADDON = 'addons/hatchery';
export const PROJECT_FILE = 'project.godot';

export function shippedAddon(): string {
  return installedPath(ADDON);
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
