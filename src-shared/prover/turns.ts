import type { Results } from './results';
import type { Task } from './task';

/** Each answer earns its task this much more time, so that the method that suits a game does most of the work. */
const REWARD_MS = 40;
/** The share of a task while another is far likelier to get there first. */
const BACKGROUND_SHARE = 0.2;
/** No task waits longer than this for the quick answers to come in, nor for more than this share of the proof's time. */
const LONGEST_WAIT = { ms: 5000, share: 0.25 };

interface Terms {
  /** Whether it is too soon to begin it. */
  waits?(): boolean;
  isOutrun?(): boolean;
}

interface Runner extends Terms {
  readonly task: Task;
  /** Its share of the time, against the others'. */
  readonly share: number;
  used: number;
}

/** Shares the time of one thread among the tasks of a proof. */
export class Turns {
  /** When the last turn began. */
  private time = 0;
  private earlyUntil = 0;
  private isIdle = false;
  private readonly running = new Set<Runner>();
  private readonly pending = new Set<Runner>();
  private answeredAt = 0;
  private heardAt = -Infinity;

  /** Answers have dried up once none has come for `patience` milliseconds. */
  constructor(
    private readonly results: Results,
    private readonly now: () => number,
    private readonly patience: number,
  ) {}

  /** All that is left to try waits for the other thread's answers to dry up. */
  get isWaiting(): boolean {
    return this.isIdle;
  }

  /** A task may still wait for the quick answers. */
  get isEarly(): boolean {
    return this.time < this.earlyUntil;
  }

  /** Costly work should leave the time to the tasks that are answering. */
  get givesWay(): boolean {
    return this.isEarly && this.areAnswersComing;
  }

  get areAnswersComing(): boolean {
    return this.time < Math.max(this.answeredAt, this.heardAt) + this.patience;
  }

  add(task: Task, share: number, terms: Terms = {}): void {
    this.pending.add({ ...terms, task, share, used: 0 });
  }

  /** The other thread has answered something. */
  hear(): void {
    this.heardAt = this.now();
  }

  /** `seconds` is the time of the whole proof. */
  *run(seconds: number): Task {
    const { results, running, pending } = this;
    this.answeredAt = this.now();
    this.earlyUntil = this.answeredAt + Math.min(seconds * 1000 * LONGEST_WAIT.share, LONGEST_WAIT.ms);
    try {
      while (running.size + pending.size > 0 && !results.isDone) {
        this.time = this.now();
        for (const runner of pending) if (!runner.waits?.()) this.begin(runner);
        if (running.size === 0 && this.time >= this.heardAt + this.patience)
          for (const runner of pending) this.begin(runner);
        const next = this.leastServed();
        this.isIdle = !next;
        if (next) this.give(next);
        yield;
      }
    } finally {
      this.isIdle = false;
    }
  }

  private leastServed(): Runner | undefined {
    let least: Runner | undefined;
    for (const runner of this.running) if (!least || runner.used < least.used) least = runner;
    return least;
  }

  /** A task is owed nothing for the time that it waited. */
  private begin(runner: Runner): void {
    runner.used = Math.max(0, this.leastServed()?.used ?? 0);
    this.pending.delete(runner);
    this.running.add(runner);
  }

  private give(runner: Runner): void {
    const { results, time } = this;
    const [answered, settled, open] = [results.answered, results.settled, results.open.size];
    if (runner.task.next().done) this.running.delete(runner);
    // Answers about events are only rewarded once every quest is decided.
    const answers = results.answered - answered + (open > results.open.size && results.areQuestsDecided ? 1 : 0);
    // The 0.01 ms keeps tasks taking turns even when the clock is too coarse to advance.
    runner.used +=
      (this.now() - time + 0.01 - REWARD_MS * answers) / (runner.isOutrun?.() ? BACKGROUND_SHARE : runner.share);
    if (results.settled > settled) this.answeredAt = time;
  }
}
