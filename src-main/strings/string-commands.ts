import { translators } from '../../src-shared/messages/language';
import { problemReport } from '../../src-shared/script/problem';
import { importStrings, type StringsImport } from '../../src-shared/strings/import';
import { areKin, kinOf, requireTarget } from '../../src-shared/strings/languages';
import { progressOf } from '../../src-shared/strings/progress';
import { countWords, type WordCount } from '../../src-shared/strings/word-counts';
import { draftOf } from '../data/draft';
import { hideSheet } from '../godot/hide';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { readUserFile } from '../project/disk';
import { replaceFile } from '../project/replace-file';
import { requireExtension } from '../script/context';
import {
  addLanguage,
  parseStringsFile,
  recordSources,
  rowsIn,
  setSourceLanguage,
  stringsFileText,
  textContext,
} from './exchange';

const textCount = (count: number): string => translators.en.count(count, ['text', 'texts'], ['', '']);

export async function exportFile(call: Invocation): Promise<Outcome> {
  const file = call.argument('file');
  const { text, rows } = stringsFileText(
    call.project(),
    call.option('language'),
    requireExtension(file, '.po', '.csv'),
  );
  await replaceFile(file, Buffer.from(text));
  hideSheet(file);
  const progress = progressOf(rows);
  return {
    json: { rows: rows.length, ...progress },
    text: `Wrote ${textCount(rows.length)} to ${file}: ${progress.missing} to translate and ${progress.outdated} outdated.`,
  };
}

/** It is a function of its own so that the file's rows can be collected before the draft is written. */
function readTranslations(
  call: Invocation,
): StringsImport & { language: string; languages: readonly string[]; version: string } {
  const [project, file, asked] = [call.project(), call.argument('file'), call.option('language')];
  // A copy, since each text that was cut out of the file's would keep all of that in memory.
  const strings = structuredClone(
    parseStringsFile(readUserFile(file), file, { encoding: call.option('encoding'), language: asked }),
  );
  if (asked && strings.language && !areKin(asked, strings.language))
    throw usageFailure(`${file} is in ${strings.language}, not ${asked}.`);
  const { value, version } = draftOf(project).read();
  const context = textContext(project, value);
  const language = requireTarget(context, asked ?? strings.language);
  const kin = asked ? [] : kinOf(context, language);
  if (kin.length > 0)
    throw usageFailure(
      `${file} is in ${language}, and the project has ${kin.join(' and ')}. Say which it is with --language ${kin[0]}, or add a language with --language ${language}.`,
    );
  const imported = importStrings(context, rowsIn(project, context, language), language, strings, file);
  return { ...imported, language, languages: context.languages, version };
}

export async function importFile(call: Invocation): Promise<Outcome> {
  const project = call.project();
  const { data, changes, confirmed, stamps, language, languages, version, ...rest } = readTranslations(call);
  const [isPreview, warnings] = [call.flag('preview'), rest.warnings.map(problemReport)];
  if (!isPreview && changes.length > 0) {
    await addLanguage(project, languages, language);
    await draftOf(project).update(() => data, version, true);
  }
  if (!isPreview) await recordSources(project, language, stamps);
  return {
    json: { language, changed: changes.length, confirmed, changes, warnings },
    text: [
      ...(isPreview
        ? changes.map(({ key, before, after }) => `${key}: ${JSON.stringify(before)} -> ${JSON.stringify(after)}`)
        : []),
      ...warnings.map(({ line, message }) => `warning, line ${line}: ${message}`),
      ...(confirmed > 0 ? [`${textCount(confirmed)} ${isPreview ? 'would be' : 'now'} no longer outdated.`] : []),
      `${textCount(changes.length)} in ${language} ${isPreview ? 'would change. Nothing was written.' : 'changed, in the draft.'}`,
    ].join('\n'),
  };
}

export async function setSource(call: Invocation): Promise<Outcome> {
  const languages = await setSourceLanguage(call.project(), call.argument('language'));
  return {
    json: { languages },
    text: `The source language is ${languages[0]}. Publish the draft, if that changed it.`,
  };
}

export function showProgress(call: Invocation): Outcome {
  const context = textContext(call.project());
  const languages = context.languages
    .slice(1)
    .map((language) => ({ language, ...progressOf(rowsIn(call.project(), context, language)) }));
  const lines = languages.map(
    ({ language, done, total, outdated, missing }) =>
      `${language}: ${done} of ${total} done, ${outdated} outdated, ${missing} missing`,
  );
  return { json: { languages }, text: lines.join('\n') || 'The game has one language.' };
}

export function showWords(call: Invocation): Outcome {
  const counts = countWords(textContext(call.project()));
  const row = ({ name, words }: Omit<WordCount, 'id'>): string =>
    `${words.map((count) => String(count).padStart(8)).join('')}  ${name || '(no speaker)'}`;
  const groups = (['characters', 'quests', 'scenes'] as const).flatMap((group) => [
    '',
    `By ${group.slice(0, -1)}:`,
    ...counts[group].map(row),
  ]);
  const header = counts.languages.map((language) => language.padStart(8)).join('');
  return { json: counts, text: [header, row({ name: 'The whole game', words: counts.total }), ...groups].join('\n') };
}
