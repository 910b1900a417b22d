import { entriesOf, type JsonObject, own } from '../../change/json';
import { memoize } from '../../change/memo';
import { MultiMap } from '../../change/multimap';
import { setAt } from '../../change/path';
import type { Game } from '../../data/game';
import { parseRecordRef } from '../../data/names';
import { reversed } from '../../data/renames';
import { translators } from '../../messages/language';
import { eventTitle } from '../../story/event-title';
import type { StoryEvent } from '../graph/event';
import { storyIndex } from '../graph/story-index';
import type { Sending } from '../plan';
import { ideasOf, type Plan, readPlan } from '../read-plan';
import { nameKey } from '../writing/catalogue';
import { digestOf } from './digest';
import { withIdsOf } from './follow-ideas';
import { renamesAfter } from './follow-sending';
import { withOutcomesKept } from './outcomes';
import { sentDoneRecord } from './readiness';
import { has, rolesOf } from './records';
import { QUEST_ROLE } from './roles';
import { keyOf, keysNeededBy, SENDINGS_KEPT, sendingIn, sendingsOf } from './sendings';

/** Notes a sending in the plan. The one that `master` holds is kept too, since a discarded draft goes back to it. */
export function markSent(data: JsonObject, sending: Sending, master: JsonObject): JsonObject {
  const plan = readPlan(data);
  const kept = [...keysNeededBy(master, plan, sending.story), sending.follows];
  const old = sendingsOf(plan, sending.story)
    .filter(([key]) => key !== keyOf(sending))
    .slice(SENDINGS_KEPT - 1)
    .filter(([key]) => !kept.includes(key));
  const outcomes = entriesOf(sending.ideas).flatMap(([key, { outcome }]) => (outcome ? [[key, outcome] as const] : []));
  return old.reduce(
    (result, [key]) => setAt(result, ['sendings', key], undefined),
    setAt(withOutcomesKept(data, sending.story, new Map(outcomes)), ['sendings', keyOf(sending)], sending),
  );
}

export type SendState = 'unsent' | 'draft' | 'published' | 'changed';

export interface SendStates {
  readonly ideas: ReadonlyMap<string, SendState>;
  /** How many ideas were deleted from the board while their records are still in the draft. */
  readonly deleted: number;
}

export function sendStates(master: Game, draft: Game, plan: Plan, story: string): SendStates {
  const [published, drafted] = [sendingIn(master.data, plan, story), sendingIn(draft.data, plan, story)];
  const digestIn = (game: Game, { ideas }: Sending, key: string): string | undefined => {
    const sent = own(ideas, key);
    return sent && has(game.data, parseRecordRef(sent.witness)) ? sent.digest : undefined;
  };
  const followed = withIdsOf(draft.data, plan);
  const back = renamesAfter(drafted, draft.data).map(reversed).reverse();
  const states = ideasOf(followed, story).map(([key, idea]): [string, SendState] => {
    const sent = digestIn(draft, drafted, key);
    if (sent === undefined && sentDoneRecord(draft, idea))
      return [key, sentDoneRecord(master, idea) ? 'published' : 'draft'];
    if (sent === undefined) return [key, 'unsent'];
    if (sent !== digestOf(followed, key, idea, back)) return [key, 'changed'];
    return [key, digestIn(master, published, key) === sent ? 'published' : 'draft'];
  });
  return { ideas: new Map(states), deleted: entriesOf(drafted.ideas).filter(([key]) => !plan.ideas.has(key)).length };
}

/** The quest of this game that an intrigue became. */
export function questOf(game: Game, plan: Plan, story: string): string | undefined {
  const ids = [rolesOf(sendingIn(game.data, plan, story)).get(QUEST_ROLE)?.id, plan.stories.get(story)?.sent_as];
  return ids.find((id) => id !== undefined && game.quests.has(id));
}

const eventsByClue = memoize((game: Game) => {
  const events = new MultiMap<StoryEvent>();
  for (const event of storyIndex(game).allEvents()) {
    if (event.kind === 'trigger') events.add(`story_triggers:${event.record}`, event);
    if (event.scene) events.add(`story_scenes:${event.scene}`, event);
    for (const t of Object.values(translators)) events.add(`title ${nameKey(eventTitle(game, event, t))}`, event);
  }
  return events;
});

/** For each idea of a story, the published events that may realise it: those that it was sent as, else those with its title. */
export function offersFor(game: Game, plan: Plan, story: string): Map<string, StoryEvent[]> {
  const { roles, ideas } = sendingIn(game.data, plan, story);
  const offers = ideasOf(plan, story).map(([key, idea]): [string, StoryEvent[]] => {
    if (idea.realised_by?.length) return [key, []];
    const made = entriesOf(roles).flatMap(([role, record]) => (role.startsWith(`${key} story_`) ? record : []));
    const records = [...made, own(ideas, key)?.witness ?? '', ...(idea.sent_as ?? [])];
    const sent = records.flatMap((record) => eventsByClue(game).get(record));
    return [key, [...new Set(sent.length > 0 ? sent : eventsByClue(game).get(`title ${nameKey(idea.title)}`))]];
  });
  return new Map(offers);
}
