import { memoize } from '../change/memo';
import { append, reach } from '../change/multimap';
import { MAX_FIRINGS, MAX_STEPS } from '../play/turn';
import { type FlowNode, liveNodes, nodesFrom } from '../story/flow';
import { linesOfTrigger } from '../story/parts';
import type { Rules, TriggerRule } from '../story/rules';
import { type Enabling, enablingOf } from './enabling';
import { plainSteps } from './plain-scenes';

/** The most that one action may spend on the steps and triggers that the text alone does not bound. */
export interface Limits {
  readonly steps: number;
  readonly firings: number;
}

/** Steps, or a trigger, that static analysis cannot rule out as a runaway or as a scene with no way out. */
export interface Hazard {
  readonly nodes: ReadonlySet<FlowNode>;
  readonly trigger: TriggerRule | undefined;
}

export interface Loops {
  /** An action that keeps within `limits` cannot run away. */
  readonly fits: boolean;
  readonly limits: Limits;
  readonly hazards: readonly Hazard[];
  /** What counts towards the limits. */
  readonly triggers: ReadonlySet<TriggerRule>;
  isUnbounded(node: FlowNode): boolean;
}

/** Limits to try, from the loosest. The first that rules out a runaway is used. */
const LIMITS: readonly Limits[] = [
  { steps: 2000, firings: 200 },
  { steps: 500, firings: 40 },
  { steps: 150, firings: 8 },
  { steps: 40, firings: 2 },
];
/** Above this, a bound on firings that is worked out from the text is rough. */
const ROUGH = 8;
const MAX_DEPTH = 500;

function sceneHazards(rules: Rules, isDoubtful: (node: FlowNode) => boolean): Hazard[] {
  const left = new Set(liveNodes(rules).filter(isDoubtful));
  const neighbours = new Map<FlowNode, FlowNode[]>();
  for (const node of left) {
    for (const next of node.next.filter((other) => left.has(other))) {
      append(neighbours, node, next);
      append(neighbours, next, node);
    }
  }
  const hazards: Hazard[] = [];
  for (const first of left) {
    const nodes = reach([first], (node) => neighbours.get(node) ?? []);
    for (const node of nodes) left.delete(node);
    hazards.push({ nodes, trigger: undefined });
  }
  return hazards;
}

/**
 * How often each trigger can fire in an action that only enables these. Between two of its firings, another must fire
 * that makes it ready again. One that lies on a cycle, or whose sum passes `rough`, is added to `counted` instead.
 */
function firingsAmong(
  enabled: ReadonlySet<TriggerRule>,
  causes: ReadonlyMap<TriggerRule, readonly TriggerRule[]>,
  { counted, most, rough }: { counted: Set<TriggerRule>; most: number; rough: number },
): (trigger: TriggerRule) => number {
  const [bounds, open] = [new Map<TriggerRule, number>(), new Set<TriggerRule>()];
  const firingsOf = (trigger: TriggerRule): number => {
    const bound = trigger.once ? 1 : counted.has(trigger) ? most : bounds.get(trigger);
    if (bound !== undefined) return bound;
    if (open.has(trigger) || open.size >= MAX_DEPTH) counted.add(trigger);
    else {
      open.add(trigger);
      const sum = (causes.get(trigger) ?? []).reduce(
        (all, cause) => all + (enabled.has(cause) ? firingsOf(cause) : 0),
        1,
      );
      open.delete(trigger);
      bounds.set(trigger, sum);
      if (sum > Math.max(rough, most)) counted.add(trigger);
    }
    return firingsOf(trigger);
  };
  return firingsOf;
}

function enabledSets(enabling: Enabling): Set<TriggerRule>[] {
  const sets = new Map<string, Set<TriggerRule>>();
  for (const { ready } of enabling.openings('by character')) {
    const key = ready.map(({ disarmed }) => disarmed).join();
    if (!sets.has(key))
      sets.set(
        key,
        reach(ready, (trigger) => enabling.next.get(trigger) ?? []),
      );
  }
  return [...sets.values()];
}

/** Bounds the firings and steps of any action from the text of the rules, and names the hazards where that fails. */
export const loopsOf: (rules: Rules) => Loops = memoize((rules: Rules) => {
  const { lengths, ending } = plainSteps(rules);
  const longest = (nodes: readonly FlowNode[]): { plain: number; isOpen: boolean } => ({
    plain: nodes.reduce((most, node) => Math.max(most, lengths.get(node) ?? 0), 0),
    isOpen: nodes.some((node) => !lengths.has(node)),
  });
  const runs = new Map(
    rules.triggers.map((trigger) => {
      const scenes = [trigger, ...linesOfTrigger(rules, trigger)].flatMap(({ scene }) => nodesFrom(rules, scene));
      return [trigger, longest(scenes)];
    }),
  );
  const firstRun = longest(liveNodes(rules));
  const enabling = enablingOf(rules);
  const causes = new Map<TriggerRule, TriggerRule[]>();
  for (const [trigger, enabled] of enabling.next) for (const other of enabled) append(causes, other, trigger);
  const everyTrigger = new Set(rules.triggers);
  let byAction: Set<TriggerRule>[] | undefined;

  const countedFor = (limits: Limits, rough: number): Set<TriggerRule> | undefined => {
    const counted = new Set<TriggerRule>();
    const stepsOf = ({ plain, isOpen } = firstRun): number => plain + (isOpen ? limits.steps : 0);
    const fits = (enabled: ReadonlySet<TriggerRule>, roughness: number): boolean => {
      const firingsOf = firingsAmong(enabled, causes, { counted, most: limits.firings, rough: roughness });
      let [firings, steps] = [0, stepsOf()];
      for (const trigger of enabled) {
        firings += firingsOf(trigger);
        steps += firingsOf(trigger) * stepsOf(runs.get(trigger));
      }
      return firings <= MAX_FIRINGS && steps <= MAX_STEPS;
    };
    // The first call goes through every cycle.
    if (fits(everyTrigger, Infinity)) return counted;
    byAction ??= enabledSets(enabling);
    return byAction.every((enabled) => fits(enabled, Infinity) || fits(enabled, rough)) ? counted : undefined;
  };

  const scenes = sceneHazards(rules, (node) => !lengths.has(node) || !ending.has(node));
  const isUnbounded = (node: FlowNode): boolean => !lengths.has(node);
  for (const rough of [Infinity, ROUGH]) {
    for (const limits of LIMITS) {
      const triggers = countedFor(limits, rough);
      if (!triggers) continue;
      const hazards = [...scenes, ...[...triggers].map((trigger) => ({ nodes: new Set<FlowNode>(), trigger }))];
      return { fits: true, limits, hazards, triggers, isUnbounded };
    }
  }
  return { fits: false, limits: { steps: 0, firings: 0 }, hazards: [], triggers: new Set(), isUnbounded };
});
