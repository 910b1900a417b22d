import { memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { at } from '../../story/rules';
import { unstatedFirst } from '../reliance';
import type { Task } from '../task';
import { ANYWHERE, type Graph, ROOT } from './graph';

export const FAR = 2 ** 30;

type Filter = (node: number) => boolean;

/** For each node, the moves that may end in it: `moves[first[n]]` up to `moves[first[n + 1]]`. */
const arrivalsOf = memoize(({ keys, outcomes, firstOutcome, sources }: Graph) => {
  const first = new Int32Array(keys.length + 2);
  for (const end of outcomes) if (end >= 0) first[end + 2] = (first[end + 2] ?? 0) + 1;
  for (let node = 1; node < first.length; node++) first[node] = (first[node] ?? 0) + (first[node - 1] ?? 0);
  const moves = new Int32Array(outcomes.length);
  for (let move = 0, index = 0; move < sources.length; move++) {
    for (const stop = firstOutcome[move + 1] ?? 0; index < stop; index++) {
      const end = outcomes[index] ?? ANYWHERE;
      if (end < 0) continue;
      const place = first[end + 1] ?? 0;
      moves[place] = move;
      first[end + 1] = place + 1;
    }
  }
  return { first, moves };
});

/** Walks back from `goals`. `takes` says whether a move that may end in a visited node adds its source. */
function walkBack(graph: Graph, goals: readonly number[], takes: (move: number, end: number) => boolean): Int32Array {
  const { first, moves } = arrivalsOf(graph);
  const distances = new Int32Array(graph.keys.length).fill(FAR);
  const queue: number[] = [];
  const visit = (node: number, distance: number): void => {
    if (distances[node] !== FAR) return;
    distances[node] = distance;
    queue.push(node);
  };
  for (const goal of goals) visit(goal, 0);
  for (const node of queue) {
    for (let index = first[node] ?? 0, stop = first[node + 1] ?? 0; index < stop; index++) {
      const move = moves[index] ?? 0;
      if (takes(move, node)) visit(graph.sources[move] ?? 0, (distances[node] ?? 0) + 1);
    }
  }
  return distances;
}

export function endsOf({ outcomes, firstOutcome }: Graph, move: number): number[] {
  return outcomes.slice(firstOutcome[move], firstOutcome[move + 1]);
}

/** The fewest moves that may lead from each node to a goal, or `FAR`. */
export function distancesTo(graph: Graph, goals: readonly number[], isAllowed?: Filter): Int32Array {
  return walkBack(graph, goals, isAllowed ? (move) => isAllowed(at(graph.sources, move)) : () => true);
}

/** The nodes that play may come to through allowed ones alone. */
export function reachedWithin({ outcomes, firstOutcome, firstMove }: Graph, isAllowed: Filter): Set<number> {
  return reach([ROOT], (node) =>
    outcomes
      .slice(firstOutcome[at(firstMove, node)], firstOutcome[at(firstMove, node + 1)])
      .filter((end) => end >= 0 && isAllowed(end)),
  );
}

/** What the game may set or answer in a graph. */
export const helpIn: (graph: Graph) => string[] = memoize(({ rules, setters, calls }: Graph) =>
  unstatedFirst(
    rules,
    [...new Set([...new Set(setters), ...calls.values()])].filter((name) => name !== undefined),
  ),
);

/** The frontier: the nodes whose successors are not all in the graph. */
export function edgeOf(graph: Graph): number[] {
  return graph.isClosed ? [] : graph.sources.filter((_, move) => endsOf(graph, move).includes(ANYWHERE));
}

function nodesOf(distances: Int32Array): number[] {
  const nodes: number[] = [];
  distances.forEach((distance, node) => {
    if (distance !== FAR) nodes.push(node);
  });
  return nodes;
}

/** A doubted value is never set when the player would like, and a doubted function may give any answer. */
function forced(graph: Graph, goals: readonly number[], doubted: ReadonlySet<string>, isAllowed?: Filter): Int32Array {
  const answersLeft = new Map<number, number>();
  for (const [node, name] of graph.calls)
    if (doubted.has(name)) answersLeft.set(node, at(graph.firstMove, node + 1) - at(graph.firstMove, node));
  const left = Int32Array.from(
    graph.sources,
    (_, move) => at(graph.firstOutcome, move + 1) - at(graph.firstOutcome, move),
  );
  return walkBack(graph, goals, (move) => {
    left[move] = (left[move] ?? 0) - 1;
    if (left[move] !== 0 || doubted.has(graph.setters[move] ?? '')) return false;
    const node = at(graph.sources, move);
    if (isAllowed && !isAllowed(node)) return false;
    const answers = answersLeft.get(node);
    if (answers !== undefined) answersLeft.set(node, answers - 1);
    return (answers ?? 1) === 1;
  });
}

/**
 * Adds the nodes that reach a goal by lowering a value until it leaves its class. A value that is never raised on the
 * way cannot stay there for ever, so the lowest outcome of such a move comes in the end.
 */
function* reachByLowering(
  graph: Graph,
  goals: readonly number[],
  doubted: ReadonlySet<string>,
  isAllowed?: Filter,
): Task<number[]> {
  let inside: Int32Array = new Int32Array(graph.keys.length);
  for (let count = graph.keys.length + 1; ; ) {
    const before = inside;
    inside = walkBack(graph, goals, (move, end) => {
      const name = graph.setters[move] ?? graph.calls.get(at(graph.sources, move));
      if (!at(graph.onlyLowers, move) || doubted.has(name ?? '')) return false;
      if (isAllowed && !isAllowed(at(graph.sources, move))) return false;
      const ends = endsOf(graph, move);
      return ends[0] === end && ends.every((other) => other >= 0 && before[other] !== FAR);
    });
    const nodes = nodesOf(inside);
    if (nodes.length === count) return nodes;
    count = nodes.length;
    yield;
  }
}

/** Whether, from each of `starts`, the player can reach a goal whatever the graph leaves open. */
export function* surelyReach(
  graph: Graph,
  starts: readonly number[],
  goals: readonly number[],
  doubted: ReadonlySet<string> = new Set(),
  isAllowed?: Filter,
): Task<boolean> {
  for (let won = goals; ; ) {
    const distances = forced(graph, won, doubted, isAllowed);
    if (starts.every((node) => distances[node] !== FAR)) return true;
    const reached = nodesOf(distances);
    won = yield* reachByLowering(graph, reached, doubted, isAllowed);
    if (won.length === reached.length) return false;
  }
}
