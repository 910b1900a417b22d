import { once } from '../change/memo';
import { QuestState } from '../data/address';
import type { Rules, State } from '../story/rules';
import type { ProofContext } from './context';
import { ExplicitSearch } from './explicit/explicit-search';
import { isPlainlyLarge } from './explicit/size';
import { loopsOf } from './loops';
import { DeadEndSearch } from './planning/dead-end-search';
import { explain, explainTraps } from './planning/explain';
import { playOtherQuests } from './planning/other-quests';
import { Planner } from './planning/planner';
import { Planning } from './planning/planning';
import { relaxationOf } from './planning/relaxation';
import { RelaxedGraph } from './planning/relaxed-graph';
import { findTraps } from './planning/trap-search';
import { usedToSucceed } from './reliance';
import { Results } from './results';
import { SymbolicSearch } from './symbolic/symbolic-search';
import type { Task } from './task';
import { opening, Simulator } from './trace';
import { OwnDeadEnds } from './traps/own-dead-ends';
import { Turns } from './turns';
import { doubtsOf, isBroken, isDecided, type Verdict } from './verdict';

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly verdict: Verdict;
}

/** docs/prover-methods.md describes each. */
export const METHODS = ['explicit', 'planning', 'late', 'from_last', 'projection', 'symbolic'] as const;
export type Method = (typeof METHODS)[number];

/** What is asked. It is plain data, so that it can be sent to a worker. */
export interface Questions {
  readonly quests: readonly string[];
  /** Whether to ask about every trigger, line, room, scene and option as well. */
  readonly events: boolean;
  readonly seconds: number;
  /** A state that play has come to. Every answer is about what can follow it, and witnesses go on from it. */
  readonly from?: State | undefined;
  /** A verdict on the game before an edit. Its evidence is checked first, which is far quicker than finding it. */
  readonly earlier?: Verdict | undefined;
  /** All of them, unless told. */
  readonly methods?: readonly Method[] | undefined;
}

export interface ProofOptions extends Questions {
  /** A clock, in milliseconds. */
  now(): number;
  onProgress?(progress: Progress): void;
  /** Told once, if the game turns out too large to be listed or answered at once. */
  onHard?(): void;
}

/** A game this small is simply listed, before anything else is tried. */
const TINY_GAME = 1500;
const MOST_LISTED = 3_000_000;
/** A model of the whole game is costly to build, so it waits until no answer has come for a time that grows with the game. */
const SLOTS_PER_MS = 4;
/** The `late` method takes one quest at a time, so it is only worth running once this few are left open. */
const MOST_LOOKED_LATE = 5;
const PROGRESS_EVERY_MS = 200;
/** A report lists every event, and the other thread reads it, so a large game's come less often. */
const EVENTS_PER_MS = 10;

/** The methods take turns, each for its share of the time, until every question is answered or the time is up. */
export class Proof {
  readonly results: Results;
  private readonly turns: Turns;
  private readonly context: ProofContext;
  private readonly deadline: number;
  private readonly own: OwnDeadEnds;
  private work: Task;
  private readonly noted = new WeakSet<readonly string[]>();
  private planning: Planning | undefined;
  private symbolic: SymbolicSearch | undefined;

  constructor(
    rules: Rules,
    private readonly options: ProofOptions,
  ) {
    this.deadline = options.now() + options.seconds * 1000;
    const {
      state: from,
      events,
      isRunaway,
    } = options.from ? { state: options.from, events: [], isRunaway: false } : opening(rules);
    const results = new Results(rules, options.quests, options.events, from);
    const simulator = new Simulator(rules, from, results.note);
    let made: Planner | undefined;
    const planner = (): Planner => {
      made ??= new Planner(simulator, new RelaxedGraph(relaxationOf(rules)));
      return made;
    };
    this.results = results;
    this.context = { rules, from, results, simulator, planner };
    this.turns = new Turns(results, options.now, rules.slots.length / SLOTS_PER_MS);
    this.own = new OwnDeadEnds(this.context);
    results.note({ ...simulator.start, isRunaway }, events);
    for (const id of options.quests) {
      if (isRunaway) {
        results.cannotSucceed(id);
        results.hasNoDeadEnd(id, []);
      } else if (from[results.slotOf(id)] === QuestState.succeeded) results.succeeds(id, simulator.start);
    }
    for (const event of isRunaway ? results.open : []) results.ruleOut(event);
    for (const place of isRunaway ? results.traps.open : []) results.traps.clear(place);
    this.work = this.answer();
  }

  get isWaiting(): boolean {
    return this.turns.isWaiting;
  }

  /** Works for about as long as it takes between two reports. False once there is no more to do. */
  advance(): boolean {
    const { now } = this.options;
    const span = Math.max(PROGRESS_EVERY_MS, this.results.eventCount / EVENTS_PER_MS);
    for (let time = now(), until = time + span; time < this.deadline; time = now()) {
      if (time >= until) return true;
      const { done } = this.work.next();
      this.own.judge();
      if (done) break;
      if (this.isWaiting) return true;
    }
    return false;
  }

