import { memoize } from '../change/memo';
import { NONE } from './binder';
import { satisfies } from './guards';
import { reach } from './multimap';
import { at, type Guard, type Rules, type SceneRule, type StepRule, type Write } from './rules';

/** A step of some scene, or the end of one, with where play can go from it. Conditions are taken to fall either way. */
export interface FlowNode {
  readonly scene: SceneRule;
  /** Undefined for the scene's end. */
  readonly step: StepRule | undefined;
  readonly next: readonly FlowNode[];
}

const canHold = (guard: Guard): boolean => guard.every((test) => !test.any || satisfies(test, () => true));

/** Where a step can lead within its own scene. A `switch` that is taken leads out of it. */
export function targetsOf(step: StepRule): number[] {
  if (!canHold(step.tests)) return [step.next];
  const skipped = step.tests.length > 0 ? [step.next] : [];
  switch (step.kind) {
    case 'jump':
      return [step.target, ...skipped];
    case 'switch':
      return skipped;
    case 'if':
    case 'choice':
    case 'random': {
      const sure = step.options.findIndex(({ tests }) => tests.length === 0);
      const options = step.kind === 'if' && sure >= 0 ? step.options.slice(0, sure + 1) : step.options;
      return [
        ...options.filter(({ tests }) => canHold(tests)).map(({ target }) => target),
        ...(sure < 0 ? [step.next] : skipped),
      ];
    }
    case 'line':
    case 'write':
    case 'move':
    case 'command':
    case 'audio':
    case 'nothing':
      return [step.next];
  }
}

/** For each scene, a node for each step and then one for its end. */
export const flowOf: (rules: Rules) => readonly (readonly FlowNode[])[] = memoize(({ scenes }: Rules) => {
  const flow = scenes.map((scene) =>
    [...scene.steps, undefined].map((step): { -readonly [K in keyof FlowNode]: FlowNode[K] } => ({
      scene,
      step,
      next: NONE,
    })),
  );
  for (const nodes of flow) {
    for (const node of nodes) {
      const { step } = node;
      if (!step) continue;
      const within = targetsOf(step).map((target) => at(nodes, target));
      const leaves = step.kind === 'switch' && canHold(step.tests);
      node.next = leaves ? [at(at(flow, step.scene), step.target)].concat(within) : within;
    }
  }
  return flow;
});

export function startOf(rules: Rules, scene: number): FlowNode {
  return at(at(flowOf(rules), scene), 0);
}

/** What can run if any scene may be started, as the game's own code can do. A step after `end` is not among them. */
export const liveNodes: (rules: Rules) => readonly FlowNode[] = memoize((rules: Rules) => [
  ...reach(
    rules.scenes.map((_, scene) => startOf(rules, scene)),
    ({ next }) => next,
  ),
]);

/** The writes that a node can make, those of leaving its scene included. */
export function writesAt({ scene, step }: FlowNode): readonly Write[] {
  if (!step) return scene.onLeft;
  if (!canHold(step.tests)) return NONE;
  switch (step.kind) {
    case 'switch':
      return scene.onLeft;
    case 'write':
      return [step.write];
    case 'line':
      return step.writes;
    case 'if':
    case 'choice':
    case 'random':
      return step.options.some(({ writes }) => writes.length > 0) ? step.options.flatMap(({ writes }) => writes) : NONE;
    case 'jump':
    case 'move':
    case 'command':
    case 'audio':
    case 'nothing':
      return NONE;
  }
}

export function testsAt({ step }: Pick<FlowNode, 'step'>): Guard {
  if (!step || !('options' in step)) return step?.tests ?? NONE;
  const tests = [...step.tests];
  for (const option of step.options) tests.push(...option.tests);
  return tests;
}

const reachedFrom = memoize((start: FlowNode): readonly FlowNode[] => {
  // Reverse postorder: a node comes before all that it leads to, loops aside.
  const [order, seen, stack]: [FlowNode[], Set<FlowNode>, { node: FlowNode; left: number }[]] = [
    [],
    new Set([start]),
    [{ node: start, left: start.next.length }],
  ];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.node.next[--top.left];
    if (!node) {
      order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, left: node.next.length });
    }
  }
  return order.reverse();
});

/** All that can run once a scene starts, in other scenes too, in the order of play. */
export function nodesFrom(rules: Rules, scene: number | undefined): readonly FlowNode[] {
  return scene === undefined ? [] : reachedFrom(startOf(rules, scene));
}

/** The nodes that every way from `start` to an ending goes through. With no way to one, all that it reaches. */
export function unavoidableNodes(start: FlowNode): Set<FlowNode> {
  const parents = new Map<FlowNode, FlowNode | undefined>([[start, undefined]]);
  let ending: FlowNode | undefined;
  for (const node of parents.keys()) {
    if (!node.step) ending = node;
    if (ending) break;
    for (const next of node.next) if (!parents.has(next)) parents.set(next, node);
  }
  if (!ending) return new Set(parents.keys());
  const way: FlowNode[] = [];
  for (let node: FlowNode | undefined = ending; node; node = parents.get(node)) way.push(node);
  const ranks = new Map(way.reverse().map((node, rank) => [node, rank]));
  // A node of this path can be avoided if a detour leaves the path before it, and rejoins after it or ends elsewhere.
  const [unavoidable, seen] = [new Set<FlowNode>(), new Set(way)];
  let farthest = 0;
  for (const [rank, node] of way.entries()) {
    if (farthest <= rank) unavoidable.add(node);
    const detour = [node];
    for (const from of detour) {
      for (const next of from.next) {
        farthest = Math.max(farthest, ranks.get(next) ?? (next.step ? 0 : way.length));
        if (!seen.has(next)) detour.push(next);
        seen.add(next);
      }
    }
  }
  return unavoidable;
}
