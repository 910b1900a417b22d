import fc from 'fast-check';
import { SEED } from './runs';

const MOST_ROUNDS = 6;

/**
 * Plays a round of random cases from a seed, and then checks that they met what the test is about. Where they happened
 * not to, further rounds add to the tally, so that `expectTally` fails for a case that no longer comes up, and not by luck.
 */
export async function playUntilTallied(play, expectTally) {
  for (let round = 1; ; round++) {
    await play(SEED + (round - 1) * 1_000_003);
    try {
      return expectTally();
    } catch (error) {
      if (round === MOST_ROUNDS) throw error;
    }
  }
}

/** The same for a property, with `numRuns` cases in each round. */
export const untilTallied = (property, numRuns, expectTally, options = {}) =>
  playUntilTallied((seed) => fc.assert(property, { numRuns, seed, ...options }), expectTally);
