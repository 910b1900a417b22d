import type { Game } from '../data/game';
import type { Material, PathSettings } from '../data/schema/layout';
import { dimensionOfRoom } from '../story/placement';
import { isTile, kindOf, MATERIALS, materialOf } from './cells';
import type { Grid } from './grid';

export const GROUNDS = ['plain', 'mud', 'snow'] as const;
export type Ground = (typeof GROUNDS)[number];
export type Walker = 'visitor' | 'staff';

/** What sets the speeds and the costs in one room. */
export interface MovementRules {
  readonly ground: Ground;
  readonly settings: PathSettings;
}

const USUAL: Readonly<Record<Material, { speed: number; unlock: number }>> = {
  dirt: { speed: 1, unlock: 0 },
  gravel: { speed: 1.1, unlock: 100 },
  pavers: { speed: 1.2, unlock: 250 },
};

export function movementOf(game: Game, roomId: string): MovementRules {
  const room = game.rooms.get(roomId);
  const dimension = game.dimensions.get(dimensionOfRoom(game, roomId) ?? '');
  const ground = game.biomes.get(room?.biome ?? dimension?.biome ?? '')?.ground;
  return { ground: ground === 'mud' || ground === 'snow' ? ground : 'plain', settings: game.path_settings };
}

/** In cells a second. */
export function speedOn(kind: number, walker: Walker, { ground, settings }: MovementRules): number {
  if (!isTile(kind)) return 1;
  const material = materialOf(kind);
  const pace = walker === 'staff' ? (settings.staff_speed ?? 1.25) : (settings.visitor_speed ?? 1.15);
  const inMud = ground === 'mud' && material !== 'pavers';
  const weather = ground === 'snow' ? (settings.snow_factor ?? 0.9) : inMud ? (settings.mud_factor ?? 0.8) : 1;
  return pace * (settings.materials?.[material]?.speed ?? USUAL[material].speed) * weather;
}

function unlockCost(material: Material, { settings }: MovementRules): number {
  return settings.materials?.[material]?.unlock_cost ?? USUAL[material].unlock;
}

export interface Figures {
  readonly connectivity: number;
  readonly tiles: number;
  readonly cost: number;
  readonly upkeep: number;
  readonly unreached: readonly number[];
}

export function figuresOf(grid: Grid, movement: MovementRules): Figures {
  const { tiles, points, unreachedPoints: unreached } = grid;
  const unlocks = MATERIALS.filter((material) => grid.counts[kindOf(material)]).map((used) =>
    unlockCost(used, movement),
  );
  // Rounded, so that three tiles at 0.1 cost 0.3 and not 0.30000000000000004.
  const tidy = (coins: number): number => Number(coins.toPrecision(15));
  return {
    connectivity: points.size === 0 ? 0 : Math.round((100 * (points.size - unreached.length)) / points.size),
    tiles,
    cost: tidy(unlocks.reduce((sum, cost) => sum + cost, tiles * (movement.settings.tile_cost ?? 1))),
    upkeep: tidy(tiles * (movement.settings.tile_upkeep ?? 1)),
    unreached,
  };
}
