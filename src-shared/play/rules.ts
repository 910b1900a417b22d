import type { Condition, Effect, Scope } from '../data/schema/rules';

/** A whole state of play: one number for each of the rules' slots. */
export type State = readonly number[];

/** The first slots of every state. A room or a scene is its index plus one, and 0 stands for none. */
export const PLACE = 0;
export const DIMENSION = 1;
export const WAITING_SCENE = 2;
export const WAITING_STEP = 3;
export const FIRST_VALUE = 4;

export interface Slot {
  /** An address, or a name with a colon for what the rules keep to themselves. */
  readonly address: string;
  readonly max: number;
  readonly start: number;
  /** `visit` ends whenever the player moves. */
  readonly scope: Scope | 'visit';
  readonly setByGame: boolean;
}

/** A condition, bound to what it reads: `index` is a slot for `slot`, and a room for `current` and `cleared`. */
export interface Test extends Condition {
  readonly value: number;
  readonly reads: 'slot' | 'current' | 'cleared' | 'dimension';
  readonly index: number;
}

export interface Write extends Effect {
  readonly value: number;
  readonly slot: number;
}

export interface OptionRule {
  readonly tests: readonly Test[];
  readonly target: number;
}

/** One for each step of the scene, at the same index. */
export type StepRule =
  | { readonly kind: 'jump'; readonly target: number }
  | { readonly kind: 'write'; readonly write: Write }
  | { readonly kind: 'choice'; readonly options: readonly OptionRule[] };

export interface SceneRule {
  readonly id: string;
  readonly event: string;
  readonly steps: readonly StepRule[];
}

/** Scenes, characters and rooms are named by their index in the rules. */
export interface LineRule {
  readonly event: string;
  readonly tests: readonly Test[];
  readonly scene: number | undefined;
}

export interface CharacterRule {
  readonly id: string;
  readonly count: Write;
  readonly lines: readonly LineRule[];
  /** The `seated` slots of the customers that it comes as. */
  readonly seats: readonly number[];
}

export interface TriggerRule {
  readonly id: string;
  readonly event: string;
  readonly place: 'anywhere' | 'dungeon' | 'restaurant';
  readonly tests: readonly Test[];
  readonly once: boolean;
  readonly disarmed: number;
  readonly count: Write;
  readonly writes: readonly Write[];
  readonly scene: number | undefined;
  readonly speaker: number | undefined;
}

export interface EnemyRule {
  readonly id: string;
  /** One of these must hold to hurt it. Undefined where bare hands do. */
  readonly weapons: readonly Test[] | undefined;
  readonly writes: readonly Write[];
}

export interface WaveRule {
  readonly tests: readonly Test[];
  readonly beaten: number;
  readonly enemies: readonly EnemyRule[];
}

export interface NpcRule {
  readonly character: number;
  readonly vanish: readonly Test[];
  readonly tests: readonly Test[];
}

export interface RoomRule {
  readonly id: string;
  readonly event: string;
  readonly dimension: string | undefined;
  /** Undefined for a room that is never a candidate. */
  readonly level: number | undefined;
  /** A `sure` variant has chance 1, and hides the ordinary rooms. */
  readonly kind: 'ordinary' | 'variant' | 'sure';
  readonly tests: readonly Test[];
  readonly waves: readonly WaveRule[];
  readonly npcs: readonly NpcRule[];
}

/** An action in the restaurant: seating, serving, dismissing, setting aside or hiring. */
export interface ChoreRule {
  readonly text: string;
  readonly event: string;
  readonly tests: readonly Test[];
  readonly writes: readonly Write[];
}

export interface DimensionRule {
  readonly id: string | undefined;
  readonly order: number;
  readonly tests: readonly Test[];
  /** The rooms of each level that has some, lowest first. */
  readonly levels: readonly { readonly level: number; readonly rooms: readonly number[] }[];
}

/** A story, or a slice of one, ready to be played. */
export interface Rules {
  readonly slots: readonly Slot[];
  readonly slotOf: ReadonlyMap<string, number>;
  readonly dimensions: readonly DimensionRule[];
  readonly rooms: readonly RoomRule[];
  readonly characters: readonly CharacterRule[];
  readonly scenes: readonly SceneRule[];
  readonly triggers: readonly TriggerRule[];
  readonly chores: readonly ChoreRule[];
}

/** An item that the rules themselves point to, so that it cannot be missing. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${list.length}`);
  return item;
}

export function controlSlots(
  dimensions: number,
  rooms: number,
  scenes: readonly { steps?: readonly unknown[] }[],
): Slot[] {
  const steps = scenes.reduce((most, scene) => Math.max(most, scene.steps?.length ?? 0), 0);
  const sizes = { 'at:place': rooms, 'at:dimension': dimensions, 'at:scene': scenes.length, 'at:step': steps };
  return Object.entries(sizes).map(([address, max]) => ({ address, max, start: 0, scope: 'meta', setByGame: false }));
}

export function levelsOf(rooms: readonly RoomRule[], dimension: string | undefined): DimensionRule['levels'] {
  const levels = new Map<number, number[]>();
  rooms.forEach(({ level, dimension: own }, index) => {
    if (level === undefined || (own !== undefined && own !== dimension)) return;
    const known = levels.get(level) ?? [];
    known.push(index);
    levels.set(level, known);
  });
  return [...levels].sort(([a], [b]) => a - b).map(([level, indexes]) => ({ level, rooms: indexes }));
}
