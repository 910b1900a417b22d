import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { byName } from '../../src-shared/change/memo';
import type { Project } from '../project/project';

/** Tells whether a `res://` path names nothing. Letter case counts on every disk, as it does in an exported game. */
export function missingOnDisk(project: Project): (resPath: string) => boolean {
  const listing = byName((folder): ReadonlyMap<string, string> => {
    try {
      return new Map(readdirSync(folder).map((name) => [name.normalize('NFC'), join(folder, name)]));
    } catch {
      return new Map();
    }
  });
  return (resPath) =>
    posix
      .normalize(resPath.slice('res://'.length).normalize('NFC'))
      .split('/')
      .filter(Boolean)
      .reduce<string | undefined>((folder, name) => folder && listing(folder).get(name), project.folder) === undefined;
}
