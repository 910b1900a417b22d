import type { Json } from '../change/json';
import type { Path } from '../change/path';
import type { Address, Bounds } from '../data/address';
import type { CollectionName } from '../data/collections';
import type { Format } from '../data/format';
import type { Channel } from '../data/schema/audio';
import type { Text } from '../data/schema/describe';
import type { Condition, Effect, Scope } from '../data/schema/rules';
import type { GameEvent } from './events';

/** A whole state of play: one number for each of the rules' slots. */
export type State = readonly number[];

/** The first slots of every state. A room or a scene is its index plus one, and 0 stands for none. */
export const PLACE = 0;
export const DIMENSION = 1;
export const WAITING_SCENE = 2;
export const WAITING_STEP = 3;
export const FIRST_VALUE = 4;

/**
 * What the rules remember for themselves: where play stands, a wave beaten in this visit, a trigger that has fired and
 * is still ready, a customer served since it sat, a `once` line or option that is spent, a `once` element that is gone.
 */
export type Purpose = 'control' | 'beaten' | 'disarmed' | 'served' | 'spent' | 'gone';

/** One number of the state. */
export type Slot = Bounds & {
  /** The address of a value, or a name that no address can have. */
  readonly key: string;
  readonly start: number;
  /** `visit` ends whenever the player moves. */
  readonly scope: Scope | 'visit';
  readonly setByGame: boolean;
} & ({ readonly kind: 'value'; readonly address: Address } | { readonly kind: 'internal'; readonly purpose: Purpose });

/**
 * Why a test is there: the record's own conditions, a `required_item`, the recipe of a dish, an enemy's resistances,
 * what the action itself asks, or what keeps it from happening again.
 */
export type TestOrigin = 'own' | 'item' | 'recipe' | 'weapon' | 'action' | 'repeat';

interface TestSource {
  readonly origin: TestOrigin;
  /** The field that it was lowered from. */
  readonly at: Path;
}

/** A condition, bound to what it reads: `index` is a slot for `slot`, and a room for `current` and `cleared`. */
export interface Comparison extends Condition, TestSource {
  readonly any?: undefined;
  readonly value: number;
  readonly reads: 'slot' | 'current' | 'cleared' | 'dimension';
  readonly index: number;
}

/** It holds if one of its guards does, and so never with none. */
export interface Alternatives extends TestSource {
  readonly any: readonly Guard[];
}

export type Test = Comparison | Alternatives;

/** Tests that must all hold. */
export type Guard = readonly Test[];

/** An effect, bound to its slot. */
export interface Write extends Effect {
  readonly value: number;
  readonly slot: number;
  /** An `effect` is the author's. An `implicit` write is a counter, or the mark that an action leaves. */
  readonly origin: 'effect' | 'implicit';
  readonly at: Path;
}

/** What happens when its tests hold: its writes, in order, and then its scene. */
export interface EventRule {
  readonly event: GameEvent;
  readonly tests: Guard;
  readonly writes: readonly Write[];
  readonly scene?: number | undefined;
}

/** An option of a choice or of a roll, or a branch of an `if`. Its writes spend it, where it is `once`. */
export interface OptionRule {
  readonly at: Path;
  readonly id: string | undefined;
  readonly text: Text | undefined;
  readonly weight: number;
  readonly tests: Guard;
  readonly writes: readonly Write[];
  readonly target: number;
}

/** What a step does. A `target` is the index of a step, and a scene's length stands for its end. */
export type Instruction =
  | {
      readonly kind: 'line';
      readonly id: string | undefined;
      readonly speaker: string | undefined;
      readonly text: Text | undefined;
      readonly writes: readonly Write[];
    }
  | { readonly kind: 'write'; readonly write: Write }
  | { readonly kind: 'if' | 'choice' | 'random'; readonly options: readonly OptionRule[] }
  | { readonly kind: 'jump'; readonly target: number }
  | { readonly kind: 'switch'; readonly scene: number; readonly target: number }
  | { readonly kind: 'move'; readonly room: number }
  | { readonly kind: 'command'; readonly name: string; readonly args: readonly Json[] }
  | { readonly kind: 'audio'; readonly channel: Channel }
  | { readonly kind: 'nothing' };

/** A step is skipped where its tests fail. `next` is the step after it, which may lie outside its body. */
export type StepRule = Instruction & { readonly at: Path; readonly tests: Guard; readonly next: number };

