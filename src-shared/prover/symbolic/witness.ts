import { pendingWave } from '../../play/state';
import { CALLS, PLACE, WAITING_SCENE, WAITING_STEP } from '../../story/rules';
import type { ProofContext } from '../context';
import { Queue } from '../queue';
import type { Task } from '../task';
import { pruned, relevantValuesOf, type Trace } from '../trace';
import { Rings } from './rings';
import type { Region, StateSpace } from './state-space';

/** Breaks ties between states as near to the goal, in favour of the one with fewer actions since the last progress. */
const STEP = 1e-4;
const WORTH_PRUNING = 600;

/** A real play into a region, by a search among all actions that its rings guide. */
export function* playInto(
  { rules, simulator }: ProofContext,
  space: StateSpace,
  target: Region,
  { starts, budget }: { starts: readonly Trace[]; budget: number },
): Task<Trace | undefined> {
  const rings = new Rings(space, target);
  space.held.add(rings.sets);
  const wanted: Region = new Map([[space.start, space.reached.get(space.start) ?? 0]]);
  yield* rings.grow(starts.length === 1 ? { wanted } : {});
  space.held.delete(rings.sets);

  const settings = relevantValuesOf(rules).settings.filter(({ index }) => space.projection.slots.has(index));
  const isMet = (trace: Trace): boolean => !trace.isRunaway && space.holds(target, simulator.stateAt(trace));
  const [queue, seen] = [new Queue<{ trace: Trace; time: number; since: number }>(), new Set<string>()];
  const add = (trace: Trace, before: number, since: number): void => {
    const state = simulator.stateAt(trace);
    const [stop, values] = [space.stopOf(state), space.values.project(state)];
    const where = [
      state[PLACE],
      state[WAITING_SCENE],
      state[WAITING_STEP],
      state[CALLS],
      pendingWave(rules, state)?.beaten,
    ];
    const key = `${where} ${space.control.zones.zoneOf(state).dimension} ${String.fromCharCode(...values)}`;
    if (seen.has(key)) return;
    seen.add(key);
    const time = stop ? rings.timeOf(state) : before;
    if (time !== undefined)
      queue.push(time + (time < before ? 0 : since * STEP), { trace, time, since: time < before ? 0 : since });
  };
  for (const start of starts) add(start, rings.sets.length + 1, 0);
  for (let [count, next] = [0, queue.pop()]; next && count < budget; next = queue.pop()) {
    if (isMet(next.trace))
      return next.trace.length > WORTH_PRUNING ? next.trace : yield* pruned(simulator, next.trace, isMet);
    for (const action of simulator.everyAction(next.trace, settings)) {
      const trace = simulator.play(next.trace, action);
      if (!trace.isRunaway) add(trace, next.time, next.since + 1);
      if (++count % 64 === 0) yield;
    }
  }
  return undefined;
}
