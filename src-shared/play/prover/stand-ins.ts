import { memoize } from '../../change/memo';
import { allWrites } from '../parts';
import { at, type RoomRule, type Rules, type Test } from '../rules';

/** All that a slice needs to know of a room that is outside it. Rooms with the same key share one stand-in. */
export interface Outline {
  readonly key: string;
  /** It has conditions, so it may or may not be offered. */
  readonly isUncertain: boolean;
  /** It may hold an enemy that the player cannot hurt. */
  readonly isRisky: boolean;
  /** The waves that always come. */
  readonly waves: readonly number[];
}

export const outlinesOf: (rules: Rules) => readonly Outline[] = memoize((rules: Rules) => {
  const written = new Set(allWrites(rules).map(({ write }) => write.slot));
  const isAlwaysOwned = ({ index }: Test): boolean => at(rules.slots, index).start === 1 && !written.has(index);
  return rules.rooms.map((room: RoomRule) => {
    const isUncertain = room.tests.length > 0;
    const isRisky = room.waves.some((wave) =>
      wave.enemies.some(({ weapons }) => weapons && !weapons.some(isAlwaysOwned)),
    );
    const waves = room.waves.filter((wave) => wave.tests.length === 0).map((wave) => wave.beaten);
    const key = JSON.stringify([room.dimension ?? null, room.level, room.kind, isUncertain, isRisky, waves]);
    return { key, isUncertain, isRisky, waves };
  });
});
