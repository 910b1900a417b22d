import { Queue } from '../queue';
import type { Task } from '../task';
import { keyOf, type Player, type Trail } from '../trail';
import { type Graph, ROOT } from './graph';
import { FAR } from './reach';

export interface Target {
  /** For each node, no play from it meets the goal in fewer actions. */
  readonly distances: Int32Array;
  /** Asked of each play as soon as its last action is made. */
  isMet(trail: Trail): boolean;
}

const MOST_TRIES = 200_000;
/** So that, of plays that look as good, the longest goes on first. */
const DEPTH_FIRST = 1 - 1e-6;

/** A shortest real play that meets a goal, by A* with the graph's distances. */
export function* shortestPlay(graph: Graph, player: Player, { distances, isMet }: Target): Task<Trail | undefined> {
  if (isMet(player.start)) return player.start;
  const [queue, lengths] = [new Queue<{ trail: Trail; isGoal: boolean }>(), new Map<number, number>()];
  if ((distances[ROOT] ?? FAR) < FAR) queue.push(0, { trail: player.start, isGoal: false });
  for (let [tries, next] = [0, queue.pop()]; next && tries < MOST_TRIES; next = queue.pop()) {
    if (next.isGoal) return next.trail;
    for (const action of player.everyAction(next.trail)) {
      const trail = player.play(next.trail, action);
      if (++tries % 256 === 0) yield;
      const isGoal = isMet(trail);
      if (!isGoal && (trail.isRunaway || (lengths.get(keyOf(trail)) ?? FAR) <= trail.length)) continue;
      lengths.set(keyOf(trail), trail.length);
      const left = isGoal ? 0 : (distances[graph.locate(player.stateAt(trail))] ?? 1);
      if (left < FAR) queue.push(DEPTH_FIRST * trail.length + left, { trail, isGoal });
    }
  }
  return undefined;
}
