import { at, type Rules, WAITING_SCENE } from '../../story/rules';
import { type Action, gameAction, possibleActions } from '../actions';
import { runOf } from './classes';
import { ANYWHERE, type Graph, ROOT } from './graph';
import { Queue } from './queue';
import { distancesTo, endsOf, FAR } from './reach';
import { distinctionsOf, extend, fingerprint, type Trail } from './trail';

/** What a search heads for in a graph, and how it knows that a real play has got there. */
export interface Goal {
  readonly distances: Int32Array;
  /** Moves that are themselves the goal; `distances` then lead to their sources. */
  readonly moves: ReadonlySet<number>;
  isMet(trail: Trail, nodes: readonly number[]): boolean;
}

export function nodeGoal(graph: Graph, nodes: readonly number[], isMet: Goal['isMet']): Goal {
  return { distances: distancesTo(graph, nodes), moves: new Set(), isMet };
}

export function moveGoal(graph: Graph, moves: readonly number[], isMet: Goal['isMet']): Goal {
  return {
    distances: distancesTo(
      graph,
      moves.map((move) => at(graph.sources, move)),
    ),
    moves: new Set(moves),
    isMet,
  };
}

/** No play reaches a goal of nodes in fewer actions. */
export function lowerBound(goal: Goal): number {
  return at(goal.distances, ROOT) - 1;
}

export interface Search {
  readonly rules: Rules;
  /** How many actions may still be tried. The search counts it down. */
  readonly allowance: { tries: number };
  /** Tries every action, and finds the shortest play of fewer actions than this. */
  readonly shorterThan?: number;
  isOver(): boolean;
  onTrail(trail: Trail): void;
}

/** The states that a search keeps hold this many numbers at most. */
const MAX_NUMBERS = 2e7;
const HASTE = 4;

interface Attempt {
  readonly trail: Trail;
  actions(): Action[];
}

/** The real actions that a move of the slice stands for. */
function realActions(rules: Rules, { slice, classes }: Graph, { state }: Trail, move: Action): Action[] {
  if (move.kind === 'enter') {
    return possibleActions(rules, state).filter(
      ({ kind, index }) => kind === 'enter' && slice.roomFor[index] === move.index,
    );
  }
  if (move.kind !== 'game') return possibleActions(rules, state).filter(({ text }) => text === move.text);
  const slot = rules.slotOf.get(at(slice.rules.slots, move.index).key) ?? 0;
  const { cuts } = at(classes, move.index);
  const alike = distinctionsOf(rules).settings.filter(
    ({ index, value }) => index === slot && value !== move.value && cuts[runOf(cuts, value)] === move.value,
  );
  return [...alike, gameAction(rules, slot, move.value)].filter(({ value }) => state[slot] !== value);
}

export function everyAction(rules: Rules, { state }: Trail): Action[] {
  const settings =
    state[WAITING_SCENE] === 0
      ? distinctionsOf(rules).settings.filter(({ index, value }) => state[index] !== value)
      : [];
  return [...settings, ...possibleActions(rules, state)];
}

/** Plays the whole game towards a goal, with the graph's distances as a guide. `exhausted` means that nothing was left to try. */
export function findPlay(graph: Graph, goal: Goal, search: Search): Trail | 'exhausted' | 'gave up' {
  const { rules, allowance, shorterThan } = search;
  const { ceilings } = distinctionsOf(rules);
  const queue = new Queue<Attempt>();
  const lengths = new Map<number, number>();
  const nearest = (nodes: readonly number[]): number =>
    nodes.reduce((least, node) => Math.min(least, (goal.distances[node] ?? FAR) + Number(goal.moves.size > 0)), FAR);

  const plan = (trail: Trail, left: number, actions: () => Action[]): void => {
    const length = trail.length + 1 + left;
    if (left < FAR && length < (shorterThan ?? FAR))
      queue.push(shorterThan === undefined ? length + left * HASTE : length, { trail, actions });
  };

  const arrive = (trail: Trail): boolean => {
    search.onTrail(trail);
    const { nodes, waitsOutside } = trail.isRunaway ? { nodes: [], waitsOutside: false } : graph.locate(trail.state);
    if (goal.isMet(trail, nodes)) return true;
    const key = fingerprint(ceilings, trail.state);
    if (trail.isRunaway || (lengths.get(key) ?? FAR) <= trail.length) return false;
    lengths.set(key, trail.length);
    const node = at(nodes, 0);
    const left = nearest(nodes);
    if (waitsOutside || node < 0) {
      const guess = shorterThan === undefined ? lowerBound(goal) + 1 : 0;
      // The event that is sought may be in the rest of this very settling.
      const rest = goal.moves.size > 0 && waitsOutside ? 0 : left;
      plan(trail, nodes.includes(ANYWHERE) ? guess : rest, () => possibleActions(rules, trail.state));
      return false;
    }
    const outside = (): Action[] => possibleActions(rules, trail.state).filter(({ kind }) => kind === 'fight');
    plan(trail, left, shorterThan === undefined ? outside : () => everyAction(rules, trail));
    for (let move = (graph.firstMove[node + 1] ?? 0) - 1; move >= (graph.firstMove[node] ?? 0); move--) {
      const action = graph.actions[move];
      if (action)
        plan(trail, goal.moves.has(move) ? 0 : nearest(endsOf(graph, move)), () =>
          realActions(rules, graph, trail, action),
        );
    }
    return false;
  };

  const start = extend(rules);
  if (arrive(start)) return start;
  for (let attempt = queue.pop(); attempt; attempt = queue.pop()) {
    for (const action of attempt.actions()) {
      if (allowance.tries-- <= 0 || lengths.size * rules.slots.length > MAX_NUMBERS || search.isOver())
        return 'gave up';
      const trail = extend(rules, attempt.trail, action);
      if (arrive(trail)) return trail;
    }
  }
  return 'exhausted';
}
