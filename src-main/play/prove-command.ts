import { objectOf, stringifyJson } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { parseAddress } from '../../src-shared/data/address';
import { readGame } from '../../src-shared/data/game';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { playableRules } from '../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { eventName, named, type PlayWording } from '../../src-shared/play/wording';
import { deadEndStory } from '../../src-shared/prover/dead-end';
import { optionAt } from '../../src-shared/prover/events';
import {
  afterActions,
  DEFAULT_SECONDS,
  doubtsOf,
  isBroken,
  isDecided,
  type Need,
  type QuestVerdict,
  reliesOn,
  type Verdict,
} from '../../src-shared/prover/verdict';
import {
  beatsOf,
  causeSentence,
  doubtQuestion,
  needSentence,
  optionName,
  ownerName,
  unknownStory,
} from '../../src-shared/prover/verdict-words';
import { append } from '../../src-shared/story/multimap';
import type { Rules, State } from '../../src-shared/story/rules';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { readActions } from './play-command';
import { proveOnTwoThreads } from './prover-threads';

/** A longer witness is told in beats, and a longer list of what is undecided is only counted. */
const ACTIONS_LISTED = 16;
const UNDECIDED_LISTED = 40;

const STANDINGS = [
  'proved',
  'proved if the game does its part',
  'with a dead end',
  'cannot succeed',
  'unknown',
] as const;

function witnessLines(wording: PlayWording, actions: readonly string[] | null): string[] {
  if (!actions) return [];
  if (actions.length <= ACTIONS_LISTED) return [`    ${actions.join(', ') || '(no action is needed)'}`];
  return beatsOf(wording, actions).map((beat, index) => `    ${index + 1}. ${beat}`);
}

/** Why a quest cannot succeed, where its dead end goes wrong, and what keeps it undecided. */
function reasonsOf(wording: PlayWording, verdict: Verdict, id: string, answers: QuestVerdict) {
  const [cause, noReturn, losses] = [verdict.causes.get(id), verdict.noReturns.get(id), verdict.losses.get(id) ?? []];
  const listed = (needs: readonly Need[] = []) =>
    needs.map((need) => ({ ...need.condition, at: dotted(need.at), text: needSentence(wording, need) }));
  const attempt = verdict.attempts.get(id);
  const [stuck, doubts] = [answers.dead_end_witness, doubtsOf(verdict, id)];
  return {
    cause: cause && { kind: cause.kind, text: causeSentence(wording, cause), needs: listed(cause.needs) },
    no_return: stuck
      ? {
          actions: noReturn?.step ?? stuck.length,
          text: deadEndStory(wording, stuck, losses, noReturn),
          lost: losses,
          stops_at: noReturn?.stopsAt && dotted(noReturn.stopsAt),
          needs: listed(noReturn?.needs),
        }
      : undefined,
    unstated: isBroken(answers) || doubts.length === 0 ? undefined : doubts,
    unknown: isDecided(answers)
      ? undefined
      : {
          text: unknownStory(wording, answers, attempt),
          depends_on: attempt?.obstacles ?? [],
          expression: attempt?.expression && dotted(attempt.expression.at),
        },
  };
}

type Reasons = ReturnType<typeof reasonsOf>;

interface Told {
  readonly id: string;
  readonly answers: QuestVerdict;
  readonly reasons: Reasons;
}

function fieldLines(reason: Reasons['cause' | 'no_return']): string[] {
  const stop = reason && 'stops_at' in reason && reason.stops_at;
  return [
    ...(stop ? [`    The branch stops at ${stop}`] : []),
    ...(reason?.needs.map(({ text, at }) => `    ${text} (${at})`) ?? []),
  ];
}

function doubtLine(wording: PlayWording, name: string): string {
  const fields = parseAddress(name) ? 'game_always_gives or game_gives_at_most' : 'game_always_gives';
  return `${doubtQuestion(wording, name)} Answer with ${fields} on its record (${name}).`;
}

function questLines(wording: PlayWording, { id, answers, reasons }: Told): string[] {
  const { cause, no_return, unknown, unstated = [] } = reasons;
  const sentence = (reason: { text: string } | undefined): string => (reason ? `. ${reason.text}` : '');
  return [
    `${named(wording, 'quests', id)} (${id})`,
    `  Can succeed: ${answers.completable}${sentence(cause)}`,
    ...fieldLines(cause),
    ...witnessLines(wording, answers.witness),
    `  Dead end: ${answers.dead_end}${sentence(no_return)}`,
    ...fieldLines(no_return),
    ...witnessLines(wording, answers.dead_end_witness),
    ...unstated.map((name) => `  ${doubtLine(wording, name)}`),
    ...(unknown ? [`  Why unknown: ${unknown.text}`] : []),
  ];
}

