import { byName, memoize } from '../../change/memo';
import { MultiMap } from '../../change/multimap';
import type { Game } from '../../data/game';
import { compile } from '../../story/compile';
import { comparisonsOf } from '../../story/guards';
import type { Gate, Rules } from '../../story/rules';
import { readsOf, type StoryEvent } from './event';
import { type EventGroup, eventGroups } from './event-groups';

/** Events by an address or an id, in file order. */
export interface EventLookup {
  get(key: string): readonly StoryEvent[];
}

/** A game's events, and who reads and writes what. A lookup works out only the conversations that name its key. */
export interface StoryIndex {
  readonly game: Game;
  readonly rules: Rules;
  event(id: string): StoryEvent | undefined;
  /** Works out every conversation, which takes a moment in a large game. */
  allEvents(): readonly StoryEvent[];
  readonly readers: EventLookup;
  readonly mentions: EventLookup;
  readonly writers: EventLookup;
  readonly gates: MultiMap<Gate>;
  /** By room: what can happen there. */
  readonly inRoom: EventLookup;
  /** By character: what it says, or takes part in. */
  readonly withCharacter: EventLookup;
  /** By character: the triggers that make it speak. */
  readonly callers: EventLookup;
}

export function inFileOrder(events: Iterable<StoryEvent>): StoryEvent[] {
  return [...events].sort((a, b) => a.order - b.order);
}

export const storyIndex: (game: Game) => StoryIndex = memoize((game: Game) => {
  const [rules, groups] = [compile(game), eventGroups(game)];
  const groupsNaming = new Map<string, EventGroup[]>();
  for (const group of groups)
    for (const key of group.keys()) {
      const naming = groupsNaming.get(key);
      if (!naming) groupsNaming.set(key, [group]);
      else if (naming[naming.length - 1] !== group) naming.push(group);
    }
  const lookup = (keysOf: (event: StoryEvent) => Iterable<string>): EventLookup => {
    const within = memoize((group: EventGroup) => {
      const events = new MultiMap<StoryEvent>();
      for (const event of group.events()) for (const key of keysOf(event)) events.add(key, event);
      return events;
    });
    return { get: byName((key) => inFileOrder((groupsNaming.get(key) ?? []).flatMap((one) => within(one).get(key)))) };
  };
  const gates = new MultiMap<Gate>();
  for (const gate of rules.gates) for (const { address } of comparisonsOf(gate.tests)) gates.add(address, gate);
  const byId = lookup(({ id }) => [id]);
  return {
    game,
    rules,
    event: (id) => byId.get(id)[0],
    allEvents: () => inFileOrder(groups.flatMap((group) => group.events())),
    readers: lookup(readsOf),
    mentions: lookup(({ mentions }) => mentions),
    writers: lookup(({ changes }) => changes.map(({ effect }) => effect.address)),
    gates,
    inRoom: lookup(({ rooms }) => rooms),
    withCharacter: lookup(({ characters }) => characters),
    callers: lookup(({ calls }) => (calls === undefined ? [] : [calls])),
  };
});

export function eventsNamed(index: StoryIndex, ids: readonly string[]): StoryEvent[] {
  return ids.flatMap((id) => index.event(id) ?? []);
}
