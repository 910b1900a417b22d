import { append, eventRules, linesOfTrigger } from '../../story/parts';
import { at, type EventRule, type Rules, type TriggerRule } from '../../story/rules';
import { MAX_FIRINGS, MAX_STEPS } from '../turn';
import { flowPart } from './cone';
import { plainLengths } from './plain-scenes';
import { wakingOf } from './waking';

/** The most that one action can do within a part's own slice. */
export interface Measure {
  readonly firings: number;
  readonly steps: number;
  /** No series of choices goes on for ever. */
  readonly rests: boolean;
}

export interface Loops {
  /** No action can run away, anywhere in the game. */
  readonly isBounded: boolean;
  /** Parts that may run away or hold the player for ever. Every slice must include them. */
  readonly hazards: readonly string[];
}

/** Above this, a bound worked out from the text is rough: if the sum does not fit, the trigger is measured. */
const ROUGH = 8;
const MAX_DEPTH = 500;

/** Bounds the firings and steps of any action from the text of the rules, and measures the parts where that fails. */
export function loopsOf(rules: Rules, measure: (part: string) => Measure | undefined): Loops {
  const hazards: string[] = [];
  const measured = (part: string, amount: 'firings' | 'steps'): number => {
    const found = measure(part);
    if (!found?.rests) hazards.push(part);
    return found?.[amount] ?? Infinity;
  };
  const plainLength = plainLengths(rules);
  const steps = new Map<number | undefined, number>([[undefined, 0]]);
  for (const { scene } of eventRules(rules))
    if (scene !== undefined && !steps.has(scene))
      steps.set(scene, plainLength(scene) ?? measured(flowPart(at(rules.scenes, scene)), 'steps'));
  const longest = (events: readonly EventRule[]): number =>
    events.reduce((most, { scene }) => Math.max(most, steps.get(scene) ?? 0), 0);

  const waking = wakingOf(rules);
  const causes = new Map<TriggerRule, TriggerRule[]>();
  for (const [trigger, woken] of waking.next) for (const other of woken) append(causes, other, trigger);
  const stepsOf = new Map(
    rules.triggers.map((trigger) => [trigger, longest([trigger, ...linesOfTrigger(rules, trigger)])]),
  );
  const firstScene = longest(eventRules(rules));
  const known = new Map<TriggerRule, number>();

  /** Whether an action that can only fire these triggers stays within the limits. */
  const fits = (woken: ReadonlySet<TriggerRule>, measuresRough: boolean): boolean => {
    const bounds = new Map<TriggerRule, number>();
    const open = new Set<TriggerRule>();
    // Between two firings of a trigger, another must fire that makes it ready again.
    const firingsOf = (trigger: TriggerRule): number => {
      const bound = trigger.once ? 1 : (known.get(trigger) ?? bounds.get(trigger));
      if (bound !== undefined) return bound;
      if (open.has(trigger) || open.size >= MAX_DEPTH) known.set(trigger, measured(trigger.event.id, 'firings'));
      else {
        open.add(trigger);
        const sum = (causes.get(trigger) ?? []).reduce(
          (total, cause) => total + (woken.has(cause) ? firingsOf(cause) : 0),
          1,
        );
        open.delete(trigger);
        bounds.set(trigger, sum);
        const found = measuresRough && sum > ROUGH ? measure(trigger.event.id) : undefined;
        if (found) known.set(trigger, found.firings);
      }
      return firingsOf(trigger);
    };
    const total = { firings: 0, steps: firstScene };
    for (const trigger of woken) {
      total.firings += firingsOf(trigger);
      total.steps += firingsOf(trigger) * (stepsOf.get(trigger) ?? 0);
    }
    return total.firings <= MAX_FIRINGS && total.steps <= MAX_STEPS;
  };
  const fitsFrom = (opening: readonly TriggerRule[]): boolean => {
    const woken = new Set(opening);
    for (const trigger of woken) for (const other of waking.next.get(trigger) ?? []) woken.add(other);
    return fits(woken, false) || fits(woken, true);
  };
  // The first call goes through every cycle, and so finds every hazard.
  const isBounded = fits(new Set(rules.triggers), false) || [...waking.openings()].every(fitsFrom);
  return { isBounded, hazards };
}