function standingOf({ answers, reasons }: Told): (typeof STANDINGS)[number] {
  if (answers.completable === 'no') return 'cannot succeed';
  if (answers.dead_end === 'yes') return 'with a dead end';
  return reasons.unknown ? 'unknown' : reasons.unstated ? 'proved if the game does its part' : 'proved';
}

/** A count of the quests, then each fault or question once, with the quests that it is about. */
function summaryLines(wording: PlayWording, told: readonly Told[]): string[] {
  if (told.length === 0) return ['The game has no quests.'];
  const counts = STANDINGS.flatMap((standing) => {
    const { length } = told.filter((quest) => standingOf(quest) === standing);
    return length > 0 ? `${length} ${standing}` : [];
  });
  const listed = (title: string, sayingsOf: (reasons: Reasons) => readonly (string | undefined)[]): string[] => {
    const groups = new Map<string, Told[]>();
    for (const quest of told) for (const saying of sayingsOf(quest.reasons)) if (saying) append(groups, saying, quest);
    return [...groups].flatMap(([saying, quests]) => [
      `${title}: ${quests.map(({ id }) => `${named(wording, 'quests', id)} (${id})`).join(', ')}`,
      `  ${saying}`,
    ]);
  };
  const withFields = (reason: Reasons['cause' | 'no_return']): string | undefined =>
    reason && [reason.text, ...fieldLines(reason)].join('\n');
  const open = told
    .filter((quest) => standingOf(quest) === 'unknown' && !quest.reasons.unknown?.expression)
    .map(({ id }) => id);
  return [
    `${told.length} ${told.length === 1 ? 'quest' : 'quests'}: ${counts.join(', ')}.`,
    ...listed('Cannot succeed', ({ cause }) => [withFields(cause)]),
    ...listed('Dead end', ({ no_return }) => [withFields(no_return)]),
    ...listed('Counts on the game', ({ unstated = [] }) => unstated.map((name) => doubtLine(wording, name))),
    ...listed('Unknown', ({ unknown }) => [unknown?.expression && `${unknown.text} (${unknown.expression})`]),
    ...(open.length > 0 ? [`Unknown: ${open.join(', ')}`] : []),
    'With --quest ID, it shows the plays that it found for one quest, and why it is unknown.',
  ];
}

function optionLabel(wording: PlayWording, path: string): string {
  const option = optionAt(wording.rules, path);
  return option ? `Option “${optionName(wording, option)}” in ${ownerName(wording, option.at)}` : 'An option';
}

function eventLines(wording: PlayWording, verdict: Verdict): string[] {
  const lines = (events: readonly string[], scenes: readonly string[], options: readonly string[]): string[] => [
    ...events.map((event) => `  ${eventName(wording, event)} (${event})`),
    ...scenes.map((scene) => `  ${named(wording, 'story_scenes', scene)} (scene:${scene})`),
    ...options.map((option) => `  ${optionLabel(wording, option)} (${option})`),
  ];
  const never = lines(verdict.unreachable, verdict.unreachable_scenes, verdict.unreachable_options);
  const open = lines(verdict.undecided, verdict.undecided_scenes, verdict.undecided_options);
  const more =
    open.length > UNDECIDED_LISTED ? [`  and ${open.length - UNDECIDED_LISTED} more, which --json lists`] : [];
  return [
    ...(never.length > 0 ? ['Can never happen:', ...never] : []),
    ...(open.length > 0 ? ['Left undecided:', ...open.slice(0, UNDECIDED_LISTED), ...more] : []),
  ];
}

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
  const { quests, causes, losses, noReturns, attempts, lemmas, reliance, unstated, ...rest } = verdict;
  const wording = { game, rules, t: translators.en };
  const told = [...quests].map(([id, answers]) => ({ id, answers, reasons: reasonsOf(wording, verdict, id, answers) }));
  const answers = [...quests.values()];
  // With --quest, the status speaks of that quest alone.
  const loops = only === undefined ? verdict.runaway : 'no';
  const isSettled = told.every(({ reasons }) => !reasons.unknown && !reasons.unstated);
  const explained = told.filter(({ reasons }) => Object.values(reasons).some(Boolean));
  return {
    json: {
      quests: objectOf(told.map(({ id, answers }) => [id, { ...answers, relies_on: reliesOn(verdict, id) }])),
      ...rest,
      reasons: objectOf(explained.map(({ id, reasons }) => [id, reasons])),
    },
    get text(): string {
      return [
        ...(only === undefined ? summaryLines(wording, told) : told.flatMap((quest) => questLines(wording, quest))),
        ...eventLines(wording, verdict),
        `Can play run away: ${verdict.runaway}`,
        ...witnessLines(wording, verdict.runaway_witness),
        'This assumes that fights that can be won are won, that chance may fall either way, and that the game sets its own values as their records say.',
      ].join('\n');
    },
    status: answers.some(isBroken) || loops === 'yes' ? 1 : isSettled && loops === 'no' ? 0 : 3,
  };
}
