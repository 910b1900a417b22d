import { LATEST_SCHEMA } from '../../data/format';
import { FOR_SIZE } from '../classes';
import type { ProofContext } from '../context';
import { loopsOf } from '../loops';
import type { Task } from '../task';
import { ALL, isTooLarge } from './diagrams';
import { readSlots } from './projection';
import { sliceOf } from './slice';
import { StateSpace } from './state-space';

/** Counting walks every diagram, so it is done each time that the effort has doubled. */
const FIRST_EFFORT = 25_000;
const MOST_EFFORT = 4e6;

/**
 * The game has at least this many states. Every condition is followed and no doubtful addition is made, so each state
 * of the model stands for a real one of its own. It stops once it has `enough`.
 */
export function* countBySets({ rules, from }: Pick<ProofContext, 'rules' | 'from'>, enough: number): Task<number> {
  const { fits, hazards } = loopsOf(rules);
  // The model does not stop at a runaway, so it would count states that no play reaches.
  if (!fits || hazards.length > 0) return 0;
  // Nor does it work every expression out, or know which candidate a group picks.
  if (rules.format.version === LATEST_SCHEMA) return 0;
  let count = 0;
  try {
    const slice = sliceOf(rules, { slots: readSlots(rules), hazards });
    const space = new StateSpace(slice, { grain: FOR_SIZE, from, dropsForks: true });
    const exploring = space.explore();
    for (let effort = FIRST_EFFORT, isDone = false; !isDone && count < enough && effort <= MOST_EFFORT; effort *= 2) {
      while (!isDone && space.effort < effort) {
        isDone = exploring.next().done === true;
        yield;
      }
      count = space.sets.sizeOf([...space.where(ALL).values()]);
    }
  } catch (error) {
    if (!isTooLarge(error)) throw error;
  }
  return count;
}
