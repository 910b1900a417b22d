import type * as z from 'zod';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { COLLECTIONS, type CollectionName, type RecordOf, SETTINGS } from './collections';
import { conform } from './conform';
import type { AudioDefaults } from './schema/audio';
import type { PathSettings } from './schema/layout';

/** The typed view of a master or a draft: records by id, in file order, less their invalid parts. */
export type Game = { readonly [C in CollectionName]: ReadonlyMap<string, RecordOf<C>> } & {
  readonly audio_defaults: AudioDefaults;
  readonly path_settings: PathSettings;
  readonly data: JsonObject;
};

function reader<T>(section: { schema: z.ZodType<T> }): (collection: JsonObject) => ReadonlyMap<string, T> {
  return memoize((collection: JsonObject) => {
    const records = new Map<string, T>();
    for (const [id, record] of entriesOf(collection)) {
      const { value } = conform(section.schema, record);
      if (value !== undefined) records.set(id, value);
    }
    return records;
  });
}

const readers = new Map<CollectionName, (collection: JsonObject) => ReadonlyMap<string, unknown>>();

/** An unchanged collection gives the same Map, so that work derived from it can be cached by identity. */
function recordsOf<C extends CollectionName>(data: JsonObject, name: C): ReadonlyMap<string, RecordOf<C>>;
function recordsOf(data: JsonObject, name: CollectionName): ReadonlyMap<string, unknown> {
  const read = readers.get(name) ?? reader<unknown>(COLLECTIONS[name]);
  readers.set(name, read);
  return read(asObject(data[name]));
}

export const readGame: (data: JsonObject) => Game = memoize((data: JsonObject) => ({
  data,
  rooms: recordsOf(data, 'rooms'),
  enemies: recordsOf(data, 'enemies'),
  quests: recordsOf(data, 'quests'),
  characters: recordsOf(data, 'characters'),
  story_scenes: recordsOf(data, 'story_scenes'),
  story_triggers: recordsOf(data, 'story_triggers'),
  facts: recordsOf(data, 'facts'),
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
