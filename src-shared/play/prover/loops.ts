import { append, scenesOfTrigger } from '../parts';
import type { Rules, SceneRule, StepRule, TriggerRule } from '../rules';
import { MAX_FIRINGS, MAX_STEPS } from '../turn';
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

/** Whether every step gets past the end by `passes`, which may only lean on steps already known to. */
function allPass(
  { steps }: SceneRule,
  passes: (step: StepRule, index: number, known: (index: number) => boolean) => boolean,
): boolean {
  const passed = new Set<number>();
  const known = (index: number): boolean => index >= steps.length || passed.has(index);
  const lastFirst = [...steps.entries()].reverse();
  for (let before = -1; passed.size > before; ) {
    before = passed.size;
    for (const [index, step] of lastFirst) if (passes(step, index, known)) passed.add(index);
  }
  return passed.size === steps.length;
}

/** Whatever the values, the scene runs no step twice without waiting, and the player can get to its end. */
function isPlain(scene: SceneRule): boolean {
  const always = (step: StepRule): number[] =>
    step.kind === 'choice' ? step.options.filter(({ tests }) => tests.length === 0).map(({ target }) => target) : [];
  const onward = (step: StepRule, index: number): number => (step.kind === 'jump' ? step.target : index + 1);
  const waitsOrEnds = allPass(scene, (step, index, known) => always(step).length > 0 || known(onward(step, index)));
  const canEnd = allPass(scene, (step, index, known) => {
    if (always(step).length > 0) return always(step).some(known);
    return known(onward(step, index)) && (step.kind !== 'choice' || step.options.every(({ target }) => known(target)));
  });
  return waitsOrEnds && canEnd;
}

/** Bounds the firings and steps of any action from the text of the rules, and measures the parts where that fails. */
export function loopsOf(rules: Rules, measure: (part: string) => Measure | undefined): Loops {
  const hazards: string[] = [];
  const measured = (part: string, amount: 'firings' | 'steps'): number => {
    const found = measure(part);
    if (!found?.rests) hazards.push(part);
    return found?.[amount] ?? Infinity;
  };
  const steps = new Map(
    rules.scenes.map((scene) => [scene, isPlain(scene) ? scene.steps.length : measured(scene.event, 'steps')]),
  );
  const longest = (scenes: readonly SceneRule[]): number =>
    scenes.reduce((most, scene) => Math.max(most, steps.get(scene) ?? 0), 0);

  const waking = wakingOf(rules);
  const causes = new Map<TriggerRule, TriggerRule[]>();
  for (const [trigger, woken] of waking.next) for (const other of woken) append(causes, other, trigger);
  const stepsOf = new Map(rules.triggers.map((trigger) => [trigger, longest(scenesOfTrigger(rules, trigger))]));
  const firstScene = longest(rules.scenes);
  const known = new Map<TriggerRule, number>();

  /** Whether an action that can only fire these triggers stays within the limits. */
  const fits = (woken: ReadonlySet<TriggerRule>, measuresRough: boolean): boolean => {
    const bounds = new Map<TriggerRule, number>();
    const open = new Set<TriggerRule>();
    // Between two firings of a trigger, another must fire that makes it ready again.
    const firingsOf = (trigger: TriggerRule): number => {
      const bound = trigger.once ? 1 : (known.get(trigger) ?? bounds.get(trigger));
      if (bound !== undefined) return bound;
      if (open.has(trigger) || open.size >= MAX_DEPTH) known.set(trigger, measured(trigger.event, 'firings'));
      else {
        open.add(trigger);
        const sum = (causes.get(trigger) ?? []).reduce(
          (total, cause) => total + (woken.has(cause) ? firingsOf(cause) : 0),
          1,
        );
        open.delete(trigger);
        bounds.set(trigger, sum);
        const found = measuresRough && sum > ROUGH ? measure(trigger.event) : undefined;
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
