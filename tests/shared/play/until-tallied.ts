import fc from 'fast-check';
import { SEED } from '../../support/runs';

const MOST_ROUNDS = 6;

/**
 * Checks a property on `numRuns` cases, and then that they met what the test is about. Where they happened not to,
 * further rounds add to the tally, so that `expectTally` fails for a case that no longer comes up, and not by luck.
 */
export async function untilTallied(property, numRuns, expectTally) {
  for (let round = 1; ; round++) {
    await fc.assert(property, { numRuns, seed: SEED + (round - 1) * 1_000_003 });
    try {
      return expectTally();
    } catch (error) {
      if (round === MOST_ROUNDS) throw error;
    }
  }
}
