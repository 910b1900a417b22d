import { asObject, equal, type JsonObject, keysOf, own, withKey } from '../change/json';
import { SCHEMAS_KEY } from './collections';
import { draftedSchemas, schemasOf, withoutSchemas, withSchema } from './draft/schemas';
import { isScripted } from './record-fields';

/** What a game's data means depends on these, which are kept in other files. */
export interface Definitions {
  /** The published field definitions, by collection. */
  readonly schemas: JsonObject;
  /** The collections that have a file of their own. */
  readonly tables: readonly string[];
}

/** A draft cannot remove a schema's file, so a collection that had none gets one that defines no field. */
const NO_FIELDS: JsonObject = { type: 'object', properties: {} };

/**
 * A past state as `present` would hold it once it is restored. The field definitions that it had are drafted.
 * A table adopted since stays as it is, and one given back since stays out: the state says nothing about their files.
 * `then` is missing from entries that release 0.1 recorded.
 */
export function asOfToday(
  past: JsonObject,
  then: Definitions | undefined,
  present: JsonObject,
  now: Definitions,
): JsonObject {
  const adopted = now.tables.filter((name) => (then ? !then.tables.includes(name) : true) && !own(past, name));
  const givenBack = (then?.tables ?? []).filter((name) => !now.tables.includes(name) && !own(present, name));
  const untouched = [...adopted, ...givenBack];
  let state = untouched.reduce((data, name) => withKey(data, name, own(present, name)), withoutSchemas(past));
  const schemas = schemasOf(past, then?.schemas ?? now.schemas);
  for (const name of new Set([...keysOf(schemas), ...keysOf(now.schemas)])) {
    const schema = own(schemas, name) ?? (own(past, name) && NO_FIELDS);
    // The fields of resources are their script's, which no draft changes.
    if (isScripted(schema) || isScripted(own(now.schemas, name))) continue;
    if (schema && !untouched.includes(name) && !equal(schema, own(now.schemas, name), true))
      state = withSchema(state, now.schemas, name, asObject(schema));
  }
  for (const name of untouched) {
    const drafted = own(draftedSchemas(present), name);
    if (drafted) state = withKey(state, SCHEMAS_KEY, withKey(draftedSchemas(state), name, drafted));
  }
  return state;
}
