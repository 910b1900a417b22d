import { append } from '../../src-shared/change/multimap';
import { dotted } from '../../src-shared/change/path';
import { parseAddress } from '../../src-shared/data/address';
import type { Condition } from '../../src-shared/data/schema/rules';
import { eventName, named, type PlayWording } from '../../src-shared/play/wording';
import { deadEndStory } from '../../src-shared/prover/dead-end';
import { optionAt } from '../../src-shared/prover/events';
import { isSamePlay } from '../../src-shared/prover/results';
import { trapName, trapRecord, trapStory } from '../../src-shared/prover/traps/trap-words';
import {
  byLostStep,
  doubtsOf,
  isBroken,
  isFullyDecided,
  type Mend,
  type NoReturn,
  type QuestVerdict,
  STANDINGS,
  type Standing,
  standingOf,
  type Trap,
  type Verdict,
} from '../../src-shared/prover/verdict';
import {
  beatsOf,
  causeSentence,
  doubtQuestion,
  mendSentence,
  optionName,
  ownerName,
  unknownStory,
} from '../../src-shared/prover/verdict-words';

/** A longer witness is told in beats, and a longer list of what is undecided is only counted. */
const ACTIONS_LISTED = 16;
const UNDECIDED_LISTED = 40;

const STANDING_WORDS: Record<Standing, string> = {
  proved: 'proved',
  proved_outside: 'proved but for the traps',
  proved_if: 'proved if the game does its part',
  unknown: 'unknown',
  dead_end: 'with a dead end',
  cannot_succeed: 'cannot succeed',
};

interface FieldJson {
  readonly at: string;
  readonly text: string;
}

interface Blame {
  readonly mends: readonly FieldJson[];
  /** Those of them that are conditions. */
  readonly needs: readonly (FieldJson & Condition)[];
}

interface NoReturnJson extends Blame {
  readonly actions: number;
  readonly text: string;
  readonly lost: readonly string[];
  readonly stops_at: string | undefined;
}

interface Reasons {
  readonly cause: ({ kind: string; text: string } & Blame) | undefined;
  readonly no_return: NoReturnJson | undefined;
  readonly own_no_return: NoReturnJson | undefined;
  readonly unstated: readonly string[] | undefined;
  readonly unknown: { text: string; depends_on: readonly string[]; expression: string | undefined } | undefined;
}

interface TrapJson extends Pick<Trap, 'place' | 'witness'>, Pick<Blame, 'mends'> {
  readonly step: string | null;
  readonly unstated: readonly string[];
  readonly at: string | null;
  readonly text: string;
}

function witnessLines(wording: PlayWording, actions: readonly string[] | null): string[] {
  if (!actions) return [];
  if (actions.length <= ACTIONS_LISTED) return [`    ${actions.join(', ') || '(no action is needed)'}`];
  return beatsOf(wording, actions).map((beat, index) => `    ${index + 1}. ${beat}`);
}

function fieldJson(wording: PlayWording, mend: Mend): FieldJson {
  return { at: dotted(mend.at), text: mendSentence(wording, mend) };
}

/** Why a quest cannot succeed, where its dead end goes wrong, and what keeps it undecided. */
export function reasonsOf(wording: PlayWording, verdict: Verdict, id: string, answers: QuestVerdict): Reasons {
  const [cause, attempt, doubts] = [verdict.causes.get(id), verdict.attempts.get(id), doubtsOf(verdict, id)];
  const blame = (mends: readonly Mend[] = []): Blame => ({
    mends: mends.map((mend) => fieldJson(wording, mend)),
    needs: mends.flatMap((mend) =>
      mend.kind === 'condition' ? { ...mend.condition, ...fieldJson(wording, mend) } : [],
    ),
  });
  const told = (stuck: readonly string[], noReturn: NoReturn | undefined): NoReturnJson => ({
    actions: noReturn?.step ?? stuck.length,
    text: deadEndStory(wording, stuck, noReturn),
    lost: noReturn?.losses ?? [],
    stops_at: noReturn?.mends.flatMap(({ kind, at }) => (kind === 'stop' ? dotted(at) : []))[0],
    ...blame(noReturn?.mends),
  });
  const { dead_end_witness: stuck, own_dead_end_witness: own } = answers;
  const no_return = stuck ? told(stuck, verdict.noReturns.get(id)) : undefined;
  return {
    cause: cause && { kind: cause.kind, text: causeSentence(wording, cause), ...blame(cause.mends) },
    no_return,
    own_no_return: own ? (isSamePlay(own, stuck) ? no_return : told(own, verdict.ownNoReturns.get(id))) : undefined,
    unstated: isBroken(answers) || doubts.length === 0 ? undefined : doubts,
    unknown: isFullyDecided(answers)
      ? undefined
      : {
          text: unknownStory(wording, answers, attempt),
          depends_on: attempt?.obstacles ?? [],
          expression: attempt?.expression && dotted(attempt.expression.at),
        },
  };
}

export function trapJson(wording: PlayWording, trap: Trap): TrapJson {
  const { place, witness, doubts: unstated = [] } = trap;
  const { text, at, mends } = trapStory(wording, trap);
  return {
    place,
    step: witness?.at(-1) ?? null,
    at: at ? dotted(at) : null,
    witness,
    text,
    unstated,
    mends: mends.map((mend) => fieldJson(wording, mend)),
  };
}

interface Told {
  readonly id: string;
  readonly answers: QuestVerdict;
  readonly reasons: Reasons;
}

