import { append } from '../change/multimap';
import { dotted } from '../change/path';
import { addressOf, QuestState } from '../data/address';
import { askedEvents } from '../story/parts';
import type { Rules, State } from '../story/rules';
import { optionsOf } from './events';
import { unstatedOf } from './reliance';
import { actionsOf, type Trace } from './trace';
import { Places } from './traps/places';
import { TrapAnswers } from './traps/trap-answers';
import {
  type Answer,
  type Attempt,
  type Cause,
  isDecided,
  isFullyDecided,
  type Lemma,
  NO_ATTEMPT,
  type NoReturn,
  type QuestQuestion,
  type QuestVerdict,
  type Reliance,
  UNKNOWN_QUEST,
  type Verdict,
} from './verdict';

const KINDS = ['', '_scenes', '_options'] as const;

/** For each kind of thing that may never happen, its events with the names that a verdict gives them. */
function namesOf(
  rules: Rules,
  isAsked: boolean,
): Record<(typeof KINDS)[number], readonly (readonly [string, string])[]> {
  if (!isAsked) return { '': [], _scenes: [], _options: [] };
  return {
    '': askedEvents(rules).map((event) => [event, event]),
    _scenes: rules.scenes.map(({ event, id }) => [event.id, id]),
    _options: [...optionsOf(rules)].map(([event, { at }]) => [event, dotted(at)]),
  };
}

export const isSamePlay = (a: readonly string[] | null, b: readonly string[] | null): boolean =>
  a !== null && a.length === b?.length && a.every((action, index) => action === b[index]);

/** The answers found so far. */
export class Results {
  readonly quests: Map<string, QuestVerdict>;
  /** The events that are neither reached nor ruled out. */
  readonly open: Set<string>;
  readonly causes = new Map<string, Cause>();
  readonly traps: TrapAnswers;
  /** While there are traps, the dead ends that may turn out to be a quest's own. */
  readonly deadEnds = new Map<string, Trace[]>();
  readonly noReturns = new Map<string, NoReturn>();
  readonly ownNoReturns = new Map<string, NoReturn>();
  readonly reliance = new Map<string, Reliance>();
  readonly lemmas = new Map<string, Lemma>();
  runaway: Answer = 'unknown';
  /** How many questions about quests and traps have been answered. */
  answered = 0;
  /** It changes with anything that may bear on a quest's own dead end. */
  version = 0;
  private runawayWitness: readonly string[] | null = null;
  private readonly attempts = new Map<string, Attempt>();
  private readonly decided = new Set<string>();
  private readonly ruledOut = new Set<string>();
  private readonly names: ReturnType<typeof namesOf>;
  private readonly bySlot: ReadonlyMap<number, string>;
  readonly eventCount: number;

  constructor(
    private readonly rules: Rules,
    quests: readonly string[],
    readonly asksEvents: boolean,
    from: State,
  ) {
    this.traps = new TrapAnswers(rules, new Places(rules, from), () => {
      this.answered++;
      this.version++;
      if (this.traps.isClear) for (const id of quests) this.update(id, {});
    });
    this.quests = new Map(quests.map((quest) => [quest, UNKNOWN_QUEST]));
    this.bySlot = new Map(quests.map((quest) => [this.slotOf(quest), quest]));
    this.names = namesOf(rules, asksEvents);
    this.open = new Set(KINDS.flatMap((kind) => this.names[kind].map(([event]) => event)));
    this.eventCount = this.open.size;
  }

  slotOf(quest: string): number {
    const slot = this.rules.slotOf.get(addressOf('quests.*.state', quest));
    if (slot === undefined) throw new RangeError(`There is no quest "${quest}".`);
    return slot;
  }

  quest(id: string): QuestVerdict {
    return this.quests.get(id) ?? UNKNOWN_QUEST;
  }

  undecided(question: QuestQuestion): string[] {
    return [...this.quests].filter(([, answers]) => answers[question] === 'unknown').map(([id]) => id);
  }

  /** Of two witnesses the shorter stays. One that is known to be a shortest wins a tie, so that results do not vary. */
  succeeds(id: string, trace: Trace, isShortest = false): void {
    if (trace.length < (this.quest(id).witness?.length ?? Infinity) + Number(isShortest))
      this.update(id, { completable: 'yes', witness: actionsOf(trace) });
  }

  cannotSucceed(id: string): void {
    this.update(id, { completable: 'no' });
  }

