import {
  asList,
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../../change/json';
import { identityOf } from '../../change/likeness';
import type { Conflict } from '../../change/merge';

/** The new words, in their language, beside the other languages of the old text. A plain string is in `source`. */
function withOtherLanguages(text: Json | undefined, old: Json | undefined, source: string): Json | undefined {
  if (text === undefined || old === undefined || !(isObject(text) || isObject(old))) return text;
  return objectOf([old, text].flatMap((one) => entriesOf(isObject(one) ? one : withKey({}, source, one))));
}

/** A line, an option or a journal entry, with the translations of the one that it replaces, and the id of its recording. */
function replacing(item: Json, old: Json | undefined, source: string): Json {
  if (!isObject(item) || !isObject(old) || item.text === undefined || item.type !== old.type) return item;
  return withKey(withKey(item, 'text', withOtherLanguages(item.text, old.text, source)), 'id', item.id ?? old.id, 1);
}

function textItemsIn(value: Json | undefined): Json[] {
  if (isList(value)) return value.flatMap(textItemsIn);
  if (!isObject(value)) return [];
  return [...(value.text === undefined ? [] : [value]), ...entriesOf(value).flatMap(([, one]) => textItemsIn(one))];
}

/** Gives each text inside a value the old one that it replaces: that which says the same, else that which stood in its place. */
function withInnerKept(value: Json, old: Json | undefined, source: string): Json {
  const items = textItemsIn(value);
  // A story may be written in another language than the game's first.
  const [language = source] = items.flatMap((item) => keysOf(asObject(asObject(item).text)));
  const wordsOf = (item: Json | undefined): Json | undefined => {
    const { text } = asObject(item);
    return isObject(text) ? own(text, language) : text;
  };
  const isElsewhere = (item: Json | undefined): boolean =>
    items.some((one) => wordsOf(one) === wordsOf(item) || (identityOf(one) ?? '') === identityOf(item));
  const free = textItemsIn(old).filter((item) => item !== old);
  const kept = (member: Json, inPlace: Json | undefined): Json => {
    const words = wordsOf(member);
    const rank = words === undefined ? -1 : free.findIndex((item) => wordsOf(item) === words);
    const [same] = rank < 0 ? [] : free.splice(rank, 1);
    const replaced = same ?? (isElsewhere(inPlace) ? undefined : inPlace);
    return replacing(inside(member, same ?? inPlace), replaced, source);
  };
  const inside = (now: Json, was: Json | undefined): Json => {
    if (isList(now))
      return now.map((item, rank) => kept(item, asList(was).length === now.length ? asList(was)[rank] : undefined));
    return isObject(now)
      ? objectOf(entriesOf(now).map(([key, member]) => [key, kept(member, own(asObject(was), key))] as const))
      : now;
  };
  return inside(value, old);
}

/**
 * The ideas' side of a conflict. An idea is written in one language and with no ids, so taking its words as they are
 * would drop what translators and actors have done since. That is kept, and shows as outdated where the words differ.
 */
export function withTranslationsKept({ path, ours, theirs }: Conflict, source: string): Json | undefined {
  if (theirs === undefined) return undefined;
  if (path.at(-1) === 'text' || path.at(-1) === 'name') return withOtherLanguages(theirs, ours, source);
  return replacing(withInnerKept(theirs, ours, source), ours, source);
}
