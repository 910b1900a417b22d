import * as z from 'zod';
import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { objectSchema } from '../change/patch';
import { COLLECTION_NAMES, isCollectionName, isSettingsName, sectionOf } from './collections';
import { ANY, type Field, fieldFromJsonSchema, fieldFromZod } from './fields';
import { audioContract } from './schema/audio';

/** What lies around the game data in the folder, and bears on its forms and checks. */
export const surroundingsSchema = z.object({
  /** The team's JSON Schemas, by collection. */
  schemas: objectSchema,
  contract: audioContract,
  /** Every file under the audio folder, as a `res://` path in NFC. */
  soundFiles: z.array(z.string()),
  /** The `res://` path of the audio folder, with a final slash. */
  soundRoot: z.string(),
  /** Files that could not be read, or that a sync tool left beside a project file. */
  notices: z.array(z.object({ en: z.string(), fr: z.string() })),
});
export type Surroundings = z.infer<typeof surroundingsSchema>;

export const NO_SURROUNDINGS: Surroundings = {
  schemas: {},
  contract: { events: {} },
  soundFiles: [],
  soundRoot: 'res://assets/audio/',
  notices: [],
};

/** A team's schema describes one record, or the whole collection as a map or a list of them. */
export function recordSchemaIn(schema: JsonObject): JsonObject {
  const [pattern] = entriesOf(asObject(schema.patternProperties));
  const inner = schema.properties
    ? undefined
    : [schema.additionalProperties, schema.items, pattern?.[1]].find(isObject);
  return inner ?? schema;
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

function describedField(name: string, schemas: JsonObject): Field {
  const [section, teams] = [sectionOf(name), own(schemas, name)];
  const ours = section && fieldFromZod(section.schema);
  const theirs = isObject(teams) ? fieldFromJsonSchema(teams, recordSchemaIn(teams)) : undefined;
  if (ours?.kind !== 'object' || theirs?.kind !== 'object') return ours ?? theirs ?? ANY;
  return { ...ours, fields: new Map([...ours.fields, ...[...theirs.fields].filter(([key]) => !ours.fields.has(key))]) };
}

const describedFields = memoize((schemas: JsonObject) => byName((name) => describedField(name, schemas)));

/** The field of a record of a collection, or of a section of settings: the studio's own, plus the team's. */
export function recordField(name: string, schemas: JsonObject): Field {
  return describedFields(schemas)(name);
}

const holdsOnlyRecords = memoize((value: JsonObject) => entriesOf(value).every(([, record]) => isObject(record)));

/** Whether a top-level key holds records by id, as opposed to settings or a lone value. */
export function isCollection(name: string, value: Json | undefined, schemas: JsonObject): boolean {
  if (isSettingsName(name)) return false;
  return isCollectionName(name) || own(schemas, name) !== undefined || (isObject(value) && holdsOnlyRecords(value));
}

/** The studio's collections, then the team's: those that have a schema or records. */
export function collectionNames(data: JsonObject, schemas: JsonObject): string[] {
  return [...new Set([...COLLECTION_NAMES, ...keysOf(schemas), ...keysOf(data)])].filter((name) =>
    isCollection(name, own(data, name), schemas),
  );
}
