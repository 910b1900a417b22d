import type { Task } from '../task';
import { EMPTY, type StateSet } from './diagrams';
import type { Model } from './model';
import { holding, isEnded, isStarted, progressGoal } from './questions';
import { refinementFor, unknownsOf } from './refinement';
import type { Region, StateSpace } from './state-space';

/** Whether some state of a set, at a stop or in the middle of settling, may lead out of the set. */
function* canLeave(space: StateSpace, inside: StateSet, outside: StateSet, leaving: Region): Task<boolean> {
  const { sets } = space;
  const goal = space.goal(leaving, 'may', outside);
  for (const move of space.moves) {
    if (sets.and(move.taken, inside) === EMPTY && move.passing.size === 0) continue;
    const { states, at } = move.backward(goal);
    const settlings = [...move.passing.keys()].filter(({ kind }) => kind === 'settling');
    if ([states, ...settlings.map(at)].some((set) => sets.and(set, inside) !== EMPTY)) return true;
    if (space.isTimeToPause()) yield;
  }
  return false;
}

/**
 * Whether a quest can serve as a side quest: once in progress it can surely be ended, and then it stays ended.
 * Otherwise gives the slots that it would help to follow.
 */
export function askSideQuest(model: Model, slot: number): Task<true | number[]> {
  const { space } = model;
  return holding(space, function* (hold) {
    const tests = [isStarted, isEnded, (state: number): boolean => !isEnded(state)];
    const [running = EMPTY, ended = EMPTY, open = EMPTY] = hold(tests.map((is) => space.values.where(slot, is).may));
    if (yield* canLeave(space, ended, open, hold(space.where(open)))) return unknownsOf(space);
    const { wanted, sure } = progressGoal(model, slot, running, ended);
    yield* space.growBack(hold(sure), { mode: 'must', wanted: hold(wanted) });
    return space.minus(wanted, sure).size === 0 || refinementFor(space, space.goal(sure, 'must'));
  });
}
