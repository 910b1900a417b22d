import { memoize } from '../change/memo';
import { append, reach } from '../change/multimap';
import { LATEST_SCHEMA } from '../data/format';
import { NONE } from './binder';
import { type GameEvent, gameEvent } from './events';
import { liveNodes, nodesFrom, termsAt, testsAt, writesAt } from './flow';
import { calculationsOf, comparisonsOf } from './guards';
import type { Term } from './rules';
import {
  type ActionRule,
  at,
  type Calculation,
  type Comparison,
  type ElementRule,
  type EventRule,
  type ExitRule,
  type Guard,
  type Reading,
  type RoomRule,
  type Rules,
  type TriggerRule,
  type Write,
} from './rules';
import { reads } from './terms';

export function exitsOf({ world }: Rules, room: number): readonly ExitRule[] {
  return world.exits[room] ?? NONE;
}

/** Every rule that is an event, in file order within each kind. */
export const eventRules: (rules: Rules) => readonly EventRule[] = memoize((rules: Rules) => [
  ...rules.triggers,
  ...rules.characters.flatMap(({ lines }) => lines),
  ...rules.rooms.flatMap((room) => [room, ...room.waves]),
  ...rules.elements,
  ...rules.enemies,
  ...rules.world.chores,
]);

const eventsById = memoize((rules: Rules) => {
  const events = [
    ...[...eventRules(rules), ...rules.scenes].map(({ event }) => event),
    ...rules.rooms.map(({ cleared }) => cleared),
  ];
  return new Map(events.map((event) => [event.id, event]));
});

/** An outcome is named after its first effect, so any effect of a scene may name one. */
const outcomesById = memoize(({ scenes }: Rules) => {
  const events = scenes.flatMap(({ id, steps }) =>
    steps.filter(({ kind }) => kind === 'write').map((_, rank) => gameEvent('outcome', id, rank)),
  );
  return new Map(events.map((event) => [event.id, event]));
});

export function findEvent(rules: Rules, id: string): GameEvent | undefined {
  return eventsById(rules).get(id) ?? outcomesById(rules).get(id);
}

const sceneIndexes = memoize(({ scenes }: Rules) => new Map(scenes.map(({ id }, index) => [id, index])));

export function sceneIndex(rules: Rules, id: string): number | undefined {
  return sceneIndexes(rules).get(id);
}

/** The triggers, lines and rooms that the prover is asked about. */
export function askedEvents({ triggers, characters, rooms }: Rules): string[] {
  return [...triggers, ...characters.flatMap(({ lines }) => lines), ...rooms].map(({ event }) => event.id);
}

/** The lines of which a trigger may make one be said. */
export function linesOfTrigger(rules: Rules, { speaker }: TriggerRule): readonly EventRule[] {
  return speaker === undefined ? [] : at(rules.characters, speaker).lines;
}

/** What an event can write: by itself, and in its scene and those that it jumps to. */
export function writesOf(rules: Rules, { writes, scene }: EventRule): Write[] {
  return [...writes, ...nodesFrom(rules, scene).flatMap(writesAt)];
}

/** Every write that can be made, with the event or the scene that holds it. */
export const allWrites: (rules: Rules) => readonly { event: GameEvent; write: Write }[] = memoize((rules: Rules) => {
  const all: { event: GameEvent; write: Write }[] = [];
  for (const { event, writes } of eventRules(rules)) for (const write of writes) all.push({ event, write });
  for (const node of liveNodes(rules)) for (const write of writesAt(node)) all.push({ event: node.scene.event, write });
  return all;
});

const writesBySlot = memoize((rules: Rules) => {
  const writes = new Map<number, Write[]>();
  for (const { write } of allWrites(rules)) append(writes, write.slot, write);
  return writes;
});

export function writesTo(rules: Rules, slot: number): readonly Write[] {
  return writesBySlot(rules).get(slot) ?? [];
}

/** Every guard that play can test outside a scene. */
function guardsOutsideScenes(rules: Rules): Guard[] {
  const { exits, dimensions, speakers } = rules.world;
  const guarded = [...eventRules(rules), ...exits.flat(), ...dimensions, ...speakers];
  return [...guarded.map(({ tests }) => tests), ...rules.elements.map(({ vanish }) => vanish)];
}

export const allCalculations: (rules: Rules) => readonly Calculation[] = memoize((rules: Rules) => {
  if (rules.format.version < LATEST_SCHEMA) return NONE;
  return [...guardsOutsideScenes(rules), ...liveNodes(rules).map(testsAt)].flatMap((guard) => calculationsOf(guard));
});

/** Every term that bears on play. Those that are only shown do not. */
export const allTerms: (rules: Rules) => readonly Term[] = memoize((rules: Rules) => {
  if (rules.format.version < LATEST_SCHEMA) return NONE;
  return [...allCalculations(rules).map(({ term }) => term), ...liveNodes(rules).flatMap(termsAt)];
});

