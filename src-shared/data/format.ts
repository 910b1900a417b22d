import { asList, asObject, type JsonObject } from '../change/json';
import { byName } from '../change/memo';

/** The schema of a file that names none. Earlier ones are migrated to it. */
export const BASE_SCHEMA = 92;
/** The first schema with branches and maps. A game stays in it until it uses something of the latest. */
export const BRANCHING_SCHEMA = 93;
export const LATEST_SCHEMA = 94;

export const WORLD_KINDS = ['dungeon', 'map', 'open'] as const;
export type WorldKind = (typeof WORLD_KINDS)[number];

/** What decides which fields and addresses mean something in a game. Equal formats are the same object. */
export interface Format {
  readonly version: typeof BASE_SCHEMA | typeof BRANCHING_SCHEMA | typeof LATEST_SCHEMA;
  readonly world: WorldKind;
  /** The collections whose records the player can own. */
  readonly inventory: readonly string[];
}

export const BASE_FORMAT: Format = { version: BASE_SCHEMA, world: 'dungeon', inventory: [] };

export function schemaVersionOf(data: JsonObject): number {
  return typeof data.schema_version === 'number' ? data.schema_version : BASE_SCHEMA;
}

const formats = byName((key): Format => {
  const [version, world, ...inventory] = key.split('\0');
  return {
    version: Number(version) === BRANCHING_SCHEMA ? BRANCHING_SCHEMA : LATEST_SCHEMA,
    world: WORLD_KINDS.find((kind) => kind === world) ?? 'dungeon',
    inventory,
  };
});

export function formatOf(data: JsonObject): Format {
  const version = Math.min(schemaVersionOf(data), LATEST_SCHEMA);
  if (version < BRANCHING_SCHEMA) return BASE_FORMAT;
  const { start, open, inventory } = asObject(data.world);
  const world = open === true && version === LATEST_SCHEMA ? 'open' : start === undefined ? 'dungeon' : 'map';
  const collections = new Set(asList(inventory).filter((name) => typeof name === 'string'));
  return formats([version, world, ...collections].join('\0'));
}

/** Where a field, a collection or an address applies. With neither mark, it applies everywhere. */
export interface Availability {
  /** The first schema in which it has a meaning. */
  readonly since?: number | undefined;
  /** The only kind of world that reads it. */
  readonly world?: WorldKind | undefined;
  /** An open world has no use for it. */
  readonly needsRooms?: boolean | undefined;
}

export function isInSchema({ since = BASE_SCHEMA }: Availability, format: Format): boolean {
  return since <= format.version;
}

export function isInWorld({ world, needsRooms }: Availability, format: Format): boolean {
  return (world ?? format.world) === format.world && !(needsRooms && format.world === 'open');
}

/** Whether the studio offers it. Schema 93 is offered all of 94, and moves there when it first uses some. */
export function isAvailable(part: Availability, format: Format): boolean {
  return (format.version > BASE_SCHEMA || isInSchema(part, format)) && isInWorld(part, format);
}
