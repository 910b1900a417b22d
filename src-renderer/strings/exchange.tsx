import { create } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { toFailure } from '../../src-shared/messages/failure';
import * as api from '../../src-shared/strings/api';
import { importStrings, type StringsImport } from '../../src-shared/strings/import';
import { kinOf, requireTarget } from '../../src-shared/strings/languages';
import {
  stampsAfterReplacing,
  type TranslatedRow,
  type TranslationSources,
  translatedRows,
} from '../../src-shared/strings/progress';
import { sourceLanguage } from '../../src-shared/strings/rows';
import { proposeChange } from '../data/proposal';
import { draftDocument, planDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { showLanguages, useSession } from '../project/session';
import { call } from '../project/transport';
import { askRewordings } from '../script/RewordingsDialog';
import { chooseFiles, download } from '../ui/files';
import { LineProblems } from './LineProblems';
import { askEncoding, askLanguage } from './questions';

export const useTranslationSources = create<TranslationSources>(() => ({}));

export async function loadTranslationSources(): Promise<void> {
  await draftDocument.sync();
  useTranslationSources.setState(await call(api.readTranslationSources, {}), true);
}

/** Notes what a language's translations were made from. A new language joins the project's. */
export async function recordSources(
  languages: readonly string[],
  language: string,
  stamps: Readonly<Record<string, string>>,
): Promise<void> {
  useTranslationSources.setState(await call(api.recordTranslationSources, { language, stamps }), true);
  if (!languages.includes(language)) showLanguages([sourceLanguage({ languages }), ...languages.slice(1), language]);
}

export async function setSourceLanguage(language: string): Promise<void> {
  await Promise.all([draftDocument.sync(), planDocument.sync()]);
  const languages = await call(api.setSourceLanguage, { language });
  await Promise.all([draftDocument.refresh(), planDocument.refresh()]);
  showLanguages(languages);
}

function rowsOf(languages: readonly string[], language: string, data: JsonObject): TranslatedRow[] {
  const { master, projectContext } = useSession.getState();
  return translatedRows(
    { data, languages, schemas: projectContext.schemas },
    language,
    master.data,
    useTranslationSources.getState(),
  );
}

/** After a find and replace, what was outdated still is. */
export async function keepOutdatedMarks(
  languages: readonly string[],
  before: JsonObject,
  after: JsonObject,
): Promise<void> {
  if (languages.length > 1) await loadTranslationSources();
  for (const language of languages.slice(1)) {
    const stamps = stampsAfterReplacing(rowsOf(languages, language, before), rowsOf(languages, language, after));
    if (Object.keys(stamps).length > 0) await recordSources(languages, language, stamps);
  }
}

/** Undefined if the user gives up. */
async function readFile(file: File, encoding?: string): Promise<api.StringsFile | undefined> {
  try {
    return await call(api.readStringsFile, { name: file.name, encoding }, file);
  } catch (error) {
    if (encoding !== undefined || toFailure(error).code !== 'unknown_encoding') throw error;
    const named = await askEncoding(file.name);
    return named === undefined ? undefined : readFile(file, named);
  }
}

export async function exportStringsFile(language: string, extension: '.po' | '.csv'): Promise<void> {
  await draftDocument.sync();
  download(language + extension, await call(api.exportStrings, { language, extension }));
}

export async function importStringsFile(languages: readonly string[]): Promise<void> {
  const [t, [file]] = [currentT(), await chooseFiles('.po,.csv')];
  if (!file) return;
  const [strings] = await Promise.all([readFile(file), loadTranslationSources()]);
  if (!strings) return;
  const named = requireTarget({ languages }, strings.language);
  const kin = kinOf({ languages }, named);
  const language = kin.length > 0 ? await askLanguage(named, kin) : named;
  if (language === undefined) return;
  const importInto = (data: JsonObject, reworded?: ReadonlySet<number>): StringsImport => {
    const context = { data, languages, schemas: useSession.getState().projectContext.schemas };
    return importStrings(context, rowsOf(languages, language, data), language, strings, file.name, reworded);
  };
  const reworded = await askRewordings(() => importInto(draftDocument.value).doubts);
  if (!reworded) return;
  const read = memoize((data: JsonObject) => importInto(data, reworded));
  let previewed = draftDocument.value;
  const change = (draft: JsonObject): JsonObject => {
    previewed = draft;
    return read(draft).data;
  };
  const title = t(`Import ${file.name}`, `Importer ${file.name}`);
  const { confirmed } = read(previewed);
  const intro = (
    <>
      {confirmed > 0 && <p>{t(`No longer outdated: ${confirmed}.`, `Ne sont plus à revoir : ${confirmed}.`)}</p>}
      <LineProblems list={() => read(previewed).warnings} />
    </>
  );
  const isApplied = await proposeChange({
    title,
    verb: t('Import', 'Importer'),
    intro,
    change,
    allowNoChange: confirmed > 0,
  });
  if (isApplied) await recordSources(languages, language, read(previewed).stamps);
}
