import { askedEvents } from '../../story/parts';
import type { Rules } from '../../story/rules';
import { coneOf } from './cone';
import type { Graph, Limits } from './graph';
import { graphsFor, wholeGraphs } from './ladder';
import { Ledger, questAddress } from './ledger';
import { type Loops, loopsOf, type Measure } from './loops';
import { askEvents, askQuest, askRunaway, type Inquiry } from './questions';
import { alwaysRests } from './reach';
import { extend, type Trail } from './trail';
import { isDecided, type Verdict } from './verdict';
import { wander } from './wander';

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly verdict: Verdict;
}

export interface ProofOptions {
  readonly quests: readonly string[];
  /** Whether to ask about every trigger, line and room as well. */
  readonly events: boolean;
  readonly seconds: number;
  /** A clock, in milliseconds. */
  now(): number;
  onProgress?(progress: Progress): void;
  /** For tests: uses every reduction even on a small game, and never falls back on the whole of it. */
  readonly forceReductions?: boolean;
}

/** Every question gets a small graph before any gets a large one. */
const ROUNDS = [
  { states: 10_000, tries: 500 },
  { states: 150_000, tries: 20_000 },
  { states: 3_000_000, tries: 500_000 },
] as const;
/** A game with fewer than 100,000 states is owed shortest witnesses. Classes can add a few states. */
const SMALL_GAME = 120_000;
/** A slice that is nearly as large as one that was cut short waits for the next round. */
const NEARLY = 0.9;
const PROGRESS_EVERY_MS = 200;

class Proof {
  readonly ledger: Ledger;
  private readonly inquiry: Inquiry;
  private readonly deadline: number;
  private reportedAt: number;
  private loops: Loops = { isBounded: false, hazards: [] };
  /** For each part, the size of the smallest slice with it whose graph was cut short in this round. */
  private readonly tooLarge = new Map<string, number>();

  constructor(
    private readonly rules: Rules,
    private readonly options: ProofOptions,
  ) {
    this.reportedAt = options.now();
    this.deadline = this.reportedAt + options.seconds * 1000;
    this.ledger = new Ledger(rules, options.quests, options.events ? askedEvents(rules) : []);
    this.inquiry = {
      rules,
      ledger: this.ledger,
      tries: 0,
      shortening: { tries: 10_000 },
      rough: new Set(),
      isOver: this.isOver,
    };
  }

  run(): void {
    this.ledger.note(extend(this.rules));
    for (const [round, { states, tries }] of ROUNDS.entries()) {
      const limits = { states, isOver: this.isOver, forceReductions: this.options.forceReductions };
      this.inquiry.tries = tries;
      this.tooLarge.clear();
      this.boundLoops(limits);
      this.askSlices(limits);
      if (!this.loops.isBounded && !this.isDone) this.askWholeGame(limits);
      if (this.isDone || this.isOver()) break;
      if (round === 0 && this.tooLarge.size > 0) this.wander();
    }
    this.inquiry.shortening.tries = 2_000_000;
    if (this.inquiry.rough.size > 0) this.askWholeGame({ states: SMALL_GAME, isOver: this.isOver }, true);
  }

  private readonly isOver = (): boolean => {
    const now = this.options.now();
    if (now - this.reportedAt >= PROGRESS_EVERY_MS) {
      this.reportedAt = now;
      this.options.onProgress?.({ ...this.ledger.progress, verdict: this.ledger.verdict });
    }
    return now >= this.deadline;
  };

  private get isDone(): boolean {
    const { done, total } = this.ledger.progress;
    return done === total;
  }

  private harvest(graph: Graph): void {
    const { parts } = graph.slice;
    for (const part of graph.isComplete ? [] : parts)
      this.tooLarge.set(part, Math.min(parts.size, this.tooLarge.get(part) ?? Infinity));
    askRunaway(this.inquiry, graph);
    askEvents(this.inquiry, graph);
  }

  private boundLoops(limits: Limits): void {
    if (this.loops.isBounded) return;
    const measures = new Map<string, Measure>();
    this.loops = loopsOf(this.rules, (part) => {
      if (measures.get(part)?.rests) return measures.get(part);
      for (const graph of graphsFor(this.rules, [part], undefined, limits)) {
        this.harvest(graph);
        if (graph.isClosed && !graph.events.has('runaway')) {
          const measure = { firings: graph.mostRepeats + 1, steps: graph.mostSteps, rests: alwaysRests(graph) };
          for (const each of graph.slice.parts) measures.set(each, measure);
          return measure;
        }
        if (this.ledger.runaway === 'yes') break;
      }
      return undefined;
    });
    if (this.loops.isBounded) this.ledger.runaway = 'no';
  }

  private askSlices(limits: Limits): void {
    const { rules, ledger, inquiry } = this;
    const { hazards, isBounded } = this.loops;
    for (const id of this.options.quests) {
      if (isDecided(ledger.quest(id))) continue;
      for (const graph of graphsFor(rules, [questAddress(id), ...hazards], questAddress(id), limits)) {
        askQuest(inquiry, graph, id, isBounded);
        this.harvest(graph);
        if (isDecided(ledger.quest(id))) break;
      }
    }
    for (const event of ledger.open) {
      if (coneOf(rules, [event], true).size >= NEARLY * (this.tooLarge.get(event) ?? Infinity)) continue;
      for (const graph of graphsFor(rules, [event, ...hazards], undefined, limits)) {
        this.harvest(graph);
        if (!ledger.open.has(event)) break;
      }
    }
  }

  private askWholeGame(limits: Limits, toShorten = false): void {
    if (this.options.forceReductions) return;
    const { ledger, inquiry } = this;
    for (const graph of wholeGraphs(this.rules, this.options.quests.map(questAddress), limits)) {
      if (toShorten && !graph.isComplete) return;
      for (const id of this.options.quests) {
        if (!this.isOver() && (toShorten ? inquiry.rough.has(id) : !isDecided(ledger.quest(id))))
          askQuest(inquiry, graph, id, true);
      }
      this.harvest(graph);
      if (graph.isClosed && !graph.events.has('runaway')) ledger.runaway = 'no';
      if (toShorten ? inquiry.rough.size === 0 : this.isDone) return;
    }
  }

  private wander(): void {
    const { ledger, inquiry } = this;
    const until = this.options.now() + (this.deadline - this.options.now()) / 4;
    const isOver = (): boolean =>
      this.isOver() ||
      this.options.now() > until ||
      (ledger.open.size === 0 && [...ledger.quests.values()].every(({ completable }) => completable !== 'unknown'));
    const onTrail = (trail: Trail): void => {
      ledger.note(trail);
      for (const id of ledger.noteSuccesses(trail)) inquiry.rough.add(id);
    };
    wander({
      rules: this.rules,
      allowance: { tries: 2_000_000 },
      onTrail,
      isOver,
    });
  }
}

/** Answers what it can within its time. docs/prover.md says why each answer is right. */
export function prove(rules: Rules, options: ProofOptions): Verdict {
  const proof = new Proof(rules, options);
  proof.run();
  return proof.ledger.verdict;
}
