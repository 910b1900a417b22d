import { asObject, entriesOf, equal, type JsonObject, keysOf, objectOf, own, withKey } from '../../change/json';
import { unionInOrder } from '../../change/merge';
import { getAt, type Path } from '../../change/path';
import { SCHEMAS_KEY, sectionOf } from '../collections';
import { fieldsOfCollection } from '../infer';
import { recordSchemaIn } from '../record-fields';
import type { Difference } from '../review';
import { hasSameShape, teamFieldOf } from '../team-fields';
import { draftedSchemas, schemasOf, withoutSchemasOf } from './schemas';

export interface Drafted {
  readonly master: JsonObject;
  readonly draft: JsonObject;
  /** The published ones. */
  readonly schemas: JsonObject;
}

/** The keys of a collection's fields that its drafted schema adds, removes or gives another type. */
function redefinedKeys({ master, draft, schemas }: Drafted, name: string): string[] {
  const drafted = schemasOf(draft, schemas);
  const written = (all: JsonObject): JsonObject => asObject(recordSchemaIn(asObject(own(all, name))).properties);
  const [was, now] = [fieldsOfCollection(master, schemas, name), fieldsOfCollection(draft, drafted, name)];
  return [...new Set([...was.keys(), ...now.keys()])].filter((key) => {
    const [old, fresh] = [was.get(key), now.get(key)];
    if (!old || !fresh) return true;
    const isRewritten = !equal(own(written(schemas), key), own(written(drafted), key));
    return isRewritten && !hasSameShape(teamFieldOf(key, '', old), teamFieldOf(key, '', fresh));
  });
}

/** A value needs the definition of its field, and a definition needs the published values that were converted to it. */
export function schemaNeeds(request: Drafted, list: readonly Difference[]): [user: Path, needed: Path][] {
  const { master, draft, schemas } = request;
  return keysOf(draftedSchemas(draft)).flatMap((name) => {
    const [schema, keys] = [[SCHEMAS_KEY, name], redefinedKeys(request, name)];
    const isNew = own(master, name) === undefined && own(schemas, name) === undefined && !sectionOf(name);
    const needs: [Path, Path][] = [];
    for (const { path } of list.filter((difference) => difference.path[0] === name && difference.path.length > 1)) {
      const touched = keys.filter((key) => path.length === 2 || path[2] === key);
      const holds = (data: JsonObject): boolean =>
        touched.some((key) => getAt(data, [...path.slice(0, 2), key]) !== undefined);
      if (isNew || holds(draft) || (holds(master) && path.length > 2)) needs.push([path, schema]);
      if (holds(master)) needs.push([schema, path]);
    }
    for (const [key, field] of fieldsOfCollection(draft, schemasOf(draft, schemas), name)) {
      const { collection } = teamFieldOf(key, '', field);
      if (
        collection !== '' &&
        (own(master, collection) ?? own(schemas, collection) ?? sectionOf(collection)) === undefined
      )
        needs.push([schema, [SCHEMAS_KEY, collection]]);
    }
    return needs;
  });
}

/** Takes back a collection's drafted schema, with the conversions of its published values. */
export function dropSchema(request: Drafted, name: string): JsonObject {
  const { master, draft } = request;
  const keys = redefinedKeys(request, name);
  const rest = withoutSchemasOf(draft, { [SCHEMAS_KEY]: withKey({}, name, {}) });
  const records = entriesOf(asObject(own(draft, name))).map(([id, record]) => {
    const was = new Map(entriesOf(asObject(getAt(master, [name, id]))));
    const now = new Map(entriesOf(asObject(record)));
    if (keys.every((key) => !was.has(key) || equal(was.get(key), now.get(key)))) return [id, record] as const;
    const members = unionInOrder(was, now).flatMap((key) => {
      const value = (keys.includes(key) ? was : now).get(key);
      return value === undefined ? [] : [[key, value] as const];
    });
    return [id, objectOf(members)] as const;
  });
  return records.length > 0 ? withKey(rest, name, objectOf(records)) : rest;
}
