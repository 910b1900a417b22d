import { memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { addressOf } from '../../data/address';
import type { Condition } from '../../data/schema/rules';
import { eventId } from '../../story/events';
import { satisfies } from '../../story/guards';
import type { Guard } from '../../story/rules';
import { placeNamedBy } from './collect';
import { type Need, type StoryEvent, sureConditions } from './event';
import { type Cause, canHold, canMakeFalse, canMakeTrue, holdsAtStart, implies } from './influence';
import { eventsNamed, type StoryIndex } from './story-index';

/** Remembers an answer for each event. An event belongs to one index. */
function perEvent<T>(
  compute: (index: StoryIndex, event: StoryEvent) => T,
): (index: StoryIndex, event: StoryEvent) => T {
  const answers = memoize((index: StoryIndex) => memoize((event: StoryEvent) => compute(index, event)));
  return (index, event) => answers(index)(event);
}

function plainCause(event: StoryEvent): Cause {
  return { requires: sureConditions(event.own), changes: event.changes };
}

/** What it takes to enter a room. */
export function roomNeeds(index: StoryIndex, room: string): Need[] {
  return (index.event(eventId('enter', room))?.own ?? []).map((need) => ({ ...need, origin: 'place' }));
}

/** What leads straight to an event without the player leaving its room. */
const causesInRoom = perEvent((index, event): StoryEvent[] => {
  if (event.kind === 'enter') return [];
  const isHere = (other: StoryEvent): boolean =>
    other.rooms.some((room) => event.rooms.length === 0 || event.rooms.includes(room)) ||
    (other.kind === 'trigger' && other.places.length === 0);
  const enabling = sureConditions(event.own).flatMap((condition) =>
    index.writers
      .get(condition.address)
      .filter((other) => isHere(other) && canMakeTrue(index.game, plainCause(other), condition)),
  );
  return [...eventsNamed(index, event.follows), ...enabling];
});

/** What happens between entering the room and this event. */
function onTheWay(index: StoryIndex, event: StoryEvent): Set<StoryEvent> {
  const { game } = index;
  const firesOnEntry = event.rooms.flatMap((room) => {
    const known: Condition[] = [
      ...sureConditions(roomNeeds(index, room)),
      { address: addressOf('rooms.*.current', room), op: '==', value: true },
    ];
    const comesFirst = (other: StoryEvent): boolean => other.order < event.order;
    return index.inRoom
      .get(room)
      .filter((other) => other.kind === 'trigger' && comesFirst(other))
      .filter((other) => sureConditions(other.own).every((condition) => implies(game, known, condition)));
  });
  return new Set([...reach([event], (later) => causesInRoom(index, later)), ...firesOnEntry]);
}

function inheritedNeeds(index: StoryIndex, event: StoryEvent): Need[] {
  const { game } = index;
  if (!event.confined || event.kind === 'enter') return [];
  const [first = [], ...others] = event.rooms.map((room) => roomNeeds(index, room));
  const own = sureConditions(event.own);
  const shared = first.filter(
    ({ test }) =>
      others.every((needs) => satisfies(test, (condition) => implies(game, sureConditions(needs), condition), false)) &&
      satisfies(test, (condition) => canHold(game, own, condition), true) &&
      !satisfies(test, (condition) => implies(game, own, condition), false),
  );
  const atEntry = sureConditions(shared);
  const spoilersOf = (condition: Condition): StoryEvent[] =>
    index.writers.get(condition.address).filter((other) => {
      if (other === event || !other.rooms.some((room) => event.rooms.includes(room))) return false;
      const { requires, changes } = plainCause(other);
      const known = [...requires, ...atEntry.filter((held) => canHold(game, requires, held))];
      return canMakeFalse(game, { requires: known, changes }, condition);
    });
  const spoilers = shared.map(({ comparisons }) => comparisons.flatMap(spoilersOf));
  const before = spoilers.flat().length > 0 ? onTheWay(index, event) : undefined;
  return shared.filter((_, i) => !spoilers[i]?.some((other) => before?.has(other)));
}

/** An event's own conditions, then those that it inherits from its rooms. */
export const needsOf = perEvent((index, event): readonly Need[] => [...event.own, ...inheritedNeeds(index, event)]);

export const causeOf = perEvent(
  (index, event): Cause => ({ requires: sureConditions(needsOf(index, event)), changes: event.changes }),
);

/** Being in a room or at a table, which a `then` arrow stands for. */
export function isPlaceNeed(need: Need, event: StoryEvent): boolean {
  return !need.test.any && !need.test.term && event.follows.includes(placeNamedBy(need.test)?.event ?? '');
}

/** It holds in a new game, or the game's own code sees to it: no event has to come first. */
export function needsNoCause({ game, rules }: StoryIndex, need: Need): boolean {
  return satisfies(
    need.test,
    (condition) =>
      holdsAtStart(game, condition) || (condition.reads === 'slot' && rules.slots[condition.index]?.setByGame === true),
    true,
  );
}

/** The conditions of a customer that still hold when a trigger fires at the moment that it sits down. */
function atTable(index: StoryIndex, trigger: StoryEvent): Condition[] {
  const [seated] = eventsNamed(index, trigger.follows);
  if (seated?.kind !== 'seated' || trigger.own.length > 1) return [];
  const onSitting = index.readers
    .get(addressOf('customer_profiles.*.seated', seated.record))
    .filter(({ kind }) => kind === 'trigger');
  const written = new Set([seated, ...onSitting].flatMap(({ changes }) => changes.map(({ effect }) => effect.address)));
  return sureConditions(seated.own).filter(({ address }) => !written.has(address));
}

/** The lines that a trigger could pick when it makes a character speak. */
export const linesPicked = perEvent((index, trigger): readonly StoryEvent[] => {
  const { game } = index;
  const character = trigger.calls;
  if (!character) return [];
  const cause = causeOf(index, trigger);
  const written = new Set(trigger.changes.map(({ effect }) => effect.address));
  const sure = [...cause.requires, ...atTable(index, trigger)].filter(({ address }) => !written.has(address));
  const isElsewhere = (line: StoryEvent): boolean =>
    trigger.confined &&
    sureConditions(line.own).some(
      (condition) => !trigger.rooms.includes(placeNamedBy(condition)?.room ?? trigger.rooms[0] ?? ''),
    );
  const picked: StoryEvent[] = [];
  const all = (guard: Guard, ask: typeof canHold): boolean =>
    guard.every((test) => satisfies(test, (condition) => ask(game, sure, condition), ask === canHold));
  for (const { event, tests } of index.rules.characters.find(({ id }) => id === character)?.lines ?? []) {
    const line = index.event(event.id);
    if (line && !isElsewhere(line) && all(tests, canHold)) picked.push(line);
    if (all(tests, implies)) break;
  }
  return picked;
});

/** The events that a `then` arrow comes from: its places, and the triggers that can make it be said. */
export function followed(index: StoryIndex, event: StoryEvent): StoryEvent[] {
  const callers = event.kind === 'line' ? index.callers.get(event.record) : [];
  return [
    ...eventsNamed(index, event.follows),
    ...callers.filter((caller) => linesPicked(index, caller).includes(event)),
  ];
}
