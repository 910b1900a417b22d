import type { JsonObject } from '../../change/json';
import { followId, renamesOf, renamesSince } from '../../data/renames';
import { type Entry, type Idea, LISTS } from '../plan';
import { type Plan, readPlan } from '../read-plan';

/** The workshop reads the published game. An idea that names a record renamed in the draft is sent to that record. */
export function withIdsOf(data: JsonObject, shown: Plan): Plan {
  // Without the ties that `withSentNames` adds, which are no change of the author's.
  const plan = readPlan(shown.data);
  if (renamesOf(data).size === 0) return plan;
  const entry = (one: Entry): Entry =>
    one.ref
      ? {
          ...one,
          ref: { ...one.ref, id: followId(renamesSince(data, one.ref.renames), one.ref.collection, one.ref.id) },
        }
      : one;
  const idea = (one: Idea): Idea => {
    const result = { ...one };
    for (const list of LISTS) if (one[list]) result[list] = one[list].map(entry);
    const { subject, dimension } = one.motif ?? {};
    if (one.motif)
      result.motif = {
        ...one.motif,
        ...(subject && { subject: entry(subject) }),
        ...(dimension && { dimension: entry(dimension) }),
      };
    return result;
  };
  return {
    ...plan,
    ideas: new Map([...plan.ideas].map(([key, one]) => [key, idea(one)])),
    reward_sets: new Map([...plan.reward_sets].map(([key, set]) => [key, { ...set, rewards: set.rewards.map(entry) }])),
  };
}
