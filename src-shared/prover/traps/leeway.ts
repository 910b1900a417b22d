import { memoize } from '../../change/memo';
import { QuestState } from '../../data/address';
import { roomIndexOf } from '../../play/state';
import { WAITING_SCENE } from '../../story/rules';
import type { ProofContext } from '../context';
import { stepsOf, type Trace } from '../trace';
import { nodesBeforeTraps } from './before-traps';
import type { Area, Talk } from './places';
import type { Leeway } from './trap-answers';

/** The traps that a quest is shown to have to enter, and those that it is not shown to do without. */
export interface LeewayBounds {
  readonly least: Leeway;
  readonly most: Leeway;
}

/** The areas that a play stops in. */
export function areasOn({ simulator, results }: ProofContext, trace: Trace): Set<Area> {
  const { places } = results.traps;
  if (places.areas.length === 0) return new Set();
  return new Set(stepsOf(trace).flatMap((step) => places.areaOf(roomIndexOf(simulator.stateAt(step))) ?? []));
}

/** What one success shows of a quest. None of it changes as traps are decided. */
interface Success {
  readonly areas: ReadonlySet<Area>;
  readonly talks: ReadonlySet<Talk>;
  readonly comesToRest: boolean;
  readonly needs: Map<Area, boolean>;
}

const successesOf = memoize((_: ProofContext) => new WeakMap<readonly string[], Success>());

function successOf(context: ProofContext, slot: number, witness: readonly string[]): Success {
  const { simulator } = context;
  const known = successesOf(context).get(witness);
  if (known) return known;
  const won = simulator.replay(witness) ?? simulator.start;
  const areas = areasOn(context, won);
  const last = simulator.stateAt(context.planner().escape(won));
  const comesToRest = last[WAITING_SCENE] === 0 && last[slot] === QuestState.succeeded;
  const talks = new Set(
    stepsOf(won).flatMap((step) => context.results.traps.places.talkOf(simulator.stateAt(step)) ?? []),
  );
  const success = { areas, talks, comesToRest, needs: new Map<Area, boolean>() };
  successesOf(context).set(witness, success);
  return success;
}

/** Not even the relaxed game makes the quest succeed, if the player does nothing in the area. */
function needsArea(context: ProofContext, slot: number, { needs }: Success, area: Area): boolean {
  const { relaxed } = context.planner();
  const { relaxation } = relaxed;
  const goals = [relaxation.literal(slot, '==', QuestState.succeeded)];
  const isNeeded =
    needs.get(area) ?? relaxed.explore(context.from, goals, { barred: relaxation.actionsIn(area.rooms) }) === undefined;
  needs.set(area, isNeeded);
  return isNeeded;
}

/**
 * A quest has to enter a trap without which it cannot succeed. If those are not enough, as when it needs either of
 * two chapters, it may enter those from which it can succeed. Only the listing shows that a quest that can succeed has to enter a scene.
 */
export function leewayOf(context: ProofContext, id: string): LeewayBounds {
  const { results } = context;
  const { traps } = results;
  const { completable, witness } = results.quest(id);
  const slot = results.slotOf(id);
  const success = witness && successOf(context, slot, witness);
  const suspects = traps.suspectAreas;
  const entered = suspects.filter((area) => success?.areas.has(area));
  const needed = success ? entered.filter((area) => needsArea(context, slot, success, area)) : [];
  const before = nodesBeforeTraps(context);
  // Only the listing asks whether a scene that is no hazard is a trap.
  const isUnasked = ({ hazard, nodes }: Talk): boolean =>
    !hazard && before.some((steps) => [...nodes].some((node) => steps.has(node)));
  const talks = [...(success?.talks ?? [])].filter((talk) => traps.isSuspect(talk) || isUnasked(talk));
  return {
    least: {
      areas: new Set((completable === 'no' ? suspects : needed).filter((area) => traps.isFound(area))),
      scenes: completable === 'no' && traps.hasScenes('found') ? 'all' : new Set(),
    },
    most: {
      areas: new Set(success && needed.length === entered.length ? needed : suspects),
      scenes: !success?.comesToRest && traps.hasScenes('suspect') ? 'all' : new Set(talks.map(({ key }) => key)),
    },
  };
}
