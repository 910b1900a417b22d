import { objectOf } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import { deadEndStory } from '../../src-shared/play/dead-end';
import { playableRules } from '../../src-shared/play/playable';
import { prove } from '../../src-shared/play/prover/prove';
import { DEFAULT_SECONDS, isBroken, isDecided, type Verdict } from '../../src-shared/play/prover/verdict';
import { eventName, named, type Teller } from '../../src-shared/play/wording';
import { translators } from '../../src-shared/project/language';
import { type Invocation, type Outcome, usageFailure } from '../project/command';

function describe(teller: Teller, verdict: Verdict): string[] {
  const steps = (actions: readonly string[] | null): string[] =>
    actions ? [`    ${actions.join(', ') || '(no action is needed)'}`] : [];
  const events = (title: string, list: readonly string[]): string[] =>
    list.length === 0 ? [] : [title, ...list.map((event) => `  ${eventName(teller, event)} (${event})`)];
  return [
    ...[...verdict.quests].flatMap(([id, { completable, witness, dead_end, dead_end_witness }]) => [
      `${named(teller, 'quests', id)} (${id})`,
      `  Can succeed: ${completable}`,
      ...steps(witness),
      `  Dead end: ${dead_end}${dead_end_witness ? `. ${deadEndStory(teller, dead_end_witness, verdict.losses.get(id) ?? [])}` : ''}`,
      ...steps(dead_end_witness),
    ]),
    ...events('Can never happen:', verdict.unreachable),
    ...events('Left undecided:', verdict.undecided),
    `Can play run away: ${verdict.runaway}`,
    ...steps(verdict.runaway_witness),
    'This assumes that fights that can be won are won, that chance may fall either way, and that the game may set its own values.',
  ];
}

export function proveQuests(call: Invocation): Outcome {
  const seconds = call.number('seconds') ?? DEFAULT_SECONDS;
  const data = call.data();
  const [game, rules, only] = [readGame(data), playableRules(data), call.option('quest')];
  if (only !== undefined && !game.quests.has(only)) throw usageFailure(`There is no quest "${only}".`);
  const verdict = prove(rules, {
    quests: only === undefined ? [...game.quests.keys()] : [only],
    events: only === undefined,
    seconds,
    now: () => performance.now(),
    onProgress: ({ done, total }) => call.progress(`Proving: ${done} of ${total} questions answered`),
  });
  const { quests, unreachable, undecided, runaway, runaway_witness } = verdict;
  const answers = [...quests.values()];
  // With --quest, the status speaks of that quest alone.
  const loops = only === undefined ? runaway : 'no';
  return {
    json: { quests: objectOf(quests), unreachable, undecided, runaway, runaway_witness },
    text: describe({ game, rules, t: translators.en }, verdict).join('\n'),
    status: answers.some(isBroken) || loops === 'yes' ? 1 : answers.every(isDecided) && loops === 'no' ? 0 : 3,
  };
}
