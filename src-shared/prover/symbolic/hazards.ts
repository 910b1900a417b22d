import type { Hazard } from '../loops';
import type { Task } from '../task';
import type { Point } from './control';
import { ALL, EMPTY } from './diagrams';
import type { Goal, Move } from './move';
import { refinementFor, refinementOfMove } from './refinement';
import type { Region, StateSpace } from './state-space';

const MOST_FOLLOWED = 8;

export interface HazardAnswer {
  /** No move through it passes the limits. */
  readonly isBounded: boolean;
  /** The player can also leave each of its choices. */
  readonly isHarmless: boolean;
  /** The slots that it would help to follow. Undefined where there is no more to learn. */
  readonly obstacles: number[] | undefined;
}

/** Whether every state reaches the goal through this move, whatever value a `game` action sets. Elsewhere one value is enough. */
function alwaysArrives({ sets }: StateSpace, move: Move, goal: Goal): boolean {
  const { states, at } = move.backward(goal);
  const { change, to } = move.edge;
  return states === move.taken && sets.minus(sets.apply(move.taken, change.after), at(to)) === EMPTY;
}

export function* askHazard(space: StateSpace, hazard: Hazard): Task<HazardAnswer> {
  const everywhere = space.goal(new Map([...space.reached.keys()].map((stop) => [stop, ALL])), 'must');
  const counted = space.moves.filter(({ edges }) => edges.some(({ steps, firings }) => steps + firings > 0));
  const endless = counted.filter((move) => !alwaysArrives(space, move, everywhere));
  if (endless.length > 0) {
    const slots = endless.flatMap((move) =>
      refinementOfMove(space, move, everywhere, move.backward(everywhere).states),
    );
    // With every condition of its own followed, a loop in a scene is most often as long as some count allows.
    const isPastRefining = slots.length === 0 && !hazard.trigger && space.projection.slots.size > MOST_FOLLOWED;
    return { isBounded: false, isHarmless: false, obstacles: isPastRefining ? undefined : [...new Set(slots)] };
  }
  // A trigger that comes back after a choice may do so for ever, though no single action runs away.
  if (hazard.trigger && counted.some(({ from }) => from.kind === 'choice'))
    return { isBounded: true, isHarmless: false, obstacles: undefined };
  const among = (isWanted: (stop: Point) => boolean): Region =>
    new Map([...space.reached].filter(([stop]) => isWanted(stop)));
  const out = among(({ kind }) => kind === 'rest');
  const inside = among(({ node }) => node !== undefined && hazard.nodes.has(node));
  yield* space.growBack(out, { mode: 'must', wanted: inside });
  const isHarmless = space.minus(inside, out).size === 0;
  return {
    isBounded: true,
    isHarmless,
    obstacles: isHarmless ? undefined : refinementFor(space, space.goal(out, 'must')),
  };
}
