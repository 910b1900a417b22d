import { QuestState } from '../../data/address';
import type { ProofContext } from '../context';
import { leastNeeded, unstatedFirst } from '../reliance';
import type { Task } from '../task';
import { EMPTY, type StateSet } from './diagrams';
import type { Model } from './model';
import { holding, isEnded, isStarted, settlesInto } from './questions';
import type { Region } from './state-space';

const isWon = (state: number): boolean => state === QuestState.succeeded;

/** Finds the least that a decided quest relies on, in a model that follows its whole cone of influence. */
export function narrowReliance({ rules, results }: ProofContext, { space, slice }: Model, id: string): Task {
  return holding(space, function* (hold) {
    if (!slice.loops.fits) return;
    const sets = [isStarted, isEnded, isWon].map((is) => space.values.where(results.slotOf(id), is).may);
    const [running = EMPTY, ended = EMPTY, won = EMPTY] = hold(sets);
    const leads = function* (
      from: Region,
      goal: StateSet,
      passing: StateSet,
      doubted: ReadonlySet<string>,
    ): Task<boolean> {
      const region = hold(space.where(goal));
      yield* space.growBack(region, { mode: 'must', wanted: from, doubted });
      return space.minus(from, region).size === 0 && (yield* settlesInto(space, region, passing));
    };
    const start: Region = new Map([[space.start, space.reached.get(space.start) ?? EMPTY]]);
    const names = unstatedFirst(rules, space.help());
    for (const [claim, from, goal, passing] of [
      ['toSucceed', hold(start), won, EMPTY],
      ['toEnd', hold(space.where(running)), ended, running],
    ] as const)
      if (yield* leads(from, goal, passing, new Set()))
        results.relies(id, claim, yield* leastNeeded(names, (doubted) => leads(from, goal, passing, doubted)));
  });
}
