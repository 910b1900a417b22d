import { memoize } from '../change/memo';
import { type Action, findAction, gameAction } from '../play/actions';
import { gameMaySet } from '../play/state';
import { initialState, Turn } from '../play/turn';
import type { GameEvent } from '../story/events';
import { at, type OptionRule, type Rules, type SceneRule, type State } from '../story/rules';
import { classesOf, settableValues } from './classes';
import { optionEvent } from './events';
import { gameMovesAt, movesAt } from './moves';
import type { Task } from './task';

/** A real play of the whole game, by its last step. Every `yes` stands on one. */
export interface Trace {
  readonly before: Trace | undefined;
  readonly action: string;
  /** For each write: the slot, its old value and its new one. */
  readonly changes: readonly number[];
  readonly length: number;
  readonly isRunaway: boolean;
  /** A hash of its last state, in two halves. A collision can only make a search miss a play, never accept a wrong one. */
  readonly low: number;
  readonly high: number;
}

export const keyOf = ({ low, high }: Trace): number => (high >>> 11) * 2 ** 32 + (low >>> 0);

/** The play after each of its actions, from its start on. */
export function stepsOf(trace: Trace): Trace[] {
  const steps: Trace[] = [];
  for (let step: Trace | undefined = trace; step; step = step.before) steps.push(step);
  return steps.reverse();
}

export function actionsOf(trace: Trace): string[] {
  return stepsOf(trace)
    .slice(1)
    .map(({ action }) => action);
}

class TracedTurn extends Turn {
  readonly events: string[] = [];
  readonly changes: number[] = [];

  protected override onEvent({ id }: GameEvent): void {
    this.events.push(id);
  }

  protected override onOption(_: SceneRule, option: OptionRule): void {
    this.events.push(optionEvent(option));
  }

  protected override set(slot: number, value: number): void {
    const before = this.state[slot] ?? 0;
    if (before !== value) this.changes.push(slot, before, value);
    super.set(slot, value);
  }
}

interface RelevantValues {
  /** Above its ceiling, a value makes no difference any more. */
  readonly ceilings: Float64Array;
  /** `game` actions for the values next to those that conditions compare with. */
  readonly settings: readonly Action[];
}

export const relevantValuesOf: (rules: Rules) => RelevantValues = memoize((rules: Rules) => {
  const classes = classesOf(rules, 0);
  const ceilings = Float64Array.from(classes, ({ thresholds, isLowered, exact }) =>
    exact || (isLowered && thresholds.length > 0) ? Infinity : Math.max(-(2 ** 30), ...thresholds),
  );
  const settings = classes.flatMap((each, slot) => {
    const { thresholds, exact } = each;
    if (exact && at(rules.slots, slot).setByGame)
      return settableValues(at(rules.slots, slot), each).map((value) => gameAction(rules, slot, value));
    if (!at(rules.slots, slot).setByGame || thresholds.length === 0) return [];
    return [...new Set([at(rules.slots, slot).min, ...thresholds.flatMap((cut) => [cut - 1, cut])])].map((value) =>
      gameAction(rules, slot, value),
    );
  });
  return { ceilings, settings };
});

function mixed(slot: number, value: number, seed: number): number {
  const once = Math.imul(Math.imul(slot + 1, seed) ^ Math.imul(value + 1, 0x27d4eb2f), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 15), seed);
  return twice ^ (twice >>> 13);
}

/** Plays any number of traces on one state, which it takes back and forth between them. */
export class Simulator {
  readonly start: Trace = { before: undefined, action: '', changes: [], length: 0, isRunaway: false, low: 0, high: 0 };
  private readonly state: number[];
  private current = this.start;

  constructor(
    readonly rules: Rules,
    from: State,
    private readonly onPlay: (trace: Trace, events: readonly string[]) => void = () => {},
    private readonly ceilings = relevantValuesOf(rules).ceilings,
  ) {
    this.state = [...from];
  }

  /** The state is shared: copy it to keep it past the simulator's next use. */
  stateAt(trace: Trace): State {
    const { state } = this;
    const ahead: Trace[] = [];
    for (let [from, to] = [this.current, trace]; from !== to; ) {
      if (from.length > to.length) {
        const { changes } = from;
        for (let index = changes.length - 3; index >= 0; index -= 3)
          state[changes[index] ?? 0] = changes[index + 1] ?? 0;
        from = from.before ?? this.start;
      } else {
        ahead.push(to);
        to = to.before ?? this.start;
      }
    }
    for (const { changes } of ahead.reverse())
      for (let index = 0; index < changes.length; index += 3) state[changes[index] ?? 0] = changes[index + 2] ?? 0;
    this.current = trace;
    return state;
  }

  actionsAt(trace: Trace): Action[] {
    return trace.isRunaway ? [] : movesAt(this.rules, this.stateAt(trace)).actions;
  }

  /** The player's actions, and those of the game that make a difference. */
  everyAction(trace: Trace, settings = relevantValuesOf(this.rules).settings): Action[] {
    const state = this.stateAt(trace);
    if (trace.isRunaway || !gameMaySet(this.rules, state)) return this.actionsAt(trace);
    return [...gameMovesAt(this.rules, state, settings), ...this.actionsAt(trace)];
  }

  /** The action must be possible. */
  play(before: Trace, action: Action): Trace {
    this.stateAt(before);
    const { changes, events, runaway } = new TracedTurn(this.rules, this.state).play(action);
    let { low, high } = before;
    for (let index = 0; index < changes.length; index += 3) {
      const slot = changes[index] ?? 0;
      const ceiling = this.ceilings[slot] ?? 0;
      const [was, is] = [Math.min(changes[index + 1] ?? 0, ceiling), Math.min(changes[index + 2] ?? 0, ceiling)];
      low ^= mixed(slot, was, 0x9e3779b1) ^ mixed(slot, is, 0x9e3779b1);
      high ^= mixed(slot, was, 0xc2b2ae35) ^ mixed(slot, is, 0xc2b2ae35);
    }
    const isRunaway = runaway !== undefined;
    const trace = { before, action: action.text, changes, length: before.length + 1, isRunaway, low, high };
    this.current = trace;
    this.onPlay(trace, events);
    return trace;
  }

  /** Undefined where the action is not possible. */
  attempt(trace: Trace, text: string): Trace | undefined {
    const action = trace.isRunaway ? undefined : findAction(this.rules, this.stateAt(trace), text);
    return action && this.play(trace, action);
  }

  replay(actions: readonly string[], from = this.start): Trace | undefined {
    return actions.reduce<Trace | undefined>((trace, text) => trace && this.attempt(trace, text), from);
  }
}

/** A new game once it has settled, and what happened on the way. */
export function opening(rules: Rules): { state: State; events: readonly string[]; isRunaway: boolean } {
  const { state, events, runaway } = new TracedTurn(rules, initialState(rules)).play();
  return { state, events, isRunaway: runaway !== undefined };
}

/** Leaves out each action that the goal can do without, along with those that only it made possible. */
export function* pruned(simulator: Simulator, long: Trace, isMet: (trace: Trace) => boolean): Task<Trace> {
  let steps = stepsOf(long);
  for (let index = 1; index < steps.length; index++) {
    let trace = at(steps, index - 1);
    if (isMet(trace)) return trace;
    for (const { action } of steps.slice(index + 1)) {
      trace = simulator.attempt(trace, action) ?? trace;
      if (!isMet(trace)) continue;
      steps = stepsOf(trace);
      index--;
      break;
    }
    yield;
  }
  return at(steps, steps.length - 1);
}