function fieldLines(reason: Pick<Blame, 'mends'> | undefined): string[] {
  return reason?.mends.map(({ text, at }) => `    ${text} (${at})`) ?? [];
}

function doubtLine(wording: PlayWording, name: string): string {
  const fields = parseAddress(name) ? 'game_always_gives or game_gives_at_most' : 'game_always_gives';
  return `${doubtQuestion(wording, name)} Answer with ${fields} on its record (${name}).`;
}

function questLines(wording: PlayWording, { id, answers, reasons }: Told): string[] {
  const { cause, no_return, own_no_return, unknown, unstated = [] } = reasons;
  const sentence = (reason: { text: string } | undefined): string => (reason ? `. ${reason.text}` : '');
  return [
    `${named(wording, 'quests', id)} (${id})`,
    `  Can succeed: ${answers.completable}${sentence(cause)}`,
    ...fieldLines(cause),
    ...witnessLines(wording, answers.witness),
    `  Dead end: ${answers.dead_end}${sentence(no_return)}`,
    ...fieldLines(no_return),
    ...witnessLines(wording, answers.dead_end_witness),
    ...(answers.own_dead_end === answers.dead_end && own_no_return === no_return
      ? []
      : [
          `  Dead end outside the traps: ${answers.own_dead_end}${sentence(own_no_return)}`,
          ...fieldLines(own_no_return),
          ...witnessLines(wording, answers.own_dead_end_witness),
        ]),
    ...unstated.map((name) => `  ${doubtLine(wording, name)}`),
    ...(unknown ? [`  Why unknown: ${unknown.text}`] : []),
  ];
}

function trapLines(wording: PlayWording, verdict: Verdict, showsWitnesses: boolean): string[] {
  return [...verdict.traps, ...verdict.undecided_traps].flatMap((trap) => {
    const told = trapJson(wording, trap);
    return [
      `${trap.witness ? 'Trap' : 'May be a trap'}: ${trapName(wording, trap)} (${dotted(trapRecord(trap))})`,
      `  ${told.text}`,
      ...fieldLines(told),
      ...told.unstated.map((name) => `  ${doubtLine(wording, name)}`),
      ...(showsWitnesses ? witnessLines(wording, trap.witness) : []),
    ];
  });
}

function countLine(verdict: Verdict, told: readonly Told[]): string {
  if (told.length === 0) return 'The game has no quests.';
  const counts = STANDINGS.toReversed().flatMap((standing) => {
    const { length } = told.filter(({ id }) => standingOf(verdict, id) === standing);
    return length > 0 ? `${length} ${STANDING_WORDS[standing]}` : [];
  });
  return `${told.length} ${told.length === 1 ? 'quest' : 'quests'}: ${counts.join(', ')}.`;
}

/** Each fault or question once, with the quests that it is about. */
function faultLines(wording: PlayWording, verdict: Verdict, told: readonly Told[]): string[] {
  if (told.length === 0) return [];
  const reasons = new Map(told.map((quest) => [quest.id, quest.reasons]));
  const heading = (title: string, ids: readonly string[]): string =>
    `${title}: ${ids.map((id) => `${named(wording, 'quests', id)} (${id})`).join(', ')}`;
  const standing = (...among: Standing[]): string[] =>
    [...reasons.keys()].filter((id) => among.includes(standingOf(verdict, id)));
  const listed = (title: string, ids: readonly string[], sayingsOf: (each: Reasons) => readonly string[]): string[] => {
    const groups = new Map<string, string[]>();
    for (const { id, reasons: each } of told.filter((quest) => ids.includes(quest.id)))
      for (const saying of sayingsOf(each)) append(groups, saying, id);
    return [...groups].flatMap(([saying, quests]) => [heading(title, quests), `  ${saying}`]);
  };
  const lost = byLostStep(verdict, standing('dead_end')).flatMap((ids) => {
    const all = ids.map((id) => reasons.get(id)?.own_no_return);
    return [heading('Dead end', ids), `  ${all[0]?.text}`, ...new Set(all.flatMap(fieldLines))];
  });
  return [
    ...listed('Cannot succeed', standing('cannot_succeed'), ({ cause }) => [
      [cause?.text, ...fieldLines(cause)].join('\n'),
    ]),
    ...lost,
    ...listed('Counts on the game', standing('proved_if'), ({ unstated = [] }) =>
      unstated.map((name) => doubtLine(wording, name)),
    ),
    ...listed('Unknown', standing('unknown'), ({ unknown }) => [
      `${unknown?.text}${unknown?.expression ? ` (${unknown.expression})` : ''}`,
    ]),
    'With --quest ID, it shows the plays that it found for one quest.',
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

/** With `isOneQuest`, that quest's witnesses. Otherwise a summary. */
export function verdictText(
  wording: PlayWording,
  verdict: Verdict,
  told: readonly Told[],
  isOneQuest: boolean,
): string {
  const traps = trapLines(wording, verdict, isOneQuest);
  return [
    ...(isOneQuest
      ? [...told.flatMap((quest) => questLines(wording, quest)), ...traps]
      : [countLine(verdict, told), ...traps, ...faultLines(wording, verdict, told)]),
    ...eventLines(wording, verdict),
    `Can play run away: ${verdict.runaway}`,
    ...witnessLines(wording, verdict.runaway_witness),
    'This assumes that fights that can be won are won, that chance may fall either way, and that the game sets its own values as their records say.',
  ].join('\n');
}
