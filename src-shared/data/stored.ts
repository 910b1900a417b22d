import {
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { memoize } from '../change/memo';
import { isCollectionName, RENAMES_KEY } from './collections';
import { BASE_SCHEMA, schemaVersionOf } from './format';

/** The list item that each record came from, so that an unchanged one goes back as the very same value. */
const listItems = new WeakMap<JsonObject, JsonObject>();

/** Undefined unless every item carries an id of its own. */
const keyedById = memoize((list: JsonList): JsonObject | undefined => {
  const records = new Map<string, JsonObject>();
  for (const item of list) {
    if (!isObject(item) || typeof item.id !== 'string' || records.has(item.id)) return undefined;
    const record = withKey(item, 'id', undefined);
    listItems.set(record, item);
    records.set(item.id, record);
  }
  return objectOf(records);
});

/** Before schema 92, a trigger with no scene made its `character` speak. */
function migrate(data: JsonObject): JsonObject {
  const current = withKey(data, 'schema_version', BASE_SCHEMA);
  if (!isObject(data.story_triggers)) return current;
  const triggers = entriesOf(data.story_triggers).map(([id, value]) => {
    const { character, scene, dialogue } = asObject(value);
    return [id, character && !scene && !dialogue ? withKey(asObject(value), 'dialogue', character) : value] as const;
  });
  return withKey(current, 'story_triggers', objectOf(triggers));
}

/** From a file's shape to the one that the studio works on: the present schema, and every collection keyed by id. */
export const fromStored: (stored: JsonObject) => JsonObject = memoize((stored: JsonObject) => {
  const data = objectOf(
    entriesOf(stored).map(([name, value]) => {
      const isRecords = isList(value) && (value.length > 0 || isCollectionName(name));
      return [name, (isRecords && keyedById(value)) || value] as const;
    }),
  );
  return schemaVersionOf(stored) < BASE_SCHEMA ? migrate(data) : data;
});

function toList(records: JsonObject, model: Json | undefined): JsonList {
  const idPosition = Math.max(0, keysOf(asObject(model)).indexOf('id'));
  return entriesOf(records).map(([id, value]) => {
    const record = asObject(value);
    const item = listItems.get(record);
    return item?.id === id ? item : withKey(record, 'id', id, idPosition);
  });
}

/** Back to the shape of the file that it replaces: a collection that was a list stays one. */
export function toStored(data: JsonObject, previous: JsonObject): JsonObject {
  return objectOf(
    entriesOf(data).map(([name, value]): [string, Json] => {
      const was = own(previous, name);
      // Their order matters, and a list keeps it through any tool that sorts keys.
      if (name === RENAMES_KEY && isObject(value)) return [name, toList(value, undefined)];
      if (!isList(was) || !isObject(value)) return [name, value];
      if (value === keyedById(was)) return [name, was];
      const staysList = was.length > 0 ? keyedById(was) !== undefined : keysOf(value).length === 0;
      return [name, staysList ? toList(value, was[0]) : value];
    }),
  );
}
