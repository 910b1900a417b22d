import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { prove } from '../../../src-shared/play/prover/prove';
import { rulesOf } from './games';
import { plainSearch } from './plain-search';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';

const GAMES = Number(process.env.HATCHERY_GAMES ?? 120);
const QUESTS = ['a', 'b'];

function replay(rules, actions) {
  const run = playThrough(rules, actions);
  expect([run.refused, run.moments.length]).toEqual([undefined, actions.length + 1]);
  return lastMoment(run);
}

/** Every answer that is given must be right. With `isExact`, all must be given, with shortest witnesses. */
function check(rules, plain, verdict, isExact, tally) {
  const agree = (question, answer, isSeen) => {
    tally.set(`${question} ${answer}`, (tally.get(`${question} ${answer}`) ?? 0) + 1);
    if (answer === 'unknown' && !isExact) return;
    if (isSeen || !plain.partial) expect(answer, question).toBe(isSeen ? 'yes' : 'no');
  };
  for (const [id, quest] of verdict.quests) {
    const { success, deadEnd, isAlive } = plain.quests.get(id);
    const slot = rules.slotOf.get(`quests.${id}.state`);
    agree('completable', quest.completable, success !== undefined);
    agree('dead_end', quest.dead_end, deadEnd !== undefined);
    if (quest.completable === 'yes') {
      const { state, runaway } = replay(rules, quest.witness);
      expect([state[slot], runaway]).toEqual([2, undefined]);
    }
    if (quest.dead_end === 'yes') {
      const { state, runaway } = replay(rules, quest.dead_end_witness);
      expect([state[slot], runaway, isAlive(state)]).toEqual([1, undefined, false]);
    }
    if (isExact) expect([quest.witness?.length, quest.dead_end_witness?.length]).toEqual([success, deadEnd]);
  }
  agree('runaway', verdict.runaway, plain.runaway);
  if (verdict.runaway === 'yes') expect(replay(rules, verdict.runaway_witness).runaway).toBeDefined();
  expect(plain.unreachable).toEqual(expect.arrayContaining(verdict.unreachable));
  if (isExact) expect(verdict.undecided).toEqual([]);
  if (!plain.partial)
    expect(plain.unreachable.filter((event) => !verdict.undecided.includes(event))).toEqual(verdict.unreachable);
}

function agreeOnRandomGames(generate, { wild, forceReductions }) {
  const tally = new Map();
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const rules = rulesOf(generate(seed, wild));
      const plain = plainSearch(rules, QUESTS, { limit: 4000, horizon: 9 });
      fc.pre(plain !== undefined);
      const verdict = prove(rules, {
        quests: QUESTS,
        events: true,
        seconds: wild ? 1 : 50,
        now: () => performance.now(),
        forceReductions,
      });
      check(rules, plain, verdict, !forceReductions && !wild, tally);
    }),
    { numRuns: GAMES },
  );
  if (process.env.HATCHERY_GAMES) console.log([...tally].sort().join('\n'));
  for (const question of ['completable', 'dead_end', 'runaway']) {
    for (const answer of ['yes', 'no'])
      expect(tally.get(`${question} ${answer}`), `${question} ${answer}`).toBeGreaterThan(0);
  }
}

describe.each([
  [92, randomGame],
  [93, randomGame93],
])('in schema %i, the prover and a plain search of all states', { timeout: GAMES * 1000 }, (_, generate) => {
  it('give the same answers, with witnesses as short', () =>
    agreeOnRandomGames(generate, { wild: false, forceReductions: false }));
  it('never disagree when the prover may only use slices', () =>
    agreeOnRandomGames(generate, { wild: false, forceReductions: true }));
  it('never disagree on values with no maximum that rise and fall', () =>
    agreeOnRandomGames(generate, { wild: true, forceReductions: false }));
});
