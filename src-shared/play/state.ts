import { addressOf, holds } from '../data/address';
import { exitsOf } from '../story/parts';
import {
  at,
  type CharacterRule,
  type Comparison,
  DIMENSION,
  type DimensionRule,
  type Dungeon,
  type ElementRule,
  type Guard,
  type LineRule,
  type OptionRule,
  PLACE,
  type RoomRule,
  type Rules,
  type SceneRule,
  type State,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
  type WaveRule,
} from '../story/rules';

/** The index of the room that the player is in; -1 outside any. */
export function roomIndexOf(state: State): number {
  return (state[PLACE] ?? 0) - 1;
}

export function roomOf(rules: Rules, state: State): RoomRule | undefined {
  const room = roomIndexOf(state);
  return room < 0 ? undefined : rules.rooms[room];
}

/** A map has none. */
export function dimensionOf({ world }: Rules, state: State): DimensionRule | undefined {
  return world.kind === 'dungeon' ? world.dimensions[state[DIMENSION] ?? 0] : undefined;
}

export type Reader = (rules: Rules, state: State, comparison: Pick<Comparison, 'reads' | 'index'>) => number;

export const read: Reader = (rules, state, { reads, index }) => {
  switch (reads) {
    case 'slot':
      return state[index] ?? 0;
    case 'dimension':
      return dimensionOf(rules, state)?.order ?? 1;
    case 'current':
      return Number(state[PLACE] === index + 1);
    case 'cleared':
      return Number(state[PLACE] === index + 1 && !pendingWave(rules, state));
  }
};

/** A wave's own conditions read `cleared` as false. */
export const readForWave: Reader = (rules, state, comparison) =>
  comparison.reads === 'cleared' ? 0 : read(rules, state, comparison);

export function allHold(rules: Rules, state: State, guard: Guard, reader: Reader = read): boolean {
  for (const test of guard) {
    if (!(test.any ? anyHolds(rules, state, test.any, reader) : holds(test, reader(rules, state, test)))) return false;
  }
  return true;
}

function anyHolds(rules: Rules, state: State, guards: readonly Guard[], reader: Reader): boolean {
  return guards.some((guard) => allHold(rules, state, guard, reader));
}

export function pendingWave(rules: Rules, state: State): WaveRule | undefined {
  return roomOf(rules, state)?.waves.find(
    (wave) => state[wave.beaten] === 0 && allHold(rules, state, wave.tests, readForWave),
  );
}

export function hasVanished(rules: Rules, state: State, { vanish }: ElementRule): boolean {
  return vanish.length > 0 && allHold(rules, state, vanish);
}

export function isPresent(rules: Rules, state: State, element: ElementRule): boolean {
  return allHold(rules, state, element.tests) && !hasVanished(rules, state, element);
}

export function pickedLine(rules: Rules, state: State, character: CharacterRule): LineRule | undefined {
  return character.lines.find((line) => allHold(rules, state, line.tests));
}

export function isAtPlace(state: State, { place }: TriggerRule): boolean {
  return place === 'anywhere' || (place === 'outside') === (state[PLACE] === 0);
}

/** A choice or a roll that play has stopped at. */
export interface WaitingChoice {
  readonly kind: 'choice' | 'random';
  readonly scene: SceneRule;
  readonly options: readonly OptionRule[];
}

export function waitingChoice(rules: Rules, state: State): WaitingChoice | undefined {
  const waiting = state[WAITING_SCENE] ?? 0;
  if (waiting === 0) return undefined;
  const scene = at(rules.scenes, waiting - 1);
  const step = at(scene.steps, state[WAITING_STEP] ?? 0);
  return step.kind === 'choice' || step.kind === 'random'
    ? { kind: step.kind, scene, options: step.options }
    : undefined;
}

/** The candidates of the lowest level ahead that has any. */
function nextLevelRooms(rules: Rules, { placements }: Dungeon, state: State): number[] {
  const current = placements[roomIndexOf(state)]?.level ?? 0;
  for (const { level, rooms } of dimensionOf(rules, state)?.levels ?? []) {
    const open = level > current ? rooms.filter((room) => allHold(rules, state, at(rules.rooms, room).tests)) : [];
    if (open.length === 0) continue;
    const hasSureVariant = open.some((room) => at(placements, room).kind === 'sure');
    return hasSureVariant ? open.filter((room) => at(placements, room).kind !== 'ordinary') : open;
  }
  return [];
}

/** The rooms that the player can go to from here, a pending wave aside. */
export function nextRooms(rules: Rules, state: State): number[] {
  if (rules.world.kind === 'dungeon') return nextLevelRooms(rules, rules.world, state);
  const rooms: number[] = [];
  for (const { room, tests } of state[PLACE] === 0 ? [] : exitsOf(rules, roomIndexOf(state))) {
    if (!rooms.includes(room) && allHold(rules, state, tests) && allHold(rules, state, at(rules.rooms, room).tests))
      rooms.push(room);
  }
  return rooms;
}

/** The addresses that no slot holds, where they are not 0. */
function computedValues(rules: Rules, state: State): Map<string, number> {
  const values = new Map([['player.dimension', read(rules, state, { reads: 'dimension', index: 0 })]]);
  const room = roomOf(rules, state);
  if (room) values.set(addressOf('rooms.*.current', room.id), 1);
  if (room && !pendingWave(rules, state)) values.set(addressOf('rooms.*.cleared', room.id), 1);
  return values;
}

export function valueAt(rules: Rules, state: State, address: string): number {
  const slot = rules.slotOf.get(address);
  return (slot === undefined ? computedValues(rules, state).get(address) : state[slot]) ?? 0;
}

/** Every address that is not 0, with its value. */
export function valuesOf(rules: Rules, state: State): Map<string, number> {
  const values = computedValues(rules, state);
  rules.slots.forEach(({ kind, key }, slot) => {
    const value = state[slot] ?? 0;
    if (value !== 0 && kind === 'value') values.set(key, value);
  });
  return values;
}
