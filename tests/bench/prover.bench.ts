import { prove } from '../../src-shared/play/prover/prove';
import { DEFAULT_SECONDS } from '../../src-shared/play/prover/verdict';
import { rulesOf } from '../shared/play/games';
import { hasPlantedDeadEnd, manyQuests } from '../shared/play/many-quests';
import { plainSearch } from '../shared/play/plain-search';
import { race, ratio } from './measure';

function proveAll(count) {
  const game = manyQuests(count);
  const verdict = prove(rulesOf(game), {
    quests: Object.keys(game.quests),
    events: true,
    seconds: DEFAULT_SECONDS,
    now: () => performance.now(),
  });
  const isRight = [...verdict.quests.values()].every(
    (quest, index) => quest.completable === 'yes' && quest.dead_end === (hasPlantedDeadEnd(index) ? 'yes' : 'no'),
  );
  if (!isRight || verdict.undecided.length + verdict.unreachable.length > 0 || verdict.runaway !== 'no') {
    throw new Error(`The verdict on ${count} quests is wrong or incomplete.`);
  }
}

const times = await race({ few: () => proveAll(20), many: () => proveAll(200) }, 3);
ratio('200 quests, against the default budget', times.many, DEFAULT_SECONDS * 1000, { atMost: 1 });
ratio('200 quests, peak memory against 1 GB', process.resourceUsage().maxRSS / 1024, 1024, { atMost: 1, unit: 'MB' });
ratio('200 quests against 20 (10 is linear)', times.many, times.few, { atMost: 15 });

// The plain search is given up past a million states.
let largest = { count: 0, states: 0, time: 0 };
for (let count = 8; ; count++) {
  const game = manyQuests(count);
  const started = performance.now();
  const found = plainSearch(rulesOf(game), Object.keys(game.quests), { limit: 1_000_000 });
  if (!found) break;
  largest = { count, states: found.states, time: performance.now() - started };
}
const { same } = await race({ same: () => proveAll(largest.count) }, 5);
ratio(`plain search against the prover, on ${largest.count} quests (${largest.states} states)`, largest.time, same, {
  atLeast: 100,
});
