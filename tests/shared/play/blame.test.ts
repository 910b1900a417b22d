import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { trapStory } from '../../../src-shared/prover/traps/trap-words';
import { standingOf } from '../../../src-shared/prover/verdict';
import { isLongRun, runs } from '../../support/runs';
import { countedProof, is, rulesOf, set, step } from './games';
import { FAULTS, plant, provedErrand } from './planted-faults';

const GAMES = runs(8);

/** The fields that a verdict names, in the order in which an author reads them. */
function namedFields(data, verdict) {
  const standing = standingOf(verdict, 'errand');
  const wording = { game: readGame(data), rules: rulesOf(data), t: translators.en };
  const ofTraps = () => verdict.traps.flatMap((trap) => trapStory(wording, trap).mends);
  const reasons = { cannot_succeed: verdict.causes, dead_end: verdict.ownNoReturns }[standing];
  return (reasons?.get('errand').mends ?? ofTraps()).map(({ at }) => at.join('.'));
}

it('names a planted fault among its first three fields, nineteen times in twenty', { timeout: GAMES * 10_000 }, () => {
  const outcomes = [];
  for (const seed of fc.sample(fc.noBias(fc.integer()), GAMES)) {
    expect(standingOf(countedProof(provedErrand(seed)), 'errand'), `seed ${seed}`).toBe('proved');
    for (const fault of Object.keys(FAULTS)) {
      const game = provedErrand(seed);
      const field = plant(game, fault, seed);
      const data = JSON.parse(JSON.stringify(game));
      const verdict = field && countedProof(data);
      if (!verdict || standingOf(verdict, 'errand') === 'proved') continue;
      const named = namedFields(data, verdict).slice(0, 3);
      outcomes.push({ fault, seed, field, named, isFound: named.some((name) => `${name}.`.startsWith(`${field}.`)) });
    }
  }
  const missed = outcomes.filter(({ isFound }) => !isFound);
  if (isLongRun)
    console.log(`${missed.length} of ${outcomes.length} missed`, missed.map((each) => JSON.stringify(each)).join('\n'));
  expect(outcomes.length).toBeGreaterThan(3 * GAMES);
  expect(missed.length, JSON.stringify(missed)).toBeLessThanOrEqual(outcomes.length / 20);
});

it.each([true, false])('blames a forgotten jump, and no condition beyond it (played once: %s)', (once) => {
  const honest = [is('fact.bribed', 0)];
  const branch = (...branches) => ({ type: 'if', branches });
  const bribe = { type: 'choice', options: [{ text: 'Wait.' }, { text: 'Bribe.', steps: [step(set('fact.bribed'))] }] };
  const line = { type: 'line', text: 'So.' };
  const verdict = countedProof({
    schema_version: 94,
    world: { open: true },
    quests: { tale: {} },
    facts: { bribed: {} },
    story_scenes: {
      gate: {
        started_by_game: { once },
        steps: [step(set('quests.tale.state')), bribe, { type: 'goto', scene: 'yard' }],
      },
      yard: { steps: [branch({ conditions: honest, steps: [{ type: 'goto', scene: 'hall' }] }, { steps: [line] })] },
      hall: { steps: [branch({ conditions: honest, steps: [line] }), step(set('quests.tale.state', 2))] },
    },
  });
  expect(verdict.ownNoReturns.get('tale').mends.map(({ kind, at }) => `${kind} ${at[1]}`)).toEqual([
    'stop yard',
    'condition yard',
    'effect gate',
    ...(once ? ['once gate'] : []),
  ]);
});
