import { dotted } from '../change/path';
import { addressOf, QuestState } from '../data/address';
import { askedEvents } from '../story/parts';
import type { Rules } from '../story/rules';
import { optionsOf } from './events';
import { unstatedOf } from './reliance';
import { actionsOf, type Trace } from './trace';
import {
  type Answer,
  type Attempt,
  type Cause,
  isDecided,
  type Lemma,
  NO_ATTEMPT,
  type NoReturn,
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

/** The answers found so far. */
export class Results {
  readonly quests: Map<string, QuestVerdict>;
  /** The events that are neither reached nor ruled out. */
  readonly open: Set<string>;
  readonly causes = new Map<string, Cause>();
  readonly losses = new Map<string, readonly string[]>();
  readonly noReturns = new Map<string, NoReturn>();
  readonly reliance = new Map<string, Reliance>();
  readonly lemmas = new Map<string, Lemma>();
  runaway: Answer = 'unknown';
  /** How many questions about quests have been answered. */
  answered = 0;
  private runawayWitness: readonly string[] | null = null;
  private readonly attempts = new Map<string, Attempt>();
  private readonly ruledOut = new Set<string>();
  private readonly names: ReturnType<typeof namesOf>;
  private readonly bySlot: ReadonlyMap<number, string>;
  private readonly total: number;

  constructor(
    private readonly rules: Rules,
    quests: readonly string[],
    asksEvents: boolean,
  ) {
    this.quests = new Map(quests.map((quest) => [quest, UNKNOWN_QUEST]));
    this.bySlot = new Map(quests.map((quest) => [this.slotOf(quest), quest]));
    this.names = namesOf(rules, asksEvents);
    this.open = new Set(KINDS.flatMap((kind) => this.names[kind].map(([event]) => event)));
    this.total = this.open.size;
  }

  slotOf(quest: string): number {
    const slot = this.rules.slotOf.get(addressOf('quests.*.state', quest));
    if (slot === undefined) throw new RangeError(`There is no quest "${quest}".`);
    return slot;
  }

  quest(id: string): QuestVerdict {
    return this.quests.get(id) ?? UNKNOWN_QUEST;
  }

  undecided(question: 'completable' | 'dead_end'): string[] {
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
    if (trace.length < (this.quest(id).dead_end_witness?.length ?? Infinity) + Number(isShortest))
      this.setDeadEnd(id, actionsOf(trace));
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
    if (event === 'runaway') this.runaway = 'no';
    else if (this.open.delete(event)) this.ruledOut.add(event);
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
    for (const [id, { completable, witness, dead_end, dead_end_witness: stuck }] of other.quests) {
      const own = this.quest(id);
      const isBetter = (found: readonly string[] | null, known: readonly string[] | null): boolean =>
        known === null || (found !== null && found.length < known.length);
      if (completable !== 'unknown' && isBetter(witness, own.witness)) this.update(id, { completable, witness });
      const { toSucceed, toEnd = [] } = other.reliance.get(id) ?? {};
      if (toSucceed) this.relies(id, 'toSucceed', toSucceed);
      if (dead_end === 'no') this.hasNoDeadEnd(id, toEnd);
      if (stuck && isBetter(stuck, own.dead_end_witness)) this.setDeadEnd(id, stuck);
      const copy = <T>(from: ReadonlyMap<string, T>, to: Map<string, T>): void => {
        const value = from.get(id);
        if (value !== undefined) to.set(id, value);
      };
      copy(other.causes, this.causes);

      if (stuck && stuck.join('\n') === this.quest(id).dead_end_witness?.join('\n')) {
        copy(other.losses, this.losses);
        copy(other.noReturns, this.noReturns);
      }
      const [theirs, ours] = [other.attempts.get(id) ?? NO_ATTEMPT, this.attemptOf(id)];
      this.noteAttempt(id, {
        ...(theirs.followed > ours.followed ? theirs : ours),
        expression: theirs.expression ?? ours.expression,
        evaluated: Math.max(theirs.evaluated, ours.evaluated),
      });
    }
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

  get areQuestsDecided(): boolean {
    return [...this.quests.values()].every(isDecided);
  }

  get isDone(): boolean {
    return this.open.size === 0 && this.runaway !== 'unknown' && this.areQuestsDecided;
  }

  /** Each quest is two questions. All the events together count for one quest, so that they do not drown the rest. */
  get progress(): { done: number; total: number } {
    const total = 2 * this.quests.size + 1 + Math.min(2, this.total);
    const left = this.undecided('completable').length + this.undecided('dead_end').length;
    const events = this.total === 0 ? 0 : Math.ceil((Math.min(2, this.total) * this.open.size) / this.total);
    return { done: total - left - events - Number(this.runaway === 'unknown'), total };
  }

  get verdict(): Verdict {
    const among = (kind: (typeof KINDS)[number], events: ReadonlySet<string>): string[] =>
      this.names[kind].filter(([event]) => events.has(event)).map(([, name]) => name);
    return {
      quests: new Map(this.quests),
      causes: new Map(this.causes),
      losses: new Map(this.losses),
      noReturns: new Map(this.noReturns),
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

  private setDeadEnd(id: string, actions: readonly string[]): void {
    this.update(id, { dead_end: 'yes', dead_end_witness: actions });
    this.losses.delete(id);
    this.noReturns.delete(id);
  }

  private update(id: string, change: Partial<QuestVerdict>): void {
    const known = this.quest(id);
    for (const question of ['completable', 'dead_end'] as const)
      if (change[question] && known[question] === 'unknown') this.answered++;
    this.quests.set(id, { ...known, ...change });
  }
}
