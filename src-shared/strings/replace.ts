import { Batch } from '../change/batch';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { getAt, type Path } from '../change/path';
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

/** Finds the words in a text. A `{value}` is no text, and is never matched. */
export function finderOf({ words, matchCase, wholeWords }: TextSearch): (text: string) => TextMatch['spans'] {
  const literal = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const wanted = wholeWords ? String.raw`(?<![\p{L}\p{M}\d])${literal}(?![\p{L}\p{M}\d])` : literal;
  const pattern = new RegExp(`${PLACEHOLDER.source}|(?<found>${wanted})`, matchCase ? 'gu' : 'giu');
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ index, groups }) =>
      groups?.found ? [[index, index + groups.found.length] as const] : [],
    );
}

/** Searches every name and text, outside its markers. */
export function findInTexts(context: TextContext, search: TextSearch): TextMatch[] {
  const { words, language } = search;
  if (words === '') return [];
  const find = finderOf(search);
  return allTexts(context.schemas)(context.data).flatMap(({ path, value }) => {
    const isMarked = hasMarkup(context.data, path);
    const versions =
      typeof value === 'string'
        ? [{ path, text: value, code: sourceLanguage(context) }]
        : entriesOf(asObject(value)).map(([code, text]) => ({ path: [...path, code], text, code }));
    return versions.flatMap(({ path, text, code }) => {
      if (typeof text !== 'string' || (language ?? code) !== code) return [];
      const found = find(text);
      const worded = isMarked && found.length > 0 ? wordedStretches(text) : undefined;
      const spans = found.filter((span) => !worded || stretchOf(worded, span));
      return spans.length > 0 ? { path, text, spans, worded } : [];
    });
  });
}

const PLAN_TEXTS = { stories: ['title', 'summary'], ideas: ['title', 'text', 'script', 'journal', 'notes'] };

/** The same search in the workshop's ideas, which would otherwise bring the old words back at their next sending. */
export function findInPlan(plan: JsonObject, search: TextSearch, source: string): TextMatch[] {
  const find = finderOf(search);
  return Object.entries(search.words === '' ? {} : PLAN_TEXTS).flatMap(([part, fields]) =>
    entriesOf(asObject(plan[part])).flatMap(([key, record]) => {
      const story = part === 'stories' ? key : String(asObject(record).story);
      const language = getAt(plan, ['stories', story, 'language']) ?? source;
      return fields.flatMap((field) => {
        const text = asObject(record)[field];
        if (typeof text !== 'string' || (search.language ?? language) !== language) return [];
        const spans = find(text);
        return spans.length > 0 ? { path: [part, key, field], text, spans, worded: undefined } : [];
      });
    }),
  );
}

export function replaceInTexts(context: TextContext, search: TextSearch, replacement: string): JsonObject {
  return replaced(context.data, findInTexts(context, search), replacement);
}

export function replaced(data: JsonObject, matches: readonly TextMatch[], replacement: string): JsonObject {
  const batch = new Batch(data);
  for (const { path, text, spans, worded } of matches) {
    const asText = (span: TextMatch['spans'][number]): string =>
      worded ? replacement.replace(stretchOf(worded, span)?.isCase ? /[\\"%]/g : /[\\[\]]/g, '\\$&') : replacement;
    batch.set(
      path,
      spans.reduceRight((result, span) => result.slice(0, span[0]) + asText(span) + result.slice(span[1]), text),
    );
  }
  return batch.result();
}
