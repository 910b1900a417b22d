import { canonical, entriesOf, equal, isList, isObject, type Json, type JsonObject, keysOf, own } from './json';
import { areStrangers } from './lineage';
import { memoize } from './memo';

/**
 * What makes an item the same one whatever else changes: its `id`, or its `x` and `y`. Merges see no schema, so this
 * goes by shape. It is what lets two people paint one room, and conflict only on the cells that both changed.
 */
export function identityOf(item: Json | undefined): string | undefined {
  if (!isObject(item)) return undefined;
  if (typeof item.id === 'string') return `id ${item.id}`;
  return typeof item.x === 'number' && typeof item.y === 'number' ? `cell ${item.x},${item.y}` : undefined;
}

export function isCell(item: Json | undefined): boolean {
  return isObject(item) && item.id === undefined && typeof item.x === 'number' && typeof item.y === 'number';
}

/** A number under such a key names something, as `enemy_id` does, where any other is an amount. */
const NAMING_KEY = /(^|_)id$|Id$|^level$/;

function isSubject(item: JsonObject, key: string): boolean {
  if (key === 'type') return true;
  const value = own(item, key);
  if (item.text !== undefined) return false;
  return typeof value === 'string' ? key !== 'id' : typeof value === 'number' && NAMING_KEY.test(key);
}

/** What an item is about: the address and operation of a rule, the room of an exit. With another, it is another item. */
function subjectOf(item: JsonObject): string {
  const named = entriesOf(item).filter(([key]) => isSubject(item, key));
  return named
    .map(([key, value]) => `${key}=${String(value)}`)
    .sort()
    .join(' ');
}

/** These say what sort of thing an item is or who says it, which many share, and nothing of which one it is. */
const COMMON_KEYS = new Set(['type', 'speaker']);

interface Traits {
  readonly subject: string;
  /** It has a subject beyond its `type`. */
  readonly isNamed: boolean;
  /** The ids that it holds, at any depth. */
  readonly innerIds: ReadonlySet<string>;
  /** Its words and its other values, at any depth. */
  readonly marks: ReadonlySet<string>;
  /** Those that are no words: what it asks for, does and leads to. */
  readonly workings: ReadonlySet<string>;
}

