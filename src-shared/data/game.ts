import * as z from 'zod';
import { asObject, entriesOf, type Json, type JsonObject, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { type CollectionName, type RecordOf, SETTINGS, sectionOf, WORLD } from './collections';
import { conform } from './conform';
import { type Format, formatOf, isInSchema } from './format';
import type { AudioDefaults } from './schema/audio';
import type { PathSettings } from './schema/layout';
import { inventoryItem, type Saliency } from './schema/story';
import type { Supply } from './schema/supply';
import { recordInSchema } from './schema-marks';

/** The typed view of a master or a draft: records by id, in file order, less their invalid parts and what their schema does not read. */
export type Game = { readonly [C in CollectionName]: ReadonlyMap<string, RecordOf<C>> } & {
  readonly audio_defaults: AudioDefaults;
  readonly path_settings: PathSettings;
  readonly format: Format;
  /** The first room of a map. */
  readonly start: string | undefined;
  readonly saliency: Saliency;
  readonly coins: Supply | undefined;
  /** The records of each collection that `world.inventory` lists. */
  readonly inventory: ReadonlyMap<string, ReadonlyMap<string, z.infer<typeof inventoryItem>>>;
  readonly data: JsonObject;
};

function reader<T>(
  schema: z.ZodType<T>,
  prepare = (record: Json): Json => record,
): (collection: JsonObject) => ReadonlyMap<string, T> {
  return memoize((collection: JsonObject) => {
    const records = new Map<string, T>();
    for (const [id, record] of entriesOf(collection)) {
      const { value } = conform(schema, prepare(record));
      if (value !== undefined) records.set(id, value);
    }
    return records;
  });
}

const readItems = reader(inventoryItem);

const readers = memoize((format: Format) =>
  byName((name) => reader(sectionOf(name)?.schema ?? z.never(), (record) => recordInSchema(name, record, format))),
);

/** An unchanged collection gives the same Map, so that work derived from it can be cached by identity. */
function recordsOf<C extends CollectionName>(data: JsonObject, name: C): ReadonlyMap<string, RecordOf<C>>;
function recordsOf(data: JsonObject, name: CollectionName): ReadonlyMap<string, unknown> {
  return readers(formatOf(data))(name)(asObject(data[name]));
}

function worldOf(data: JsonObject): z.infer<typeof WORLD.schema> | undefined {
  return isInSchema(WORLD, formatOf(data)) ? conform(WORLD.schema, data.world).value : undefined;
}

export const readGame: (data: JsonObject) => Game = memoize((data: JsonObject) => ({
  data,
  format: formatOf(data),
  start: worldOf(data)?.start,
  coins: worldOf(data)?.coins,
  saliency: worldOf(data)?.saliency ?? 'random_least_seen',
  inventory: new Map(formatOf(data).inventory.map((name) => [name, readItems(asObject(own(data, name)))])),
  rooms: recordsOf(data, 'rooms'),
  enemies: recordsOf(data, 'enemies'),
  quests: recordsOf(data, 'quests'),
  characters: recordsOf(data, 'characters'),
  story_scenes: recordsOf(data, 'story_scenes'),
  story_triggers: recordsOf(data, 'story_triggers'),
  facts: recordsOf(data, 'facts'),
  story_enums: recordsOf(data, 'story_enums'),
  story_functions: recordsOf(data, 'story_functions'),
  key_items: recordsOf(data, 'key_items'),
  dimensions: recordsOf(data, 'dimensions'),
  biomes: recordsOf(data, 'biomes'),
  room_elements: recordsOf(data, 'room_elements'),
  attack_patterns: recordsOf(data, 'attack_patterns'),
  weapons: recordsOf(data, 'weapons'),
  player_configs: recordsOf(data, 'player_configs'),
  rewards: recordsOf(data, 'rewards'),
  customer_profiles: recordsOf(data, 'customer_profiles'),
  employees: recordsOf(data, 'employees'),
  recipes: recordsOf(data, 'recipes'),
  ingredients: recordsOf(data, 'ingredients'),
  audio_clips: recordsOf(data, 'audio_clips'),
  audio_defaults: conform(SETTINGS.audio_defaults.schema, asObject(data.audio_defaults)).value ?? {},
  path_settings: conform(SETTINGS.path_settings.schema, asObject(data.path_settings)).value ?? {},
}));
