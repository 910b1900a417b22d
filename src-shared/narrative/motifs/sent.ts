import type { JsonObject } from '../../change/json';
import { memoize } from '../../change/memo';
import type { Game } from '../../data/game';
import { translators } from '../../project/language';
import { eventTitle } from '../../story/event-title';
import { MultiMap } from '../../story/multimap';
import type { StoryEvent } from '../graph/event';
import { storyIndex } from '../graph/story-index';
import type { Idea } from '../plan';
import { readPlan } from '../read-plan';
import { nameKey } from '../writing/catalogue';
import { changeIdea, withFields } from '../writing/edits';
import type { Translation } from './translate';

/** Notes in the plan what each idea became, so that it is not sent twice and can be offered its events. */
export function markSent(data: JsonObject, story: string, { built, records, quest }: Translation): JsonObject {
  const isIntrigue = readPlan(data).stories.get(story)?.about?.collection !== 'quests';
  let result = isIntrigue ? withFields(data, ['stories', story], { sent_as: quest }) : data;
  for (const [key, witness] of built) {
    const own = records.filter(
      ({ collection, before, ideas }) => !before && [...ideas][0] === key && collection.startsWith('story_'),
    );
    result = changeIdea(result, key, {
      sent_as: [...new Set([witness, ...own.map(({ collection, id }) => `${collection}:${id}`)])],
    });
  }
  return result;
}

const eventsByClue = memoize((game: Game) => {
  const events = new MultiMap<StoryEvent>();
  for (const event of storyIndex(game).events.values()) {
    if (event.kind === 'trigger') events.add(`story_triggers:${event.record}`, event);
    if (event.scene) events.add(`story_scenes:${event.scene}`, event);
    for (const t of Object.values(translators)) events.add(`title ${nameKey(eventTitle(game, event, t))}`, event);
  }
  return events;
});

/** The published events that may realise an idea: those that it was sent as, else those with its title. */
export function offersFor(game: Game, idea: Idea): StoryEvent[] {
  if (idea.realised_by?.length) return [];
  const sent = (idea.sent_as ?? []).flatMap((record) => eventsByClue(game).get(record));
  return [...new Set(sent.length > 0 ? sent : eventsByClue(game).get(`title ${nameKey(idea.title)}`))];
}
