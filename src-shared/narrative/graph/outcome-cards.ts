import { type Outcome, outcomesOf } from '../../story/outcomes';
import { append } from '../../story/parts';
import type { Rules } from '../../story/rules';
import { type Change, needsIn, type StoryEvent } from './event';
import { changeOf, isToValue } from './scene-summary';

/**
 * Gives a card of its own to each outcome that an event's scene may or may not reach. The event keeps what it always
 * does. Its scene's conditions go to the outcomes that they guard, so that the event only mentions them.
 */
export function withOutcomeCards(rules: Rules, events: readonly StoryEvent[]): StoryEvent[] {
  const outcomes: ReadonlyMap<Change['effect'], Outcome> = outcomesOf(rules);
  const outcomeOf = ({ branch, effect }: Change): Outcome | undefined =>
    branch === undefined ? undefined : outcomes.get(effect);
  const ways = new Map<Outcome, { event: StoryEvent; from: string }[]>();
  const trimmed = events.map((event) => {
    const own = new Set(event.changes.flatMap((change) => outcomeOf(change) ?? []));
    for (const outcome of own) {
      const { after } = outcome;
      append(ways, outcome, { event, from: after && own.has(after) ? after.event.id : event.id });
    }
    const changes = event.changes.filter((change) => !outcomeOf(change));
    return { ...event, changes, sceneReads: [], mentions: event.sceneReads };
  });
  const cards = [...ways].map(([{ event, tests, writes }, found]): StoryEvent => {
    const parents = found.map((way) => way.event);
    const follows = [...new Set(found.map(({ from }) => from))];
    return {
      ...event,
      collection: 'story_scenes',
      own: needsIn(tests),
      changes: writes.filter((write) => isToValue(rules, write)).map((write) => changeOf(write)),
      scene: event.record,
      sceneReads: [],
      characters: [...new Set(parents.flatMap(({ characters }) => characters.slice(0, 1)))],
      places: [follows],
      follows,
      rooms: [...new Set(parents.flatMap(({ rooms }) => rooms))],
      confined: false,
    };
  });
  return [...trimmed, ...cards];
}
