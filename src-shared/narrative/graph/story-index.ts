import { memoize } from '../../change/memo';
import { addressOf } from '../../data/address';
import type { Game } from '../../data/game';
import { compile } from '../../story/compile';
import { comparisonsOf } from '../../story/guards';
import { MultiMap } from '../../story/multimap';
import type { Gate, Rules } from '../../story/rules';
import { collectEvents } from './collect';
import type { StoryEvent } from './event';

/** A game's events, and who reads and writes what. Built once, so that a board costs only what it shows. */
export interface StoryIndex {
  readonly game: Game;
  readonly rules: Rules;
  readonly events: ReadonlyMap<string, StoryEvent>;
  readonly fileOrder: ReadonlyMap<StoryEvent, number>;
  readonly readers: MultiMap<StoryEvent>;
  readonly mentions: MultiMap<StoryEvent>;
  readonly writers: MultiMap<StoryEvent>;
  readonly gates: MultiMap<Gate>;
  /** By room: what can happen there. */
  readonly inRoom: MultiMap<StoryEvent>;
  /** By character: what it says, or takes part in. */
  readonly withCharacter: MultiMap<StoryEvent>;
  /** By character: the triggers that make it speak. */
  readonly callers: MultiMap<StoryEvent>;
}

/** The addresses that an event looks at. What can only happen in one place looks at being there. */
export function readsOf(event: StoryEvent): string[] {
  const [room, other] = event.rooms;
  const isBound = event.confined && other === undefined && ['line', 'defeated', 'used'].includes(event.kind);
  return [
    ...event.own.flatMap(({ comparisons }) => comparisons.map(({ address }) => address)),
    ...event.sceneReads,
    ...(isBound && room ? [addressOf('rooms.*.current', room)] : []),
  ];
}

export const storyIndex: (game: Game) => StoryIndex = memoize((game: Game) => {
  const [rules, events] = [compile(game), collectEvents(game)];
  const index: StoryIndex = {
    game,
    rules,
    events: new Map(events.map((event) => [event.id, event])),
    fileOrder: new Map(events.map((event, i) => [event, i])),
    readers: new MultiMap(),
    mentions: new MultiMap(),
    writers: new MultiMap(),
    gates: new MultiMap(),
    inRoom: new MultiMap(),
    withCharacter: new MultiMap(),
    callers: new MultiMap(),
  };
  for (const gate of rules.gates) for (const { address } of comparisonsOf(gate.tests)) index.gates.add(address, gate);
  for (const event of events) {
    for (const address of readsOf(event)) index.readers.add(address, event);
    for (const address of event.mentions) index.mentions.add(address, event);
    for (const { effect } of event.changes) index.writers.add(effect.address, event);
    for (const room of event.rooms) index.inRoom.add(room, event);
    for (const character of event.characters) index.withCharacter.add(character, event);
    if (event.calls !== undefined) index.callers.add(event.calls, event);
  }
  return index;
});

export function eventsNamed(index: StoryIndex, ids: readonly string[]): StoryEvent[] {
  return ids.flatMap((id) => index.events.get(id) ?? []);
}
