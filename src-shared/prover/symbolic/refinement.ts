import { at } from '../../story/rules';
import type { ProofContext } from '../context';
import type { Edge } from './control';
import { EMPTY, type StateSet } from './diagrams';
import type { Goal, Move } from './move';
import type { StateSpace } from './state-space';

/** The slots that come up most often, first. */
function ranked(slots: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const slot of slots) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([slot]) => slot);
}

/** The unfollowed slots that keep a useful move from being sure. States in `known` already reach the goal. */
export function refinementOfMove({ sets }: StateSpace, move: Move, goal: Goal, known: StateSet): number[] {
  const doubtful = sets.minus(move.taken, known);
  if (doubtful === EMPTY || !move.edges.some(({ guard }) => guard.unknown.length > 0)) return [];
  const [sure, possible] = [move.backward(goal), move.backward({ ...goal, mode: 'may' })];
  if (sets.and(possible.states, doubtful) === EMPTY) return [];
  const slots = [...move.edge.guard.unknown];
  const helps = ({ guard, change, to }: Edge, states: StateSet): boolean =>
    sets.and(sets.and(states, guard.may), sets.apply(possible.at(to), change.may)) !== EMPTY;
  for (const [point, states] of move.passing) {
    const unsure = sets.minus(states, sure.at(point));
    for (const edge of move.used.get(point) ?? []) if (helps(edge, unsure)) slots.push(...edge.guard.unknown);
  }
  return slots;
}

/** What to follow next, so that more states surely lead to the goal. */
export function refinementFor(space: StateSpace, goal: Goal): number[] {
  return ranked(space.moves.flatMap((move) => [...new Set(refinementOfMove(space, move, goal, goal.at(move.from)))]));
}

/** What to follow next, so that fewer states seem reachable: the conditions of the moves that change what is followed. */
export function unknownsOf({ moves }: StateSpace): number[] {
  const unknown = (list: readonly Move[]): number[] =>
    ranked(list.flatMap(({ edges }) => [...new Set(edges.flatMap(({ guard }) => guard.unknown))]));
  const changing = moves.filter(({ edges }) => edges.some(({ change }) => change.after));
  const stops = new Set(changing.map(({ from }) => from).filter(({ kind }) => kind === 'choice'));
  for (let size = 0; size < stops.size; ) {
    size = stops.size;
    for (const { from, ends } of moves)
      if (from.kind === 'choice' && [...ends].some((end) => stops.has(end))) stops.add(from);
  }
  const near = unknown([...changing, ...moves.filter(({ ends }) => [...ends].some((end) => stops.has(end)))]);
  return near.length > 0 ? near : unknown(moves);
}

const OBSTACLES_NAMED = 5;

/** Keeps what stands in a quest's way, in case it stays unknown. */
export function noteObstacles(
  { results, rules }: ProofContext,
  space: StateSpace,
  id: string,
  obstacles: readonly number[],
): void {
  const slots = (obstacles.length > 0 ? obstacles : unknownsOf(space)).map((slot) => at(rules.slots, slot));
  results.noteAttempt(id, {
    followed: space.projection.slots.size,
    expression: space.values.vague ?? results.attemptOf(id).expression,
    obstacles: slots.flatMap(({ kind, key }) => (kind === 'value' ? key : [])).slice(0, OBSTACLES_NAMED),
  });
}
