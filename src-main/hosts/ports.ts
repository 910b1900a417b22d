import * as z from 'zod';
import { versionOf } from '../project/tracked-file';
import { UserFile } from '../project/user-file';

/** Where a project starts, so that most share one port, and with it the page's settings. */
export const USUAL_PORT = 47_392;

/**
 * The port on which a project's folder, or with none the first screen, was last served. A browser keeps a page's recovery
 * copy by port, so a project goes back to it.
 */
export function lastPort(folder = ''): UserFile<number> {
  return new UserFile(`ports/${versionOf(folder)}.json`, z.int().min(1).max(65_535));
}
