import { asObject, entriesOf, type JsonObject, own } from '../change/json';
import { type Merged, merge } from '../change/merge';
import { setAt } from '../change/path';
import { canonicalPlan } from './plan';

/** The plans of two git branches. A story that both sent keeps the sendings that it had, which tell what each has changed. */
export function mergePlans(base: JsonObject, ours: JsonObject, theirs: JsonObject): Merged {
  const { value, conflicts } = merge(base, ours, theirs);
  const earlier = asObject(base.sendings);
  const sentIn = (side: JsonObject): Set<unknown> =>
    new Set(entriesOf(asObject(side.sendings)).flatMap(([key, one]) => (own(earlier, key) ? [] : asObject(one).story)));
  const [mine, yours] = [sentIn(ours), sentIn(theirs)];
  const kept = entriesOf(earlier).filter(([key, sending]) => {
    const { story } = asObject(sending);
    return mine.has(story) && yours.has(story) && !own(asObject(value.sendings), key);
  });
  const plan = kept.reduce((all, [key, sending]) => setAt(all, ['sendings', key], sending), value);
  return { value: canonicalPlan(plan), conflicts };
}
