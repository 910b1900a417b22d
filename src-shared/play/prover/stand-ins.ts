import { memoize } from '../../change/memo';
import { satisfies } from '../../story/guards';
import { alwaysHolds } from '../../story/possible-values';
import { at, type Rules, type Test } from '../../story/rules';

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

/** One for each room of a dungeon. The argument for stand-ins needs levels and a way out, so a map has none. */
export const outlinesOf: (rules: Rules) => readonly Outline[] = memoize((rules: Rules) => {
  const isSure = (test: Test): boolean => satisfies(test, (owned) => alwaysHolds(rules, owned));
  return (rules.world.kind === 'dungeon' ? rules.world.placements : []).map(
    ({ dimension, level, kind, chance }, index) => {
      const room = at(rules.rooms, index);
      const isUncertain = room.tests.length > 0;
      const isRisky = room.waves.some((wave) => wave.enemies.some(({ tests }) => !tests.every(isSure)));
      const waves = room.waves.filter((wave) => wave.tests.length === 0).map((wave) => wave.beaten);
      const key = JSON.stringify([dimension ?? null, level, kind, chance > 0, isUncertain, isRisky, waves]);
      return { key, isUncertain, isRisky, waves };
    },
  );
});