  hasDeadEnd(id: string, trace: Trace, isShortest = false): void {
    if (!this.traps.isClear) append(this.deadEnds, id, trace);
    this.version++;
    if (trace.length < (this.quest(id).dead_end_witness?.length ?? Infinity) + Number(isShortest))
      this.update(id, { dead_end: 'yes', dead_end_witness: actionsOf(trace) });
  }

  hasOwnDeadEnd(id: string, trace: Trace, isShortest = false): void {
    if (trace.length < (this.quest(id).own_dead_end_witness?.length ?? Infinity) + Number(isShortest))
      this.update(id, { own_dead_end: 'yes', own_dead_end_witness: actionsOf(trace) });
  }

  hasNoOwnDeadEnd(id: string, reliesOn: readonly string[]): void {
    this.update(id, { own_dead_end: 'no' });
    this.relies(id, 'toEndOutside', reliesOn);
  }

  hasNoDeadEnd(id: string, reliesOn: readonly string[]): void {
    this.update(id, { dead_end: 'no' });
    this.relies(id, 'toEnd', reliesOn);
  }

  /** Of two proofs, the one that takes less on trust stays. */
  relies(id: string, claim: keyof Reliance, names: readonly string[]): void {
    const known = this.reliance.get(id) ?? {};
    const unstated = (list: readonly string[]): number =>
      list.filter((name) => unstatedOf(this.rules).has(name)).length;
    const other = known[claim];
    if (!other || (unstated(names) - unstated(other) || names.length - other.length) < 0)
      this.reliance.set(id, { ...known, [claim]: names });
  }

  /** `runaway` counts as an event. */
  ruleOut(event: string): void {
    if (event === 'runaway') {
      this.runaway = 'no';
      this.version++;
    } else if (this.open.delete(event)) this.ruledOut.add(event);
  }

  attemptOf(id: string): Attempt {
    return this.attempts.get(id) ?? NO_ATTEMPT;
  }

  noteAttempt(id: string, change: Partial<Attempt>): void {
    this.attempts.set(id, { ...this.attemptOf(id), ...change });
  }

  /** Whatever a real play shows is proved, whichever question it was played for. */
  readonly note = (trace: Trace, events: readonly string[]): void => {
    const { changes, isRunaway, length } = trace;
    if (this.open.size > 0) for (const event of events) this.open.delete(event);
    if (isRunaway) {
      if (length < (this.runawayWitness?.length ?? Infinity))
        [this.runaway, this.runawayWitness] = ['yes', actionsOf(trace)];
      return;
    }
    let ends: Map<string, number | undefined> | undefined;
    for (let index = 0; index < changes.length; index += 3) {
      const id = this.bySlot.get(changes[index] ?? 0);
      if (id !== undefined) ends = (ends ?? new Map<string, number | undefined>()).set(id, changes[index + 2]);
    }
    for (const [id, state] of ends ?? []) if (state === QuestState.succeeded) this.succeeds(id, trace);
  };

  /** Takes in what another proof of the same questions has found. */
  learn(other: Verdict): void {
    for (const [key, lemma] of other.lemmas) this.lemmas.set(key, lemma);
    this.version++;
    this.traps.learn(other);
    for (const id of other.quests.keys()) this.learnQuest(other, id);
    for (const kind of KINDS) {
      const [never, open] = [new Set(other[`unreachable${kind}`]), new Set(other[`undecided${kind}`])];
      for (const [event, name] of this.names[kind]) {
        if (never.has(name)) this.ruleOut(event);
        else if (!open.has(name)) this.open.delete(event);
      }
    }
    if (other.runaway !== 'unknown' && (other.runaway_witness?.length ?? 0) < (this.runawayWitness?.length ?? Infinity))
      [this.runaway, this.runawayWitness] = [other.runaway, other.runaway_witness];
  }

  /** How many questions of any kind have been answered. */
  get settled(): number {
    return this.answered + this.eventCount - this.open.size;
  }

  get areQuestsDecided(): boolean {
    return this.decided.size === this.quests.size;
  }

  get isDone(): boolean {
    return this.open.size + this.traps.open.size === 0 && this.runaway !== 'unknown' && this.areQuestsDecided;
  }

