import { byName, memoize } from '../../change/memo';
import { type FlowNode, nodesFrom, startOf, testsAt, unavoidableNodes, writesAt } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { sceneIndex } from '../../story/parts';
import { at, type Reading, type Rules, type Write } from '../../story/rules';
import type { Change, StoryEvent } from './event';

/** What a card says of its scene, and of the scenes that it jumps to. */
interface SceneSummary {
  readonly changes: readonly Change[];
  readonly reads: readonly string[];
  readonly speakers: readonly string[];
}

/** Whether a write is to an address, and not to what the rules keep to themselves. */
export function isToValue(rules: Rules, { slot, origin }: Write): boolean {
  return origin !== 'computed' && at(rules.slots, slot).kind === 'value';
}

export function changeOf(write: Write, branch?: number): Change {
  return {
    effect: write,
    at: write.at,
    ...(branch !== undefined && { branch }),
    ...(write.origin === 'implicit' && { implicit: true }),
  };
}

/** Numbers the stretches of steps that always run together. */
function stretchesOf(nodes: readonly FlowNode[]): Map<FlowNode, number> {
  const parents = new Map<FlowNode, FlowNode | undefined>();
  for (const node of nodes)
    for (const next of node.next) parents.set(next, parents.has(next) || node.next.length > 1 ? undefined : node);
  const stretches = new Map<FlowNode, number>();
  for (const [rank, node] of nodes.entries()) {
    const parent = parents.get(node);
    stretches.set(node, (parent && stretches.get(parent)) ?? rank);
  }
  return stretches;
}

function summarize(rules: Rules, scene: number): SceneSummary {
  const nodes = nodesFrom(rules, scene);
  const [unavoidable, stretches] = [unavoidableNodes(startOf(rules, scene)), stretchesOf(nodes)];
  const [changes, reads, speakers]: [Change[], Set<string>, Set<string>] = [[], new Set(), new Set()];
  const isOfValue = ({ origin }: Reading): boolean => origin !== 'repeat';
  for (const node of nodes) {
    const isSure = unavoidable.has(node) && !node.step?.tests.length;
    const branch = isSure ? undefined : stretches.get(node);
    const writes = writesAt(node);
    for (const write of writes) if (isToValue(rules, write)) changes.push(changeOf(write, branch));
    if (node.step?.kind === 'assign' && writes[0]) changes.push({ ...changeOf(writes[0], branch), to: node.step.to });
    for (const test of readingsOf(testsAt(node))) if (isOfValue(test)) reads.add(test.address);
    if (node.step?.kind === 'line' && node.step.speaker) speakers.add(node.step.speaker);
  }
  return { changes, reads: [...reads], speakers: [...speakers] };
}

const summaries = memoize((rules: Rules) => byName((id) => summarize(rules, sceneIndex(rules, id) ?? -1)));

/** Adds to an event what its scene writes and tests, and who speaks in it. */
export function withScene(rules: Rules, event: StoryEvent): StoryEvent {
  if (event.scene === undefined) return event;
  const { changes, reads, speakers } = summaries(rules)(event.scene);
  return {
    ...event,
    changes: [...event.changes, ...changes],
    sceneReads: reads,
    characters: [...new Set([...event.characters, ...speakers])],
  };
}
