import { QuestState } from '../../data/address';
import type { Rules, State } from '../../story/rules';
import type { Inquiry } from './inquiry';
import { Ledger } from './ledger';
import { Listing } from './listing/listing';
import { explain } from './plans/explain';
import { Plans } from './plans/plans';
import { Sets } from './sets/sets';
import type { Task } from './task';
import { opening, Player } from './trail';
import type { Verdict } from './verdict';

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly verdict: Verdict;
}

/** `parts` follows a few values for each question, and `whole` all of them. docs/prover.md describes each. */
export const METHODS = ['listing', 'plans', 'parts', 'whole'] as const;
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
const LONGEST_WAIT_MS = 5000;
const PROGRESS_EVERY_MS = 200;

interface Runner {
  readonly task: Task;
  /** Its share of the time, against the others'. */
  readonly share: number;
  used: number;
}

/** The methods take turns, each for its share of the time, until every question is answered or the time is up. */
export class Proof {
  readonly ledger: Ledger;
  private readonly inquiry: Inquiry;
  private readonly deadline: number;
  private readonly work: Task;
  private plans: Plans | undefined;

  constructor(
    rules: Rules,
    private readonly options: ProofOptions,
  ) {
    this.deadline = options.now() + options.seconds * 1000;
    const ledger = new Ledger(rules, options.quests, options.events);
    const {
      state: from,
      events,
      isRunaway,
    } = options.from ? { state: options.from, events: [], isRunaway: false } : opening(rules);
    const player = new Player(rules, from, ledger.note);
    [this.ledger, this.inquiry] = [ledger, { rules, from, ledger, player }];
    ledger.note({ ...player.start, isRunaway }, events);
    for (const id of options.quests) {
      if (isRunaway) {
        ledger.cannotSucceed(id);
        ledger.hasNoDeadEnd(id);
      } else if (from[ledger.slotOf(id)] === QuestState.succeeded) ledger.succeeds(id, player.start);
    }
    for (const event of isRunaway ? ledger.open : []) ledger.ruleOut(event);
    this.work = this.answer();
  }

  /** Works for about as long as it takes between two reports. False once there is no more to do. */
  advance(): boolean {
    const { now } = this.options;
    for (let time = now(), until = time + PROGRESS_EVERY_MS; time < this.deadline; time = now()) {
      if (time >= until) return true;
      if (this.work.next().done) break;
    }
    return false;
  }

  /** What is known so far, each fault with its reasons. */
  report(): Progress {
    const { ledger } = this;
    for (const [id, { completable, dead_end }] of this.uses('plans') ? ledger.quests : []) {
      if ((completable === 'no' && !ledger.causes.has(id)) || (dead_end === 'yes' && !ledger.noReturns.has(id)))
        explain(this.inquiry, this.planning(), id);
    }
    return { ...ledger.progress, verdict: ledger.verdict };
  }

  private uses(method: Method): boolean {
    return this.options.methods?.includes(method) ?? true;
  }

  private planning(): Plans {
    this.plans ??= new Plans(this.inquiry);
    return this.plans;
  }

  /** Holds a task back while the quests' successes are still coming in. */
  private *onceWon(task: Task): Task {
    const { now, seconds } = this.options;
    const latest = now() + Math.min(seconds * 250, LONGEST_WAIT_MS);
    while (this.ledger.undecided('completable').length > 0 && now() < latest) yield;
    yield* task;
  }

  private *answer(): Task {
    const { inquiry, ledger } = this;
    const { earlier, now } = this.options;
    const listing = this.uses('listing') ? new Listing(inquiry) : undefined;
    const runners: Runner[] = [];
    const start = (task: Task, share: number): void => void runners.push({ task, share, used: 0 });
    if (ledger.isDone) return;
    for (const { witness } of earlier?.quests.values() ?? []) inquiry.player.replay(witness ?? []);
    inquiry.player.replay(earlier?.runaway_witness ?? []);
    if (listing && !listing.isHopeless) {
      yield* listing.upTo(TINY_GAME);
      start(listing.upTo(MOST_LISTED), 0.5);
    }
    if (!ledger.isDone) this.options.onHard?.();
    if (this.uses('plans') && !ledger.isDone) {
      const plans = this.planning();
      plans.refute();
      if (earlier) yield* plans.recheck(earlier);
      start(plans.succeed(), 4);
      start(plans.hunt(), 1.5);
      start(plans.visit(), 1);
      start(plans.overfill(), 1);
    }
    yield;
    if ((this.uses('parts') || this.uses('whole')) && !ledger.isDone) {
      const sets = new Sets(inquiry);
      if (this.uses('parts')) start(sets.askEach(earlier?.grounds ?? new Map()), 4);
      if (this.uses('whole')) {
        start(sets.askWhole(), 3);
        start(this.onceWon(sets.askLate()), 1);
      }
    }
    while (runners.length > 0 && !ledger.isDone) {
      const runner = runners.reduce((first, other) => (other.used < first.used ? other : first));
      const [started, answers] = [now(), ledger.answers];
      const { done } = runner.task.next();
      // A clock that stands still must not give one task every turn.
      runner.used += (now() - started + 0.01 - REWARD_MS * (ledger.answers - answers)) / runner.share;
      if (done) runners.splice(runners.indexOf(runner), 1);
      yield;
    }
    if (listing) yield* listing.shorten();
  }
}

/** Answers what it can within its time. docs/prover.md says why each answer is right. */
export function prove(rules: Rules, options: ProofOptions): Verdict {
  const proof = new Proof(rules, options);
  while (proof.advance()) options.onProgress?.(proof.report());
  return proof.report().verdict;
}