  /** Each quest is two questions. All the events together count for one quest, so that they do not drown the rest. */
  get progress(): { done: number; total: number } {
    const total = 2 * this.quests.size + 1 + Math.min(2, this.eventCount);
    const left = this.undecided('completable').length + this.undecided('own_dead_end').length;
    const events =
      this.eventCount === 0 ? 0 : Math.ceil((Math.min(2, this.eventCount) * this.open.size) / this.eventCount);
    return { done: total - left - events - Number(this.runaway === 'unknown'), total };
  }

  get verdict(): Verdict {
    const among = (kind: (typeof KINDS)[number], events: ReadonlySet<string>): string[] =>
      this.names[kind].filter(([event]) => events.has(event)).map(([, name]) => name);
    return {
      quests: new Map(this.quests),
      causes: new Map(this.causes),
      noReturns: new Map(this.noReturns),
      ownNoReturns: new Map(this.ownNoReturns),
      ...this.traps.verdict,
      attempts: new Map([...this.attempts].filter(([id]) => !isDecided(this.quest(id)))),
      reliance: new Map(this.reliance),
      unstated: unstatedOf(this.rules),
      lemmas: new Map(this.lemmas),
      unreachable: among('', this.ruledOut),
      undecided: among('', this.open),
      unreachable_scenes: among('_scenes', this.ruledOut),
      undecided_scenes: among('_scenes', this.open),
      unreachable_options: among('_options', this.ruledOut),
      undecided_options: among('_options', this.open),
      runaway: this.runaway,
      runaway_witness: this.runawayWitness,
    };
  }

  private learnQuest(other: Verdict, id: string): void {
    const theirs = other.quests.get(id) ?? UNKNOWN_QUEST;
    const { completable, witness, dead_end_witness, own_dead_end_witness } = theirs;
    const isBetter = (which: 'witness' | 'dead_end_witness' | 'own_dead_end_witness'): boolean =>
      (theirs[which]?.length ?? Infinity) < (this.quest(id)[which]?.length ?? Infinity);
    if (completable === 'no' || isBetter('witness')) this.update(id, { completable, witness });
    if (isBetter('dead_end_witness')) this.update(id, { dead_end: 'yes', dead_end_witness });
    if (isBetter('own_dead_end_witness')) this.update(id, { own_dead_end: 'yes', own_dead_end_witness });
    const { toSucceed, toGetOut, toEnd = [], toEndOutside = [] } = other.reliance.get(id) ?? {};
    if (toSucceed) this.relies(id, 'toSucceed', toSucceed);
    if (toGetOut) this.relies(id, 'toGetOut', toGetOut);
    if (theirs.dead_end === 'no') this.hasNoDeadEnd(id, toEnd);
    else if (theirs.own_dead_end === 'no') this.hasNoOwnDeadEnd(id, toEndOutside);
    const copy = <T>(from: ReadonlyMap<string, T>, to: Map<string, T>): void => {
      const value = from.get(id);
      if (value !== undefined) to.set(id, value);
    };
    copy(other.causes, this.causes);
    const ours = this.quest(id);
    if (isSamePlay(dead_end_witness, ours.dead_end_witness)) copy(other.noReturns, this.noReturns);
    if (isSamePlay(own_dead_end_witness, ours.own_dead_end_witness)) copy(other.ownNoReturns, this.ownNoReturns);
    const [tried, known] = [other.attempts.get(id) ?? NO_ATTEMPT, this.attemptOf(id)];
    const expression = tried.expression ?? known.expression;
    this.noteAttempt(id, {
      ...(tried.followed > known.followed ? tried : known),
      expression,
      effort: Math.max(tried.effort, known.effort),
    });
  }

  private update(id: string, change: Partial<QuestVerdict>): void {
    const known = this.quest(id);
    const next = { ...known, ...change };
    if (next.dead_end === 'no') next.own_dead_end = 'no';
    // With nothing to keep out of, the two questions are one.
    else if (next.dead_end === 'yes' && next.own_dead_end !== 'no' && this.traps.isClear)
      Object.assign(next, { own_dead_end: 'yes', own_dead_end_witness: next.dead_end_witness });
    if (next.dead_end_witness !== known.dead_end_witness) this.noReturns.delete(id);
    if (next.own_dead_end_witness !== known.own_dead_end_witness) this.ownNoReturns.delete(id);
    const isNew = (question: QuestQuestion): boolean => next[question] !== known[question];
    this.answered += Number(isNew('completable')) + Number(isNew('dead_end') || isNew('own_dead_end'));
    this.version++;
    this.quests.set(id, next);
    if (isFullyDecided(next)) this.decided.add(id);
  }
}
