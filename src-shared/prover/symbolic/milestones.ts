import { memoize } from '../../change/memo';
import { holds, QuestState } from '../../data/address';
import { liveNodes } from '../../story/flow';
import { sureComparisons } from '../../story/guards';
import { eventRules, writesTo } from '../../story/parts';
import { at, type Comparison, type Rules, type Write } from '../../story/rules';
import { isQuestState } from '../classes';
import type { Task } from '../task';
import { ALL } from './diagrams';
import type { Model } from './model';
import { givenIn, holding } from './questions';
import { refinementFor } from './refinement';

/** A guard that needs this many lasting values is worth taking one value at a time. */
const FEWEST_GATHERED = 3;

/** A heuristic for what is worth trying as a milestone: false at the start, and no write plainly undoes it. */
function looksLasting(rules: Rules, test: Comparison): boolean {
  const slot = test.reads === 'slot' ? at(rules.slots, test.index) : undefined;
  if (slot?.scope !== 'meta' || slot.setByGame || holds(test, slot.start)) return false;
  const keeps = ({ op, value }: Write): boolean => (op === 'add' ? value > 0 : holds(test, value));
  return isQuestState(slot) ? !holds(test, QuestState.inProgress) : writesTo(rules, test.index).every(keeps);
}

/** A milestone is a lasting value that a guard needs among several others, such as one of thirteen dead bosses. */
export const milestonesOf: (rules: Rules) => ReadonlyMap<number, Comparison> = memoize((rules: Rules) => {
  const { world } = rules;
  const steps = liveNodes(rules).flatMap(({ step }) =>
    step ? [step, ...('options' in step ? step.options : [])] : [],
  );
  const guarded = [...eventRules(rules), ...steps, ...world.exits.flat(), ...world.dimensions];
  const gathered = guarded.flatMap(({ tests }) => {
    const wanted =
      tests.length < FEWEST_GATHERED ? [] : sureComparisons(tests).filter((test) => looksLasting(rules, test));
    return wanted.length < FEWEST_GATHERED ? [] : wanted;
  });
  return new Map(gathered.map((test) => [test.index, test]));
});

/**
 * Whether, from every state, the player can surely make a comparison hold for good, given that those in `model.given`
 * can be made to. Otherwise gives the slots that it would help to follow.
 */
export function askMilestone(model: Model, milestone: Comparison): Task<true | number[]> {
  const { space } = model;
  return holding(space, function* (hold) {
    const [unmet = ALL] = hold([space.values.where(milestone.index, (value) => !holds(milestone, value)).may]);
    const unstable = hold(space.where(unmet));
    yield* space.growBack(unstable, { mode: 'may', transient: unmet });
    const [wanted, sure] = [hold(space.where(givenIn(model))), hold(space.minus(space.where(ALL), unstable))];
    yield* space.growBack(sure, { mode: 'must', wanted });
    if (space.minus(wanted, sure).size === 0) return true;
    return refinementFor(space, space.goal(sure, 'must'));
  });
}
