import type { Game } from '../data/game';
import { type Material, PATH_DEFAULTS, type PathSettings } from '../data/schema/layout';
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

function setting({ settings }: MovementRules, key: Exclude<keyof PathSettings, 'materials'>): number {
  return settings[key] ?? PATH_DEFAULTS[key];
}

function materialSetting({ settings }: MovementRules, material: Material, key: 'speed' | 'unlock_cost'): number {
  return settings.materials?.[material]?.[key] ?? PATH_DEFAULTS.materials[material][key];
}

export function movementOf(game: Game, roomId: string): MovementRules {
  const room = game.rooms.get(roomId);
  const dimension = game.dimensions.get(dimensionOfRoom(game, roomId) ?? '');
  const ground = game.biomes.get(room?.biome ?? dimension?.biome ?? '')?.ground;
  return { ground: ground === 'mud' || ground === 'snow' ? ground : 'plain', settings: game.path_settings };
}

/** In cells a second. */
export function speedOn(kind: number, walker: Walker, movement: MovementRules): number {
  if (!isTile(kind)) return 1;
  const { ground } = movement;
  const material = materialOf(kind);
  const isSlowed = ground === 'snow' || (ground === 'mud' && material !== 'pavers');
  const weather = isSlowed ? setting(movement, `${ground}_factor`) : 1;
  return setting(movement, `${walker}_speed`) * materialSetting(movement, material, 'speed') * weather;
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
    materialSetting(movement, used, 'unlock_cost'),
  );
  // Rounded, so that three tiles at 0.1 cost 0.3 and not 0.30000000000000004.
  const tidy = (coins: number): number => Number(coins.toPrecision(15));
  return {
    connectivity: points.size === 0 ? 0 : Math.round((100 * (points.size - unreached.length)) / points.size),
    tiles,
    cost: tidy(unlocks.reduce((sum, cost) => sum + cost, tiles * setting(movement, 'tile_cost'))),
    upkeep: tidy(tiles * setting(movement, 'tile_upkeep')),
    unreached,
  };
}
