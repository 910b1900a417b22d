import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { asObject, isObject, type JsonObject, objectOf, stringifyJson } from '../src-shared/change/json';
import { parseJson } from '../src-shared/change/parse';
import { COLLECTIONS, SETTINGS, WORLD } from '../src-shared/data/collections';
import { BASE_SCHEMA, LATEST_SCHEMA } from '../src-shared/data/format';
import { audioContract } from '../src-shared/data/schema/audio';
import { planSchema } from '../src-shared/narrative/plan';
import { configSchema } from '../src-shared/project/config';

const FOLDER = join(import.meta.dirname, '../schemas');

function toJsonSchema(schema: z.ZodType): JsonObject {
  const converted: unknown = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return isObject(converted) ? converted : {};
}

function collectionOf(name: string): JsonObject {
  const record = { $ref: `#/$defs/${name}` };
  return {
    anyOf: [
      { type: 'object', additionalProperties: record },
      { type: 'array', items: { allOf: [record, { type: 'object', required: ['id'] }] } },
    ],
  };
}

function withIds(pattern: string): JsonObject {
  const ids = { anyOf: [{ type: 'object', propertyNames: { pattern } }, { type: 'array' }] };
  return objectOf(Object.keys(COLLECTIONS).map((name) => [name, ids] as const));
}

/** A section's schema as it stands under `$defs`, from where its own definitions are reached. */
function nested(name: string, schema: z.ZodType): JsonObject {
  const text = stringifyJson({ ...toJsonSchema(schema), $schema: undefined });
  return asObject(parseJson(text.replaceAll('"#/$defs/', `"#/$defs/${name}/$defs/`), name));
}

function gameData(): JsonObject {
  const sections: [string, { schema: z.ZodType }][] = Object.entries({ ...COLLECTIONS, ...SETTINGS, world: WORLD });
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'Hatchery game data: the master or a draft',
    type: 'object',
    properties: objectOf<JsonObject>([
      ['schema_version', { type: 'integer', maximum: LATEST_SCHEMA }],
      ...Object.keys(COLLECTIONS).map((name) => [name, collectionOf(name)] as const),
      ...Object.keys(SETTINGS).map((name) => [name, { $ref: `#/$defs/${name}` }] as const),
    ]),
    if: {
      required: ['schema_version'],
      properties: { schema_version: { type: 'integer', exclusiveMinimum: BASE_SCHEMA } },
    },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's own word
    then: {
      properties: {
        ...withIds('^[^.\\s\\x00-\\x1f]([^.\\x00-\\x1f]*[^.\\s\\x00-\\x1f])?$'),
        world: { $ref: '#/$defs/world' },
      },
    },
    else: { properties: withIds('^[a-z0-9_]+$') },
    $defs: objectOf(sections.map(([name, { schema }]) => [name, nested(name, schema)] as const)),
  };
}

const schemas = {
  game_data: gameData(),
  narrative_plan: toJsonSchema(planSchema),
  audio_contract: toJsonSchema(audioContract),
  hatchery: toJsonSchema(configSchema),
};
const files = new Map(
  Object.entries(schemas).map(([name, schema]) => [`${name}.schema.json`, `${stringifyJson(schema, '  ')}\n`]),
);

if (process.argv.includes('--check')) {
  const present = readdirSync(FOLDER);
  const stale = [...new Set([...present, ...files.keys()])].filter(
    (name) => !present.includes(name) || readFileSync(join(FOLDER, name), 'utf8') !== files.get(name),
  );
  if (stale.length > 0) {
    console.error(`Stale in schemas/: ${stale.join(', ')}. Run "npm run schemas".`);
    process.exit(1);
  }
} else {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [name, text] of files) writeFileSync(join(FOLDER, name), text);
}
