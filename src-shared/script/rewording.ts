import {
  asObject,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { LATEST_SCHEMA } from '../data/format';
import { textIn } from '../data/names';
import { expression } from '../data/schema/expression';
import { namesShown, PLACEHOLDER } from '../data/text-values';
import { withWords } from '../data/translations';
import { escapedForMarkup } from '../data/values/markup';
import { freeName } from './named-values';
import type { NameBook } from './names';
import { printExpression } from './print-expression';
import { Unprintable } from './problem';

/** The fields of a line or an option that only make sense together, and that its other languages share. */
export const WORDING = ['speaker_name', 'text', 'markup', 'values'];

/** Two stored forms of one expression print alike. */
function printed(names: NameBook, value: Json | undefined): string | undefined {
  const parsed = expression.safeParse(value);
  try {
    return parsed.success ? printExpression(names, parsed.data) : undefined;
  } catch (error) {
    if (error instanceof Unprintable) return undefined;
    throw error;
  }
}

/** The name under which each value of the line is stored: the one that it had, which translations know it by. */
function storedNames(
  names: NameBook,
  stored: JsonObject,
  was: JsonObject,
  now: JsonObject,
  shownElsewhere: ReadonlySet<string>,
): Map<string, string> {
  const free = new Map(entriesOf(stored).map(([name, value]) => [name, printed(names, value)]));
  const result = new Map<string, string>();
  // First the values that are as they were, then those whose expression was edited.
  for (const values of free.size > 0 ? [now, was] : [])
    for (const name of keysOf(now)) {
      const text = result.has(name) ? undefined : printed(names, own(values, name));
      const [found] = [...free].find(([, other]) => text !== undefined && other === text) ?? [];
      if (found === undefined) continue;
      result.set(name, found);
      free.delete(found);
    }
  const taken = new Set([...shownElsewhere, ...result.values()]);
  for (const name of keysOf(now)) {
    if (!result.has(name))
      result.set(
        name,
        freeName(name, (one) => taken.has(one)),
      );
    taken.add(result.get(name) ?? name);
  }
  return result;
}

/** A stored line or option with the words that its script now gives it. Its other languages go on showing the same. */
export function withWording(
  stored: JsonObject,
  was: JsonObject,
  now: JsonObject,
  names: NameBook,
  languages: readonly string[],
): JsonObject {
  if (WORDING.every((key) => equal(was[key], now[key]))) return stored;
  const { language } = names;
  const isLatest = names.format.version === LATEST_SCHEMA;
  const others = entriesOf(asObject(withWords(stored.text, language, '', languages))).flatMap(([code, words]) =>
    code !== language && typeof words === 'string' ? words : [],
  );
  const hadMarkup = isLatest && stored.markup === true;
  const hasMarkup = now.markup === true || (hadMarkup && others.some((words) => /[\\[\]]/.test(words)));

  const oldValues = asObject(stored.values);
  const newValues = asObject(now.values);
  const shownElsewhere = new Set(others.flatMap(namesShown));
  const renames = storedNames(names, isLatest ? oldValues : {}, asObject(was.values), newValues, shownElsewhere);
  const renamed = (words: string): string =>
    words.replace(PLACEHOLDER, (whole, name = '') => (renames.has(name) ? `{${renames.get(name)}}` : whole));
  const values = new Map(entriesOf(newValues).map(([name, value]) => [renames.get(name) ?? name, value]));
  for (const [name, value] of entriesOf(oldValues)) {
    const isKept = values.has(name)
      ? printed(names, value) === printed(names, values.get(name))
      : shownElsewhere.has(name) || !isLatest;
    if (isKept) values.set(name, value);
  }

  const words = renamed(hasMarkup && !now.markup ? escapedForMarkup(String(now.text)) : String(now.text));
  const isReworded = was.text !== now.text || words !== textIn(stored.text, language);
  let text = isReworded ? withWords(stored.text, language, words, languages) : stored.text;
  if (hasMarkup && !hadMarkup && isObject(text))
    text = objectOf(
      entriesOf(text).map(([code, other]) => [
        code,
        code !== language && typeof other === 'string' ? escapedForMarkup(other) : other,
      ]),
    );

  let result = stored;
  if (typeof now.speaker_name === 'string') result = withKey(result, 'speaker_name', renamed(now.speaker_name));
  else if (was.speaker_name !== undefined)
    result = withKey(withKey(result, 'speaker_name', undefined), 'speaker', now.speaker);
  result = withKey(result, 'text', text);
  if (hasMarkup !== hadMarkup) result = withKey(result, 'markup', hasMarkup || undefined);
  return values.size > 0 || isLatest
    ? withKey(result, 'values', values.size > 0 ? objectOf(values) : undefined)
    : result;
}
