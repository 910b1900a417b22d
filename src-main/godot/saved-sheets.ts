import { basename, join } from 'node:path';
import Papa from 'papaparse';
import { asObject, entriesOf, type JsonObject, own } from '../../src-shared/change/json';
import { STRING_COLUMNS } from '../../src-shared/strings/export';
import { SHEET_COLUMNS } from '../../src-shared/voice/coverage';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import { filesUnder, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { isWithin } from '../project/watch-key';
import { hideSheet, IGNORE_FILE } from './hide';

/** A sheet of texts or of lines is known by this many of its first columns. */
const TELLING_COLUMNS = 5;

function isCsv(path: string): boolean {
  return /\.csv$/i.test(path);
}

/** A sheet of records starts with `id` and a field, and has a record with that field. A table of translations does not. */
function holdsRecordsOf(data: JsonObject, [header = [], ...rows]: string[][]): boolean {
  const [key, column = ''] = header;
  const [field = ''] = column.split('.');
  const isRecord = (id = ''): boolean =>
    entriesOf(data).some(([, all]) => own(asObject(own(asObject(all), id)), field) !== undefined);
  return key === 'id' && rows.some(([id]) => isRecord(id));
}

/** Hides a CSV file from Godot if Hatchery exported it: records, texts to translate or lines to record. */
function hideIfExported(project: Project, file: string): void {
  const rows = Papa.parse<string[]>(decodeText(readUserFile(file)).text, { preview: 20, skipEmptyLines: true }).data;
  const isOurs =
    [STRING_COLUMNS, SHEET_COLUMNS].some((columns) =>
      columns.slice(0, TELLING_COLUMNS).every((name, index) => rows[0]?.[index] === name),
    ) ||
    holdsRecordsOf(masterOf(project).data, rows) ||
    holdsRecordsOf(draftOf(project).read().value, rows);
  if (isOurs) hideSheet(file);
}

/** For a folder that has just become a Godot project, or where a sheet was saved with the studio closed. */
export function hideSavedSheets(project: Project): void {
  for (const file of filesUnder(project.folder, IGNORE_FILE).filter(isCsv))
    hideIfExported(project, join(project.folder, file));
}

/** A browser does not say where it saves a download, so the game's folder is watched for sheets. */
export async function watchSheets(project: Project): Promise<void> {
  const { watch } = await import('chokidar');
  const isHidden = (path: string): boolean =>
    /^(\.|node_modules$)/.test(basename(path)) && !isWithin(project.folder, path);
  const watcher = watch(project.folder, {
    followSymlinks: false,
    awaitWriteFinish: { stabilityThreshold: 100, pollInterval: 25 },
    ignored: (path, stats) => (stats?.isFile() === true && !isCsv(path)) || isHidden(path),
  });
  watcher.on('all', (event, path) => {
    try {
      if ((event === 'add' || event === 'change') && isCsv(path)) hideIfExported(project, path);
    } catch {
      // The file has gone again, or the game is broken, which the page reports. The addon still keeps it out of exports.
    }
  });
  watcher.on('error', () => undefined);
  project.onClose(() => watcher.close());
}
