import * as z from 'zod';
import { hashOf } from '../change/hash';
import { type JsonObject, own } from '../change/json';
import { groupBy } from '../change/multimap';
import { wordsIn } from '../data/translations';
import { type StringRow, shadowsIn, sourceLanguage, stringRows, type TextContext } from './rows';

/** By language and key: the `stamp` of a translation and of the source that it was made from. Those of the outdated
 * translations that it replaced follow, joined by `|`, so that an undo finds them again. */
export const sourcesSchema = z.record(z.string(), z.record(z.string(), z.string()));
export type TranslationSources = z.infer<typeof sourcesSchema>;

export type TranslationStatus = 'missing' | 'outdated' | 'done';

export interface TranslatedRow extends StringRow {
  readonly translation: string;
  readonly status: TranslationStatus;
  /** What the translation was made from, as far as is known. */
  readonly stamp: string;
}

export const fingerprint = (text: string): string => hashOf(text).toString(36);

export function stampOf(source: string, translation: string): string {
  return `${fingerprint(translation)} ${fingerprint(source)}`;
}

/**
 * The rows with their translation in one language. A translation is outdated while it is the very one that was made from
 * another source: by the recorded `sources`, else by the published game.
 */
export function translatedRows(
  context: TextContext,
  language: string,
  master: JsonObject,
  sources: TranslationSources,
): TranslatedRow[] {
  const languages = [sourceLanguage(context)];
  const published = new Map(
    stringRows({ ...context, data: master }).map(({ key, source, value }) => [
      key,
      stampOf(source, wordsIn(value, language, languages)),
    ]),
  );
  const rows = stringRows(context);
  const shadows = new Set([...shadowsIn(rows, language, languages).values()].flat());
  return rows
    .filter((row) => !shadows.has(row))
    .map((row) => {
      const translation = wordsIn(row.value, language, languages);
      const fresh = stampOf(row.source, translation);
      const known = [...(own(own(sources, language), row.key)?.split('|') ?? []), published.get(row.key)];
      const stamp = known.find((one) => one?.startsWith(`${fingerprint(translation)} `)) ?? fresh;
      return {
        ...row,
        translation,
        stamp,
        status: translation.trim() === '' ? 'missing' : stamp === fresh ? 'done' : 'outdated',
      };
    });
}

/** The rows that some language counts as missing, in the game's order. */
export function untranslatedRows(context: TextContext): StringRow[] {
  const missing = context.languages.slice(1).flatMap((language) => translatedRows(context, language, {}, {}));
  const keys = new Set(missing.filter(({ status }) => status === 'missing').map(({ key }) => key));
  return stringRows(context).filter(({ key }) => keys.has(key));
}

const MOST_STAMPS = 6;

/**
 * What an edit gives to note, since the game cannot show it: the source of a new translation, and the former source of
 * one that was left behind. A translation keeps its stamp when its key changes, as it does with a rename or a move.
 */
export function stampsAfterEdit(
  before: readonly TranslatedRow[],
  after: readonly TranslatedRow[],
  known: Readonly<Record<string, string>> | undefined,
): Record<string, string> {
  const [was, now] = [new Map(before.map((row) => [row.key, row])), new Map(after.map((row) => [row.key, row]))];
  const moved = groupBy(
    before.filter(({ key, translation }) => now.get(key)?.translation !== translation),
    ({ translation }) => translation,
  );
  const stamps = after.flatMap(({ key, source, translation, status }) => {
    const noted = own(known, key)?.split('|') ?? [];
    if (status === 'missing' || noted.some((one) => one.startsWith(`${fingerprint(translation)} `))) return [];
    const [here, others = []] = [was.get(key), moved.get(translation)];
    const origin =
      here?.translation === translation ? here : (others.find((row) => row.source === source) ?? others[0]);
    const fresh = stampOf(source, translation);
    if (origin?.stamp === fresh) return [];
    const replaced = here?.status === 'outdated' && here !== origin ? [here.stamp] : [];
    const outdated = [...replaced, ...noted].filter((one) => !one.endsWith(` ${fingerprint(source)}`));
    return [[key, [...new Set([origin?.stamp ?? fresh, ...outdated])].slice(0, MOST_STAMPS).join('|')] as const];
  });
  return Object.fromEntries(stamps);
}

/** Replacing a word in an outdated translation does not bring it up to date. */
export function stampsAfterReplacing(
  before: readonly TranslatedRow[],
  after: readonly TranslatedRow[],
): Record<string, string> {
  const outdated = new Map(before.filter(({ status }) => status === 'outdated').map(({ key, stamp }) => [key, stamp]));
  const stamps = after.flatMap(({ key, translation }) => {
    const stamp = outdated.get(key);
    const moved = stamp?.replace(/^\S+/, fingerprint(translation));
    return moved === stamp ? [] : [[key, `${moved}|${stamp}`] as const];
  });
  return Object.fromEntries(stamps);
}

export type Progress = Readonly<Record<TranslationStatus | 'total', number>>;

export function progressOf(rows: readonly TranslatedRow[]): Progress {
  const count = (wanted: TranslationStatus): number => rows.filter(({ status }) => status === wanted).length;
  return { total: rows.length, done: count('done'), outdated: count('outdated'), missing: count('missing') };
}
