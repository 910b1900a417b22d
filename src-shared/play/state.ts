import { addressOf, holds } from '../data/address';
import type { Value } from '../data/values/value';
import { exitsOf } from '../story/parts';
import { valueInSlot } from '../story/pool';
import type { Term } from '../story/rules';
import {
  at,
  type CharacterRule,
  DIMENSION,
  type DimensionRule,
  type ElementRule,
  type Guard,
  type LineRule,
  type Picking,
  PLACE,
  type Question,
  type Reading,
  type RoomRule,
  type Rules,
  type SceneRule,
  type State,
  type StepRule,
  type Test,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
  type WaveRule,
} from '../story/rules';
import { evaluate } from '../story/terms';
import { type Answers, answersTo } from './answers';

/** The index of the room that the player is in; -1 outside any. */
export function roomIndexOf(state: State): number {
  return (state[PLACE] ?? 0) - 1;
}

export function roomOf(rules: Rules, state: State): RoomRule | undefined {
  const room = roomIndexOf(state);
  return room < 0 ? undefined : rules.rooms[room];
}

export function dimensionOf({ world }: Rules, state: State): DimensionRule | undefined {
  return world.dimensions[state[DIMENSION] ?? 0];
}

export type Reader = (rules: Rules, state: State, reading: Pick<Reading, 'reads' | 'index'>) => number;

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
export const readForWave: Reader = (rules, state, reading) =>
  reading.reads === 'cleared' ? 0 : read(rules, state, reading);

export function evaluateIn(rules: Rules, state: State, term: Term, reader: Reader = read): Value {
  return evaluate(term, rules.pool, (reading) => reader(rules, state, reading));
}

export function allHold(rules: Rules, state: State, guard: Guard, reader: Reader = read): boolean {
  for (const test of guard) {
    if (!(test.any || test.term ? compoundHolds(rules, state, test, reader) : holds(test, reader(rules, state, test))))
      return false;
  }
  return true;
}

function compoundHolds(rules: Rules, state: State, { any = [], term }: Test, reader: Reader): boolean {
  return term
    ? evaluateIn(rules, state, term, reader) === true
    : any.some((guard) => allHold(rules, state, guard, reader));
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

/** Whether a scene has stopped, for a choice, a roll, an answer or the game. */
export const isWaiting = (state: State): boolean => state[WAITING_SCENE] !== 0;

export function waitingStep(rules: Rules, state: State): StepRule | undefined {
  return isWaiting(state)
    ? at(at(rules.scenes, at(state, WAITING_SCENE) - 1).steps, at(state, WAITING_STEP))
    : undefined;
}

/** The game sets its values between two actions, and where a scene waits for one of its commands. */
export function gameMaySet(rules: Rules, state: State): boolean {
  return (waitingStep(rules, state)?.does ?? 'pause') === 'pause';
}

/** A choice or a roll that play has stopped at. A group of lines is a roll with a ranking. */
export interface WaitingChoice extends Pick<Picking, 'options' | 'ranking'> {
  readonly kind: 'choice' | 'random';
  readonly scene: SceneRule;
}

export function waitingChoice(rules: Rules, state: State): WaitingChoice | undefined {
  const step = waitingStep(rules, state);
  if (step?.does !== 'pick') return undefined;
  const { kind, options, ranking } = step;
  return { kind, scene: at(rules.scenes, at(state, WAITING_SCENE) - 1), options, ranking };
}

/** The ranks of the options that can be picked. */
export function openOptions(
  rules: Rules,
  state: State,
  { options, ranking }: Pick<Picking, 'options' | 'ranking'>,
): number[] {
  const open = options.flatMap(({ tests }, rank) => (allHold(rules, state, tests) ? rank : []));
  if (!ranking) return open;
  const least = (ranks: readonly number[], scoreOf: (rank: number) => number): number[] => {
    const lowest = ranks.reduce((score, rank) => Math.min(score, scoreOf(rank)), Infinity);
    return ranks.filter((rank) => scoreOf(rank) === lowest);
  };
  const freshest = ranking.seen.length > 0 ? least(open, (rank) => at(state, at(ranking.seen, rank))) : open;
  const best = least(freshest, (rank) => -at(ranking.complexities, rank));
  return ranking.breaksTies === 'first' ? best.slice(0, 1) : best;
}

/** A call to chance or to the game that play has stopped at, with the values of its arguments. */
export interface WaitingQuestion extends Question {
  readonly values: readonly Value[];
  readonly answers: Answers;
}

export function waitingQuestion(rules: Rules, state: State): WaitingQuestion | undefined {
  const step = waitingStep(rules, state);
  if (step?.does !== 'ask') return undefined;
  const values = step.question.args.map((term) => evaluateIn(rules, state, term));
  return { ...step.question, values, answers: answersTo(step.question, values) };
}

/** The candidates of the lowest level ahead that has any. */
function nextLevelRooms(rules: Rules, state: State): number[] {
  const { placements } = rules.world;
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
  const rooms = nextLevelRooms(rules, state);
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

/** A yes or no is 1 or 0, as conditions compare it. */
export function valueAt(rules: Rules, state: State, address: string): Value {
  const term = rules.computed.get(address);
  if (term) {
    const value = evaluateIn(rules, state, term);
    return typeof value === 'boolean' ? Number(value) : value;
  }
  const slot = rules.slotOf.get(address);
  return slot === undefined
    ? (computedValues(rules, state).get(address) ?? 0)
    : valueInSlot(rules, slot, state[slot] ?? 0);
}

/** Every address that is neither 0 nor an empty text, with its value. Computed facts are left out. */
export function valuesOf(rules: Rules, state: State): Map<string, Value> {
  const values = new Map<string, Value>(computedValues(rules, state));
  rules.slots.forEach(({ kind, key, pooled }, slot) => {
    const stored = state[slot] ?? 0;
    const value = pooled ? valueInSlot(rules, slot, stored) : stored;
    if (value !== 0 && value !== '' && kind === 'value') values.set(key, value);
  });
  return values;
}
