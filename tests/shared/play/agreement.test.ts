import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { possibleActions } from '../../../src-shared/play/actions';
import { storyErrors } from '../../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { prove } from '../../../src-shared/prover/prove';
import { afterActions } from '../../../src-shared/prover/verdict';
import { isLongRun, runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { chance } from './chance';
import { checkVerdict } from './check-verdict';
import { rulesOf } from './games';
import { plainSearch } from './plain-search';
import { withFinale } from './random-edit';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';
import { randomGame94 } from './random-game-94';

const GAMES = runs(15, { quick: 10 });
/** With fewer, some seeds never meet one of the four answers. */
const FEWEST_GAMES = 12;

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
async function agreeOnRandomGames(generate, ways, { wild = false, isMidway = false, share = 1 } = {}) {
  const tallies = new Map([true, false].map((isAlone) => [isAlone, new Map()]));
  const last = {};
  await untilTallied(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const data = generate(seed, wild);
      const [rules, quests] = [rulesOf(data), Object.keys(data.quests)];
      const start = isMidway ? someWayIn(rules, seed) : { actions: [] };
      const plain = start && plainSearch(rules, quests, { limit: 1500, horizon: 9, from: start.state });
      fc.pre(plain !== undefined);
      for (const methods of ways) {
        const [isExact, tally] = [!methods && !wild && !plain.partial, tallies.get(methods !== undefined)];
        // Where some question may stay open, a clock that counts its readings ends the proof the same way every time.
        let readings = 0;
        const now = () => (isExact ? 0 : readings++);
        const verdict = prove(rules, { quests, events: true, seconds: 2, now, methods, from: start.state, ...last });
        checkVerdict(rules, plain, afterActions(start.actions, verdict), {
          isExact,
          asksEvents: true,
          tally,
          played: start.actions.length,
        });
        if (methods?.[0] === 'projection') last.earlier = verdict;
      }
    }),
    Math.max(FEWEST_GAMES, Math.ceil(GAMES * share)),
    () => {
      for (const tally of new Set(ways.map((methods) => tallies.get(methods !== undefined)))) {
        if (isLongRun) console.log([...tally].sort().join('\n'));
        for (const question of ['completable', 'dead_end'])
          for (const answer of ['yes', 'no'])
            expect(tally.get(`${question} ${answer}`), `${question} ${answer}`).toBeGreaterThan(0);
      }
    },
  );
}

const ALL = undefined;
const ALONE = [['planning'], ['projection'], ['symbolic']];

describe.each([
  [92, randomGame],
  [93, randomGame93],
])('in schema %i, the prover and a plain search of all states', { timeout: GAMES * 8000 }, (_, generate) => {
  it('give the same answers, with witnesses as short, and never disagree when the prover has one method only', () =>
    agreeOnRandomGames(generate, [ALL, ...ALONE], { share: 0.8 }));
  it('agree from a state in mid-play', () =>
    agreeOnRandomGames(generate, [ALL, ...ALONE], { isMidway: true, share: 0.4 }));
  it('never disagree on a finale', () =>
    agreeOnRandomGames(
      (seed) => withFinale(generate(seed, false)),
      [['projection'], ['planning', 'late'], ['planning', 'late', 'symbolic']],
      {
        share: 0.4,
      },
    ));
  it('never disagree on values with no maximum that rise and fall', () =>
    agreeOnRandomGames(generate, [ALL, ['projection'], ['symbolic']], { wild: true, share: 0.4 }));
});

describe('in schema 94, the prover and a plain search of all states', { timeout: GAMES * 12_000 }, () => {
  const generate = (seed, wild) => {
    const data = randomGame94(seed, wild);
    // A name that is worked out from constants alone may be no scene's.
    fc.pre(storyErrors(data).length === 0);
    return data;
  };
  it('give the same answers where the values are finitely many, and never disagree with one method only', () =>
    agreeOnRandomGames(generate, [ALL, ...ALONE], { share: 2 }));
  it('agree from a state in mid-play', () => agreeOnRandomGames(generate, [ALL, ...ALONE], { isMidway: true }));
  it('never disagree on values that grow for ever, and on answers that cannot be listed', () =>
    agreeOnRandomGames(generate, [ALL, ...ALONE], { wild: true }));
});