/** Every comparison that play can make, those inside terms included. */
export const allComparisons: (rules: Rules) => readonly Comparison[] = memoize((rules: Rules) => {
  const all: Comparison[] = [];
  for (const guard of guardsOutsideScenes(rules)) comparisonsOf(guard, all);
  for (const node of liveNodes(rules)) comparisonsOf(testsAt(node), all);
  for (const leaf of allTerms(rules).flatMap(reads)) if (leaf.kind === 'comparison') all.push(leaf.reading);
  return all;
});

/** All that play can read. */
export const allReadings: (rules: Rules) => readonly Reading[] = memoize((rules: Rules) => {
  const whole = allTerms(rules).flatMap((term) =>
    reads(term).flatMap((leaf) => (leaf.kind === 'read' ? leaf.reading : [])),
  );
  return whole.length > 0 ? [...allComparisons(rules), ...whole] : allComparisons(rules);
});

/** An element in one of the rooms that list it. */
export interface Appearance {
  readonly room: RoomRule;
  readonly element: ElementRule;
}

/** The ways in which a character can come to speak. */
export interface Incarnations {
  readonly appearances: readonly Appearance[];
  /** The chores that seat it. */
  readonly tables: readonly ActionRule[];
  readonly callers: readonly TriggerRule[];
}

export const appearancesOf: (rules: Rules) => readonly Appearance[] = memoize(({ rooms }: Rules) =>
  rooms.flatMap((room) => room.elements.map((element) => ({ room, element }))),
);

/** One for each character. An element that no room lists is no incarnation. */
export const incarnationsOf: (rules: Rules) => readonly Incarnations[] = memoize((rules: Rules) => {
  const [appearances, callers] = [
    new Map<number | undefined, Appearance[]>(),
    new Map<number | undefined, TriggerRule[]>(),
  ];
  const seatings = new Map<number, ActionRule>();
  for (const appearance of appearancesOf(rules)) append(appearances, appearance.element.character, appearance);
  for (const trigger of rules.triggers) append(callers, trigger.speaker, trigger);
  for (const chore of rules.world.chores)
    if (chore.event.kind === 'seated') seatings.set(at(chore.writes, 0).slot, chore);
  return rules.characters.map(({ seats }, index) => ({
    appearances: appearances.get(index) ?? [],
    tables: seats.flatMap((seat) => seatings.get(seat) ?? []),
    callers: callers.get(index) ?? [],
  }));
});

/** The scenes that have a `move`, or may lead to one that has. Most do neither, and need not be walked. */
function movingScenes({ scenes }: Rules): Set<number> {
  const [moving, sources]: [number[], Map<number, number[]>] = [[], new Map()];
  for (const [scene, { steps }] of scenes.entries())
    for (const step of steps) {
      if (step.kind === 'move') moving.push(scene);
      if ((step.does === 'call' || step.does === 'go') && step.scene !== undefined) append(sources, step.scene, scene);
    }
  return reach(moving, (scene) => sources.get(scene) ?? NONE);
}

/** For each room that a `move` leads to, the events whose scenes can take the player there. */
export const moversOf: (rules: Rules) => ReadonlyMap<number, readonly EventRule[]> = memoize((rules: Rules) => {
  const movers = new Map<number, EventRule[]>();
  if (rules.world.start === undefined) return movers;
  const moving = movingScenes(rules);
  for (const rule of eventRules(rules)) {
    if (rule.scene === undefined || !moving.has(rule.scene)) continue;
    for (const { step } of nodesFrom(rules, rule.scene))
      if (step?.kind === 'move' && movers.get(step.room)?.at(-1) !== rule) append(movers, step.room, rule);
  }
  return movers;
});

/** For each room of a map, the exits that lead to it, each with the room that it leaves. */
export const entrancesOf: (rules: Rules) => ReadonlyMap<number, readonly { from: number; exit: ExitRule }[]> = memoize(
  (rules: Rules) => {
    const entrances = new Map<number, { from: number; exit: ExitRule }[]>();
    for (const from of rules.rooms.keys())
      for (const exit of exitsOf(rules, from)) append(entrances, exit.room, { from, exit });
    return entrances;
  },
);

/** The rooms of a map that exits and moves lead to from the start, if every condition falls right. */
export const connectedRooms: (rules: Rules) => ReadonlySet<number> = memoize((rules: Rules) => {
  const { start } = rules.world;
  const rooms = new Set([...(start === undefined ? [] : [start]), ...moversOf(rules).keys()]);
  for (const room of rooms) for (const exit of exitsOf(rules, room)) rooms.add(exit.room);
  return rooms;
});
