import { append } from '../change/multimap';
import type { Path } from '../change/path';
import type { Expression } from '../data/schema/expression';
import type { Condition } from '../data/schema/rules';

export const DEFAULT_SECONDS = 60;

export type Answer = 'yes' | 'no' | 'unknown';

export interface QuestVerdict {
  readonly completable: Answer;
  readonly witness: readonly string[] | null;
  readonly dead_end: Answer;
  readonly dead_end_witness: readonly string[] | null;
  /** The same question, for a player who keeps out of the traps, other than those that the quest has to enter. */
  readonly own_dead_end: Answer;
  readonly own_dead_end_witness: readonly string[] | null;
}

export type QuestQuestion = 'completable' | 'dead_end' | 'own_dead_end';

/** A scene or a group of rooms that the player can enter and never leave. */
export interface Trap {
  /** It names the place within the proofs of one game. */
  readonly key: string;
  readonly place: { readonly scene: string } | { readonly rooms: readonly string[] };
  /** Its last action is the step into the trap. Null for one that is undecided. */
  readonly witness: readonly string[] | null;
  /** For one that is undecided: there is a way out, if the game sets or answers these as the player needs. */
  readonly doubts?: readonly string[] | undefined;
  /** What would give it a way out, once that is worked out. */
  readonly mends?: readonly Mend[];
}

/** A condition that the way to an ending calls for, and the field that calls for it. */
export interface Need {
  readonly condition: Condition;
  readonly at: Path;
}

/** A field that a small mend would change. */
export type Mend =
  | ({ readonly kind: 'condition' } & Need)
  | { readonly kind: 'effect'; readonly at: Path; readonly address: string }
  /** The exits of a room, of which none leads to `to`, though one leads back from there. */
  | { readonly kind: 'exit'; readonly at: Path; readonly to: string }
  /**
   * `once`: it is needed again. `shadow`: a line or a branch that always wins over the one needed. `unopened`: a room or
   * a scene that nothing leads to. `stop`: the last step of a branch that leads nowhere, where another leads to an
   * ending. `step`: the exit or the option of no return.
   */
  | { readonly kind: 'once' | 'shadow' | 'unopened' | 'stop' | 'step'; readonly at: Path };

/** Why a quest cannot succeed. */
export interface Cause {
  /**
   * `no_ending`: no effect makes it succeed. `out_of_play`: nothing leads to one. `blocked`: it waits for a
   * condition that is never met. `never_together`: each can be met, but not all in one play.
   */
  readonly kind: 'no_ending' | 'out_of_play' | 'blocked' | 'never_together';
  /** The effect that would make it succeed. */
  readonly ending: Path | undefined;
  /** The likeliest first. */
  readonly mends: readonly Mend[];
}

/** Where the witness of a dead end goes wrong. */
export interface NoReturn {
  /** How many of its actions are played by then. */
  readonly step: number;
  /** It is the same for all the quests that are lost by the same exit, option or action. */
  readonly key: string;
  /** A play shows that the quest could still end one action earlier. */
  readonly isExact: boolean;
  /** The scene that the player is in never ends. */
  readonly isHeld: boolean;
  /** What was lost is shown never to come back. Otherwise it may come back, only not enough or not in time. */
  readonly isForGood: boolean;
  /** The addresses that the step changes for good. */
  readonly losses: readonly string[];
  /** The likeliest first. */
  readonly mends: readonly Mend[];
}

/** How far the prover got with a quest that it has not decided. */
export interface Attempt {
  /** The most that either thread has set out to spend on its own dead end. */
  readonly effort: number;
  /** How many values it followed through every order of play. */
  readonly followed: number;
  /** A dead end showed among those, and no play was found that leads there. */
  readonly isSuspect: boolean;
  /** The event after which it showed. */
  readonly suspect?: string | undefined;
  /** The addresses that it would have had to follow as well. */
  readonly obstacles: readonly string[];
  /** A condition that it could not work out for every value, and its field. */
  readonly expression?: { readonly at: Path; readonly holds: Expression } | undefined;
}

export const NO_ATTEMPT: Attempt = { effort: 0, followed: 0, isSuspect: false, obstacles: [] };

/** The last three are about a milestone or a hazard, and the others about a quest. */
export type Claim =
  | 'cannot_succeed'
  | 'no_dead_end'
  | 'no_own_dead_end'
  | 'cannot_end'
  | 'side_quest'
  | 'milestone'
  | 'bounded'
  | 'harmless';

