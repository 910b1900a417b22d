import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, readFailure } from '../project/disk';

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw readFailure(folder, error);
  }
}

/** The files that Godot sees in a folder and whose names match, as sorted paths from it. Links are not followed. */
export function gameFiles(folder: string, names: RegExp): string[] {
  const under = (path: string): string[] => {
    const entries = entriesIn(join(folder, path));
    if (entries.some(({ name }) => name === '.gdignore')) return [];
    return entries.flatMap((entry) => {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
      if (entry.isDirectory()) return under(`${path}${entry.name}/`);
      return entry.isFile() && names.test(entry.name) ? path + entry.name : [];
    });
  };
  return under('').sort();
}

/** Those of them that are the team's own: none of an addon, of a build, or of another Godot project within this one. */
export function teamFiles(folder: string, names: RegExp): string[] {
  const all = gameFiles(folder, new RegExp(`${names.source}|^project\\.godot$`, names.flags));
  const projects = all.flatMap((file) => /^(.+\/)project\.godot$/.exec(file)?.[1] ?? []);
  const isOthers = (file: string): boolean =>
    /^(addons|android)\/|(^|\/)(obj|bin)\//i.test(file) || projects.some((other) => file.startsWith(other));
  return all.filter((file) => !isOthers(file) && names.test(file.slice(file.lastIndexOf('/') + 1)));
}
