import {
  asObject,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { getAt, setAt } from '../change/path';
import { formatOf } from './format';
import { proposeIdAmong } from './id-style';
import { blankValue, fieldsOfCollection, isText } from './infer';
import { withFreshLineIds } from './line-ids';
import type { RecordRef } from './names';
import { recordField } from './record-fields';
import { idRefusal } from './uses';

export function freeId(data: JsonObject, collection: string, name: string): string {
  return proposeIdAmong(name, asObject(own(data, collection)), formatOf(data));
}

function insertRecord(data: JsonObject, { collection, id }: RecordRef, record: Json, position?: number): JsonObject {
  const refusal = idRefusal(data, { collection, id });
  if (refusal) throw refusal;
  return setAt(data, [collection], withKey(asObject(own(data, collection)), id, record, position));
}

/** The field that takes a new record's name. A team may have given it another key. */
function nameKeyOf(data: JsonObject, schemas: JsonObject, collection: string): string {
  const fields = [...fieldsOfCollection(data, schemas, collection)].filter(([key]) => key !== 'id');
  if (fields.some(([key]) => key === 'name')) return 'name';
  const texts = fields.filter(([, field]) => isText(field) || (field.kind === 'string' && !field.role));
  const named = texts.find(([key]) => /^(\w+_)?(name|title|label|nom|titre)$/i.test(key));
  return (named ?? texts.find((text) => text === fields[0]))?.[0] ?? 'name';
}

/** Adds a record with its required fields filled in, then `fields`. */
export function createRecord(data: JsonObject, schemas: JsonObject, ref: RecordRef, fields: JsonObject): JsonObject {
  const blank = asObject(blankValue(recordField(ref.collection, schemas, formatOf(data))));
  const orders = entriesOf(asObject(data.dimensions)).map(([, dimension]) => Number(asObject(dimension).order) || 0);
  const next = ref.collection === 'dimensions' ? { order: Math.max(0, ...orders) + 1 } : {};
  const { name, ...others } = fields;
  const named = name === undefined ? {} : { [nameKeyOf(data, schemas, ref.collection)]: name };
  return insertRecord(data, ref, objectOf(entriesOf<Json>({ ...named, ...blank, ...next, ...others, ...named })));
}

/** Puts a copy just after a record, with `suffix` added to its name. */
export function duplicateRecord(
  data: JsonObject,
  { collection, id }: RecordRef,
  copyId: string,
  suffix: string,
): JsonObject {
  const record = asObject(getAt(data, [collection, id]));
  const marked = (name: Json | undefined): Json | undefined =>
    isObject(name)
      ? objectOf(entriesOf(name).map(([language, text]) => [language, marked(text)] as const))
      : typeof name === 'string'
        ? name + suffix
        : name;
  const copy = withKey(withKey(record, 'name', marked(record.name)), 'id', record.id === id ? copyId : record.id);
  const unique = collection === 'story_scenes' ? withFreshLineIds(data, copy) : copy;
  return insertRecord(
    data,
    { collection, id: copyId },
    unique,
    keysOf(asObject(own(data, collection))).indexOf(id) + 1,
  );
}

export function deleteRecords(data: JsonObject, collection: string, ids: readonly string[]): JsonObject {
  const gone = new Set(ids);
  return setAt(
    data,
    [collection],
    objectOf(entriesOf(asObject(own(data, collection))).filter(([id]) => !gone.has(id))),
  );
}

/** Moves records together, so that the first of them has this index. File order is the triggers' priority. */
export function moveRecords(data: JsonObject, collection: string, ids: readonly string[], index: number): JsonObject {
  const moving = new Set(ids);
  const entries = entriesOf(asObject(own(data, collection)));
  const rest = entries.filter(([id]) => !moving.has(id));
  return setAt(
    data,
    [collection],
    objectOf(rest.toSpliced(Math.max(0, index), 0, ...entries.filter(([id]) => moving.has(id)))),
  );
}
