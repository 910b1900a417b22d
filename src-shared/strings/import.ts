import { Batch } from '../change/batch';
import { type JsonObject, objectOf } from '../change/json';
import { unguardFormula } from '../data/sheet/cells';
import { readSheet } from '../data/sheet/grid';
import { PLACEHOLDER } from '../data/text-values';
import { withWords } from '../data/translations';
import { markupFault } from '../data/values/markup';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { type LineProblem, refusedFile } from '../script/problem';
import { languageCode, type StringsFile } from './api';
import { STRING_COLUMNS } from './export';
import { findRows, isSame, type Rewording } from './find-rows';
import { stampOf, type TranslatedRow } from './progress';
import { hasMarkup, shadowsIn, sourceLanguage, stringRows, type TextContext } from './rows';

export function readStringsSheet(text: string, file: string): StringsFile {
  const { header, rows } = readSheet(text, 'key', file);
  const names = header.cells.map((cell) => cell.trim().replace(/^[a-z]+/i, (word) => word.toLowerCase()));
  const column = (name: string): number => names.indexOf(name);
  const [language, another] = names.filter(
    (name) => !STRING_COLUMNS.includes(name) && languageCode.safeParse(name).success,
  );
  const isPadded = header.cells.some((cell) => cell.startsWith(' '));
  const problems = rows
    .filter(({ hasOpenQuote, cells }) => hasOpenQuote || cells.slice(names.length).some((cell) => cell.trim() !== ''))
    .map(({ line }) => ({
      line,
      words: phrase(
        'A quote is not closed, or the row has too many cells.',
        'Un guillemet n’est pas fermé, ou la ligne a trop de cellules.',
      ),
    }));
  if (language === undefined || another !== undefined || column('source') < 0)
    problems.push({
      line: header.line,
      words: phrase(
        'The columns must be key, source, and just one named after a language, such as fr.',
        'Il faut les colonnes key, source, et une seule au nom d’une langue, comme en.',
      ),
    });
  if (problems.length > 0) throw refusedFile('strings_refused', file, problems);
  return {
    language,
    entries: rows.map(({ line, cells }) => {
      const cell = (index: number): string =>
        unguardFormula((isPadded ? cells[index]?.trimStart() : cells[index]) ?? '');
      const isMarked = cell(column('status')).trim() === 'outdated';
      return {
        line,
        key: cell(column('key')).trim(),
        source: cell(column('source')),
        translation: cell(column(language ?? '')),
        isMarked,
      };
    }),
  };
}

export function requireTarget(context: Pick<TextContext, 'languages'>, language: string | undefined): string {
  if (language === undefined || !languageCode.safeParse(language).success)
    throw new Failure(
      'usage',
      phrase(
        'Name the language of the translation by its code, such as fr or pt_BR.',
        'Donnez le code de la langue de la traduction, comme en ou pt_BR.',
      ),
    );
  if (language !== sourceLanguage(context)) return language;
  throw new Failure(
    'usage',
    phrase(
      `${language} is the source language: the first of "languages" in hatchery.json, or else the most used.`,
      `${language} est la langue source : la première de "languages" dans hatchery.json, sinon la plus employée.`,
    ),
  );
}

export interface StringsImport {
  readonly data: JsonObject;
  readonly changes: readonly { readonly key: string; readonly before: string; readonly after: string }[];
  readonly warnings: readonly LineProblem[];
  /** The entries whose line, which has no id, may have been reworded. Each is skipped, unless `reworded` has its line. */
  readonly doubts: readonly Rewording[];
  /** For every translation of the language, once the import is applied. */
  readonly stamps: Readonly<Record<string, string>>;
}

const valuesIn = (text: string): string[] =>
  [...text.matchAll(PLACEHOLDER)].flatMap(([whole, name]) => (name ? whole : []));

/** Writes a file's translations. An empty one changes nothing, and one that drops a `{value}` or breaks a marker refuses the file. */
export function importStrings(
  context: TextContext,
  rows: readonly TranslatedRow[],
  language: string,
  { entries }: StringsFile,
  file: string,
  reworded: ReadonlySet<number> = new Set(),
): StringsImport {
  const found = findRows(rows, entries);
  const shadows = shadowsIn(stringRows(context), language, [sourceLanguage(context)]);
  const doubts: Rewording[] = [];
  const stamps = new Map(rows.filter(({ status }) => status !== 'missing').map(({ key, stamp }) => [key, stamp]));
  const [batch, seen] = [new Batch(context.data), new Map<string, string>()];
  const [errors, warnings, changes]: [LineProblem[], LineProblem[], StringsImport['changes'][number][]] = [[], [], []];
  for (const entry of entries) {
    const { line, key, source, translation, isMarked } = entry;
    if (translation.trim() === '') continue;
    const warn = (en: string, fr: string): void => void warnings.push({ line, words: phrase(en, fr) });
    const doubt = found.doubts.get(entry);
    if (doubt) doubts.push({ line, words: doubt.source, earlierWords: source });
    if (doubt && !reworded.has(line)) {
      warn(
        `${key} is skipped, since it is not sure that it became “${doubt.source}”. The studio asks when it imports a file.`,
        `${key} est ignoré : il n’est pas sûr qu’il soit devenu « ${doubt.source} ». Le studio pose la question à l’import.`,
      );
      continue;
    }
    const row = doubt ?? found.rows.get(entry);
    if (!row) {
      warn(
        `The game no longer has the text ${key}, so it is skipped.`,
        `Le jeu n’a plus le texte ${key} : il est ignoré.`,
      );
      continue;
    }
    if ((seen.get(key) ?? translation) !== translation)
      errors.push({ line, words: phrase(`${key} is translated twice.`, `${key} est traduit deux fois.`) });
    seen.set(key, translation);
    const isNew = !isSame(row.translation, translation);
    if (!isNew && isMarked) continue;
    const dropped = valuesIn(source)
      .filter((value) => !valuesIn(translation).includes(value))
      .join(', ');
    if (dropped)
      errors.push({
        line,
        words: phrase(`The translation of ${key} drops ${dropped}.`, `La traduction de ${key} perd ${dropped}.`),
      });
    const fault = hasMarkup(context.data, row.path) && !markupFault(source) && markupFault(translation);
    if (fault)
      errors.push({
        line,
        words: phrase(`In the translation of ${key}: ${fault.en}`, `Dans la traduction de ${key} : ${fault.fr}`),
      });
    const isCurrent = isSame(row.source, source);
    if (isNew || isCurrent)
      stamps.set(row.key, stampOf(isCurrent ? row.source : source, isNew ? translation : row.translation));
    if (!isNew) continue;
    if (!isCurrent)
      warn(
        `The source of ${key} has changed since, so it is marked as outdated.`,
        `La source de ${key} a changé depuis : il est marqué à revoir.`,
      );
    for (const { path, value } of [row, ...(shadows.get(row.key) ?? [])])
      batch.set(path, withWords(value, language, translation, [sourceLanguage(context), language]));
    changes.push({ key: row.key, before: row.translation, after: translation });
  }
  if (errors.length > 0) throw refusedFile('strings_refused', file, errors);
  return {
    data: changes.length > 0 ? batch.result() : context.data,
    changes,
    warnings,
    doubts,
    stamps: objectOf(stamps),
  };
}
