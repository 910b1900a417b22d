import type { ProofContext } from '../context';
import type { Task } from '../task';
import { relevantValuesOf, type Trace } from '../trace';
import type { Leg, Rings } from './rings';
import type { StateSpace } from './state-space';

/** How many states the planner may evaluate for one leg. */
const LEG_BUDGET = { followed: 6, unfollowed: 12 };
const MOST_LEGS = 80;

/**
 * A real play into the target of some rings. The over-approximation says what must happen next, and the planner makes
 * it happen: it walks there, and meets the conditions that are not followed.
 */
export function* playAlong(context: ProofContext, space: StateSpace, rings: Rings): Task<Trace | undefined> {
  const { rules, simulator } = context;
  const planner = context.planner();
  const { events } = planner.relaxed.relaxation;
  const timeOf = (trace: Trace | undefined): number =>
    (trace && !trace.isRunaway ? rings.timeOf(simulator.stateAt(trace)) : undefined) ?? Infinity;

  function* take(from: Trace, legs: readonly Leg[]): Task<Trace | undefined> {
    const { edges = [], time = 0 } = legs.at(-1) ?? {};
    const names = edges[0]?.reliesOn ?? [];
    const goal = edges.flatMap((edge) => edge.events.flatMap((event) => events.get(event) ?? [])).at(-1);
    const settings = relevantValuesOf(rules).settings.filter(({ index }) =>
      names.includes(rules.slots[index]?.key ?? ''),
    );
    if (settings.length > 0)
      return set(
        planner.escape(from),
        settings.map(({ text }) => text),
        time,
      );
    if (goal === undefined) return undefined;
    const isFollowed = legs.every((leg) => leg.edges.every(({ guard }) => guard.unknown.length === 0));
    const budget = isFollowed ? LEG_BUDGET.followed : LEG_BUDGET.unfollowed;
    return yield* planner.search(from, { goals: [goal], isMet: (trace) => timeOf(trace) <= time, budget, seed: 0 });
  }

  function set(from: Trace, actions: readonly string[], time: number): Trace | undefined {
    const tried = actions.flatMap((action) => simulator.attempt(from, action) ?? []);
    const best = tried.reduce((first, other) => (timeOf(other) < timeOf(first) ? other : first), from);
    return timeOf(best) <= time || timeOf(best) < timeOf(from) ? best : undefined;
  }

  let trace: Trace | undefined = simulator.start;
  for (let count = 0; trace && count < MOST_LEGS; count++) {
    if (!space.stopOf(simulator.stateAt(trace))) trace = planner.escape(trace);
    if (timeOf(trace) === 0) return trace;
    const state = simulator.stateAt(trace);
    const stop = space.stopOf(state);
    const way = stop ? rings.wayFrom(stop, space.sets.only(space.values.project(state))) : [];
    const next = way.findIndex(({ edges }) => edges.some(({ change }) => change.after));
    trace = way.length > 0 ? yield* take(trace, next < 0 ? way : way.slice(0, next + 1)) : undefined;
    yield;
  }
  return undefined;
}
