import { WAITING_SCENE } from '../../story/rules';
import { Queue } from '../queue';
import type { Task } from '../task';
import { keyOf, type Simulator, type Trace } from '../trace';
import { focusOn } from './focus';
import type { Atom, Operator } from './relaxation';
import { type RelaxedGraph, repeatsFor } from './relaxed-graph';

export interface Objective {
  /** Any one will do. */
  readonly goals: readonly Atom[];
  isMet(trace: Trace): boolean;
  /** How many states the search may evaluate. */
  readonly budget: number;
  /** Other than 0, it makes the plans differ from those of other seeds. */
  readonly seed: number;
  /** Told of each state while the relaxed graph is that state's. Where no goal can be reached, the relaxed graph is whole. */
  onEvaluated?(trace: Trace, isOutOfReach: boolean): void;
}

/** The actions that lead to an atom, each after the `game` actions that it or its scene calls for. */
export type Macro = readonly string[];

const MACROS_TRIED = 4;
/** How many options are taken to get out of a scene that a walk ran into. */
const LONGEST_ESCAPE = 12;
const MOST_WAVES = 50;
const MOST_REPEATS = 400;
const DETOUR = 12;

const isChoosing = (action: string): boolean => /^(?:choose |roll |answer |continue$)/.test(action);

/** Looks for real plays by running the macros of the relaxed game's plan, best state first. */
export class Planner {
  private readonly extraCosts = new Map<number, Int32Array>();

  constructor(
    private readonly simulator: Simulator,
    readonly relaxed: RelaxedGraph,
  ) {}

  /** Gives a play that meets the objective, if it finds one. */
  *search(from: Trace, { goals, isMet, budget, seed, onEvaluated }: Objective): Task<Trace | undefined> {
    const { simulator, relaxed } = this;
    const extraCosts = this.extraCostsOf(seed);
    let focus = seed === 0 ? focusOn(relaxed.relaxation, goals) : undefined;
    const queue = new Queue<() => Trace | undefined>();
    const seen = new Set<number>();
    // Each state is queued later than the last that had the same plan left, so that the search leaves plateaus.
    const visits = new Map<number, number>();
    queue.push(0, () => from);
    for (let [evaluated, next] = [0, queue.pop()]; next && evaluated < budget; next = queue.pop()) {
      const trace = next();
      if (trace && isMet(trace)) return trace;
      if (!trace || trace.isRunaway || seen.has(keyOf(trace))) continue;
      seen.add(keyOf(trace));
      evaluated++;
      let goal = relaxed.explore(simulator.stateAt(trace), goals, { extraCosts, focus });
      if (goal === undefined && focus) {
        goal = relaxed.explore(simulator.stateAt(trace), goals);
        if (goal !== undefined) focus = undefined;
      }
      onEvaluated?.(trace, goal === undefined);
      if (goal !== undefined) {
        const { distance, macros, shape } = this.evaluate(trace, goal);
        const staleness = visits.get(shape) ?? 0;
        visits.set(shape, staleness + 1);
        const priority = distance + staleness;
        const isWaiting = simulator.stateAt(trace)[WAITING_SCENE] !== 0;
        const tryEachAction = (): undefined => {
          for (const action of simulator.actionsAt(trace))
            queue.push(priority + (isWaiting ? 1 : DETOUR), () => simulator.play(trace, action));
        };
        // Most searches end before they come to a detour, so those are only listed then.
        if (isWaiting) tryEachAction();
        else queue.push(priority + DETOUR, tryEachAction);
        for (const [rank, { macro, repeats }] of [...macros.entries()].reverse()) {
          queue.push(priority + Math.min(rank, 1), () => this.run(trace, macro, isMet, repeats));
          if (rank === 0 && isWaiting) queue.push(priority + 1, () => this.escape(trace));
        }
      }
      yield;
    }
    return undefined;
  }

  macroTo(atom: Atom): Macro {
    const { relaxed } = this;
    const way: Operator[] = [];
    for (
      let step = relaxed.supporter(atom);
      step;
      step = step.from === undefined ? undefined : relaxed.supporter(step.from)
    )
      way.push(step);
    const actions: string[] = [];
    let lastRest = 0;
    for (const step of way.reverse()) {
      if (step.action !== undefined && (step.action === 'continue' || !isChoosing(step.action)))
        lastRest = actions.length;
      const settings = step.isSetting ? [] : this.settingsFor(step);
      actions.splice(lastRest, 0, ...settings);
      lastRest += settings.length;
      if (step.action !== undefined) actions.push(step.action);
    }
    return actions;
  }

