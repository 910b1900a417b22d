import { type FlowNode, flowOf } from './flow';
import type { Rules, SceneRule, StepRule } from './rules';

/** Steps from which no way leads to the end of a scene, whatever their conditions give. */
export interface EndlessLoop {
  /** A step that closes the loop, and the scene that it leads back to. */
  readonly step: StepRule;
  readonly scene: SceneRule;
  /** It stops at a choice, a roll or a question, so it holds the player and does not run away. */
  readonly waits: boolean;
}

/** Every loop has such a step. */
function mayGoBack({ step }: FlowNode, index: number): boolean {
  if (step?.kind === 'choice') return step.options.some(({ target }) => target <= index);
  return step?.kind === 'jump' || step?.kind === 'switch' || step?.kind === 'detour';
}

export function endlessLoopsOf(rules: Rules): EndlessLoop[] {
  const loops: EndlessLoop[] = [];
  const ends = new Map<FlowNode, boolean>();
  const searchFrom = (start: FlowNode): void => {
    const [seen, way, stack] = [new Set([start]), new Set([start]), [{ node: start, left: start.next.length }]];
    let [closing, joinsAnother]: [Omit<EndlessLoop, 'waits'> | undefined, boolean] = [undefined, false];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.node.next[--top.left];
      if (!next) {
        way.delete(top.node);
        stack.pop();
      } else if (next.next.length === 0 || ends.get(next)) {
        for (const node of way) ends.set(node, true);
        return;
      } else if (ends.has(next)) joinsAnother = true;
      else if (way.has(next)) closing ??= top.node.step && { step: top.node.step, scene: next.scene };
      else if (!seen.has(next)) {
        seen.add(next);
        way.add(next);
        stack.push({ node: next, left: next.next.length });
      }
    }
    for (const node of seen) ends.set(node, false);
    const waits = [...seen].some(({ step }) => step?.does === 'pick' || step?.does === 'ask');
    if (closing && !joinsAnother) loops.push({ ...closing, waits });
  };
  for (const nodes of flowOf(rules))
    nodes.forEach((node, index) => {
      if (mayGoBack(node, index) && !ends.has(node)) searchFrom(node);
    });
  return loops;
}
