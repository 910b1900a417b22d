import { Batch } from '../change/batch';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import type { Path } from '../change/path';
import { PLACEHOLDER } from '../data/text-values';
import { textsOf } from '../data/translations';
import { sourceLanguage, type TextContext } from './rows';

export interface TextSearch {
  readonly words: string;
  readonly matchCase: boolean;
  readonly wholeWords: boolean;
  /** Every language if undefined. */
  readonly language: string | undefined;
}

export interface TextMatch {
  /** To the string itself, so with its language where the text has several. */
  readonly path: Path;
  readonly text: string;
  readonly spans: readonly (readonly [from: number, to: number])[];
}

const allTexts = memoize((schemas: JsonObject) => memoize((data: JsonObject) => textsOf(data, schemas)));

/** Searches every name and text. A `{value}` is no text, and is never matched. */
export function findInTexts(context: TextContext, { words, matchCase, wholeWords, language }: TextSearch): TextMatch[] {
  if (words === '') return [];
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const wanted = wholeWords ? String.raw`(?<![\p{L}\p{M}\d])${literal}(?![\p{L}\p{M}\d])` : literal;
  const pattern = new RegExp(`${PLACEHOLDER.source}|(?<found>${wanted})`, matchCase ? 'gu' : 'giu');
  return allTexts(context.schemas)(context.data).flatMap(({ path, value }) => {
    const versions =
      typeof value === 'string'
        ? [{ path, text: value, code: sourceLanguage(context) }]
        : entriesOf(asObject(value)).map(([code, text]) => ({ path: [...path, code], text, code }));
    return versions.flatMap(({ path, text, code }) => {
      if (typeof text !== 'string' || (language ?? code) !== code) return [];
      const spans = [...text.matchAll(pattern)].flatMap(({ index, groups }) =>
        groups?.found ? [[index, index + groups.found.length] as const] : [],
      );
      return spans.length > 0 ? { path, text, spans } : [];
    });
  });
}

export function replaceInTexts(context: TextContext, search: TextSearch, replacement: string): JsonObject {
  const batch = new Batch(context.data);
  for (const { path, text, spans } of findInTexts(context, search))
    batch.set(
      path,
      spans.reduceRight((result, [from, to]) => result.slice(0, from) + replacement + result.slice(to), text),
    );
  return batch.result();
}
