import { asList, asObject, type JsonObject } from '../change/json';
import { byName } from '../change/memo';

/** The schema of a file that names none. Earlier ones are migrated to it. */
export const BASE_SCHEMA = 92;
export const LATEST_SCHEMA = 93;

export type WorldKind = 'dungeon' | 'map';

/** What decides which fields and addresses mean something in a game. Equal formats are the same object. */
export interface Format {
  readonly version: typeof BASE_SCHEMA | typeof LATEST_SCHEMA;
  readonly world: WorldKind;
  /** The collections whose records the player can own. */
  readonly inventory: readonly string[];
}

export const BASE_FORMAT: Format = { version: BASE_SCHEMA, world: 'dungeon', inventory: [] };

export function schemaVersionOf(data: JsonObject): number {
  return typeof data.schema_version === 'number' ? data.schema_version : BASE_SCHEMA;
}

const latestFormats = byName((key): Format => {
  const [world, ...inventory] = key.split('\0');
  return { version: LATEST_SCHEMA, world: world === 'map' ? 'map' : 'dungeon', inventory };
});

export function formatOf(data: JsonObject): Format {
  if (schemaVersionOf(data) < LATEST_SCHEMA) return BASE_FORMAT;
  const { start, inventory } = asObject(data.world);
  const collections = new Set(asList(inventory).filter((name) => typeof name === 'string'));
  return latestFormats([start === undefined ? 'dungeon' : 'map', ...collections].join('\0'));
}

/** Where a field, a collection or an address applies. With neither mark, it applies everywhere. */
export interface Availability {
  /** The first schema in which it has a meaning. */
  readonly since?: number | undefined;
  /** The only kind of world that reads it. */
  readonly world?: WorldKind | undefined;
}

export function isInSchema({ since = BASE_SCHEMA }: Availability, format: Format): boolean {
  return since <= format.version;
}

/** Whether a game of this format reads it, and so whether the studio offers it. */
export function isAvailable(part: Availability, format: Format): boolean {
  return isInSchema(part, format) && (part.world ?? format.world) === format.world;
}
