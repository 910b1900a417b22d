import type { ProofContext } from '../context';
import type { Task } from '../task';
import type { Area, TrapPlace } from '../traps/places';
import type { Point } from './control';
import { ALL, EMPTY } from './diagrams';
import { recordLemma } from './lemmas';
import type { Model } from './model';
import { holding, isEnded, isStarted, reliedOn } from './questions';
import type { Slice } from './slice';
import type { Region, StateSpace } from './state-space';
import { askWayOut, type WayOut } from './way-out';

const among = (region: Region, isWanted: (stop: Point) => boolean): Region =>
  new Map([...region].filter(([stop]) => isWanted(stop)));

const restsWhere = (region: Region, isWanted: (room: number | undefined) => boolean): Region =>
  among(region, ({ kind, zone }) => kind === 'rest' && isWanted(zone?.rooms[0]));

/** Clears at once the areas from which sure moves lead all the way home. */
export function clearAreas({ results: { traps } }: ProofContext, space: StateSpace): Task {
  return holding(space, function* (hold) {
    const sure = hold(restsWhere(space.reached, (room) => !traps.places.areaOf(room)));
    yield* space.growBack(sure, { mode: 'must' });
    const left = restsWhere(space.minus(space.reached, sure), () => true);
    const doubtful = new Set([...left.keys()].map(({ zone }) => traps.places.areaOf(zone?.rooms[0])));
    for (const area of traps.places.areas) if (!doubtful.has(area)) traps.clear(area);
  });
}

/** Gives the slots that it would help to follow, where it leaves the question open. */
export function* askTrap(context: ProofContext, space: StateSpace, place: TrapPlace): Task<number[] | undefined> {
  const { traps } = context.results;
  const { places } = traps;
  const all = space.where(ALL);
  const question =
    place.kind === 'rooms'
      ? {
          wanted: restsWhere(all, (room) => places.areaOf(room) === place),
          goal: restsWhere(all, (room) => places.isBackFrom(place, room)),
        }
      : { wanted: among(all, ({ node }) => !!node && place.nodes.has(node)), goal: restsWhere(all, () => true) };
  const answer = yield* askWayOut(context, space, question);
  if (answer.kind === 'stuck') {
    // To the model, a player in a scene that is left out is already at rest.
    const trace = place.kind === 'rooms' ? context.planner().escape(answer.trace) : answer.trace;
    const state = context.simulator.stateAt(trace);
    if (places.isIn(place, state)) traps.holds(place, trace, state);
  } else if (answer.kind === 'open') return answer.slots;
  else if (answer.needed.length === 0) traps.clear(place);
  else traps.doubts.set(place.key, answer.needed);
  return undefined;
}

/**
 * Whether a quest that is in progress can surely be ended from every state at rest at home, or in one of `areas`. A
 * player who keeps out of the traps can always get to such a state, so no other needs to be looked at.
 * `whole` is the slice that its lemma stands on.
 */
export function* askOwnDeadEnd(
  context: ProofContext,
  model: Model,
  id: string,
  { areas, whole }: { areas: ReadonlySet<Area>; whole(): Slice },
): Task<WayOut> {
  const { rules, results, simulator, from } = context;
  const { space } = model;
  const [running = EMPTY, ended = EMPTY] = [isStarted, isEnded].map(
    (is) => space.values.where(results.slotOf(id), is).may,
  );
  const wanted = restsWhere(space.where(running), (room) => {
    const area = results.traps.places.areaOf(room);
    return !area || areas.has(area);
  });
  const answer = yield* askWayOut(context, space, { wanted, goal: space.where(ended), transient: ended });
  if (answer.kind === 'stuck') {
    results.hasDeadEnd(id, answer.trace);
    recordLemma(context, { ...model, slice: whole() }, 'cannot_end', id, {
      from: [...simulator.stateAt(answer.trace)],
    });
  } else if (answer.kind === 'sure') {
    const reliesOn = reliedOn(rules, space, answer.needed);
    const covers = [...areas].map(({ key }) => key);
    recordLemma(context, { ...model, slice: whole() }, 'no_own_dead_end', id, { from, reliesOn, covers });
  }
  return answer;
}
