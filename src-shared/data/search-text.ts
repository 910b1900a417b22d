import { asObject, entriesOf, isList, isObject, type Json, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { getAt } from '../change/path';
import type { SearchHit } from './api';
import { isBookkeeping, isSettingsName } from './collections';
import { fold, type RecordRef } from './names';

const MAX_HITS = 30;
const MAX_WORDS = 20;

/** Keys whose values are the engine's words, not the author's. */
const UNSEARCHED = new Set(['op', 'type', 'mode', 'paths', 'blocked']);

function collect(value: Json | undefined, out: string[]): string[] {
  if (typeof value === 'string') out.push(value);
  else if (isList(value)) for (const item of value) collect(item, out);
  else if (isObject(value))
    for (const [key, member] of entriesOf(value)) if (!UNSEARCHED.has(key)) collect(member, out);
  return out;
}

/** Letters and digits only, without case or accents: no punctuation can be taken for a query's syntax. */
export function searchWords(text: string): string[] {
  return (
    fold(text)
      .replaceAll('œ', 'oe')
      .replaceAll('æ', 'ae')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function searchableText(id: string, record: Json): { title: string; body: string } {
  const join = (texts: string[]): string => searchWords(texts.join(' ')).join(' ');
  return { title: join(collect(asObject(record).name, [id])), body: join(collect(record, [])) };
}

/** The piece of a record's text where the query was found, as its author wrote it. */
function excerptOf(record: Json | undefined, words: readonly string[]): string {
  let [best, most] = ['', 0];
  for (const text of collect(record, [])) {
    const found = searchWords(text);
    const count = words.filter((word) => found.some((other) => other.startsWith(word))).length;
    if (count > most) [best, most] = [text, count];
  }
  const start = Math.max(0, fold(best).indexOf(words[0] ?? '') - 40);
  return `${start > 0 ? '…' : ''}${best.slice(start, start + 140)}`;
}

export function searchableSections(data: JsonObject): [string, JsonObject][] {
  return entriesOf(data).flatMap(([name, section]) =>
    isObject(section) && !isSettingsName(name) && !isBookkeeping(name) ? [[name, section]] : [],
  );
}

/** One way for a record to match the words of a query. */
export interface Match {
  readonly words: readonly string[];
  readonly columns: readonly ('title' | 'body')[];
  /** The words stand whole and in a row. Otherwise each one starts a word, anywhere. */
  readonly isPhrase: boolean;
}

export type Finder = (match: Match, limit: number) => RecordRef[];

/** Names come before texts, and phrases before scattered words. Ranking every match would cost more the larger the project. */
export function search(data: JsonObject, query: string, find: Finder): SearchHit[] {
  const words = searchWords(query).slice(0, MAX_WORDS);
  if (words.length === 0) return [];
  const hits = ([['title'], ['title', 'body']] as const).flatMap((columns) =>
    [true, false].flatMap((isPhrase) => find({ words, columns, isPhrase }, MAX_HITS)),
  );
  return [...new Map(hits.map((hit) => [`${hit.collection}:${hit.id}`, hit])).values()]
    .slice(0, MAX_HITS)
    .map(({ collection, id }) => ({ collection, id, excerpt: excerptOf(getAt(data, [collection, id]), words) }));
}

/** For a static site, which has no SQLite to ask. It reads every record, so unlike the index it slows as a game grows. */
export const scanner: (data: JsonObject) => Finder = memoize((data: JsonObject) => {
  const records = searchableSections(data).flatMap(([collection, section]) =>
    entriesOf(section).map(([id, record]) => ({ collection, id, ...searchableText(id, record) })),
  );
  return ({ words, columns, isPhrase }: Match, limit: number) => {
    const parts = isPhrase ? [` ${words.join(' ')} `] : words.map((word) => ` ${word}`);
    return records
      .filter((record) => parts.every((part) => columns.some((column) => ` ${record[column]} `.includes(part))))
      .slice(0, limit);
  };
});
