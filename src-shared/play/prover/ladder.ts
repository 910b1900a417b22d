import type { Rules } from '../rules';
import { classesOf, FINEST_GRAIN } from './classes';
import { coneOf, everything } from './cone';
import { Graph, type Limits } from './graph';
import { type Slice, sliceOf } from './slice';

/** Each rung sees more of the game, or its values more finely, than the one before. */
const RUNGS = [
  { grain: 0, withObstacles: false },
  { grain: 1, withObstacles: false },
  { grain: 0, withObstacles: true },
  { grain: 1, withObstacles: true },
  { grain: FINEST_GRAIN, withObstacles: true },
] as const;

function sizeOf(slice: Slice, classes: Graph['classes']): string {
  return `${slice.parts.size} ${classes.reduce((sum, { cuts }) => sum + cuts.length, 0)}`;
}

/** Graphs for a question, from the cheapest to the most exact. `watched` is the address of a quest's state. */
export function* graphsFor(
  rules: Rules,
  seeds: readonly string[],
  watched: string | undefined,
  limits: Limits,
): Generator<Graph> {
  const tried = new Set<string>();
  let pauses: readonly string[] = [];
  let tooFine = Infinity;
  for (const { grain, withObstacles } of RUNGS) {
    for (let again = grain < tooFine; again && !limits.isOver(); ) {
      again = false;
      let slice = sliceOf(rules, coneOf(rules, [...seeds, ...pauses]));
      if (withObstacles) slice = sliceOf(rules, coneOf(rules, [...slice.parts, ...slice.obstacles]));
      const classes = classesOf(slice.rules, grain, watched === undefined ? [] : [watched]);
      if (tried.has(sizeOf(slice, classes))) break;
      tried.add(sizeOf(slice, classes));
      const graph = new Graph(slice, classes, watched, limits);
      yield graph;
      if (!graph.isComplete) tooFine = grain;
      else if (graph.needsPauses) [pauses, again] = [[...pauses, ...slice.pauses], true];
    }
  }
}

/** Graphs of the whole game, with nothing left out. */
export function* wholeGraphs(rules: Rules, watched: readonly string[], limits: Limits): Generator<Graph> {
  const slice = sliceOf(rules, everything(rules));
  let tried = '';
  for (let grain = 0; grain <= FINEST_GRAIN && !limits.isOver(); grain++) {
    const classes = classesOf(slice.rules, grain, watched);
    if (sizeOf(slice, classes) === tried) continue;
    tried = sizeOf(slice, classes);
    const graph = new Graph(slice, classes, undefined, limits);
    yield graph;
    if (!graph.isComplete) return;
  }
}
