import { asObject, entriesOf, isList, isObject, type Json, type JsonObject } from '../change/json';
import type { SearchHit } from './api';
import { isSettingsName } from './collections';
import { fold } from './names';

export const MAX_HITS = 30;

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
export function excerptOf(record: Json | undefined, words: readonly string[]): string {
  const score = (text: string): number =>
    words.filter((word) => searchWords(text).some((found) => found.startsWith(word))).length;
  const [best] = collect(record, [])
    .filter(score)
    .sort((a, b) => score(b) - score(a));
  if (best === undefined) return '';
  const start = Math.max(0, fold(best).indexOf(words[0] ?? '') - 40);
  return `${start > 0 ? '…' : ''}${best.slice(start, start + 140)}`;
}

export function searchableSections(data: JsonObject): [string, JsonObject][] {
  return entriesOf(data).flatMap(([name, section]) =>
    isObject(section) && !isSettingsName(name) ? [[name, section]] : [],
  );
}

/** The same search with no index, for a static site. */
export function scanForWords(data: JsonObject, query: string): SearchHit[] {
  const words = searchWords(query);
  const has = (text: string): boolean => words.length > 0 && words.every((word) => ` ${text}`.includes(` ${word}`));
  return searchableSections(data)
    .flatMap(([collection, records]) =>
      entriesOf(records).map(([id, record]) => ({ collection, id, record, ...searchableText(id, record) })),
    )
    .filter(({ title, body }) => has(`${title} ${body}`))
    .sort((a, b) => Number(has(b.title)) - Number(has(a.title)))
    .slice(0, MAX_HITS)
    .map(({ collection, id, record }) => ({ collection, id, excerpt: excerptOf(record, words) }));
}
