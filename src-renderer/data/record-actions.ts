import { createElement } from 'react';
import { asObject, entriesOf, isObject, type JsonObject, own } from '../../src-shared/change/json';
import { decodeUpload } from '../../src-shared/data/api';
import { labelFromKey } from '../../src-shared/data/fields';
import type { RecordRef } from '../../src-shared/data/names';
import { proposeId } from '../../src-shared/data/names';
import { isNameTaken } from '../../src-shared/data/record-fields';
import { createRecord, duplicateRecord, freeId } from '../../src-shared/data/records';
import { withCreationLogged, withCreationsLogged } from '../../src-shared/data/reused-ids';
import { exportSheet } from '../../src-shared/data/sheet/export';
import { type Imported, importSheet, type SheetSource } from '../../src-shared/data/sheet/import';
import { startCollection } from '../../src-shared/data/sheet/new-collection';
import { languagesOf, withWords, writingLanguage } from '../../src-shared/data/translations';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { openRecord } from '../project/route';
import { currentSchemas, publishedSchemas, useSession } from '../project/session';
import { call } from '../project/transport';
import { chooseFiles, download } from '../ui/files';
import { toastFailure } from '../ui/toast';
import { proposeChange } from './proposal';
import { RulesToCheck } from './UnrenumberedUses';

function languages(): readonly string[] {
  const { master, session } = useSession.getState();
  return languagesOf(master.data, session?.project?.languages ?? []);
}

/** How a table in a file of the team's writes its names, which the game's code relies on. Undefined where it does not say. */
export function namesInTable(data: JsonObject, collection: string): 'none' | 'plain' | undefined {
  const table = own(useSession.getState().projectContext.tables, collection);
  const names = entriesOf(asObject(own(data, collection))).map(([, record]) => asObject(record).name);
  if (!table || names.length === 0 || names.some(isObject)) return undefined;
  return names.every((name) => name === undefined) ? 'none' : 'plain';
}

/** Says of a record just made that it is not the deleted one whose id it may have. A row's place is no id. */
export function asNewRecord(data: JsonObject, record: RecordRef): JsonObject {
  const { master, projectContext } = useSession.getState();
  const isPlace = own(projectContext.tables, record.collection)?.idKind === 'place';
  return isPlace ? data : withCreationLogged(master.data, data, record);
}

/** The same for each record that a paste or an import has added to `before`. */
export function asNewRecords(before: JsonObject, after: JsonObject): JsonObject {
  const { master, projectContext } = useSession.getState();
  return withCreationsLogged(master.data, before, after, projectContext.tables);
}

/** Adds a record that has only this name, in the language of whoever typed it. */
export function withNamedRecord(
  data: JsonObject,
  record: RecordRef,
  name: string,
  fields: JsonObject = {},
): JsonObject {
  const all = languages();
  const nameShape = namesInTable(data, record.collection);
  const words =
    nameShape === 'plain' ? name : withWords(undefined, writingLanguage(all, currentT().language), name, all);
  const text = name === '' || nameShape === 'none' ? undefined : words;
  return asNewRecord(createRecord(data, currentSchemas(data), record, { name: text, ...fields }), record);
}

export function duplicate(collection: string, ids: readonly string[]): void {
  let copyId: string | undefined;
  draftDocument.edit((draft) =>
    ids.reduce((data, id) => {
      copyId = freeId(data, collection, `${id}_copy`);
      const copied = duplicateRecord(data, { collection, id }, copyId, currentT()(' (copy)', ' (copie)'));
      return asNewRecord(copied, { collection, id: copyId });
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

async function chooseSheet(): Promise<Omit<SheetSource, 'collection'> | undefined> {
  const [file] = await chooseFiles('.csv,.tsv,.txt');
  const text = file && (await call(decodeUpload, {}, file).catch(toastFailure));
  return file && text !== undefined ? { text, file: file.name, languages: languages() } : undefined;
}

function proposeImport(file: string, read: (draft: JsonObject) => Imported): Promise<boolean> {
  const t = currentT();
  let rules: Imported['toCheck'] = [];
  return proposeChange({
    title: t(`Import ${file}`, `Importer ${file}`),
    verb: t('Import into the draft', 'Importer dans le brouillon'),
    allowErrors: true,
    outlook: (after, before) => after !== before && createElement(RulesToCheck, { rules }),
    change(draft) {
      const { data, toCheck } = read(draft);
      rules = toCheck;
      return asNewRecords(draft, data);
    },
  });
}

export async function importCsv(collection: string): Promise<void> {
  const sheet = await chooseSheet();
  if (sheet)
    await proposeImport(sheet.file, (draft) =>
      importSheet(draft, currentSchemas(draft), { ...sheet, collection, published: useSession.getState().master.data }),
    );
}

export function freeCollectionName(title: string): string {
  return proposeId(title, (name) => isNameTaken(draftDocument.value, currentSchemas(), name), 'collection');
}

/** With no title, the collection is named after the file. False if none is made. */
export async function startCollectionFromCsv(typedTitle = ''): Promise<boolean> {
  const sheet = await chooseSheet();
  if (!sheet) return false;
  const title = typedTitle || labelFromKey(sheet.file.replace(/\.\w+$/, '')).en;
  const collection = freeCollectionName(title);
  const isMade = await proposeImport(sheet.file, (draft) =>
    startCollection(draft, publishedSchemas(), { ...sheet, collection }, title),
  );
  if (isMade) openRecord(collection);
  return isMade;
}
