import { type JsonObject, keysOf } from '../../change/json';
import { setAt } from '../../change/path';
import type { Game } from '../../data/game';
import { eventId } from '../../story/events';
import type { StoryEvent } from '../graph/event';
import { storyIndex } from '../graph/story-index';
import type { PinnedEvent } from '../plan';
import { type Plan, readPlan } from '../read-plan';
import { fits, partFingerprint, referenceTo, shortHash } from './references';

/** The event that a pin points at, unless the game has changed under it. */
export function pinnedEvent(game: Game, pin: PinnedEvent | undefined): StoryEvent | undefined {
  if (!pin || !fits(game, pin.ref)) return undefined;
  return storyIndex(game).event(eventId(pin.kind, pin.ref.id, pin.ref.index));
}

/** The key of each pin that fits, by the id of its card. */
export function pinKeys(game: Game, plan: Plan): Map<string, string> {
  return new Map(
    [...plan.events].flatMap(([key, pin]) =>
      pinnedEvent(game, pin) ? [[eventId(pin.kind, pin.ref.id, pin.ref.index), key] as const] : [],
    ),
  );
}

/** Gives the key in the plan of each card: its own for an idea, that of a pin, made if need be, for a real event. */
export function pinCards(
  data: JsonObject,
  game: Game,
  language: string,
  cards: readonly string[],
): [JsonObject, string[]] {
  const plan = readPlan(data);
  const known = pinKeys(game, plan);
  let result = data;
  const keys = cards.map((card) => {
    const event = storyIndex(game).event(card);
    if (!event || known.has(card)) return known.get(card) ?? card;
    const ref = referenceTo(game, language, event.collection, event.record, event.index);
    // Made from the content, so that two branches that pin the same event agree.
    let key = `e${shortHash(card)}${shortHash(partFingerprint(ref) + card)}`;
    while (plan.events.has(key)) key += 'x';
    result = setAt(result, ['events', key], { kind: event.kind, ref });
    known.set(card, key);
    return key;
  });
  return [result, keys];
}

/** Drops the pins that hold nothing and that nothing points at. */
export function withoutIdlePins(data: JsonObject): JsonObject {
  const plan = readPlan(data);
  const used = new Set([
    ...[...plan.links.values()].flatMap(({ from, to }) => [from, to]),
    ...[...plan.ideas.values()].flatMap(({ realised_by }) => realised_by ?? []),
    ...[...plan.stories.values()].flatMap(({ placements }) => keysOf(placements ?? {})),
  ]);
  const idle = [...plan.events].filter(
    ([key, pin]) => !used.has(key) && !pin.note && !pin.color && !pin.checked_in_play,
  );
  return idle.reduce((result, [key]) => setAt(result, ['events', key], undefined), data);
}
