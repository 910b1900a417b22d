import { append } from '../../../story/parts';
import { at, PLACE, WAITING_SCENE, WAITING_STEP } from '../../../story/rules';
import { pendingWave } from '../../state';
import type { Inquiry } from '../inquiry';
import { Queue } from '../queue';
import type { Task } from '../task';
import { distinctionsOf, pruned, type Trail } from '../trail';
import type { Point } from './control';
import type { StateSet } from './diagrams';
import type { Region, Space } from './space';

/** Among states that are as near, the search widens before it deepens. */
const STEP = 1e-4;
const WORTH_PRUNING = 600;

/**
 * A real play into a region. The region is grown backwards, and the order in which states joined it guides the search:
 * from each, some move leads to one that joined earlier.
 */
export function* playInto(
  { rules, player }: Inquiry,
  space: Space,
  target: Region,
  { starts, patience }: { starts: readonly Trail[]; patience: number },
): Task<Trail | undefined> {
  const [history, held]: [Map<Point, { set: StateSet; time: number }[]>, StateSet[]] = [new Map(), []];
  const onGain = (stop: Point, set: StateSet, time = held.length): void => {
    append(history, stop, { set, time });
    held.push(set);
  };
  space.held.add(held);
  for (const [stop, set] of target) onGain(stop, set, 0);
  const wanted: Region = new Map([[space.start, space.reached.get(space.start) ?? 0]]);
  yield* space.growBack(new Map(target), { mode: 'may', onGain, ...(starts.length === 1 ? { wanted } : {}) });
  space.held.delete(held);

  const settings = distinctionsOf(rules).settings.filter(({ index }) => space.focus.slots.has(index));
  const isMet = (trail: Trail): boolean => !trail.isRunaway && space.holds(target, player.stateAt(trail));
  const [queue, seen] = [new Queue<{ trail: Trail; time: number; since: number }>(), new Set<string>()];
  const add = (trail: Trail, before: number, since: number): void => {
    const state = player.stateAt(trail);
    const [stop, values] = [space.stopOf(state), space.values.project(state)];
    const where = [state[PLACE], state[WAITING_SCENE], state[WAITING_STEP], pendingWave(rules, state)?.beaten];
    const key = `${where} ${space.control.sites.siteOf(state).dimension} ${String.fromCharCode(...values)}`;
    if (seen.has(key)) return;
    seen.add(key);
    const gains = (stop && history.get(stop)) ?? [];
    let [low, high] = [0, gains.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (space.sets.has(at(gains, middle).set, values)) high = middle;
      else low = middle + 1;
    }
    const time = stop ? gains[low]?.time : before;
    if (time !== undefined)
      queue.push(time + (time < before ? 0 : since * STEP), { trail, time, since: time < before ? 0 : since });
  };
  for (const start of starts) add(start, held.length, 0);
  for (let [count, next] = [0, queue.pop()]; next && count < patience; next = queue.pop()) {
    if (isMet(next.trail))
      return next.trail.length > WORTH_PRUNING ? next.trail : yield* pruned(player, next.trail, isMet);
    for (const action of player.everyAction(next.trail, settings)) {
      const trail = player.play(next.trail, action);
      if (!trail.isRunaway) add(trail, next.time, next.since + 1);
      if (++count % 64 === 0) yield;
    }
  }
  return undefined;
}
