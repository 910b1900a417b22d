import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import Papa from 'papaparse';
import { asObject, entriesOf, type JsonObject, own } from '../../src-shared/change/json';
import { masterOf } from '../data/master';
import { filesUnder, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { godotRootOf } from './addon';
import { hideFolder, hidePrivateFolders, hideSheet, IGNORE_FILE } from './hide';

/** Lists the files that a site's export made: the only ones that the next may replace or remove. */
export const SITE_MANIFEST = '.hatchery-site.json';

/** A sheet starts with `id` and a field, then with a record that has that field. A table of translations does not. */
function isSheetOf(data: JsonObject, file: string): boolean {
  const rows = Papa.parse<string[]>(decodeText(readUserFile(file)).text, { preview: 2 }).data;
  const [[key, column = ''] = [], [id = ''] = []] = rows;
  const [field = ''] = column.split('.');
  return key === 'id' && entriesOf(data).some(([, all]) => own(asObject(own(asObject(all), id)), field) !== undefined);
}

/** Hides all that Hatchery has left in a Godot project, with the sites and sheets that were put there unhidden. */
export function hideFromGodot(project: Project): void {
  const { folder, config } = project;
  if (!godotRootOf(folder)) return;
  hidePrivateFolders(folder, config);
  const { data } = masterOf(project);
  for (const file of filesUnder(folder, IGNORE_FILE)) {
    const [path, parent] = [join(folder, file), join(folder, posix.dirname(file))];
    if (posix.basename(file) === 'index.html' && existsSync(join(parent, SITE_MANIFEST))) hideFolder(parent);
    else if (/\.csv$/i.test(file) && isSheetOf(data, path)) hideSheet(path);
  }
}
