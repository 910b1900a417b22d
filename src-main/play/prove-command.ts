import { objectOf, stringifyJson } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { playableRules } from '../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { afterActions, DEFAULT_SECONDS, reliesOn } from '../../src-shared/prover/verdict';
import type { Rules, State } from '../../src-shared/story/rules';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { readActions } from './play-command';
import { proveOnTwoThreads } from './prover-threads';
import { reasonsOf, trapJson, verdictText } from './verdict-text';

function stateAfter(rules: Rules, actions: readonly string[], file: string): State {
  const run = playThrough(rules, actions);
  const { runaway, state } = lastMoment(run);
  if (!runaway && run.refused === undefined) return state;
  const message =
    run.refused === undefined
      ? `${file}: play runs away, so there is no state to ask from. The loop: ${runaway?.join(', ')}.`
      : `${file}: action ${run.refused}, ${stringifyJson(actions[run.refused])}, is not possible there.`;
  throw new Failure(runaway ? 'runaway' : 'refused_action', phrase(message, message), { refusal: true });
}

export async function proveQuests(call: Invocation): Promise<Outcome> {
  const seconds = call.number('seconds') ?? DEFAULT_SECONDS;
  const data = call.data();
  const [game, rules, only, file] = [readGame(data), playableRules(data), call.option('quest'), call.option('from')];
  if (only !== undefined && !game.quests.has(only)) throw usageFailure(`There is no quest "${only}".`);
  const played = file === undefined ? [] : readActions(file, data);
  const from = file === undefined ? undefined : stateAfter(rules, played, file);
  const questions = {
    quests: only === undefined ? [...game.quests.keys()] : [only],
    events: only === undefined,
    seconds,
    from,
  };
  const found = await proveOnTwoThreads(rules, questions, ({ done, total }) =>
    call.progress(`Proving: ${done} of ${total} questions answered`),
  );
  const verdict = afterActions(played, found);
  const { quests, causes, noReturns, ownNoReturns, attempts, lemmas, reliance, unstated, ...rest } = verdict;
  const wording = { game, rules, t: translators.en };
  const told = [...quests].map(([id, answers]) => ({ id, answers, reasons: reasonsOf(wording, verdict, id, answers) }));
  const isFaulty = told.some(({ answers }) => answers.completable === 'no' || answers.dead_end === 'yes');
  // With --quest, the status speaks of that quest alone.
  const loops = only === undefined ? verdict.runaway : 'no';
  const isSettled = told.every(({ reasons }) => !reasons.unknown && !reasons.unstated);
  const explained = told.filter(({ reasons }) => Object.values(reasons).some(Boolean));
  return {
    json: {
      quests: objectOf(told.map(({ id, answers }) => [id, { ...answers, relies_on: reliesOn(verdict, id) }])),
      ...rest,
      traps: verdict.traps.map((trap) => trapJson(wording, trap)),
      undecided_traps: verdict.undecided_traps.map((trap) => trapJson(wording, trap)),
      reasons: objectOf(explained.map(({ id, reasons }) => [id, reasons])),
    },
    get text(): string {
      return verdictText(wording, verdict, told, only !== undefined);
    },
    status: isFaulty || loops === 'yes' ? 1 : isSettled && loops === 'no' ? 0 : 3,
  };
}
