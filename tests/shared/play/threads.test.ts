import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { ExplicitSearch } from '../../../src-shared/prover/explicit/explicit-search';
import { runFirstThread, runSecondThread } from '../../../src-shared/prover/threads';
import { runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { chance } from './chance';
import { checkVerdict } from './check-verdict';
import { rulesOf } from './games';
import { plainSearch } from './plain-search';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';

const GAMES = runs(12);

afterEach(() => vi.restoreAllMocks());

/** Both threads, on copies of what they share. Their clocks count readings, and messages arrive in order but late. */
async function onTwoThreads(rules, questions, seed) {
  const { below } = chance(seed);
  const [inboxes, listeners] = [[[], []], []];
  const side = (own) => {
    let readings = 0;
    const pace = 5 + below(60);
    const pause = async () => {
      for (let turns = below(3); turns >= 0; turns--) await Promise.resolve();
      for (const findings of inboxes[own].splice(0, below(3))) listeners[own](findings);
    };
    const channel = {
      tell: (findings) => inboxes[1 - own].push(structuredClone(findings)),
      listen: (hear) => listeners.splice(own, 1, hear),
    };
    return { host: { now: () => pace * readings++, pause }, channel };
  };
  const [first, second] = [side(0), side(1)];
  listeners.length = 2;
  let other = Promise.resolve();
  const verdict = await runFirstThread(rules, { ...questions, ...first.host }, (seconds) => {
    other = runSecondThread(structuredClone(rules), { ...questions, seconds, ...second.host }, second.channel);
    return first.channel;
  });
  await other;
  return verdict;
}

it('two threads that tell each other what they find agree with a plain search', { timeout: GAMES * 8000 }, async () => {
  // A game this small would be listed before the second thread is started.
  vi.spyOn(ExplicitSearch.prototype, 'upTo').mockImplementation(function* () {});
  const tally = new Map();
  let lemmas = 0;
  await untilTallied(
    fc.asyncProperty(fc.noShrink(fc.noBias(fc.integer())), async (seed) => {
      const data = (seed % 3 === 0 ? randomGame : randomGame93)(seed, false);
      const [rules, quests] = [rulesOf(data), Object.keys(data.quests)];
      const plain = plainSearch(rules, quests, { limit: 1500, horizon: 9 });
      fc.pre(plain !== undefined);
      const verdict = await onTwoThreads(rules, { quests, events: true, seconds: 60 }, seed);
      checkVerdict(rules, plain, verdict, { asksEvents: true, tally });
      lemmas += verdict.lemmas.size;
    }),
    GAMES,
    () => {
      expect(lemmas).toBeGreaterThan(0);
      expect([...tally.keys()]).toEqual(expect.arrayContaining(['completable yes', 'dead_end yes', 'dead_end no']));
    },
  );
});
