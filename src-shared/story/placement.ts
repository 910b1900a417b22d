import type { Game } from '../data/game';
import type { Room } from '../data/schema/dungeon';
import type { DimensionRule, Placement } from './rules';

/** Where a room stands in the dungeon. An empty `replaces` makes no variant, and a variant keeps what it does not restate. */
export function placementOf({ replaces, dimension, level }: Room): Placement {
  if (replaces?.level === undefined && replaces?.chance === undefined)
    return { dimension, level, kind: 'ordinary', chance: 1 };
  const chance = replaces.chance ?? 0;
  return {
    dimension: replaces.dimension ?? dimension,
    level: replaces.level ?? level,
    kind: chance === 1 ? 'sure' : 'variant',
    chance,
  };
}

/** Undefined for a room that is in every dimension, and on a map. */
export function dimensionOfRoom(game: Game, id: string): string | undefined {
  const room = game.format.world === 'map' ? undefined : game.rooms.get(id);
  // A variant that has no level or chance yet already looks and sounds like its dimension.
  return room && (placementOf(room).dimension ?? room.replaces?.dimension);
}

/** The level at which a room can be offered, if it ever is. */
export function offeredLevel({ level, chance }: Placement): number | undefined {
  return chance > 0 ? level : undefined;
}

export function levelsOf(placements: readonly Placement[], dimension: string | undefined): DimensionRule['levels'] {
  const levels = new Map<number, number[]>();
  placements.forEach((placement, index) => {
    const level = offeredLevel(placement);
    if (level === undefined || (placement.dimension ?? dimension) !== dimension) return;
    const known = levels.get(level) ?? [];
    known.push(index);
    levels.set(level, known);
  });
  return [...levels].sort(([a], [b]) => a - b).map(([level, rooms]) => ({ level, rooms }));
}
