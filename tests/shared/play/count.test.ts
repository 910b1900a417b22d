import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countBySets } from '../../../src-shared/prover/symbolic/count';
import { finished } from '../../../src-shared/prover/task';
import { opening } from '../../../src-shared/prover/trace';
import { runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { rulesOf } from './games';
import { manyQuests } from './many-quests';
import { plainSearch } from './plain-search';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';

const GAMES = runs(15);

const countOf = (rules, enough) => finished(countBySets({ rules, from: opening(rules).state }, enough));

describe('counting states by sets', { timeout: GAMES * 4000 }, () => {
  it('finds that eight quests make a large game', () => {
    expect(countOf(rulesOf(manyQuests(8)), 100_000)).toBeGreaterThanOrEqual(100_000);
  });

  it.each([
    [92, randomGame],
    [93, randomGame93],
  ])('never finds more than a plain search, in schema %i', async (_, generate) => {
    let most = 0;
    await untilTallied(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), fc.boolean(), (seed, wild) => {
        const rules = rulesOf(generate(seed, wild));
        const plain = plainSearch(rules, [], { limit: 1000 });
        fc.pre(plain !== undefined && !plain.partial);
        const count = countOf(rules, Infinity);
        expect(count).toBeLessThanOrEqual(plain.states);
        most = Math.max(most, count);
      }),
      Math.ceil(GAMES / 2),
      () => {
        expect(most).toBeGreaterThan(10);
      },
    );
  });
});
