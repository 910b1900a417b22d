import {
  entriesOf,
  isList,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
} from '../change/json';
import { memoize } from '../change/memo';
import { append } from '../change/multimap';
import { isBlankReference } from '../data/fields';
import type { Table } from './table';
import { singular, subjectOf, wordsOf } from './words';

const DEEPEST = 5;
/** An id that more tables have, such as `1`, says nothing of which is meant. */
const MOST_SHARING = 24;

/** A field whose values look like the ids of a table. */
export interface LikelyReference {
  /** Such as `drops.item`; a list adds no step. */
  readonly field: string;
  readonly collection: string;
  /** The values that name no record. They are left alone, so that they keep no one from publishing. */
  readonly except: readonly (string | number)[];
}

export interface Target {
  readonly name: string;
  readonly table: Pick<Table, 'records' | 'idKind'>;
}

interface Search {
  readonly from: string;
  readonly targets: readonly Target[];
  readonly ignored: readonly string[];
  readonly found: LikelyReference[];
}

/** A value, with the id of the record that holds it. */
type Held = readonly [value: Json, holder: string];

/** The tables by each of their ids, and by what their names speak of. */
const indexOf = memoize((targets: readonly Target[]) => {
  const index = new Map<string, Target[]>();
  for (const target of targets.filter(({ table }) => table.idKind !== 'place'))
    for (const key of [
      `name ${target.name}`,
      `subject ${subjectOf(target.name)}`,
      ...keysOf(target.table.records).map((id) => `id ${id}`),
    ])
      append(index, key, target);
  return index;
});

/** The few tables that these values of a field could name, so that a game of many tables is not searched for each. */
export function targetsFor(targets: readonly Target[], from: string, field: string, keys: readonly string[]): Target[] {
  const lists = [`name ${from}`, `subject ${subjectOf(field)}`, ...keys.map((id) => `id ${id}`)].map(
    (key) => indexOf(targets).get(key) ?? [],
  );
  return [...new Set(lists.filter(({ length }) => length <= MOST_SHARING).flat())];
}

function targetOf(
  { from, targets }: Search,
  field: string,
  held: readonly Held[],
  isMany: boolean,
): Target | undefined {
  const keys = [...new Set(held.map(([value]) => String(value)))];
  const words = wordsOf(field);
  const [saysId, areNumbers] = [/^ids?$/.test(words.at(-1) ?? ''), keys.every((key) => /^-?\d*$/.test(key))];
  const scored = targetsFor(targets, from, field, keys).flatMap((target) => {
    const hits = keys.filter((key) => own(target.table.records, key) !== undefined);
    const misses = keys.filter((key) => own(target.table.records, key) === undefined && !isBlankReference(key));
    const isSelf = target.name === from;
    // `items: 3` is a count.
    const isCount = areNumbers && !isMany && !saysId && singular(words.at(-1) ?? '') !== words.at(-1);
    const isNamed =
      (subjectOf(field) === subjectOf(target.name) && !isCount) ||
      (isSelf && saysId && /^(next|prev|previous|parent)$/.test(subjectOf(field)));
    // A sprite named after its own record is no reference to it.
    const isEcho = isSelf && held.filter(([value, holder]) => String(value) === holder).length > held.length / 2;
    const isLikely = isNamed
      ? hits.length >= misses.length
      : hits.length >= misses.length * 4 && (!areNumbers || saysId);
    return hits.length > 0 && isLikely && !isEcho ? [{ target, score: hits.length + (isNamed ? keys.length : 0) }] : [];
  });
  const [best, next] = scored.sort((a, b) => b.score - a.score);
  if (next?.score !== best?.score) return best?.target;
  // Where tables share their ids, one usually adds notes to some of the other's records, and the fuller one is meant.
  const tied = scored.filter(({ score }) => score === best?.score).map(({ target }) => target);
  const fullest = tied.filter(({ table }) =>
    tied.every((other) => keysOf(other.table.records).every((key) => own(table.records, key) !== undefined)),
  );
  return fullest.length === 1 ? fullest[0] : fullest.find(({ name }) => name === from);
}