/** A claim that is proved of one slice. It is true of any game, before or after an edit, that has the same slice. */
export interface Lemma {
  /** The keys of the values that the slice follows. */
  readonly slots: readonly string[];
  readonly fingerprint: string;
  /** The keys of the other lemmas that its proof took as given. */
  readonly assumes: readonly string[];
  readonly reliesOn: readonly string[];
  /** The keys of the areas, besides home, in which it shows that there is no dead end. */
  readonly covers?: readonly string[] | undefined;
}

export const lemmaKey = (claim: Claim, subject: string): string => `${claim} ${subject}`;

/** The addresses that the game must set, and the functions that must answer, as the player needs. */
export interface Reliance {
  readonly toSucceed?: readonly string[] | undefined;
  /** For there to be no dead end. */
  readonly toEnd?: readonly string[] | undefined;
  /** For there to be none outside the traps, and for a success that needs no other trap. */
  readonly toEndOutside?: readonly string[] | undefined;
  /** For there to be none in the places that are only no traps with the game's help, which a lemma does not look at. */
  readonly toGetOut?: readonly string[] | undefined;
}

/** What is known so far. An answer other than `unknown` never changes. */
export interface Verdict {
  readonly quests: ReadonlyMap<string, QuestVerdict>;
  readonly causes: ReadonlyMap<string, Cause>;
  /** For each quest, about its `dead_end_witness`; and about its `own_dead_end_witness`. */
  readonly noReturns: ReadonlyMap<string, NoReturn>;
  readonly ownNoReturns: ReadonlyMap<string, NoReturn>;
  readonly traps: readonly Trap[];
  readonly undecided_traps: readonly Trap[];
  readonly attempts: ReadonlyMap<string, Attempt>;
  readonly reliance: ReadonlyMap<string, Reliance>;
  /** The addresses and functions of which the author has not said what the game does. */
  readonly unstated: ReadonlySet<string>;
  /** By `lemmaKey`. */
  readonly lemmas: ReadonlyMap<string, Lemma>;
  /** Triggers, lines and rooms, by the ids of their cards. */
  readonly unreachable: readonly string[];
  readonly undecided: readonly string[];
  /** Scenes by their ids, and options by their dotted paths. */
  readonly unreachable_scenes: readonly string[];
  readonly undecided_scenes: readonly string[];
  readonly unreachable_options: readonly string[];
  readonly undecided_options: readonly string[];
  readonly runaway: Answer;
  readonly runaway_witness: readonly string[] | null;
}

export const UNKNOWN_QUEST: QuestVerdict = {
  completable: 'unknown',
  witness: null,
  dead_end: 'unknown',
  dead_end_witness: null,
  own_dead_end: 'unknown',
  own_dead_end_witness: null,
};

/** A quest is judged by its own answers. What a trap does to it is told with the trap. */
export function isDecided({ completable, own_dead_end }: QuestVerdict): boolean {
  return completable !== 'unknown' && own_dead_end !== 'unknown';
}

export function isBroken({ completable, own_dead_end }: QuestVerdict): boolean {
  return completable === 'no' || own_dead_end === 'yes';
}

export function isFullyDecided(answers: QuestVerdict): boolean {
  return isDecided(answers) && answers.dead_end !== 'unknown';
}

export function reliesOn({ reliance }: Verdict, quest: string): string[] {
  const {
    toSucceed = [],
    toEndOutside = [],
    toGetOut = [],
    toEnd = [...toEndOutside, ...toGetOut],
  } = reliance.get(quest) ?? {};
  return [...new Set([...toSucceed, ...toEnd])].sort();
}

/** What a verdict counts on, and the author has yet to confirm. */
export function doubtsOf(verdict: Verdict, quest: string): string[] {
  return reliesOn(verdict, quest).filter((name) => verdict.unstated.has(name));
}

/** From the worst to the best. `proved_outside` is proved for a player who keeps out of the traps. */
export const STANDINGS = ['cannot_succeed', 'dead_end', 'unknown', 'proved_if', 'proved_outside', 'proved'] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf(verdict: Verdict | undefined, quest: string): Standing {
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  if (answers.completable === 'no') return 'cannot_succeed';
  if (answers.own_dead_end === 'yes') return 'dead_end';
  if (!verdict || !isDecided(answers)) return 'unknown';
  if (doubtsOf(verdict, quest).length > 0) return 'proved_if';
  const hasTraps = verdict.traps.length + verdict.undecided_traps.length > 0;
  return hasTraps || answers.dead_end !== 'no' ? 'proved_outside' : 'proved';
}

/** The quests in the same order, with those that can succeed and are lost at the same step in one group. */
export function byLostStep(verdict: Verdict, quests: readonly string[]): string[][] {
  const groups = new Map<string, string[]>();
  for (const id of quests) {
    const noReturn = standingOf(verdict, id) === 'dead_end' ? verdict.ownNoReturns.get(id) : undefined;
    append(groups, noReturn && noReturn.step > 0 ? `step ${noReturn.key}` : `quest ${id}`, id);
  }
  return [...groups.values()];
}

