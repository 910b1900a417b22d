import { Queue } from '../queue';
import type { Task } from '../task';
import { keyOf, relevantValuesOf, type Simulator, type Trace } from '../trace';
import { type Graph, ROOT } from './graph';
import { FAR } from './reach';

export interface Target {
  /** For each node, no play from it meets the goal in fewer actions. */
  readonly distances: Int32Array;
  /** Asked of each play as soon as its last action is made. */
  isMet(trace: Trace): boolean;
}

const MOST_TRIES = 200_000;
/** Breaks ties in favour of the longest play. */
const DEPTH_FIRST = 1 - 1e-6;

/** A shortest real play that meets a goal, by A* with the graph's distances. */
export function* shortestPlay(
  graph: Graph,
  simulator: Simulator,
  { distances, isMet }: Target,
): Task<Trace | undefined> {
  if (isMet(simulator.start)) return simulator.start;
  // A value that effects lower before a condition reads it must be set above the number that the condition names.
  const all = [...relevantValuesOf(graph.rules).settings, ...graph.settings];
  const settings = [...new Map(all.map((action) => [action.text, action])).values()];
  const [queue, lengths] = [new Queue<{ trace: Trace; isGoal: boolean }>(), new Map<number, number>()];
  if ((distances[ROOT] ?? FAR) < FAR) queue.push(0, { trace: simulator.start, isGoal: false });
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
