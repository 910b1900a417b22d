import { type FlowNode, flowOf, liveNodes } from '../story/flow';
import { append } from '../story/parts';
import { at, type Rules } from '../story/rules';

/** The options that a choice or a roll surely waits with, and surely offers. */
function sureTargets({ step }: FlowNode): number[] {
  const waits = (step?.kind === 'choice' || step?.kind === 'random') && step.tests.length === 0;
  return waits ? step.options.filter(({ tests }) => tests.length === 0).map(({ target }) => target) : [];
}

/** The least fixed point of `value`, which answers for a node once it knows enough of the nodes that follow it. */
function solve<T>(
  nodes: readonly FlowNode[],
  value: (node: FlowNode, known: ReadonlyMap<FlowNode, T>) => T | undefined,
): Map<FlowNode, T> {
  const [known, parents] = [new Map<FlowNode, T>(), new Map<FlowNode, FlowNode[]>()];
  for (const node of nodes) for (const next of node.next) append(parents, next, node);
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
    if (!node.step || sureTargets(node).length > 0) return Number(node.step !== undefined);
    return node.next.every((next) => known.has(next))
      ? 1 + Math.max(...node.next.map((next) => known.get(next) ?? 0))
      : undefined;
  });
  const ending = solve<true>(nodes, (node, known) => {
    const sure = sureTargets(node).map((target) => at(nodesOfScene.get(node.scene) ?? [], target));
    return (
      (sure.length > 0 ? sure.some((next) => known.has(next)) : node.next.every((next) => known.has(next))) || undefined
    );
  });
  return { lengths, ending };
}
