import { QuestState } from '../data/address';
import type { Rules, State } from '../story/rules';
import type { ProofContext } from './context';
import { ExplicitSearch } from './explicit/explicit-search';
import { isPlainlyLarge } from './explicit/size';
import { DeadEndSearch } from './planning/dead-end-search';
import { explain, explainTraps } from './planning/explain';
import { playOtherQuests } from './planning/other-quests';
import { Planner } from './planning/planner';
import { Planning } from './planning/planning';
import { relaxationOf } from './planning/relaxation';
import { RelaxedGraph } from './planning/relaxed-graph';
import { findTraps } from './planning/trap-search';
import { usedBy } from './reliance';
import { Results } from './results';
import { SymbolicSearch } from './symbolic/symbolic-search';
import type { Task } from './task';
import { opening, Simulator, type Trace } from './trace';
import { OwnDeadEnds } from './traps/own-dead-ends';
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
  /** Told once, if the game turns out too large to be listed at once. */
  onHard?(): void;
}

/** A game this small is simply listed, before anything else is tried. */
const TINY_GAME = 1500;
const MOST_LISTED = 3_000_000;
/** Each answer earns its method this much more time, so that the one that suits a game does most of the work. */
const REWARD_MS = 40;
/** The share of a task while another is far likelier to get there first. */
const BACKGROUND_SHARE = 0.2;
const LONGEST_WAIT_MS = 5000;
const SLOTS_PER_MS = 20;
/** The `late` method takes one quest at a time, so it is only worth running once this few are left open. */
const MOST_LOOKED_LATE = 5;
const PROGRESS_EVERY_MS = 200;

interface Runner {
  readonly task: Task;
  /** Its share of the time, against the others'. */
  share(): number;
  used: number;
}

/** The methods take turns, each for its share of the time, until every question is answered or the time is up. */
export class Proof {
  readonly results: Results;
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

  /** Works for about as long as it takes between two reports. False once there is no more to do. */
  advance(): boolean {
    const { now } = this.options;
    for (let time = now(), until = time + PROGRESS_EVERY_MS; time < this.deadline; time = now()) {
      if (time >= until) return true;
      const { done } = this.work.next();
      this.own.judge();
      if (done) break;
    }
    return false;
  }

  /** Once the answers are in, turns the work to the quests that are only proved if the game does something unstated. */
  turnToDoubts(): void {
    const { verdict } = this.report();
    const doubtful = [...verdict.quests].filter(
      ([id, answers]) => isDecided(answers) && !isBroken(answers) && doubtsOf(verdict, id).length > 0,
    );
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
    const isWon = (trace: Trace): boolean =>
      !trace.isRunaway && simulator.stateAt(trace)[results.slotOf(id)] === QuestState.succeeded;
    results.relies(id, 'toSucceed', usedBy(simulator, witness, isWon));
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

  /** Holds a task back while the quests' successes are still coming in. */
  private *afterSuccesses(task: Task): Task {
    const { now, seconds } = this.options;
    const latest = now() + Math.min(seconds * 250, LONGEST_WAIT_MS);
    while (this.results.undecided('completable').length > 0 && now() < latest) yield;
    yield* task;
  }

  private *answer(): Task {
    const { context, results } = this;
    const { earlier, now } = this.options;
    const explicit =
      this.uses('explicit') && !results.isDone && !isPlainlyLarge(context) ? new ExplicitSearch(context) : undefined;
    const runners: Runner[] = [];
    const start = (task: Task, share: number, { used = 0, isOutrun = (): boolean => false } = {}): void =>
      void runners.push({ task, share: () => (isOutrun() ? BACKGROUND_SHARE : share), used });

    if (results.isDone) return;
    for (const { witness } of earlier?.quests.values() ?? []) context.simulator.replay(witness ?? []);
    context.simulator.replay(earlier?.runaway_witness ?? []);
    if (earlier) yield* this.symbolicMethod().reuse(earlier);
    if (explicit) {
      yield* explicit.upTo(TINY_GAME);
      start(explicit.upTo(MOST_LISTED), 0.5);
    }
    if (!results.isDone) this.options.onHard?.();
    if (this.uses('planning') && !results.isDone) {
      const planning = this.planningMethod();
      planning.refute();
      if (earlier) yield* planning.recheck(earlier);
      start(findTraps(context, earlier), 2);
      start(planning.succeed(), 4);
      start(new DeadEndSearch(context, planning).run(), 1.5);
      start(planning.reachEvents(), 1);
      start(planning.findRunaways(), 1);
    }
    yield;
    // A model of the whole game is costly to build, so it waits for as long as the other tasks give answers.
    const used = context.rules.slots.length / SLOTS_PER_MS;
    if (this.uses('late') && !results.isDone) {
      const late = this.symbolicMethod().askLate((id) => playOtherQuests(context, this.planningMethod(), id));
      const isOutrun = (): boolean => results.undecided('dead_end').length > MOST_LOOKED_LATE;
      start(this.afterSuccesses(late), 1, { used, isOutrun });
    }
    if (this.uses('from_last') && !this.uses('projection') && !results.isDone)
      start(this.afterSuccesses(this.symbolicMethod().askFromLast(earlier)), 4);
    if ((this.uses('projection') || this.uses('symbolic')) && !results.isDone) {
      const symbolic = this.symbolicMethod();
      if (this.uses('projection')) start(symbolic.askProjections(earlier), 4);
      if (this.uses('symbolic')) {
        start(symbolic.askExactly(), 3, { used, isOutrun: () => symbolic.isUsingSideQuests });
      }
    }
    while (runners.length > 0 && !results.isDone) {
      const runner = runners.reduce((first, other) => (other.used < first.used ? other : first));
      const [started, answered, open] = [now(), results.answered, results.open.size];
      const { done } = runner.task.next();
      // Answers about events are only rewarded once every quest is decided.
      const answers = results.answered - answered + (open > results.open.size && results.areQuestsDecided ? 1 : 0);
      // The 0.01 ms keeps tasks taking turns even when the clock is too coarse to advance.
      runner.used += (now() - started + 0.01 - REWARD_MS * answers) / runner.share();
      if (done) runners.splice(runners.indexOf(runner), 1);
      yield;
    }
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
