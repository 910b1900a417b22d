import { MAX_CALLS } from '../story/calls';
import { type FlowNode, flowOf, liveNodes, parentsAmong } from '../story/flow';
import { at, type Rules } from '../story/rules';

/** A model follows detours to this depth, and gives up on a game that goes deeper. */
export const DEEPEST_CALLS = 12;

/** The options that a choice or a roll surely waits with, and surely offers. A group decides for itself. */
function sureTargets({ step }: FlowNode): number[] {
  const waits = step?.does === 'pick' && !step.ranking && step.tests.length === 0;
  return waits ? step.options.filter(({ tests }) => tests.length === 0).map(({ target }) => target) : [];
}

function surelyWaits({ step }: FlowNode): boolean {
  if (!step || step.tests.length > 0) return false;
  return step.does === 'pick'
    ? step.options.some(({ tests }) => tests.length === 0)
    : step.does === 'ask' || step.does === 'pause';
}

/** Whether a step may stop play. A detour may if it can start more of them than fit under those that a model follows. */
function failingSteps({ scenes }: Rules): (node: FlowNode) => boolean {
  const depths = new Map<number, number>();
  const depthOf = (scene: number, above: number): number => {
    const known = depths.get(scene);
    if (known !== undefined || above > MAX_CALLS) return known ?? Infinity;
    depths.set(scene, Infinity);
    const depth = at(scenes, scene).steps.reduce(
      (most, step) => (step.does === 'call' ? Math.max(most, 1 + depthOf(step.scene, above + 1)) : most),
      1,
    );
    depths.set(scene, depth);
    return depth;
  };
  return ({ step }) =>
    step?.does === 'call'
      ? depthOf(step.scene, 0) >= MAX_CALLS - DEEPEST_CALLS
      : step?.does === 'fail' || (step?.does === 'assign' && step.mayFail);
}

/** The least fixed point of `value`, which answers for a node once it knows enough of the nodes that follow it. */
function solve<T>(
  nodes: readonly FlowNode[],
  value: (node: FlowNode, known: ReadonlyMap<FlowNode, T>) => T | undefined,
): Map<FlowNode, T> {
  const [known, parents] = [new Map<FlowNode, T>(), parentsAmong(nodes)];
  const pending = [...nodes];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const found = known.has(node) ? undefined : value(node, known);
    if (found === undefined) continue;
    known.set(node, found);
    for (const parent of parents.get(node) ?? []) pending.push(parent);
  }
  return known;
}

export interface PlainSteps {
  /** The most steps that one action can run from a node, where the text alone bounds that. */
  readonly lengths: ReadonlyMap<FlowNode, number>;
  /** The nodes from which the player can get to the end of the scene, whatever the values. */
  readonly ending: ReadonlyMap<FlowNode, true>;
}

export function plainSteps(rules: Rules): PlainSteps {
  const nodes = liveNodes(rules);
  const nodesOfScene = new Map(rules.scenes.map((scene, index) => [scene, at(flowOf(rules), index)]));
  const lengths = solve<number>(nodes, (node, known) => {
    if (!node.step || surelyWaits(node)) return Number(node.step !== undefined);
    return node.next.every((next) => known.has(next))
      ? 1 + node.next.reduce((most, next) => Math.max(most, known.get(next) ?? 0), 0)
      : undefined;
  });
  const mayFail = failingSteps(rules);
  const ending = solve<true>(nodes, (node, known) => {
    if (mayFail(node)) return undefined;
    const sure = sureTargets(node).map((target) => at(nodesOfScene.get(node.scene) ?? [], target));
    return (
      (sure.length > 0 ? sure.some((next) => known.has(next)) : node.next.every((next) => known.has(next))) || undefined
    );
  });
  return { lengths, ending };
}
