import { once } from '../../change/memo';
import { append } from '../../change/multimap';
import { BASE_SCHEMA } from '../../data/format';
import type { Game } from '../../data/game';
import { compile } from '../../story/compile';
import { type Conversation, conversationOf } from '../../story/conversations';
import { eventId } from '../../story/events';
import { flowOf, testsAt, writesAt } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { sceneIndex } from '../../story/parts';
import { at, type Rules } from '../../story/rules';
import { collectEvents } from './collect';
import { readsOf, type StoryEvent } from './event';
import { type EventsAndOutcomes, followingOutcomes, withOutcomeCards } from './outcome-cards';
import { withScene } from './scene-summary';

/** Events that are worked out together: those that play one conversation, or one that plays no scene. */
export interface EventGroup {
  /** Every address and id by which one of its events could be looked up. Some are repeated, or not needed. */
  keys(): readonly string[];
  events(): readonly StoryEvent[];
}

function keysOf(rules: Rules, events: readonly StoryEvent[], scenes: readonly number[]): string[] {
  const keys: string[] = [];
  for (const event of events) {
    keys.push(event.id, ...readsOf(event), ...event.rooms, ...event.characters);
    for (const { effect } of event.changes) keys.push(effect.address);
  }
  for (const scene of scenes) {
    let [effects, speaker]: [number, string | undefined] = [0, undefined];
    for (const node of at(flowOf(rules), scene)) {
      const tests = testsAt(node);
      if (tests.length > 0) for (const { address } of readingsOf(tests)) keys.push(address);
      for (const { address } of writesAt(node)) keys.push(address);
      if (node.step?.kind === 'write') keys.push(eventId('outcome', node.scene.id, effects++));
      if (node.step?.kind !== 'line' || !node.step.speaker || node.step.speaker === speaker) continue;
      speaker = node.step.speaker;
      keys.push(speaker);
    }
  }
  return keys;
}

export function eventGroups(game: Game): EventGroup[] {
  const [rules, all] = [compile(game), collectEvents(game)];
  const hasOutcomeCards = game.format.version !== BASE_SCHEMA;
  const members = new Map<Conversation | undefined, StoryEvent[]>();
  for (const event of all) {
    const scene = event.scene === undefined ? undefined : sceneIndex(rules, event.scene);
    append(members, scene === undefined ? undefined : conversationOf(rules, scene), event);
  }

  const groups: EventGroup[] = [];
  const workedOut = new Map<string, () => EventsAndOutcomes>();
  for (const [conversation, events] of members) {
    if (!conversation) continue;
    const workOut = once((): EventsAndOutcomes => {
      const whole = events.map((event) => withScene(rules, event));
      return hasOutcomeCards
        ? withOutcomeCards(rules, conversation, whole, all.length)
        : { events: whole, outcomesBy: new Map() };
    });
    for (const { id } of events) workedOut.set(id, workOut);
    groups.push({ keys: () => keysOf(rules, events, conversation.scenes), events: () => workOut().events });
  }
  for (const event of members.get(undefined) ?? []) {
    const events = once(() => [
      followingOutcomes(rules, event, (id) => workedOut.get(id)?.().outcomesBy.get(id) ?? []),
    ]);
    groups.push({ keys: () => keysOf(rules, [event], []), events });
  }
  return groups;
}
