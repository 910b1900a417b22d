import * as z from 'zod';
import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { COLLECTION_NAMES, isBookkeeping, isCollectionName, sectionOf } from './collections';
import { ANY, type Field, fieldFromJsonSchema, fieldFromZod, fieldInSchema } from './fields';
import { type Format, formatOf } from './format';
import { inventoryItem } from './schema/story';

/** A team's schema describes one record, or the whole collection as a map or a list of them. */
export function recordSchemaIn(schema: JsonObject): JsonObject {
  const [pattern] = entriesOf(asObject(schema.patternProperties));
  const inner = schema.properties
    ? undefined
    : [schema.additionalProperties, schema.items, pattern?.[1]].find(isObject);
  return inner ?? schema;
}

/** Whether a collection's schema was read from a Godot script, which alone can change it. */
export function isScripted(schema: Json | undefined): boolean {
  return asObject(schema)['x-script'] !== undefined;
}

export const teamChecker: (schema: JsonObject) => z.ZodType = memoize((schema: JsonObject) => {
  const record: Record<string, unknown> = {
    $schema: schema.$schema,
    $defs: schema.$defs,
    definitions: schema.definitions,
    ...recordSchemaIn(schema),
  };
  return z.fromJSONSchema(record, { registry: z.registry() });
});

/** The studio's own schema for a record of a collection, or for a section of settings. */
export function ownSchemaOf(name: string, format: Format): z.ZodType | undefined {
  return sectionOf(name, format)?.schema ?? (format.inventory.includes(name) ? inventoryItem : undefined);
}

function describedField(name: string, schemas: JsonObject, format: Format): Field {
  const [schema, teams] = [ownSchemaOf(name, format), own(schemas, name)];
  const ours = schema && fieldInSchema(fieldFromZod(schema), format);
  const theirs = isObject(teams) ? fieldFromJsonSchema(teams, recordSchemaIn(teams)) : undefined;
  if (ours?.kind !== 'object' || theirs?.kind !== 'object') return ours ?? theirs ?? ANY;
  const [first, second] = sectionOf(name, format) ? [ours, theirs] : [theirs, ours];
  return {
    ...first,
    fields: new Map([...first.fields, ...[...second.fields].filter(([key]) => !first.fields.has(key))]),
  };
}

const describedFields = memoize((schemas: JsonObject) =>
  memoize((format: Format) => byName((name) => describedField(name, schemas, format))),
);

/** The field of a record of a collection, or of a section of settings: the studio's own, plus the team's. */
export function recordField(name: string, schemas: JsonObject, format: Format): Field {
  return describedFields(schemas)(format)(name);
}

const holdsOnlyRecords = memoize((value: JsonObject) => entriesOf(value).every(([, record]) => isObject(record)));

/** Whether a top-level key holds records by id, as opposed to settings or a lone value. */
export function isCollection(name: string, value: Json | undefined, schemas: JsonObject, format: Format): boolean {
  if (sectionOf(name, format) || isBookkeeping(name)) return isCollectionName(name);
  return (
    format.inventory.includes(name) || own(schemas, name) !== undefined || (isObject(value) && holdsOnlyRecords(value))
  );
}

/** The studio's collections, then the team's: those that the inventory lists, or that have a schema or records. */
export function collectionNames(data: JsonObject, schemas: JsonObject): string[] {
  const format = formatOf(data);
  return [...new Set([...COLLECTION_NAMES, ...format.inventory, ...keysOf(schemas), ...keysOf(data)])].filter((name) =>
    isCollection(name, own(data, name), schemas, format),
  );
}

/** Whether a top-level key is the studio's, or already the team's. */
export function isNameTaken(data: JsonObject, schemas: JsonObject, name: string): boolean {
  const format = formatOf(data);
  return (
    format.inventory.includes(name) || (sectionOf(name, format) ?? own(data, name) ?? own(schemas, name)) !== undefined
  );
}
