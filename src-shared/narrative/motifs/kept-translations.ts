import { asObject, entriesOf, isList, isObject, type Json, keysOf, objectOf, withKey } from '../../change/json';
import type { Conflict } from '../../change/merge';

/** The new words, in their language, beside the other languages of the old text. A plain string is the first language. */
function withOtherLanguages(text: Json | undefined, old: Json | undefined): Json | undefined {
  const [first] = keysOf(asObject(old));
  if (first === undefined || text === undefined) return text;
  return objectOf([...entriesOf(asObject(old)), ...(isObject(text) ? entriesOf(text) : [[first, text] as const])]);
}

/** A line, an option or a journal entry, with the translations of the one that it replaces, and the id of its recording. */
function replacing(item: Json, old: Json | undefined): Json {
  if (!isObject(item) || !isObject(old) || item.text === undefined || item.type !== old.type) return item;
  return withKey(withKey(item, 'text', withOtherLanguages(item.text, old.text)), 'id', item.id ?? old.id, 1);
}

function textItemsIn(value: Json | undefined): Json[] {
  if (isList(value)) return value.flatMap(textItemsIn);
  if (!isObject(value)) return [];
  return [...(value.text === undefined ? [] : [value]), ...entriesOf(value).flatMap(([, one]) => textItemsIn(one))];
}

function wordsOf(item: Json): Json | undefined {
  const { text } = asObject(item);
  return isObject(text) ? entriesOf(text)[0]?.[1] : text;
}

/** Each text inside a value replaces the old one that says the same. `free` loses those that are taken. */
function withInnerKept(value: Json, free: Json[]): Json {
  const kept = (member: Json): Json => {
    const words = wordsOf(member);
    const rank = words === undefined ? -1 : free.findIndex((old) => wordsOf(old) === words);
    const [old] = rank < 0 ? [] : free.splice(rank, 1);
    return replacing(withInnerKept(member, free), old);
  };
  if (isList(value)) return value.map(kept);
  return isObject(value) ? objectOf(entriesOf(value).map(([key, member]) => [key, kept(member)] as const)) : value;
}

/**
 * The ideas' side of a conflict. An idea is written in one language and with no ids, so taking its words as they are
 * would drop what translators and actors have done since. That is kept, and shows as outdated where the words differ.
 */
export function withTranslationsKept({ path, ours, theirs }: Conflict): Json | undefined {
  if (theirs === undefined) return undefined;
  if (path.at(-1) === 'text' || path.at(-1) === 'name') return withOtherLanguages(theirs, ours);
  const inner = textItemsIn(ours).filter((item) => item !== ours);
  return replacing(withInnerKept(theirs, inner), ours);
}
