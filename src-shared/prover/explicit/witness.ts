import { Queue } from '../queue';
import type { Task } from '../task';
import { keyOf, relevantValuesOf, type Simulator, type Trace } from '../trace';
import type { Graph } from './graph';
import { FAR } from './reach';

export interface Target {
  /** For each node, no play from it meets the goal in fewer actions. */
  readonly distances: Int32Array;
  /** Asked of each play as soon as its last action is made. */
  isMet(trace: Trace): boolean;
  /** The play to go on from, if not the empty one. */
  readonly from?: Trace;
}

const MOST_TRIES = 200_000;
/** Breaks ties in favour of the longest play. */
const DEPTH_FIRST = 1 - 1e-6;

/** A shortest real play that meets a goal, by A* with the graph's distances. */
export function* shortestPlay(
  graph: Graph,
  simulator: Simulator,
  { distances, isMet, from = simulator.start }: Target,
): Task<Trace | undefined> {
  if (isMet(from)) return from;
  // A value that effects lower before a condition reads it must be set above the number that the condition names.
  const all = [...relevantValuesOf(graph.rules).settings, ...graph.settings];
  const settings = [...new Map(all.map((action) => [action.text, action])).values()];
  const [queue, lengths] = [new Queue<{ trace: Trace; isGoal: boolean }>(), new Map<number, number>()];
  if ((distances[graph.locate(simulator.stateAt(from))] ?? FAR) < FAR) queue.push(0, { trace: from, isGoal: false });
  for (let [tries, next] = [0, queue.pop()]; next && tries < MOST_TRIES; next = queue.pop()) {
    if (next.isGoal) return next.trace;
    for (const action of simulator.everyAction(next.trace, settings)) {
      const trace = simulator.play(next.trace, action);
      if (++tries % 256 === 0) yield;
      const isGoal = isMet(trace);
      if (!isGoal && (trace.isRunaway || (lengths.get(keyOf(trace)) ?? FAR) <= trace.length)) continue;
      lengths.set(keyOf(trace), trace.length);
      const left = isGoal ? 0 : (distances[graph.locate(simulator.stateAt(trace))] ?? 1);
      if (left < FAR) queue.push(DEPTH_FIRST * trace.length + left, { trace, isGoal });
    }
  }
  return undefined;
}
