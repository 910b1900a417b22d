import { Batch } from '../change/batch';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import type { Path } from '../change/path';
import { PLACEHOLDER } from '../data/text-values';
import { textsOf } from '../data/translations';
import { type Stretch, wordedStretches } from '../data/values/markup';
import { hasMarkup, sourceLanguage, type TextContext } from './rows';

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
  /** For a text with markers, the stretches outside them. */
  readonly worded: readonly Stretch[] | undefined;
}

const allTexts = memoize((schemas: JsonObject) => memoize((data: JsonObject) => textsOf(data, schemas)));

function stretchOf(worded: readonly Stretch[], [start, end]: TextMatch['spans'][number]): Stretch | undefined {
  return worded.find(({ from, to }) => from <= start && end <= to);
}

/** Searches every name and text. A `{value}` or a marker is no text, and is never matched. */
export function findInTexts(context: TextContext, { words, matchCase, wholeWords, language }: TextSearch): TextMatch[] {
  if (words === '') return [];
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const wanted = wholeWords ? String.raw`(?<![\p{L}\p{M}\d])${literal}(?![\p{L}\p{M}\d])` : literal;
  const pattern = new RegExp(`${PLACEHOLDER.source}|(?<found>${wanted})`, matchCase ? 'gu' : 'giu');
  return allTexts(context.schemas)(context.data).flatMap(({ path, value }) => {
    const isMarked = hasMarkup(context.data, path);
    const versions =
      typeof value === 'string'
        ? [{ path, text: value, code: sourceLanguage(context) }]
        : entriesOf(asObject(value)).map(([code, text]) => ({ path: [...path, code], text, code }));
    return versions.flatMap(({ path, text, code }) => {
      if (typeof text !== 'string' || (language ?? code) !== code) return [];
      const found = [...text.matchAll(pattern)].flatMap(({ index, groups }) =>
        groups?.found ? [[index, index + groups.found.length] as const] : [],
      );
      const worded = isMarked && found.length > 0 ? wordedStretches(text) : undefined;
      const spans = found.filter((span) => !worded || stretchOf(worded, span));
      return spans.length > 0 ? { path, text, spans, worded } : [];
    });
  });
}

export function replaceInTexts(context: TextContext, search: TextSearch, replacement: string): JsonObject {
  const batch = new Batch(context.data);
  for (const { path, text, spans, worded } of findInTexts(context, search)) {
    const asText = (span: TextMatch['spans'][number]): string =>
      worded ? replacement.replace(stretchOf(worded, span)?.isCase ? /[\\"%]/g : /[\\[\]]/g, '\\$&') : replacement;
    batch.set(
      path,
      spans.reduceRight((result, span) => result.slice(0, span[0]) + asText(span) + result.slice(span[1]), text),
    );
  }
  return batch.result();
}
