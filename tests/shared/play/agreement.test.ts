import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { possibleActions } from '../../../src-shared/play/actions';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { prove } from '../../../src-shared/play/prover/prove';
import { afterActions } from '../../../src-shared/play/prover/verdict';
import { chance } from './chance';
import { is, rulesOf, set, when } from './games';
import { plainSearch } from './plain-search';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';

const GAMES = Number(process.env.HATCHERY_GAMES ?? 60);

function replay(rules, actions) {
  const run = playThrough(rules, actions);
  expect([run.refused, run.moments.length]).toEqual([undefined, actions.length + 1]);
  return lastMoment(run);
}

/** Every answer that is given must be right. With `isExact`, all must be given, with shortest witnesses. */
function check(rules, plain, verdict, isExact, tally, played) {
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
    const lengths = [quest.witness, quest.dead_end_witness].map((actions) =>
      actions ? actions.length - played : undefined,
    );
    if (isExact) expect(lengths).toEqual([success, deadEnd]);
  }
  agree('runaway', verdict.runaway, plain.runaway);
  if (verdict.runaway === 'yes') expect(replay(rules, verdict.runaway_witness).runaway).toBeDefined();
  expect(plain.unreachable).toEqual(expect.arrayContaining(verdict.unreachable));
  const never = [...verdict.unreachable_scenes.map((id) => `scene:${id}`), ...verdict.unreachable_options];
  expect(never.filter((event) => plain.reached.has(event))).toEqual([]);
  if (isExact) expect([verdict.undecided, verdict.undecided_scenes, verdict.undecided_options]).toEqual([[], [], []]);
  if (isExact)
    expect(verdict.unreachable_scenes).toEqual(
      rules.scenes.filter(({ event }) => !plain.reached.has(event.id)).map(({ id }) => id),
    );
  if (!plain.partial)
    expect(plain.unreachable.filter((event) => !verdict.undecided.includes(event))).toEqual(verdict.unreachable);
}

/** Adds a quest that needs three things which last, so that they are tried as milestones. */
function withFinale(game) {
  const needs = [
    is('quests.a.state', 2),
    when('enemies.a.times_killed', '>=', 1),
    when('enemies.b.times_killed', '>=', 1),
  ];
  const story_triggers = {
    ...game.story_triggers,
    summons: { once: true, on_fired: [set('quests.finale.state')] },
    crowning: { once: true, conditions: needs, on_fired: [set('quests.finale.state', 2)] },
  };
  return { ...game, quests: { ...game.quests, finale: {} }, story_triggers };
}

/** A few actions into the game, unless play runs away first. */
function someWayIn(rules, seed) {
  const { pick } = chance(seed);
  const actions = [];
  for (let count = 0; count < 6; count++) {
    const { state, runaway } = lastMoment(playThrough(rules, actions));
    if (runaway) return undefined;
    const possible = possibleActions(rules, state);
    if (count === 5 || possible.length === 0) return { actions, state };
    actions.push(pick(...possible).text);
  }
}

/** Proves each game in each of several ways, since the plain search is what takes the time. */
function agreeOnRandomGames(generate, ways, { wild = false, isMidway = false, share = 1 } = {}) {
  const tally = new Map();
  const last = {};
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const data = generate(seed, wild);
      const [rules, quests] = [rulesOf(data), Object.keys(data.quests)];
      const start = isMidway ? someWayIn(rules, seed) : { actions: [] };
      const plain = start && plainSearch(rules, quests, { limit: 1500, horizon: 9, from: start.state });
      fc.pre(plain !== undefined);
      for (const methods of ways) {
        const isExact = !methods && !wild;
        // Where some question may stay open, a clock that counts its readings ends the proof the same way every time.
        let readings = 0;
        const now = () => (isExact ? 0 : readings++);
        const verdict = prove(rules, { quests, events: true, seconds: 2, now, methods, from: start.state, ...last });
        check(rules, plain, afterActions(start.actions, verdict), isExact, tally, start.actions.length);
        if (methods?.[0] === 'projection') last.earlier = verdict;
      }
    }),
    { numRuns: Math.ceil(GAMES * share) },
  );
  if (process.env.HATCHERY_GAMES) console.log([...tally].sort().join('\n'));
  for (const question of ['completable', 'dead_end'])
    for (const answer of ['yes', 'no'])
      expect(tally.get(`${question} ${answer}`), `${question} ${answer}`).toBeGreaterThan(0);
}

const ALL = undefined;
const ALONE = [['planning'], ['projection'], ['symbolic']];

describe.each([
  [92, randomGame],
  [93, randomGame93],
])('in schema %i, the prover and a plain search of all states', { timeout: GAMES * 2000 }, (_, generate) => {
  it('give the same answers, with witnesses as short', () => agreeOnRandomGames(generate, [ALL]));
  it('never disagree when the prover has one method only', () => agreeOnRandomGames(generate, ALONE));
  it('agree from a state in mid-play', () =>
    agreeOnRandomGames(generate, [ALL, ...ALONE], { isMidway: true, share: 0.4 }));
  it('never disagree on a finale', () =>
    agreeOnRandomGames((seed) => withFinale(generate(seed, false)), [['projection'], ['planning', 'symbolic']], {
      share: 0.4,
    }));
  it('never disagree on values with no maximum that rise and fall', () =>
    agreeOnRandomGames(generate, [ALL, ['projection'], ['symbolic']], { wild: true, share: 0.4 }));
});
