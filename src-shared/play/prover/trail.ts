import { memoize } from '../../change/memo';
import type { GameEvent } from '../../story/events';
import { at, type Rules, type Slot, type State } from '../../story/rules';
import { type Action, gameAction } from '../actions';
import { initialState, Turn } from '../turn';
import { classesOf } from './classes';

class LoggedTurn extends Turn {
  readonly events: string[] = [];

  protected override onEvent({ id }: GameEvent): void {
    this.events.push(id);
  }
}

/** A real play of the whole game, by its last step. Every `yes` stands on one. */
export interface Trail {
  readonly state: State;
  readonly events: readonly string[];
  readonly isRunaway: boolean;
  readonly length: number;
  readonly way: Way | undefined;
}

interface Way {
  readonly text: string;
  readonly before: Way | undefined;
}

/** With no trail, starts a new game. */
export function extend(rules: Rules, trail?: Trail, action?: Action): Trail {
  const { state, events, runaway } = new LoggedTurn(rules, trail ? [...trail.state] : initialState(rules)).play(action);
  const way = action && { text: action.text, before: trail?.way };
  return { state, events, isRunaway: runaway !== undefined, length: (trail?.length ?? -1) + 1, way };
}

export function actionsOf({ way }: Trail): string[] {
  const actions: string[] = [];
  for (let step = way; step; step = step.before) actions.push(step.text);
  return actions.reverse();
}

export function isQuestState(slot: Slot): boolean {
  return slot.kind === 'value' && slot.address.form === 'quests.*.state';
}

interface Distinctions {
  /** Above its ceiling, a value makes no difference any more. */
  readonly ceilings: Float64Array;
  /** `game` actions for the values next to those that conditions compare with. */
  readonly settings: readonly Action[];
}

export const distinctionsOf: (rules: Rules) => Distinctions = memoize((rules: Rules) => {
  const states = rules.slots.filter(isQuestState).map(({ key }) => key);
  const classes = classesOf(rules, 0, states);
  const ceilings = Float64Array.from(classes, ({ thresholds, isLowered }) =>
    isLowered && thresholds.length > 0 ? Infinity : Math.max(0, ...thresholds),
  );
  const settings = classes.flatMap(({ thresholds }, slot) => {
    if (!at(rules.slots, slot).setByGame || thresholds.length === 0) return [];
    return [...new Set([at(rules.slots, slot).min, ...thresholds.flatMap((cut) => [cut - 1, cut])])].map((value) =>
      gameAction(rules, slot, value),
    );
  });
  return { ceilings, settings };
});

/** 53 bits that tell states apart. A collision can only make a search miss a play, never accept a wrong one. */
export function fingerprint(ceilings: Float64Array, state: State): number {
  let low = 1;
  let high = 2;
  for (let slot = 0; slot < state.length; slot++) {
    const raw = state[slot] ?? 0;
    const value = raw === 0 ? 0 : Math.min(raw, ceilings[slot] ?? 0);
    if (value === 0) continue;
    low = Math.imul(Math.imul(low ^ slot, 0x9e3779b1) ^ value ^ (low >>> 15), 0x85ebca6b);
    high = Math.imul(Math.imul(high ^ value, 0xc2b2ae35) ^ slot ^ (high >>> 13), 0x27d4eb2f);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
