import { create } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import * as api from '../../src-shared/strings/api';
import { importStrings, requireTarget, type StringsImport } from '../../src-shared/strings/import';
import { type TranslationSources, translatedRows } from '../../src-shared/strings/progress';
import { sourceLanguage } from '../../src-shared/strings/rows';
import { proposeChange } from '../data/proposal';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { useSession } from '../project/session';
import { call } from '../project/transport';
import { askRewordings } from '../script/RewordingsDialog';
import { chooseFiles, download } from '../ui/files';
import { LineProblems } from './LineProblems';

export const useTranslationSources = create<TranslationSources>(() => ({}));

export async function loadTranslationSources(): Promise<void> {
  useTranslationSources.setState(await call(api.readTranslationSources, {}), true);
}

/** Notes what a language's translations were made from. A new language joins the project's. */
export async function recordSources(
  languages: readonly string[],
  language: string,
  stamps: Readonly<Record<string, string>>,
): Promise<void> {
  useTranslationSources.setState(await call(api.recordTranslationSources, { language, stamps }), true);
  const { session } = useSession.getState();
  if (languages.includes(language) || !session?.project) return;
  const project = { ...session.project, languages: [sourceLanguage({ languages }), ...languages.slice(1), language] };
  useSession.setState({ session: { ...session, project } });
}

export async function exportStringsFile(language: string, extension: '.po' | '.csv'): Promise<void> {
  await draftDocument.sync();
  download(language + extension, await call(api.exportStrings, { language, extension }));
}

export async function importStringsFile(languages: readonly string[]): Promise<void> {
  const [t, [file]] = [currentT(), await chooseFiles('.po,.csv')];
  if (!file) return;
  const [strings] = await Promise.all([call(api.readStringsFile, { name: file.name }, file), loadTranslationSources()]);
  const language = requireTarget({ languages }, strings.language);
  const importInto = (data: JsonObject, reworded?: ReadonlySet<number>): StringsImport => {
    const { master, projectContext } = useSession.getState();
    const context = { data, languages, schemas: projectContext.schemas };
    return importStrings(
      context,
      translatedRows(context, language, master.data, useTranslationSources.getState()),
      language,
      strings,
      file.name,
      reworded,
    );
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
  const intro = <LineProblems list={() => read(previewed).warnings} />;
  const isApplied = await proposeChange({ title, verb: t('Import', 'Importer'), intro, change });
  if (isApplied) await recordSources(languages, language, read(previewed).stamps);
}
