import { comparisonsOf } from '../../story/guards';
import type { Rules } from '../../story/rules';
import { classesOf, FINEST_GRAIN } from './classes';
import { coneOf, everything } from './cone';
import { Graph, type Limits } from './graph';
import { type Slice, sliceOf } from './slice';

/** Each rung sees more of the game, or its values more finely, than the one before. */
const RUNGS = [
  { grain: 0, reach: 'light' },
  { grain: 0, reach: 'cone' },
  { grain: 1, reach: 'cone' },
  { grain: 0, reach: 'obstacles' },
  { grain: 1, reach: 'obstacles' },
  { grain: FINEST_GRAIN, reach: 'obstacles' },
] as const;

/** A light cone decides less, so it is only tried where it leaves out more parts than this. */
const WORTH_LEAVING_OUT = 12;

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
  for (const { grain, reach } of RUNGS) {
    for (let again = grain < tooFine; again && !limits.isOver(); ) {
      again = false;
      const parts = coneOf(rules, [...seeds, ...pauses], reach === 'light');
      if (reach === 'light' && !limits.forceReductions && coneOf(rules, parts).size - parts.size <= WORTH_LEAVING_OUT)
        break;
      let slice = sliceOf(rules, parts);
      if (reach === 'obstacles') slice = sliceOf(rules, coneOf(rules, [...slice.parts, ...slice.obstacles]));
      const weapons = comparisonsOf([...slice.sureWeapons.values()].flat()).map(({ address }) => address);
      const classes = classesOf(slice.rules, grain, watched === undefined ? weapons : [watched, ...weapons]);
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
