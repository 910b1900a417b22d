import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { filesUnder } from '../project/disk';
import type { Project } from '../project/project';
import { godotRootOf } from './addon';
import { hideFolder, hidePrivateFolders, IGNORE_FILE } from './hide';
import { hideIfExported, isCsv } from './saved-sheets';

/** Lists the files that a site's export made: the only ones that the next may replace or remove. */
export const SITE_MANIFEST = '.hatchery-site.json';

/** Hides all that Hatchery has left in a Godot project, with the sites and sheets that were put there unhidden. */
export function hideFromGodot(project: Project): void {
  const { folder, config } = project;
  if (!godotRootOf(folder)) return;
  hidePrivateFolders(folder, config);
  for (const file of filesUnder(folder, IGNORE_FILE)) {
    const [path, parent] = [join(folder, file), join(folder, posix.dirname(file))];
    if (posix.basename(file) === 'index.html' && existsSync(join(parent, SITE_MANIFEST))) hideFolder(parent);
    else if (isCsv(file)) hideIfExported(project, path);
  }
}
