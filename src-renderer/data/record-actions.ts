import { asObject, type JsonObject, own } from '../../src-shared/change/json';
import { decodeUpload } from '../../src-shared/data/api';
import type { RecordRef } from '../../src-shared/data/names';
import { createRecord, duplicateRecord, freeId } from '../../src-shared/data/records';
import { exportSheet } from '../../src-shared/data/sheet/export';
import { importSheet } from '../../src-shared/data/sheet/import';
import { languagesOf, withWords, writingLanguage } from '../../src-shared/data/translations';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { openRecord } from '../project/route';
import { useSession } from '../project/session';
import { call } from '../project/transport';
import { chooseFiles, download } from '../ui/files';
import { toastFailure } from '../ui/toast';
import { proposeChange } from './proposal';

function schemas(): JsonObject {
  return useSession.getState().projectContext.schemas;
}

function languages(): readonly string[] {
  const { master, session } = useSession.getState();
  return languagesOf(master.data, session?.project?.languages ?? []);
}

/** Adds a record that has only this name, in the language of whoever typed it. */
export function withNamedRecord(
  data: JsonObject,
  record: RecordRef,
  name: string,
  fields: JsonObject = {},
): JsonObject {
  const all = languages();
  const text = name === '' ? undefined : withWords(undefined, writingLanguage(all, currentT().language), name, all);
  return createRecord(data, schemas(), record, { name: text, ...fields });
}

export function duplicate(collection: string, ids: readonly string[]): void {
  let copyId: string | undefined;
  draftDocument.edit((draft) =>
    ids.reduce((data, id) => {
      copyId = freeId(data, collection, `${id}_copy`);
      return duplicateRecord(data, { collection, id }, copyId, currentT()(' (copy)', ' (copie)'));
    }, draft),
  );
  openRecord(collection, copyId);
}

export function exportCsv(collection: string): void {
  download(
    `${collection}.csv`,
    exportSheet(asObject(own(draftDocument.value, collection)), currentT().language),
    'text/csv',
  );
}

export async function importCsv(collection: string): Promise<void> {
  const t = currentT();
  const [file] = await chooseFiles('.csv,.tsv,.txt');
  const text = file && (await call(decodeUpload, {}, file).catch(toastFailure));
  if (!file || text === undefined) return;
  await proposeChange({
    title: t(`Import ${file.name}`, `Importer ${file.name}`),
    verb: t('Import into the draft', 'Importer dans le brouillon'),
    allowErrors: true,
    change: (draft) =>
      importSheet(draft, schemas(), { text, file: file.name, collection, languages: languages() }).data,
  });
}
