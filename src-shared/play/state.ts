import { holds, parseAddress } from '../data/address';
import {
  at,
  type CharacterRule,
  DIMENSION,
  type DimensionRule,
  type EnemyRule,
  type LineRule,
  type NpcRule,
  type OptionRule,
  PLACE,
  type RoomRule,
  type Rules,
  type SceneRule,
  type State,
  type Test,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
  type WaveRule,
} from './rules';

/** The room that the player is in; none in the restaurant. */
export function roomOf(rules: Rules, state: State): RoomRule | undefined {
  const place = state[PLACE] ?? 0;
  return place === 0 ? undefined : rules.rooms[place - 1];
}

export function dimensionOf(rules: Rules, state: State): DimensionRule {
  return at(rules.dimensions, state[DIMENSION] ?? 0);
}

export function read(rules: Rules, state: State, { reads, index }: Pick<Test, 'reads' | 'index'>): number {
  if (reads === 'slot') return state[index] ?? 0;
  if (reads === 'dimension') return dimensionOf(rules, state).order;
  return Number(state[PLACE] === index + 1 && (reads === 'current' || !pendingWave(rules, state)));
}

export function allHold(rules: Rules, state: State, tests: readonly Test[]): boolean {
  for (const test of tests) if (!holds(test, read(rules, state, test))) return false;
  return true;
}

/** A wave's own conditions read `cleared` as false. */
export function readForWave(rules: Rules, state: State, test: Test): number {
  return test.reads === 'cleared' ? 0 : read(rules, state, test);
}

export function pendingWave(rules: Rules, state: State): WaveRule | undefined {
  return roomOf(rules, state)?.waves.find(
    (wave) => state[wave.beaten] === 0 && wave.tests.every((test) => holds(test, readForWave(rules, state, test))),
  );
}

export function canHurt(rules: Rules, state: State, { weapons }: EnemyRule): boolean {
  return weapons === undefined || weapons.some((test) => holds(test, read(rules, state, test)));
}

export function isPresent(rules: Rules, state: State, { vanish, tests }: NpcRule): boolean {
  return (vanish.length === 0 || !allHold(rules, state, vanish)) && allHold(rules, state, tests);
}

export function pickedLine(rules: Rules, state: State, character: CharacterRule): LineRule | undefined {
  return character.lines.find((line) => allHold(rules, state, line.tests));
}

export function isAtPlace(state: State, { place }: TriggerRule): boolean {
  return place === 'anywhere' || (place === 'restaurant') === (state[PLACE] === 0);
}

export interface WaitingChoice {
  readonly scene: SceneRule;
  readonly step: number;
  readonly options: readonly OptionRule[];
}

export function waitingChoice(rules: Rules, state: State): WaitingChoice | undefined {
  const waiting = state[WAITING_SCENE] ?? 0;
  if (waiting === 0) return undefined;
  const scene = at(rules.scenes, waiting - 1);
  const step = state[WAITING_STEP] ?? 0;
  const choice = at(scene.steps, step);
  return { scene, step, options: choice.kind === 'choice' ? choice.options : [] };
}

/** Those of a level's rooms that the player may be offered. */
function candidatesAmong(rules: Rules, state: State, rooms: readonly number[]): number[] {
  const open = rooms.filter((room) => allHold(rules, state, at(rules.rooms, room).tests));
  const hasSureVariant = open.some((room) => at(rules.rooms, room).kind === 'sure');
  return hasSureVariant ? open.filter((room) => at(rules.rooms, room).kind !== 'ordinary') : open;
}

function levelsAhead(rules: Rules, state: State): DimensionRule['levels'] {
  const current = roomOf(rules, state)?.level ?? 0;
  return dimensionOf(rules, state).levels.filter(({ level }) => level > current);
}

/** The candidates of the next level. */
export function nextRooms(rules: Rules, state: State): number[] {
  for (const { rooms } of levelsAhead(rules, state)) {
    const candidates = candidatesAmong(rules, state, rooms);
    if (candidates.length > 0) return candidates;
  }
  return [];
}

/** Every address that is not 0, with its value. */
export function valuesOf(rules: Rules, state: State): Map<string, number> {
  const values = new Map<string, number>([['player.dimension', dimensionOf(rules, state).order]]);
  rules.slots.forEach(({ address }, slot) => {
    const value = state[slot] ?? 0;
    if (value !== 0 && parseAddress(address)) values.set(address, value);
  });
  const room = roomOf(rules, state);
  if (room) values.set(`rooms.${room.id}.current`, 1);
  if (room && !pendingWave(rules, state)) values.set(`rooms.${room.id}.cleared`, 1);
  return values;
}
