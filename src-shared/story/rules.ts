import type { Json } from '../change/json';
import type { Path } from '../change/path';
import type { Address, Bounds } from '../data/address';
import type { CollectionName } from '../data/collections';
import type { Finding } from '../data/finding';
import type { Format } from '../data/format';
import type { Channel } from '../data/schema/audio';
import type { Text } from '../data/schema/describe';
import type { Expression } from '../data/schema/expression';
import type { Condition, Effect, Scope } from '../data/schema/rules';
import type { ChanceName, PureName } from '../data/values/operations';
import type { Value } from '../data/values/value';
import type { GameEvent } from './events';

/** A whole state of play: one number for each of the rules' slots. */
export type State = readonly number[];

/** The first slots of every state. A room or a scene is its index plus one, and 0 stands for none. */
export const PLACE = 0;
export const DIMENSION = 1;
export const WAITING_SCENE = 2;
export const WAITING_STEP = 3;
/** The detours that are open: see `calls.ts`. */
export const CALLS = 4;
export const FIRST_VALUE = 5;

/**
 * What the rules remember for themselves: where play stands, a wave beaten in this visit, a trigger that has fired and
 * is still ready, a customer served since it sat, a `once` line or option that is spent, a `once` element that is gone,
 * a `once` scene that the game has started, how often a candidate of a group was seen, an answer that a step still needs,
 * how much of a value the game has given.
 */
export type Purpose =
  'control' | 'beaten' | 'disarmed' | 'served' | 'spent' | 'gone' | 'started' | 'seen' | 'answer' | 'given';

/** What the game does with a value that it sets. */
export interface SupplyRule {
  /** Otherwise it is searched as if the game could do anything, and a verdict that counts on it says so. */
  readonly isStated: boolean;
  /** Where it gives only so much: the slot that counts it, whose `max` is the limit. */
  readonly given: number | undefined;
  readonly takes: boolean;
}