function refer(
  search: Search,
  path: readonly string[],
  held: readonly Held[],
  isMany: boolean,
): LikelyReference | undefined {
  const [field, last] = [path.join('.'), path.at(-1) ?? ''];
  if (search.ignored.includes(field) || field === 'name') return undefined;
  // In `drops: [{id}]`, it is the list that says what they are.
  const target = targetOf(search, /^id$/i.test(last) ? `${path.at(-2) ?? ''}_id` : last, held, isMany);
  if (!target) return undefined;
  const except = [...new Set(held.map(([value]) => value))].flatMap((value) =>
    (typeof value === 'string' || typeof value === 'number') && own(target.table.records, String(value)) === undefined
      ? [value]
      : [],
  );
  const reference = { field, collection: target.name, except };
  search.found.push(reference);
  return reference;
}

function fieldsSchema(
  search: Search,
  path: readonly string[],
  objects: readonly (readonly [JsonObject, string])[],
): JsonObject | undefined {
  const columns = new Map<string, Held[]>();
  for (const [object, holder] of objects)
    for (const [key, value] of entriesOf(object)) append(columns, key, [value, holder]);
  const properties = [...columns].map(
    ([key, held]) => [key, valueSchema(search, [...path, key], held, false)] as const,
  );
  // The other fields are listed for their order, and left free.
  return properties.some(([, schema]) => schema)
    ? { properties: objectOf(properties.map(([key, schema]) => [key, schema ?? {}] as const)) }
    : undefined;
}

function objectSchema(
  search: Search,
  path: readonly string[],
  objects: readonly (readonly [JsonObject, string])[],
): JsonObject | undefined {
  const keys = objects.flatMap(([object, holder]) => keysOf(object).map((key): Held => [key, holder]));
  const values = objects.flatMap(([object]) => entriesOf(object).map(([, value]) => value));
  const trial = { ...search, found: [] };
  const byId = values.every(isNumber) ? refer(trial, path, keys, true) : undefined;
  if (byId?.except.length !== 0) return fieldsSchema(search, path, objects);
  search.found.push(byId);
  return { additionalProperties: { type: 'number' }, 'x-key-reference': byId.collection };
}

/** Undefined where nothing in these values is a reference. */
function valueSchema(
  search: Search,
  path: readonly string[],
  all: readonly Held[],
  isMany: boolean,
): JsonObject | undefined {
  const held = all.filter(([value]) => value !== null);
  if (held.length === 0 || path.length > DEEPEST) return undefined;
  const typed = (type: string, schema: JsonObject | undefined): JsonObject | undefined =>
    schema && { type: held.length < all.length ? [type, 'null'] : type, ...schema };
  const objects = held.flatMap(([value, holder]) => (isObject(value) ? [[value, holder] as const] : []));
  if (objects.length === held.length) return typed('object', objectSchema(search, path, objects));
  if (held.every(([value]) => isList(value))) {
    const members = held.flatMap(([list, holder]) => (isList(list) ? list.map((item): Held => [item, holder]) : []));
    const items = valueSchema(search, path, members, true);
    return typed('array', items && { items });
  }
  const areTexts = held.every(([value]) => typeof value === 'string');
  const reference =
    (areTexts || held.every(([value]) => Number.isSafeInteger(value))) && refer(search, path, held, isMany);
  if (!reference) return undefined;
  const { collection, except } = reference;
  return typed(areTexts ? 'string' : 'integer', {
    'x-reference': collection,
    ...(except.length > 0 && { 'x-except': except }),
  });
}

/** The likely references of a table, and the JSON Schema that declares them and nothing else, if it has any. */
export function findReferences(
  { name, table }: Target,
  targets: readonly Target[],
  ignored: readonly string[] = [],
): { references: LikelyReference[]; schema: JsonObject | undefined } {
  const search: Search = {
    from: name,
    targets,
    ignored,
    found: [],
  };
  const records = entriesOf(table.records).flatMap(([id, record]) => (isObject(record) ? [[record, id] as const] : []));
  const fields = fieldsSchema(search, [], records);
  return {
    references: search.found,
    schema: fields && { $schema: 'https://json-schema.org/draft/2020-12/schema', type: 'object', ...fields },
  };
}