  /** Takes in what the other thread has found. */
  learn(verdict: Verdict): void {
    const { results } = this;
    const before = results.settled;
    results.learn(verdict);
    if (results.settled > before) this.turns.hear();
  }

  /** Once the answers are in, turns the work to the quests that are only proved if the game does something unstated. */
  turnToDoubts(): void {
    const { verdict } = this.report();
    const doubtful = [...verdict.quests].filter(
      ([id, answers]) => isDecided(answers) && !isBroken(answers) && doubtsOf(verdict, id).length > 0,
    );
    this.work.return();
    const narrow = (id: string): Task => this.symbolicMethod().narrow(id);
    this.work = (function* (): Task {
      for (const [id] of doubtful) yield* narrow(id);
    })();
  }

  /** What is known so far, each fault with its reasons. */
  report(): Progress {
    const { results } = this;
    this.own.judge();
    for (const id of this.uses('planning') ? results.quests.keys() : [])
      explain(this.context, () => this.planningMethod(), id);
    if (this.uses('planning')) explainTraps(this.context);
    // Trying other answers may come upon a shorter witness, which then has its turn.
    for (const id of results.quests.keys()) while (this.noteUsed(id));
    return { ...results.progress, verdict: results.verdict };
  }

  /** A success relies on no more than its witness has the game do. False if that is already noted. */
  private noteUsed(id: string): boolean {
    const { results, simulator } = this.context;
    const { witness } = results.quest(id);
    if (!witness || this.noted.has(witness)) return false;
    this.noted.add(witness);
    results.relies(id, 'toSucceed', usedToSucceed(simulator, results.slotOf(id), witness));
    return true;
  }

  private uses(method: Method): boolean {
    return this.options.methods?.includes(method) ?? true;
  }

  private planningMethod(): Planning {
    this.planning ??= new Planning(this.context);
    return this.planning;
  }

  private symbolicMethod(): SymbolicSearch {
    this.symbolic ??= new SymbolicSearch(this.context);
    return this.symbolic;
  }

  private *answer(): Task {
    const { context, results, turns } = this;
    const { earlier, seconds, onHard } = this.options;
    const explicit =
      this.uses('explicit') && !results.isDone && !isPlainlyLarge(context) ? new ExplicitSearch(context) : undefined;

    if (results.isDone) return;
    for (const { witness } of earlier?.quests.values() ?? []) context.simulator.replay(witness ?? []);
    context.simulator.replay(earlier?.runaway_witness ?? []);
    if (earlier) yield* this.symbolicMethod().reuse(earlier);
    if (explicit) {
      yield* explicit.upTo(TINY_GAME);
      turns.add(explicit.upTo(MOST_LISTED), 0.5);
    }
    // A second thread takes seconds to get up to speed, by when this one may have answered many small quests alone.
    const mayDoAlone = results.quests.size > 1 && loopsOf(context.rules).hazards.length === 0;
    const callForHelp = once(() => results.isDone || onHard?.());
    if (!mayDoAlone) callForHelp();
    if (this.uses('planning') && !results.isDone) {
      const planning = this.planningMethod();
      planning.refute();
      if (earlier) yield* planning.recheck(earlier);
      turns.add(findTraps(context, earlier), 2);
      turns.add(planning.succeed(), 4);
      turns.add(new DeadEndSearch(context, planning).run(), 1.5);
      turns.add(planning.reachEvents(), 1);
      turns.add(planning.findRunaways(), 1);
    }
    yield;
    const awaitsSuccesses = (): boolean => turns.isEarly && results.undecided('completable').length > 0;
    if (this.uses('late') && !results.isDone) {
      const late = this.symbolicMethod().askLate((id) => playOtherQuests(context, this.planningMethod(), id));
      const isOutrun = (): boolean => results.undecided('dead_end').length > MOST_LOOKED_LATE;
      turns.add(late, 1, { waits: () => turns.givesWay || awaitsSuccesses(), isOutrun });
    }
    if (this.uses('from_last') && !this.uses('projection') && !results.isDone)
      turns.add(this.symbolicMethod().askFromLast(earlier), 6, { waits: awaitsSuccesses });
    if ((this.uses('projection') || this.uses('symbolic')) && !results.isDone) {
      const symbolic = this.symbolicMethod();
      // A projection looks for dead ends along a quest's success.
      const waits = (): boolean => this.uses('planning') && awaitsSuccesses() && turns.areAnswersComing;
      if (this.uses('projection')) turns.add(symbolic.askProjections(earlier), 4, { waits });
      if (this.uses('symbolic')) {
        turns.add(symbolic.askExactly(), 3, {
          waits: () => turns.givesWay,
          isOutrun: () => symbolic.isUsingSideQuests,
        });
      }
    }
    for (const _ of turns.run(seconds)) {
      if (!turns.givesWay) callForHelp();
      yield;
    }
    callForHelp();
    if (explicit) yield* explicit.shorten();
  }
}

/** Answers what it can within its time. docs/prover-methods.md says why each answer is right. */
export function prove(rules: Rules, options: ProofOptions): Verdict {
  const proof = new Proof(rules, options);
  while (proof.advance()) options.onProgress?.(proof.report());
  proof.turnToDoubts();
  while (proof.advance());
  return proof.report().verdict;
}
