import { isPossession } from '../../data/address';
import { at, type Rules } from '../../story/rules';
import { playThrough } from '../playthrough';
import { runOf } from './classes';
import type { Graph } from './graph';

/** The values that the last action of a dead end changes, and that nothing can bring back afterwards. */
export function lossesOf(rules: Rules, graph: Graph, witness: readonly string[]): string[] {
  const { moments } = playThrough(rules, witness);
  const [before, after] = [moments.at(-2)?.state, moments.at(-1)?.state];
  if (!before || !after) return [];
  const future = new Set(graph.locate(after).nodes.filter((node) => node >= 0));
  for (const node of future) {
    const [first, last] = [node, node + 1].map((each) => graph.firstOutcome[graph.firstMove[each] ?? 0]);
    for (const end of graph.outcomes.slice(first, last)) if (end >= 0) future.add(end);
  }
  const [was, is] = [graph.slice.project(before), graph.slice.project(after)];
  return graph.slice.rules.slots.flatMap((each, slot) => {
    if (each.kind !== 'value' || each.address.access === 'computed' || each.address.collection === 'quests') return [];
    const { address } = each;
    const { cuts } = at(graph.classes, slot);
    const old = at(cuts, runOf(cuts, at(was, slot)));
    const direction = Math.sign(at(cuts, runOf(cuts, at(is, slot))) - old);
    const comesBack = (node: number): boolean =>
      Math.sign(graph.packer.valueAt(at(graph.keys, node), slot) - old) !== direction;
    // A thing that is gained for good is no loss.
    const isGain = direction > 0 && isPossession(address);
    return direction === 0 || isGain || [...future].some(comesBack) ? [] : [address.text];
  });
}