function isNamed(item: JsonObject): boolean {
  return keysOf(item).some((key) => key !== 'type' && isSubject(item, key));
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

function collect(value: Json, key: string, owner: string, marks: Set<string>, ids: Set<string>): void {
  if (isList(value)) for (const item of value) collect(item, key, owner, marks, ids);
  else if (key === 'text') {
    const texts = isObject(value) ? entriesOf(value).map(([, words]) => words) : [value];
    for (const word of wordsIn(texts.join(' '))) marks.add(word);
  } else if (isObject(value)) {
    const subject = isNamed(value) ? subjectOf(value) : '';
    if (subject) marks.add(subject);
    if (typeof value.id === 'string') ids.add(value.id);
    collectFields(value, subject, marks, ids);
  } else marks.add(`${owner} ${key}=${String(value)}`);
}

function collectFields(item: JsonObject, owner: string, marks: Set<string>, ids: Set<string>): void {
  for (const [key, value] of entriesOf(item))
    if (key !== 'id' && !COMMON_KEYS.has(key) && !isSubject(item, key)) collect(value, key, owner, marks, ids);
}

const traitsOf = memoize((item: JsonObject): Traits => {
  const marks = new Set<string>();
  const innerIds = new Set<string>();
  collectFields(item, '', marks, innerIds);
  const workings = new Set([...marks].filter((mark) => mark.includes('=')));
  return { subject: subjectOf(item), isNamed: isNamed(item), innerIds, marks, workings };
});

/** The share of their members that two sets have in common, from 0 to 1. Every likeness is this, of different sets. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const member of a) if (b.has(member)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

/** Whether one item may be the other one rewritten, for all that they show. */
export function couldBe(a: Json | undefined, b: Json | undefined): boolean {
  if (!isObject(a) || !isObject(b)) return !isObject(a) && !isObject(b);
  const was = identityOf(a);
  const now = identityOf(b);
  return was !== undefined && now !== undefined ? was === now : equal(a.type, b.type) && !areStrangers(a, b);
}

export function haveOneSubject(a: Json | undefined, b: Json | undefined): boolean {
  return isObject(a) && isObject(b) && couldBe(a, b) && traitsOf(a).subject === traitsOf(b).subject;
}

/** Whether an item now names something else than it did: another address, another operation, another room. */
export function changedSubject(a: JsonObject, b: JsonObject): boolean {
  return keysOf(a).some(
    (key) => isSubject(a, key) && isSubject(b, key) && own(b, key) !== undefined && !equal(a[key], b[key]),
  );
}

/** The subject of a condition, an effect or an exit. Two that each side adds on one subject are two opinions, not two items. */
export function ruleSubject(item: Json): string | undefined {
  const isRule = isObject(item) && item.type === undefined && (item.address ?? item.room) !== undefined;
  return isRule ? `rule ${traitsOf(item).subject}` : undefined;
}

/** Above this, two items are one if no other is nearly as like either. */
export const ALIKE = 0.5;

function differInOneAmount(a: JsonObject, b: JsonObject): boolean {
  const keys = new Set([...keysOf(a), ...keysOf(b)]);
  const changed = [...keys].filter((key) => !equal(own(a, key), own(b, key)));
  const [key = ''] = changed;
  return changed.length === 1 && keysOf(a).length > 1 && typeof (own(a, key) ?? own(b, key)) === 'number';
}

/** 0 for two items that are about different things; over 1 for two that hold the same id. */
export function likeness(a: Json | undefined, b: Json | undefined): number {
  if (!isObject(a) || !isObject(b) || !haveOneSubject(a, b)) return 0;
  const was = traitsOf(a);
  const now = traitsOf(b);
  const content = overlap(was.marks, now.marks);
  const ids = overlap(was.innerIds, now.innerIds);
  if (ids > 0) return 1 + ids + content;
  // Two menus that both say Goodbye are two menus if none of their options is the same one.
  if (was.innerIds.size > 0 && now.innerIds.size > 0) return Math.min(content, ALIKE);
  const worksAlike = a.type !== 'line' && was.workings.size > 1 && overlap(was.workings, now.workings) === 1;
  const readsAlike = Boolean(a.text) && equal(a.text, b.text);
  return was.isNamed || worksAlike || readsAlike || differInOneAmount(a, b) ? 0.6 + 0.4 * content : content;
}

/** Whether edits of both may be mixed: a record that is now about something else is another one. */
export function isClearlyOne(was: Json | undefined, now: Json | undefined): boolean {
  return equal(was, now) || likeness(was, now) > ALIKE;
}

const fieldsOf = memoize(
  (record: JsonObject): ReadonlySet<string> =>
    new Set(entriesOf(record).map(([key, value]) => `${key}=${canonical(value)}`)),
);

/** For records and rows, where no field says what they are about: the share of their fields that have the same value. */
export function fieldLikeness(a: Json | undefined, b: Json | undefined): number {
  return isObject(a) && isObject(b) ? overlap(fieldsOf(a), fieldsOf(b)) : 0;
}

export function shareMostFields(a: Json | undefined, b: Json | undefined): boolean {
  return fieldLikeness(a, b) >= ALIKE;
}

interface Sentence {
  readonly words?: string | undefined;
}

const wordsOf = memoize(({ words = '' }: Sentence): ReadonlySet<string> => new Set(wordsIn(words)));

/** For lines of text: the share of their words that they have in common. */
export function wordLikeness(a: Sentence, b: Sentence): number {
  return overlap(wordsOf(a), wordsOf(b));
}

/** For what is known only by the hashes of some of its fields, an empty one standing for a missing field. */
export function hashLikeness(a: readonly string[], b: readonly string[]): number {
  const named = (hashes: readonly string[]): Set<string> =>
    new Set(hashes.flatMap((hash, index) => (hash ? `${index} ${hash}` : [])));
  return overlap(named(a), named(b));
}