/** A verdict, with what a proof of some of its quests alone has decided since. */
export function withQuestsOf(whole: Verdict, part: Verdict): Verdict {
  const answered = ({ completable, dead_end, own_dead_end }: QuestVerdict = UNKNOWN_QUEST): number =>
    [completable, dead_end, own_dead_end].filter((answer) => answer !== 'unknown').length;
  const taken = [...part.quests.keys()].filter((id) => answered(part.quests.get(id)) >= answered(whole.quests.get(id)));
  const merged = <T>(of: (verdict: Verdict) => ReadonlyMap<string, T>): Map<string, T> =>
    new Map([
      ...[...of(whole)].filter(([id]) => !taken.includes(id)),
      ...[...of(part)].filter(([id]) => taken.includes(id)),
    ]);
  return {
    ...whole,
    quests: merged(({ quests }) => quests),
    causes: merged(({ causes }) => causes),
    traps: [...new Map([...part.traps, ...whole.traps].map((trap) => [trap.key, trap])).values()],
    undecided_traps: whole.undecided_traps.filter((trap) => part.undecided_traps.some(({ key }) => key === trap.key)),
    ownNoReturns: merged(({ ownNoReturns }) => ownNoReturns),
    noReturns: merged(({ noReturns }) => noReturns),
    attempts: merged(({ attempts }) => attempts),
    reliance: merged(({ reliance }) => reliance),
    lemmas: new Map([...whole.lemmas, ...part.lemmas]),
  };
}

/** A verdict from the state after some actions, with witnesses that replay from a new game. */
export function afterActions(actions: readonly string[], verdict: Verdict): Verdict {
  if (actions.length === 0) return verdict;
  const whole = (witness: readonly string[] | null): string[] | null => witness && [...actions, ...witness];
  const quests = [...verdict.quests].map(([id, quest]): [string, QuestVerdict] => [
    id,
    {
      ...quest,
      witness: whole(quest.witness),
      dead_end_witness: whole(quest.dead_end_witness),
      own_dead_end_witness: whole(quest.own_dead_end_witness),
    },
  ]);
  const later = (noReturns: Verdict['noReturns']): Verdict['noReturns'] =>
    new Map(
      [...noReturns].map(([id, each]) => [
        id,
        { ...each, step: actions.length + each.step, isExact: each.isExact && each.step > 0 },
      ]),
    );
  return {
    ...verdict,
    quests: new Map(quests),
    noReturns: later(verdict.noReturns),
    ownNoReturns: later(verdict.ownNoReturns),
    traps: verdict.traps.map((trap) => ({ ...trap, witness: whole(trap.witness) })),
    runaway_witness: whole(verdict.runaway_witness),
  };
}

export interface Breakage {
  readonly cannotSucceed: readonly string[];
  readonly deadEnds: readonly string[];
  readonly traps: readonly Trap[];
  /** For each quest that is not broken, what it newly counts on that is unstated. */
  readonly doubts: readonly { readonly quest: string; readonly name: string }[];
  readonly unreachable: readonly string[];
  readonly runaway: boolean;
}

/** What is proved wrong in `after` and was not in `before`. */
export function newlyBroken(before: Verdict | undefined, after: Verdict): Breakage {
  const questsWhere = (isWrong: (quest: QuestVerdict) => boolean): string[] =>
    [...after.quests]
      .filter(([id, quest]) => isWrong(quest) && !isWrong(before?.quests.get(id) ?? UNKNOWN_QUEST))
      .map(([id]) => id);
  const known = new Set(before?.unreachable);
  const idsOf = ({ place }: Trap): string[] =>
    'scene' in place ? [`scene ${place.scene}`] : place.rooms.map((room) => `room ${room}`);
  const trapped = new Set(before?.traps.flatMap(idsOf));
  return {
    cannotSucceed: questsWhere((quest) => quest.completable === 'no'),
    deadEnds: questsWhere((quest) => quest.own_dead_end === 'yes'),
    traps: after.traps.filter((trap) => !idsOf(trap).some((id) => trapped.has(id))),
    doubts: [...after.quests].flatMap(([quest, answers]) =>
      (isBroken(answers) ? [] : doubtsOf(after, quest))
        .filter((name) => !before || !doubtsOf(before, quest).includes(name))
        .map((name) => ({ quest, name })),
    ),
    unreachable: after.unreachable.filter((event) => !known.has(event)),
    runaway: after.runaway === 'yes' && before?.runaway !== 'yes',
  };
}
