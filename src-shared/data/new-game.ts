import type { JsonObject } from '../change/json';
import { BASE_SCHEMA, BRANCHING_SCHEMA, LATEST_SCHEMA, type WorldKind } from './format';

/** It has no collection, so that an adopted table may take any name. */
export const OPEN_GAME: JsonObject = { schema_version: LATEST_SCHEMA, world: { open: true } };

/** The master of a new project. A map needs a room to start in. With no `world`, it is in schema 92. */
export function newGame(world: WorldKind | undefined): JsonObject {
  switch (world) {
    case undefined:
      return { schema_version: BASE_SCHEMA };
    case 'dungeon':
      return { schema_version: BRANCHING_SCHEMA };
    case 'open':
      return { schema_version: LATEST_SCHEMA, world: { open: true, inventory: ['items'] }, items: {} };
    case 'map':
      return {
        schema_version: BRANCHING_SCHEMA,
        world: { start: 'start', inventory: ['items'] },
        rooms: { start: {} },
        items: {},
      };
  }
}
