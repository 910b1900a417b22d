import {
  asObject,
  type Entry,
  entriesOf,
  equal,
  isList,
  isNumber,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  numberOfKey,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { matchKeys, unmoved } from '../change/match';
import { memoize } from '../change/memo';

/** A table as its file has it: a list of records, or an object of them by id. */
export type StoredTable = JsonList | JsonObject;

/** Where a table stands in its file, and which field holds its ids. A list with no `id` is numbered from 0. */
export interface TableShape {
  readonly under?: readonly string[] | undefined;
  readonly id?: string | undefined;
}

/** What a table's ids are: free text, whole numbers, or only each record's place in its list. */
export type IdKind = 'text' | 'number' | 'place';

interface Row {
  readonly item: JsonObject;
  /** The item less its id, which is its key in the game. */
  readonly record: JsonObject;
}

export interface Table {
  readonly stored: StoredTable;
  readonly idField: string | undefined;
  readonly idKind: IdKind;
  readonly rows: ReadonlyMap<string, Row>;
  /** As the game holds them. */
  readonly records: JsonObject;
  /** The keys made up for records whose id is missing or taken: `~1`, `rat~2`. The file never holds them. */
  readonly standIns: readonly string[];
}

export function isStoredTable(value: Json | undefined): value is StoredTable {
  return isList(value) || isObject(value);
}

/** The key that an id is in the game. Undefined for what cannot be an id. */
export function keyOfId(id: Json | undefined): string | undefined {
  return isNumber(id) || (typeof id === 'string' && id !== '') ? String(id) : undefined;
}

/** `rat` for `rat~2`. */
export function withoutRepeatMark(key: string): string {
  return key.replace(/~\d+$/, '');
}

export function membersOf(stored: StoredTable): Entry[] {
  return isList(stored) ? stored.map((item, index) => [String(index), item]) : entriesOf(stored);
}

function keysInList(items: readonly JsonObject[], idField: string): { keys: string[]; standIns: string[] } {
  const ids = items.map((item) => keyOfId(own(item, idField)) ?? '');
  const [real, counts, standIns] = [new Set(ids), new Map<string, number>(), [] as string[]];
  const keys = ids.map((id) => {
    let count = (counts.get(id) ?? 0) + 1;
    const isFirst = count === 1 && id !== '';
    while (!isFirst && real.has(`${id}~${count}`)) count++;
    counts.set(id, count);
    if (isFirst) return id;
    standIns.push(`${id}~${count}`);
    return `${id}~${count}`;
  });
  return { keys, standIns };
}

/** Members that are no records, such as a leading `null` or a `"_comment"`, are not shown, and stay in the file. */
export function readTable(stored: StoredTable, idField: string | undefined): Table {
  const members = membersOf(stored).flatMap(([key, item]) => (isObject(item) ? [[key, item] as const] : []));
  const items = members.map(([, item]) => item);
  const { keys, standIns } =
    isList(stored) && idField !== undefined
      ? keysInList(items, idField)
      : { keys: members.map(([key]) => key), standIns: [] };
  const ids = items.map((item) => (idField === undefined ? undefined : own(item, idField)));
  const rows = new Map(
    items.map((item, index): [string, Row] => {
      const key = keys[index] ?? '';
      const isKey = idField !== undefined && (isList(stored) || keyOfId(ids[index]) === key);
      return [key, { item, record: isKey ? withKey(item, idField, undefined) : item }];
    }),
  );
  const isNumbered = ids.filter(isNumber).length > ids.filter((id) => typeof id === 'string').length;
  return {
    stored,
    idField,
    idKind: isList(stored) && idField === undefined ? 'place' : isNumbered ? 'number' : 'text',
    rows,
    records: objectOf([...rows].map(([key, { record }]) => [key, record] as const)),
    standIns,
  };
}

/** Puts the id where `model` has it among its fields. */
function withId(record: JsonObject, field: string, id: Json | undefined, model: JsonObject): JsonObject {
  const [fields, place] = [keysOf(record), keysOf(model).indexOf(field)];
  const follower = keysOf(model).find((key, index) => index > place && fields.includes(key));
  return withKey(record, field, id, place <= 0 ? 0 : follower === undefined ? place : fields.indexOf(follower));
}

/** The order of the fields, where no two records disagree on it. */
const fieldOrder = memoize((rows: Table['rows']): readonly string[] => {
  const lists = [...rows.values()].map(({ item }) => keysOf(item));
  const fullest = lists.reduce((best, keys) => (keys.length > best.length ? keys : best), []);
  return lists.every((keys) => equal(keys, inOrder(keys, fullest))) ? fullest : [];
});

/** Those that `order` does not have keep their places. */
function inOrder(keys: readonly string[], order: readonly string[]): string[] {
  const known = order.filter((key) => keys.includes(key));
  return keys.map((key) => (order.includes(key) ? (known.shift() ?? key) : key));
}

function likeOthers(item: JsonObject, rows: Table['rows']): JsonObject {
  const keys = inOrder(keysOf(item), fieldOrder(rows));
  return equal(keys, keysOf(item))
    ? item
    : objectOf(keys.flatMap((key): Entry[] => (item[key] === undefined ? [] : [[key, item[key]]])));
}

/** A record as its file has it, with its id. */
export function itemOf({ rows, idField, idKind }: Table, key: string, record: JsonObject): JsonObject {
  const row = rows.get(key);
  if (row && equal(row.record, record, true)) return row.item;
  if (idField === undefined || own(record, idField) !== undefined) return row ? record : likeOthers(record, rows);
  if (row) return row.item === row.record ? record : withId(record, idField, own(row.item, idField), row.item);
  const [first] = rows.values();
  const id = idKind === 'number' || !first ? (numberOfKey(key) ?? key) : key;
  return likeOthers(withId(record, idField, id, first?.item ?? {}), rows);
}

/**
 * Puts back the members that are no records. Each heads the records below it, so it goes before the first of those
 * that has stayed in its place. Those at the very top stay there, and those with none below follow the last one above.
 */
function withOtherMembers({ stored, rows }: Table, records: readonly Entry[]): Entry[] {
  const keys = records.map(([key]) => key);
  const rowKeys = [...rows.keys()];
  const matches = matchKeys(rowKeys, keys);
  const places = new Map([...unmoved(matches)].map((index) => [matches[index], index]));
  const others = new Map<number, Entry[]>();
  let waiting: Entry[] = [];
  const put = (index: number): void => {
    if (waiting.length > 0) others.set(index, [...(others.get(index) ?? []), ...waiting]);
    waiting = [];
  };
  let row = 0;
  let end = 0;
  for (const [key, item] of membersOf(stored)) {
    if (!isObject(item)) {
      if (isList(stored) || !keys.includes(key)) waiting.push([key, item]);
      continue;
    }
    const place = places.get(row);
    if (row++ === 0) put(0);
    if (place === undefined) continue;
    put(place);
    end = place + 1;
  }
  put(end);
  return [
    ...records.flatMap((record, index) => [...(others.get(index) ?? []), record]),
    ...(others.get(records.length) ?? []),
  ];
}

/** The table with these records, in the shape that it has. A record that did not change is the very same item. */
export function storedWith(table: Table, records: JsonObject): StoredTable {
  const { stored } = table;
  if (equal(records, table.records, true)) return stored;
  const kept = entriesOf(records).map(([key, record]): Entry => [key, itemOf(table, key, asObject(record))]);
  const members = withOtherMembers(table, kept);
  return isList(stored) ? members.map(([, item]) => item) : objectOf(members);
}

/** A file's value with one of its tables replaced. */
export function withTable(file: Json, { under = [] }: TableShape, table: Json): Json {
  const [key, ...deeper] = under;
  if (key === undefined) return table;
  return withKey(asObject(file), key, withTable(own(asObject(file), key) ?? null, { under: deeper }, table));
}
