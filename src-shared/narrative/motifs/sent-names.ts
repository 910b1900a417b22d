import type { JsonObject } from '../../change/json';
import { memoize } from '../../change/memo';
import { setAt } from '../../change/path';
import type { Game } from '../../data/game';
import { type Plan, readPlan } from '../read-plan';
import { inventionsOf } from '../writing/invented';
import { referenceTo } from '../writing/references';
import { has, rolesOf } from './records';
import { sendingIn } from './sendings';
import { inventionRole } from './things';

/** Ties each name that a story invented to the record that was made for it, whatever that is called now. */
export function withNamesTied(game: Game, plan: Plan): JsonObject {
  let { data } = plan;
  for (const story of new Set([...plan.sendings.values()].map((sending) => sending.story))) {
    const inventions = inventionsOf(game, plan, story);
    if (inventions.length === 0) continue;
    const roles = rolesOf(sendingIn(game.data, plan, story));
    const language = plan.stories.get(story)?.language ?? 'en';
    for (const { collection, name, uses } of inventions) {
      const record = roles.get(inventionRole(collection, name));
      if (!record || !has(game.data, record)) continue;
      const ref = referenceTo(game, language, collection, record.id);
      for (const { at, entry } of uses) data = setAt(data, at, { ...entry, ref });
    }
  }
  return data;
}

/** The plan as it is shown, with its names tied. Its `data` is still the stored plan, which is what is edited and sent. */
export const withSentNames: (game: Game) => (plan: Plan) => Plan = memoize((game: Game) =>
  memoize((plan: Plan): Plan => {
    const data = withNamesTied(game, plan);
    return data === plan.data ? plan : { ...readPlan(data), data: plan.data };
  }),
);
