import { roomIndexOf } from '../../play/state';
import { flowOf } from '../../story/flow';
import type { ProofContext } from '../context';
import type { Task } from '../task';
import { stepsOf, type Trace } from '../trace';
import type { TrapPlace } from '../traps/places';
import type { Verdict } from '../verdict';
import { FIRST_BUDGET } from './planning';
import type { Atom, Relaxation } from './relaxation';

const ROUNDS = 2;

/** The atoms that say that the player is in a place. */
export function atomsOf(relaxation: Relaxation, place: TrapPlace): Atom[] {
  if (place.kind === 'rooms') return place.rooms.map((room) => relaxation.here(room));
  const scenes = new Set([...place.nodes].map(({ scene }) => scene));
  return flowOf(relaxation.rules).flatMap((nodes, scene) =>
    nodes[0] && scenes.has(nodes[0].scene)
      ? nodes.flatMap((node, index) => (place.nodes.has(node) ? (relaxation.waiting(scene, index) ?? []) : []))
      : [],
  );
}

/** Not even the relaxed game leads out of the place from there. */
function isHeld(context: ProofContext, place: TrapPlace, trace: Trace): boolean {
  const { rules, results, simulator } = context;
  const { places } = results.traps;
  const state = simulator.stateAt(trace);
  if (trace.isRunaway || !places.isIn(place, state)) return false;
  const { relaxed } = context.planner();
  const { relaxation } = relaxed;
  if (place.kind === 'scene') return relaxed.explore(state, [relaxation.resting]) === undefined;
  if (relaxed.explore(state, [relaxation.here(roomIndexOf(context.from))]) !== undefined) return false;
  return !rules.rooms.some((_, room) => relaxed.has(relaxation.here(room)) && places.isBackFrom(place, room));
}

function report(context: ProofContext, place: TrapPlace, trace: Trace): void {
  const first = stepsOf(trace).find((step) => isHeld(context, place, step));
  if (first) context.results.traps.holds(place, first, context.simulator.stateAt(first));
}

/** Walks into each place that may be a trap. One that even the relaxed game never comes to is none. */
export function* findTraps(context: ProofContext, earlier: Verdict | undefined): Task {
  const { results, simulator, from } = context;
  const { open } = results.traps;
  const planner = context.planner();
  const { relaxed } = planner;
  for (const { witness } of earlier?.traps ?? []) {
    const trace = simulator.replay(witness ?? []);
    for (const place of open) if (trace && isHeld(context, place, trace)) report(context, place, trace);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const place of open) {
      const goals = atomsOf(relaxed.relaxation, place);
      if (round === 0 && relaxed.explore(from, goals) === undefined) results.traps.clear(place);
      // A later round goes further in, past the steps or rooms that let the player out.
      const isMet = (trace: Trace): boolean =>
        !open.has(place) ||
        (round === 0 ? results.traps.places.isIn(place, simulator.stateAt(trace)) : isHeld(context, place, trace));
      const trace = yield* planner.search(simulator.start, { goals, isMet, budget: FIRST_BUDGET, seed: round });
      if (trace && open.has(place)) report(context, place, trace);
    }
  }
}
