import { memoize } from '../../change/memo';
import { addressOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { Condition } from '../../data/schema/rules';
import { collectEvents } from './collect';
import type { StoryEvent } from './event';
import { type Gate, gatesOf } from './gates';
import { MultiMap } from './multimap';
import { sceneConditions } from './scene-changes';

/** A game's events, and who reads and writes what. Built once, so that a board costs only what it shows. */
export interface StoryIndex {
  readonly game: Game;
  readonly events: ReadonlyMap<string, StoryEvent>;
  readonly fileOrder: ReadonlyMap<StoryEvent, number>;
  readonly readers: MultiMap<StoryEvent>;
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
export function readsOf(game: Game, event: StoryEvent): string[] {
  const conditions = [...event.own.flatMap(({ anyOf }) => anyOf), ...sceneConditions(game, event.scene)];
  const [room, other] = event.rooms;
  const isBound = event.confined && other === undefined && (event.kind === 'line' || event.kind === 'defeated');
  return [
    ...conditions.map(({ address }) => address),
    ...(isBound && room ? [addressOf('rooms.*.current', room)] : []),
  ];
}

export function charactersOf(game: Game, event: StoryEvent): string[] {
  const { kind, record, scene } = event;
  const found: (string | undefined)[] = [];
  if (kind === 'line') found.push(record);
  if (kind === 'trigger') found.push(game.story_triggers.get(record)?.dialogue);
  if (kind === 'seated' || kind === 'served') found.push(game.customer_profiles.get(record)?.character);
  if (kind === 'defeated') found.push(game.enemies.get(record)?.character);
  if (kind === 'hired') found.push(game.employees.get(record)?.character);
  if (kind === 'enter')
    found.push(...(game.rooms.get(record)?.elements ?? []).map((id) => game.room_elements.get(id)?.character));
  for (const step of game.story_scenes.get(scene ?? '')?.steps ?? [])
    if (step.type === 'line') found.push(step.speaker);
  return [...new Set(found.flatMap((id) => id || []))];
}

function everyCondition(game: Game, gates: readonly Gate[]): Condition[] {
  const holders = [
    ...gates,
    ...game.story_triggers.values(),
    ...[...game.characters.values()].flatMap(({ dialogues }) => dialogues ?? []),
    ...[...game.rooms.values()].flatMap(({ waves }) => waves ?? []),
  ];
  const inScenes = [...game.story_scenes.keys()].flatMap((id) => sceneConditions(game, id));
  return [...holders.flatMap(({ conditions }) => conditions ?? []), ...inScenes];
}

export const storyIndex: (game: Game) => StoryIndex = memoize((game: Game) => {
  const gates = gatesOf(game);
  const read = new Set(everyCondition(game, gates).map(({ address }) => address));
  const events = collectEvents(game, (address) => read.has(address));
  const index: StoryIndex = {
    game,
    events: new Map(events.map((event) => [event.id, event])),
    fileOrder: new Map(events.map((event, i) => [event, i])),
    readers: new MultiMap(),
    writers: new MultiMap(),
    gates: new MultiMap(),
    inRoom: new MultiMap(),
    withCharacter: new MultiMap(),
    callers: new MultiMap(),
  };
  for (const gate of gates) for (const { address } of gate.conditions) index.gates.add(address, gate);
  for (const event of events) {
    for (const address of readsOf(game, event)) index.readers.add(address, event);
    for (const { effect } of event.changes) index.writers.add(effect.address, event);
    for (const room of event.rooms) index.inRoom.add(room, event);
    for (const character of charactersOf(game, event)) index.withCharacter.add(character, event);
    const called = event.kind === 'trigger' ? game.story_triggers.get(event.record)?.dialogue : undefined;
    if (called) index.callers.add(called, event);
  }
  return index;
});

export function eventsNamed(index: StoryIndex, ids: readonly string[]): StoryEvent[] {
  return ids.flatMap((id) => index.events.get(id) ?? []);
}
