import { Batch } from '../change/batch';
import { type JsonObject, objectOf } from '../change/json';
import { unguardFormula } from '../data/sheet/cells';
import { readSheet } from '../data/sheet/grid';
import { PLACEHOLDER } from '../data/text-values';
import { withWords } from '../data/translations';
import { markupFault } from '../data/values/markup';
import { Failure } from '../messages/failure';
import { type Phrase, phrase } from '../messages/language';
import { type LineProblem, refusedFile } from '../script/problem';
import { languageCode, type StringsFile } from './api';
import { STRING_COLUMNS } from './export';
import { findRows, isSame, type Rewording } from './find-rows';
import { stampOf, type TranslatedRow } from './progress';
import { hasMarkup, shadowsIn, sourceLanguage, stringRows, type TextContext } from './rows';

const MARKS = ['outdated', 'fuzzy'] as const;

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
      return {
        line,
        key: cell(column('key')).trim(),
        source: cell(column('source')),
        translation: cell(column(language ?? '')),
        mark: MARKS.find((mark) => mark === cell(column('status')).trim().toLowerCase()),
      };
    }),
  };
}

export interface StringsImport {
  readonly data: JsonObject;
  readonly changes: readonly { readonly key: string; readonly before: string; readonly after: string }[];
  /** How many outdated translations the file says are still right. */
  readonly confirmed: number;
  readonly warnings: readonly LineProblem[];
  /** The entries whose line, which has no id, may have been reworded. Each is skipped, unless `reworded` has its line. */
  readonly doubts: readonly Rewording[];
  /** For every translation of the language, once the import is applied. */
  readonly stamps: Readonly<Record<string, string>>;
}

const valuesIn = (text: string): string[] =>
  [...text.matchAll(PLACEHOLDER)].flatMap(([whole, name]) => (name ? whole : []));

function placeholderFaults(key: string, source: string, translation: string): Phrase[] {
  const lacking = (a: string, b: string): string =>
    valuesIn(a)
      .filter((value) => !valuesIn(b).includes(value))
      .join(', ');
  const hasLoneBrace = (text: string): boolean => text.replace(PLACEHOLDER, '').includes('{');
  const [dropped, added] = [lacking(source, translation), lacking(translation, source)];
  if (hasLoneBrace(translation) && !hasLoneBrace(source))
    return [
      phrase(
        `The translation of ${key} has a { that is not closed.`,
        `La traduction de ${key} a une { qui n’est pas fermée.`,
      ),
    ];
  return [
    ...(dropped
      ? [phrase(`The translation of ${key} drops ${dropped}.`, `La traduction de ${key} perd ${dropped}.`)]
      : []),
    ...(added
      ? [
          phrase(
            `The translation of ${key} has ${added}, which its source lacks.`,
            `La traduction de ${key} a ${added}, absent de sa source.`,
          ),
        ]
      : []),
  ];
}

/** Writes a file's translations. An empty one changes nothing, and one whose `{values}` are not its source's or that breaks a marker refuses the file. */
export function importStrings(
  context: TextContext,
  rows: readonly TranslatedRow[],
  language: string,
  { entries }: StringsFile,
  file: string,
  reworded: ReadonlySet<number> = new Set(),
): StringsImport {
  const found = findRows(rows, entries);
  if (entries.length > 0 && found.rows.size + found.doubts.size === 0)
    throw new Failure(
      'strings_refused',
      phrase(
        `${file} was not exported from this game: none of its keys is one of its texts. Nothing was imported.`,
        `${file} n’a pas été exporté de ce jeu : aucune de ses clés n’est l’un de ses textes. Rien n’a été importé.`,
      ),
      { refusal: true },
    );
  let confirmed = 0;
  const shadows = shadowsIn(stringRows(context), language, [sourceLanguage(context)]);
  const doubts: Rewording[] = [];
  const stamps = new Map(rows.filter(({ status }) => status !== 'missing').map(({ key, stamp }) => [key, stamp]));
  const [batch, seen] = [new Batch(context.data), new Map<string, string>()];
  const [errors, warnings, changes]: [LineProblem[], LineProblem[], StringsImport['changes'][number][]] = [[], [], []];
  for (const entry of entries) {
    const { line, key, source, translation, mark } = entry;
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
    if (isNew && mark === 'fuzzy')
      warn(
        `${key} is fuzzy, so it is a guess, and is skipped. Remove that mark once it is right.`,
        `${key} est approximatif (fuzzy) : il est ignoré. Retirez cette marque une fois qu’il est juste.`,
      );
    if (!isNew && mark === 'fuzzy' && row.status === 'done') stamps.set(row.key, stampOf('', row.translation));
    if (mark === 'fuzzy' || (!isNew && mark)) continue;
    errors.push(...placeholderFaults(key, source, translation).map((words) => ({ line, words })));
    const fault = hasMarkup(context.data, row.path) && !markupFault(source) && markupFault(translation);
    if (fault)
      errors.push({
        line,
        words: phrase(`In the translation of ${key}: ${fault.en}`, `Dans la traduction de ${key} : ${fault.fr}`),
      });
    const isCurrent = isSame(row.source, source);
    if (isNew || isCurrent)
      stamps.set(row.key, stampOf(isCurrent ? row.source : source, isNew ? translation : row.translation));
    if (!isNew && isCurrent && row.status === 'outdated') confirmed++;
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
    confirmed,
    warnings,
    doubts,
    stamps: objectOf(stamps),
  };
}