  /** Plays as much of a macro as is possible. It fights the waves and leaves the scenes that come in its way. */
  run(from: Trace, macro: Macro, isMet: Objective['isMet'], repeats = 1): Trace {
    const { simulator } = this;
    let trace = from;
    for (let round = 0; round < Math.min(repeats, MOST_REPEATS); round++) {
      const first = round === 0 ? 0 : macro.findLastIndex((action) => !isChoosing(action));
      for (const action of macro.slice(first)) {
        let next = simulator.attempt(trace, action);
        if (!next && isChoosing(action)) return trace;
        if (!next) {
          const free = this.fightOn(this.escape(trace));
          next = simulator.attempt(free, action) ?? (action.startsWith('game ') ? free : undefined);
          if (!next) return free.isRunaway ? trace : free;
        }
        trace = next;
        if (isMet(trace)) return trace;
      }
    }
    return trace;
  }

  /** Gets out of a scene by taking the last option of each choice, which most often leads out. */
  escape(from: Trace): Trace {
    const { simulator } = this;
    const seen = new Set([keyOf(from)]);
    let trace = from;
    for (let count = 0; count < LONGEST_ESCAPE && simulator.stateAt(trace)[WAITING_SCENE] !== 0; count++) {
      const before = trace;
      for (const action of simulator.actionsAt(before).reverse()) {
        const next = simulator.play(before, action);
        if (next.isRunaway || seen.has(keyOf(next))) continue;
        seen.add(keyOf(next));
        trace = next;
        break;
      }
      if (trace === before) break;
    }
    return trace;
  }

  private fightOn(from: Trace): Trace {
    let trace = from;
    for (let count = 0; count < MOST_WAVES; count++) {
      const next = this.simulator.attempt(trace, 'fight');
      if (!next) break;
      trace = this.escape(next);
    }
    return trace;
  }

  private settingsFor({ needs, from }: Operator): string[] {
    return needs.flatMap((atom) => {
      const step = atom === from ? undefined : this.relaxed.supporter(atom);
      if (step?.isSetting) return step.action ?? [];
      return step && step.from === undefined && step.amount === undefined ? this.settingsFor(step) : [];
    });
  }

  /** How much the plan has left to do, and the macros of it that can be run now. */
  private evaluate(
    trace: Trace,
    goal: Atom,
  ): { distance: number; shape: number; macros: { macro: Macro; repeats: number }[] } {
    const { relaxed } = this;
    const state = this.simulator.stateAt(trace);
    const targets = new Map<Atom, number>([[goal, 1]]);
    let [distance, shape] = [0, 0];
    for (const atom of relaxed.planFor(goal)) {
      const step = relaxed.supporter(atom);
      if (!step) continue;
      const literal = relaxed.relaxation.literals.get(atom);
      const repeats = literal && step.amount ? repeatsFor(literal, step.amount, state) : 1;
      // Values that last for one visit are reset at each move, so they do not measure progress.
      if (literal && relaxed.relaxation.rules.slots[literal.slot]?.scope !== 'visit') {
        distance += step.isSetting ? 1 : 3 + repeats;
        shape = (shape + Math.imul(atom + repeats * 7919, 0x9e3779b1)) | 0;
      }
      for (const need of step.needs) if (need !== step.from) targets.set(need, step.amount ? repeats : 1);
    }
    const costOf = (atom: Atom): number => relaxed.costs[atom] ?? 0;
    const ready = [...targets.keys()].filter((atom) => relaxed.supporter(atom) && relaxed.isLater[atom] === 0);
    const macros = new Map<string, { macro: Macro; repeats: number }>();
    // What `game` sets and where the player stands are taken care of on the way to the rest, so they come last.
    const isMeans = (atom: Atom): number => Number(!relaxed.relaxation.effects.has(atom) && atom !== goal);
    for (const atom of ready.sort((a, b) => isMeans(a) - isMeans(b) || costOf(a) - costOf(b))) {
      const macro = this.macroTo(atom);
      if (macro.length > 0) macros.set(macro.join(), { macro, repeats: targets.get(atom) ?? 1 });
      if (macros.size === MACROS_TRIED) break;
    }
    return { distance, shape, macros: [...macros.values()] };
  }

  private extraCostsOf(seed: number): Int32Array | undefined {
    if (seed === 0 || this.extraCosts.has(seed)) return this.extraCosts.get(seed);
    const extraCosts = Int32Array.from(this.relaxed.relaxation.operators, ({ action, isSetting }, index) => {
      const once = Math.imul(index + Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
      const bits = Math.imul(once ^ (once >>> 15), 0xc2b2ae35) >>> 24;
      const isInteraction = action !== undefined && !isSetting && !action.startsWith('enter ');
      return isInteraction && bits < 64 ? 2 * bits : 0;
    });
    this.extraCosts.set(seed, extraCosts);
    return extraCosts;
  }
}
