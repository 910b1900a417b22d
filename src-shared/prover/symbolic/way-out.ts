import type { ProofContext } from '../context';
import { leastNeeded, unstatedOf } from '../reliance';
import type { Task } from '../task';
import type { Trace } from '../trace';
import { EMPTY, type StateSet } from './diagrams';
import { playAlong } from './guided-play';
import { holding } from './questions';
import { refinementFor } from './refinement';
import { type Leg, Rings } from './rings';
import type { Region, StateSpace } from './state-space';
import { playInto } from './witness';

const SEARCH_BUDGET = 2000;

export interface WayOutQuestion {
  readonly wanted: Region;
  readonly goal: Region;
  /** States that count as the goal in the middle of settling, for a play that may get there. */
  readonly transient?: StateSet;
}

export type WayOut =
  /** `needed` is what the game must do, of all that the author has left unstated. */
  | { readonly kind: 'sure'; readonly needed: readonly string[] }
  | { readonly kind: 'stuck'; readonly trace: Trace }
  /** `suspect` is the last event of a way to a state with no way out, which no real play has followed. */
  | { readonly kind: 'open'; readonly slots: number[]; readonly suspect?: string | undefined };

const unknownsOn = (way: readonly Leg[]): number[] => [
  ...new Set(way.flatMap(({ edges }) => edges.flatMap(({ guard }) => guard.unknown))),
];

/**
 * Whether sure moves lead to a goal from each of some states. If not, it takes one way that stands against the proof,
 * and gives the conditions on that way alone, so that the next model follows nothing idly.
 */
export function askWayOut(
  context: ProofContext,
  space: StateSpace,
  { wanted, goal, transient }: WayOutQuestion,
): Task<WayOut> {
  return holding(space, function* (hold): Task<WayOut> {
    const ringsAround = (target: Region): Rings => {
      const rings = new Rings(space, target);
      hold(rings.sets);
      return rings;
    };
    const sureWithout = function* (doubted: ReadonlySet<string>): Task<Region> {
      const region = hold(new Map(goal));
      yield* space.growBack(region, { mode: 'must', wanted, doubted });
      return region;
    };
    hold(wanted);
    hold(goal);
    hold([transient ?? EMPTY]);
    const sure = yield* sureWithout(new Set());
    const unsure = hold(space.minus(wanted, sure));
    const [first] = unsure;
    if (!first) {
      const unstated = space.help().filter((name) => unstatedOf(context.rules).has(name));
      const needed = yield* leastNeeded(unstated, function* (doubted) {
        return space.minus(wanted, yield* sureWithout(doubted)).size === 0;
      });
      return { kind: 'sure', needed };
    }
    const out = ringsAround(sure);
    yield* out.grow({ wanted: unsure, transient });
    const lost = hold(space.minus(unsure, out.region));
    if (lost.size === 0) {
      const slots = unknownsOn(out.wayFrom(...first));
      return { kind: 'open', slots: slots.length > 0 ? slots : refinementFor(space, space.goal(sure, 'must')) };
    }
    const start = space.reached.get(space.start) ?? EMPTY;
    const into = ringsAround(lost);
    yield* into.grow({ wanted: new Map([[space.start, start]]) });
    const way = into.wayFrom(space.start, start);
    const slots = unknownsOn(way);
    const suspect = way
      .flatMap(({ edges }) => edges.flatMap(({ change, events }) => (change.after ? events : [])))
      .at(-1);
    const search = { starts: [context.simulator.start], budget: SEARCH_BUDGET };
    const trace =
      (yield* playAlong(context, space, into)) ??
      (slots.length === 0 ? yield* playInto(context, space, lost, search) : undefined);
    return trace ? { kind: 'stuck', trace } : { kind: 'open', slots, suspect };
  });
}