/** One number of the state. */
export type Slot = Bounds & {
  /** The address of a value, or a name that no address can have. */
  readonly key: string;
  readonly start: number;
  /** `visit` ends whenever the player moves. */
  readonly scope: Scope | 'visit';
  readonly setByGame: boolean;
  /** For a value that the game sets. */
  readonly supply?: SupplyRule | undefined;
  /** Its number is the rank, in the rules' pool, of a value of this type. */
  readonly pooled?: 'number' | 'string' | 'any' | undefined;
  /** For an enum, the raw values of its cases. */
  readonly cases?: readonly Value[] | undefined;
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

/** A value that is read: `index` is a slot for `slot`, and a room for `current` and `cleared`. */
export interface Reading extends TestSource {
  readonly address: string;
  readonly reads: 'slot' | 'current' | 'cleared' | 'dimension';
  readonly index: number;
}

/** A whole number, compared with a fixed one. */
export interface Comparison extends Omit<Condition, 'address'>, Reading {
  readonly any?: undefined;
  readonly term?: undefined;
  readonly value: number;
}

/** An expression, bound to what it reads. It is pure: chance and the game have answered before it, into slots. */
export type Term =
  | { readonly kind: 'constant'; readonly value: Value }
  /** It takes the whole value, where a comparison only asks one thing of it. */
  | { readonly kind: 'read'; readonly reading: Reading; readonly as: 'flag' | 'whole' | 'pooled' }
  | { readonly kind: 'comparison'; readonly reading: Comparison }
  | { readonly kind: 'apply'; readonly op: PureName; readonly args: readonly Term[] }
  /** One term for each scene, picked by a name that is only known in play. */
  | {
      readonly kind: 'lookup';
      readonly name: Term;
      readonly cases: ReadonlyMap<string, Term>;
      readonly otherwise: Value;
    };

/** It holds if one of its guards does, and so never with none. */
export interface Alternatives extends TestSource {
  readonly any: readonly Guard[];
  readonly term?: undefined;
}

/** Any other condition. */
export interface Calculation extends TestSource {
  readonly any?: undefined;
  readonly holds: Expression;
  readonly term: Term;
}

export type Test = Comparison | Alternatives | Calculation;

/** Tests that must all hold. */
export type Guard = readonly Test[];

/** An effect, bound to its slot. */
export interface Write extends Effect {
  readonly value: number;
  readonly slot: number;
  /**
   * An `effect` is the author's. An `implicit` write is a counter, or the mark that an action leaves. A `computed` one
   * is never made: a rise and a fall stand for an expression's result, wherever it is asked what may change a value.
   */
  readonly origin: 'effect' | 'implicit' | 'computed';
  readonly at: Path;
}

/** What happens when its tests hold: its writes, in order, and then its scene. */
export interface EventRule {
  readonly event: GameEvent;
  readonly tests: Guard;
  readonly writes: readonly Write[];
  readonly scene?: number | undefined;
}

/** What the words of a line, an option or a command come with. */
export interface Wording {
  readonly speakerName: string | undefined;
  readonly markup: boolean;
  readonly values: ReadonlyMap<string, Term>;
  readonly tags: readonly string[];
}

/** What becomes of an answer. Where it is only compared with one value, a few answers stand for all. */
export type AnswerUse =
  { readonly kind: 'ignored' | 'shown' | 'computed' } | { readonly kind: 'compared'; readonly value: Value };

/** A call that chance or the game has to answer. The answer is kept in `slot` until its step is over. */
export interface Question {
  readonly source:
    | { readonly kind: 'chance'; readonly name: ChanceName }
    | {
        readonly kind: 'game';
        readonly name: string;
        readonly type: 'bool' | 'number' | 'string';
        readonly cases: readonly Value[] | undefined;
        /** The author says that the player can get any answer. */
        readonly isStated: boolean;
      };
  readonly args: readonly Term[];
  readonly use: AnswerUse;
  readonly slot: number;
  readonly at: Path;
}

/** How a group narrows its open candidates: to the least seen, then to the most complex. Each list has one item for each. */
export interface Ranking {
  /** The slots that count them. Empty where that makes no difference. */
  readonly seen: readonly number[];
  readonly complexities: readonly number[];
  readonly breaksTies: 'chance' | 'first';
}

export interface Position {
  readonly scene: number;
  readonly step: number;
}

/** An option of a choice or of a roll, or a branch of an `if`. Its writes spend it, where it is `once`. */
export interface OptionRule {
  readonly at: Path;
  readonly id: string | undefined;
  readonly speaker: string | undefined;
  readonly text: Text | undefined;
  readonly wording: Wording | undefined;
  readonly weight: number;
  readonly tests: Guard;
  readonly writes: readonly Write[];
  readonly target: number;
}

/** Makes its writes, enters `room` if it has one, and goes on at `target`: in `scene` if it has one, else in its own. */
export interface Go {
  readonly does: 'go';
  readonly writes: readonly Write[];
  readonly room: number | undefined;
  readonly scene: number | undefined;
  readonly target: number;
}

/** Takes the first option that holds. */
export interface Branching {
  readonly does: 'branch';
  readonly options: readonly OptionRule[];
}

/** Waits for one of the options that hold to be picked. */
export interface Picking {
  readonly does: 'pick';
  /** The action that picks one. */
  readonly verb: 'choose' | 'roll';
  readonly options: readonly OptionRule[];
  readonly ranking: Ranking | undefined;
}

export interface Assign {
  readonly does: 'assign';
  readonly slot: number;
  readonly term: Term;
  /** The slot may be unable to hold the result, which stops play. */
  readonly mayFail: boolean;
  readonly writes: readonly Write[];
  readonly target: number;
}

/** Waits for an answer. */
export interface Ask {
  readonly does: 'ask';
  readonly question: Question;
  readonly writes: readonly Write[];
  readonly target: number;
}

/**
 * The control graph: all that a step does to the state and to where play stands. Play and the prover read nothing else
 * of a step. A `target` is the index of a step, and a scene's length stands for its end.
 */
export type Control =
  | Go
  | Branching
  | Picking
  | Assign
  | Ask
  /** Waits while the game sets its own values. */
  | { readonly does: 'pause'; readonly target: number }
  /** Plays a scene, and comes back to `next`. */
  | { readonly does: 'call'; readonly scene: number }
  /** With a detour open, makes its writes and goes back to one of `sites`. */
  | { readonly does: 'return'; readonly writes: readonly Write[]; readonly sites: readonly Position[] }
  /** Leaves each scene that waits for a detour, which makes some of `writes`. */
  | { readonly does: 'unwind'; readonly writes: readonly Write[]; readonly target: number }
  /** Stops play, since no scene has this name. */
  | { readonly does: 'fail'; readonly name: Term };

type Does<T extends Control['does']> = Extract<Control, { does: T }>;

/** A step's control, with what screens and the game are shown of it. */
export type Instruction =
  | (Go & {
      readonly kind: 'line';
      readonly id: string | undefined;
      readonly speaker: string | undefined;
      readonly text: Text | undefined;
      readonly wording: Wording | undefined;
    })
  | (Go & { readonly kind: 'write'; readonly write: Write })
  | (Assign & { readonly kind: 'assign'; readonly to: Expression })
  | (Branching & { readonly kind: 'if' })
  | (Picking & { readonly kind: 'choice' | 'random' })
  | (Go & { readonly kind: 'jump' })
  | (Go & { readonly kind: 'switch'; readonly scene: number })
  | (Does<'call'> & { readonly kind: 'detour' })
  | (Go & { readonly kind: 'move'; readonly room: number })
  | (Does<'go' | 'pause'> & {
      readonly kind: 'command';
      readonly name: string;
      readonly args: readonly Json[];
      readonly wording: Wording | undefined;
      readonly isInstant: boolean;
    })
  | (Go & { readonly kind: 'audio'; readonly channel: Channel })
  | (Does<'go' | 'ask' | 'return' | 'unwind' | 'fail'> & { readonly kind: 'nothing' });

/** A step is skipped where its tests fail. `next` is the step after it, which may lie outside its body. */
export type ControlStep = Control & { readonly tests: Guard; readonly next: number };
export type StepRule = Instruction & { readonly at: Path; readonly tests: Guard; readonly next: number };

export interface SceneRule {
  readonly id: string;
  readonly event: GameEvent;
  /** Every step at every depth, in reading order, then those that lowering adds. */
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

/** A guarded action outside any room, such as seating a customer, or the game's starting a scene. */
export interface ActionRule extends EventRule {
  readonly text: string;
}

export interface DimensionRule {
  readonly id: string | undefined;
  readonly order: number;
  readonly tests: Guard;
  /** The rooms of each level that has some, lowest first. */
  readonly levels: readonly { readonly level: number; readonly rooms: readonly number[] }[];
}

/** Someone who can be talked to outside any room. */
export interface SpeakerRule {
  readonly character: number;
  readonly tests: Guard;
}

/** The guarded actions that a kind of world lowers to. Each kind fills some of the lists, and leaves the others empty. */
export interface World {
  /** The room where a new game begins. Without one, it begins outside. */
  readonly start: number | undefined;
  /** The ways out of each room. */
  readonly exits: readonly (readonly ExitRule[])[];
  /** At least one. The player goes down its levels, from outside. */
  readonly dimensions: readonly DimensionRule[];
  /** One for each room, where rooms stand in levels. */
  readonly placements: readonly Placement[];
  readonly chores: readonly ActionRule[];
  readonly speakers: readonly SpeakerRule[];
  /** From any room, the player can go back outside. */
  readonly canLeave: boolean;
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
  /** The texts and decimals that slots hold, by rank. The first is the empty text, and play adds to them. */
  readonly pool: Value[];
  /** The computed facts that ask nothing, by address. */
  readonly computed: ReadonlyMap<string, Term>;
  /** The type errors of the game's expressions. */
  readonly mistakes: readonly Finding[];
  readonly world: World;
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

/** The slots from `PLACE` to `CALLS`. */
export function controlSlots(
  dimensions: number,
  rooms: number,
  scenes: readonly SceneRule[],
  hasCalls: boolean,
): Slot[] {
  const step = scenes.reduce((most, { steps }) => Math.max(most, steps.length), 0);
  const sizes = { place: rooms, dimension: dimensions, scene: scenes.length, step };
  const calls = internalSlot('control', 'calls', 'meta', hasCalls ? Infinity : 0);
  const places = Object.entries(sizes).map(([name, max]) => internalSlot('control', name, 'meta', max));
  return [...places, hasCalls ? { ...calls, pooled: 'string' } : calls];
}
