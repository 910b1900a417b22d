import { memoize } from '../change/memo';
import { append, reach } from '../change/multimap';
import { NONE } from './binder';
import { readingsOf, satisfies } from './guards';
import type { Term } from './rules';
import {
  at,
  type Guard,
  type Position,
  type Reading,
  type Rules,
  type SceneRule,
  type StepRule,
  type Write,
} from './rules';
import { reads } from './terms';

/** A step of some scene, or the end of one, with where play can go from it. Conditions are taken to fall either way. */
export interface FlowNode {
  /** Its place among all the nodes of the game. */
  readonly rank: number;
  readonly scene: SceneRule;
  /** Undefined for the scene's end. */
  readonly step: StepRule | undefined;
  readonly next: readonly FlowNode[];
  /** As `next`, but a detour leads to its own next step too, and a return does not lead to other scenes' detours. */
  readonly onward: readonly FlowNode[];
}

const canHold = (guard: Guard): boolean =>
  guard.length === 0 || guard.every((test) => !test.any || satisfies(test, () => true, true));

/** Where a step can lead within its own scene. */
export function targetsOf(step: StepRule): number[] {
  if (!canHold(step.tests)) return [step.next];
  const skipped = step.tests.length > 0 ? [step.next] : [];
  switch (step.does) {
    case 'go':
      if (step.scene !== undefined) return skipped;
      return step.target === step.next ? [step.next] : [step.target, ...skipped];
    case 'assign':
    case 'ask':
    case 'pause':
    case 'unwind':
      return step.target === step.next ? [step.next] : [step.target, ...skipped];
    case 'branch':
    case 'pick': {
      const sure = step.options.findIndex(({ tests }) => tests.length === 0);
      const options = step.does === 'branch' && sure >= 0 ? step.options.slice(0, sure + 1) : step.options;
      return [
        ...options.filter(({ tests }) => canHold(tests)).map(({ target }) => target),
        ...(sure < 0 ? [step.next] : skipped),
      ];
    }
    case 'return':
      return [step.next];
    case 'call':
    case 'fail':
      return skipped;
  }
}

/** Where a step can lead out of its scene. A return leads to every detour that may have come to it. */
function exitsOf(step: StepRule): readonly Position[] {
  if (!canHold(step.tests)) return NONE;
  if (step.does === 'return') return step.sites;
  if (step.does === 'call') return [{ scene: step.scene, step: 0 }];
  return step.does === 'go' && step.scene !== undefined ? [{ scene: step.scene, step: step.target }] : NONE;
}

/** For each scene, a node for each step and then one for its end. */
export const flowOf: (rules: Rules) => readonly (readonly FlowNode[])[] = memoize(({ scenes }: Rules) => {
  let count = 0;
  const flow = scenes.map((scene) =>
    [...scene.steps, undefined].map((step): { -readonly [K in keyof FlowNode]: FlowNode[K] } => ({
      rank: count++,
      scene,
      step,
      next: NONE,
      onward: NONE,
    })),
  );
  for (const nodes of flow) {
    for (const node of nodes) {
      const { step } = node;
      if (!step) continue;
      const within = targetsOf(step).map((target) => at(nodes, target));
      const exits = exitsOf(step);
      node.next = exits.length > 0 ? exits.map((exit) => at(at(flow, exit.scene), exit.step)).concat(within) : within;
      node.onward =
        step.does === 'return' ? within : step.does === 'call' ? [...node.next, at(nodes, step.next)] : node.next;
    }
  }
  return flow;
});

export function startOf(rules: Rules, scene: number): FlowNode {
  return at(at(flowOf(rules), scene), 0);
}

/** What can run if any scene may be started, as the game's own code can do. A step after `end` is not among them. */
export const liveNodes: (rules: Rules) => readonly FlowNode[] = memoize((rules: Rules) => {
  const live = flowOf(rules).map((nodes) => at(nodes, 0));
  // A set of a large game's nodes takes several times as long.
  const isSeen = new Uint8Array((flowOf(rules).at(-1)?.at(-1)?.rank ?? 0) + 1);
  for (const { rank } of live) isSeen[rank] = 1;
  for (const node of live)
    for (const next of node.next) {
      if (!isSeen[next.rank]) live.push(next);
      isSeen[next.rank] = 1;
    }
  return live;
});

/** For each node, those of `nodes` that lead straight to it. */
export function parentsAmong(nodes: readonly FlowNode[]): ReadonlyMap<FlowNode, readonly FlowNode[]> {
  const parents = new Map<FlowNode, FlowNode[]>();
  for (const node of nodes) for (const next of node.next) append(parents, next, node);
  return parents;
}

const liveParents = memoize((rules: Rules) => parentsAmong(liveNodes(rules)));

/** The live nodes from which play can come to one of `goals`, and the goals themselves. */
export function nodesLeadingTo(rules: Rules, goals: readonly FlowNode[]): Set<FlowNode> {
  const parents = liveParents(rules);
  return reach(goals, (node) => parents.get(node) ?? []);
}

/** The writes that a node can make, those of leaving its scene included. */
export function writesAt({ scene, step }: FlowNode): readonly Write[] {
  if (!step) return scene.onLeft;
  if (!canHold(step.tests)) return NONE;
  switch (step.does) {
    case 'go':
    case 'assign':
    case 'ask':
    case 'return':
    case 'unwind':
      return step.writes;
    case 'branch':
    case 'pick':
      return step.options.some(({ writes }) => writes.length > 0) ? step.options.flatMap(({ writes }) => writes) : NONE;
    case 'pause':
    case 'call':
    case 'fail':
      return NONE;
  }
}

/** The terms whose results a step stores, or that bound what chance may answer. */
export function termsAt({ step }: Pick<FlowNode, 'step'>): readonly Term[] {
  if (step?.does === 'assign') return [step.term];
  return step?.does === 'ask' && step.question.source.kind === 'chance' ? step.question.args : NONE;
}

/** All that a step reads and that bears on play. */
export function readingsAt(node: Pick<FlowNode, 'step'>, found: Reading[] = []): Reading[] {
  for (const term of termsAt(node)) for (const { reading } of reads(term)) found.push(reading);
  return readingsOf(testsAt(node), found);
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
    [{ node: start, left: start.onward.length }],
  ];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.node.onward[--top.left];
    if (!node) {
      order.push(top.node);
      stack.pop();
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, left: node.onward.length });
    }
  }
  return order.reverse();
});

/** All that can run once a scene starts, in other scenes too, in the order of play. */
export function nodesFrom(rules: Rules, scene: number | undefined): readonly FlowNode[] {
  return scene === undefined ? [] : reachedFrom(startOf(rules, scene));
}

/** A detour is taken to come back, and is stepped over. */
const stepping = (node: FlowNode): readonly FlowNode[] =>
  node.step?.does === 'call' ? node.onward.slice(-1) : node.onward;

/** The nodes that every way from `start` to an ending goes through. With no way to one, all that it reaches. */
export function unavoidableNodes(start: FlowNode): Set<FlowNode> {
  const parents = new Map<FlowNode, FlowNode | undefined>([[start, undefined]]);
  let ending: FlowNode | undefined;
  for (const node of parents.keys()) {
    if (!node.step) ending = node;
    if (ending) break;
    for (const next of stepping(node)) if (!parents.has(next)) parents.set(next, node);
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
      for (const next of stepping(from)) {
        farthest = Math.max(farthest, ranks.get(next) ?? (next.step ? 0 : way.length));
        if (!seen.has(next)) detour.push(next);
        seen.add(next);
      }
    }
  }
  return unavoidable;
}
