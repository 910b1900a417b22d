import type { JsonObject } from '../change/json';
import { BRANCHING_SCHEMA, LATEST_SCHEMA, type WorldKind } from './format';

/** It has no collection, so that an adopted table may take any name. */
export const OPEN_GAME: JsonObject = { schema_version: LATEST_SCHEMA, world: { open: true } };

export const DEFAULT_WORLD: WorldKind = 'map';

/** The master of a new project. A map needs a room to start in. */
export function newGame(world: WorldKind): JsonObject {
  switch (world) {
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