export interface SceneRule {
  readonly id: string;
  readonly event: GameEvent;
  /** Every step at every depth, in reading order. */
  readonly steps: readonly StepRule[];
  /** Applied each time that the scene is left. */
  readonly onLeft: readonly Write[];
}

/** Scenes, characters and rooms are named by their index in the rules. */
export type LineRule = EventRule;

export interface CharacterRule {
  readonly id: string;
  readonly lines: readonly LineRule[];
  /** The `seated` slots of the customers that it comes as. */
  readonly seats: readonly number[];
}

export interface TriggerRule extends EventRule {
  readonly id: string;
  readonly place: 'anywhere' | 'inRoom' | 'outside';
  /** Play enforces this through the trigger's tests. The flag itself is for the prover. */
  readonly once: boolean;
  readonly disarmed: number;
  readonly speaker: number | undefined;
}

/** Its tests say whether the player can hurt it. */
export interface EnemyRule extends EventRule {
  readonly id: string;
}

export interface WaveRule extends EventRule {
  readonly beaten: number;
  readonly enemies: readonly EnemyRule[];
}

/** Someone or something in a room. It is present while its tests hold, unless `vanish` is not empty and holds. */
export interface ElementRule extends EventRule {
  readonly id: string;
  readonly vanish: Guard;
  readonly character: number | undefined;
  readonly enemy: EnemyRule | undefined;
}

export interface ExitRule {
  readonly at: Path;
  readonly room: number;
  readonly tests: Guard;
}

export interface RoomRule extends EventRule {
  readonly id: string;
  readonly cleared: GameEvent;
  readonly waves: readonly WaveRule[];
  readonly elements: readonly ElementRule[];
}

/** Where a room stands in a dungeon. */
export interface Placement {
  readonly dimension: string | undefined;
  readonly level: number | undefined;
  /** A `sure` variant has a chance of 1, and hides the ordinary rooms. */
  readonly kind: 'ordinary' | 'variant' | 'sure';
  /** 1 for an ordinary room. At 0, or with no level, the room is never offered. */
  readonly chance: number;
}

/** An action in the restaurant: seating, serving, dismissing, setting aside or hiring. */
export interface RestaurantActionRule extends EventRule {
  readonly text: string;
}

export interface DimensionRule {
  readonly id: string | undefined;
  readonly order: number;
  readonly tests: Guard;
  /** The rooms of each level that has some, lowest first. */
  readonly levels: readonly { readonly level: number; readonly rooms: readonly number[] }[];
}

export interface Dungeon {
  readonly kind: 'dungeon';
  readonly dimensions: readonly DimensionRule[];
  /** One for each room. */
  readonly placements: readonly Placement[];
  readonly chores: readonly RestaurantActionRule[];
}

export interface WorldMap {
  readonly kind: 'map';
  /** Undefined only where the data has an error. */
  readonly start: number | undefined;
  /** The ways out of each room. */
  readonly exits: readonly (readonly ExitRule[])[];
}

/** A record that conditions make possible without anything happening: it is opened or closed. */
export interface Gate {
  readonly collection: CollectionName;
  readonly id: string;
  readonly tests: Guard;
  /** The tests make it vanish. */
  readonly inverted: boolean;
}

/** A story, or a slice of one, ready to be played. It is plain data, so that it can be sent to a worker. */
export interface Rules {
  readonly format: Format;
  readonly slots: readonly Slot[];
  readonly slotOf: ReadonlyMap<string, number>;
  readonly world: Dungeon | WorldMap;
  readonly rooms: readonly RoomRule[];
  readonly elements: readonly ElementRule[];
  readonly enemies: readonly EnemyRule[];
  readonly characters: readonly CharacterRule[];
  readonly scenes: readonly SceneRule[];
  readonly triggers: readonly TriggerRule[];
  readonly gates: readonly Gate[];
}

/** An item that the rules themselves point to, so that it cannot be missing. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${list.length}`);
  return item;
}

export function internalSlot(purpose: Purpose, name: string | number, scope: Slot['scope'], max = 1): Slot {
  return { kind: 'internal', purpose, key: `#${purpose}:${name}`, min: 0, max, start: 0, scope, setByGame: false };
}

/** The slots from `PLACE` to `WAITING_STEP`. */
export function controlSlots(dimensions: number, rooms: number, scenes: readonly SceneRule[]): Slot[] {
  const step = scenes.reduce((most, { steps }) => Math.max(most, steps.length), 0);
  const sizes = { place: rooms, dimension: dimensions, scene: scenes.length, step };
  return Object.entries(sizes).map(([name, max]) => internalSlot('control', name, 'meta', max));
}
