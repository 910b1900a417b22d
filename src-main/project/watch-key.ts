import { resolve, sep } from 'node:path';

/**
 * One spelling for a path that a watcher compares. chokidar gives forward slashes even on Windows, and a disk may spell
 * a name with other capitals than hatchery.json. An event is only a hint, so taking two files for one does no harm.
 */
export function watchKey(path: string): string {
  return resolve(path).normalize('NFC').toLowerCase();
}

/** Whether a path is this folder, or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = [watchKey(path), watchKey(folder)];
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}
