import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Json } from '../../change/json';
import { roomOf } from '../../play/state';
import { type FlowNode, flowOf } from '../../story/flow';
import { exitsOf } from '../../story/parts';
import {
  at,
  DIMENSION,
  type ElementRule,
  type EventRule,
  type Guard,
  PLACE,
  type Rules,
  type State,
  WAITING_SCENE,
  WAITING_STEP,
  type Write,
} from '../../story/rules';
import { type Hazard, type Loops, loopsOf } from '../loops';
import { type Projection, projectionOf } from './projection';

/** All of a game that one model is built from: the rules that a projection keeps, and the loops among them. */
export interface Slice {
  readonly rules: Rules;
  readonly projection: Projection;
  readonly hazards: readonly Hazard[];
  readonly loops: Loops;
}

export interface SliceRequest {
  readonly slots: Iterable<number>;
  readonly hazards: readonly Hazard[];
  readonly events?: Iterable<string> | undefined;
}

export function sliceOf(rules: Rules, { slots, hazards, events = [] }: SliceRequest): Slice {
  const projection = projectionOf(rules, {
    slots,
    events: new Set([...events, ...hazards.flatMap(({ trigger }) => trigger?.event.id ?? [])]),
    nodes: hazards.flatMap(({ nodes }) => [...nodes]),
  });
  return { rules, projection, hazards, loops: loopsOf(rules) };
}

/** A slice in which only the steps and firings of one hazard count towards the limits. */
export function hazardSliceOf(rules: Rules, slots: Iterable<number>, hazard: Hazard): Slice {
  const { loops, ...slice } = sliceOf(rules, { slots, hazards: [hazard] });
  const isUnbounded = (node: FlowNode): boolean => hazard.nodes.has(node) && loops.isUnbounded(node);
  return { ...slice, loops: { ...loops, triggers: new Set(hazard.trigger && [hazard.trigger]), isUnbounded } };
}

/**
 * Writes a slice out with no text, no ids of records and no positions of steps. Whatever `Control` and `actionsAt` read
 * of the rules must be written here, since two slices that are written alike are taken to have the same answers.
 */
class SliceWriter {
  /** The slots that kept conditions read, and that the slice does not follow. */
  readonly unfollowed = new Set<number>();
  private readonly ranks: ReadonlyMap<number, number>;
  private readonly hazardNodes: ReadonlySet<FlowNode>;
  /** Steps are numbered in the order in which they are first named. */
  private readonly numbers = new Map<FlowNode, { number: number; scene: number }>();
  private readonly speakers = new Map<number, Json>();

  constructor(private readonly slice: Slice) {
    this.ranks = new Map([...slice.projection.slots].map((slot, rank) => [slot, rank]));
    this.hazardNodes = new Set(slice.hazards.flatMap(({ nodes }) => [...nodes]));
  }

  write(from: State): Json {
    const { rules, projection, hazards, loops } = this.slice;
    const slots = [...projection.slots].map((slot) => {
      const { key, min, max, start, scope, setByGame } = at(rules.slots, slot);
      return [key, min, max, start, scope, setByGame, projection.isFree(slot), at(from, slot)];
    });
    const scene = at(from, WAITING_SCENE) - 1;
    const position = [
      at(from, PLACE),
      at(from, DIMENSION),
      roomOf(rules, from)?.waves.map(({ beaten }) => at(from, beaten)) ?? [],
      scene < 0 ? 'at rest' : this.node(scene, at(from, WAITING_STEP)),
    ];
    const triggers = projection.triggers.map((trigger) => [
      this.event(trigger),
      trigger.place,
      trigger.once || this.slot(trigger.disarmed),
      trigger.speaker === undefined ? null : this.lines(trigger.speaker),
      loops.triggers.has(trigger),
    ]);
    const world = [this.rooms(), this.dungeon()];
    // Writing a step names those that follow it, and a Map's iterator goes on to them.
    const steps: Json[] = [];
    for (const [node, { scene }] of this.numbers) steps.push(this.step(node, scene));
    const limits = [loops.fits, loops.limits.steps, loops.limits.firings, hazards.length > 0];
    return [slots, position, triggers, world, steps, limits];
  }

  private slot(slot: number): number | null {
    const rank = this.ranks.get(slot);
    if (rank === undefined) this.unfollowed.add(slot);
    return rank ?? null;
  }

  private guard(guard: Guard): Json {
    return guard.map((test) => {
      if (test.any) return { any: test.any.map((each) => this.guard(each)) };
      const index = test.reads === 'slot' ? this.slot(test.index) : test.index;
      return index === null ? 'unknown' : [test.reads, index, test.op, test.value];
    });
  }

  private writes(writes: readonly Write[]): Json {
    return writes.flatMap(({ slot, op, value }) => {
      const rank = this.ranks.get(slot);
      return rank === undefined ? [] : [[rank, op, value]];
    });
  }

  private event({ tests, writes, scene }: EventRule): Json {
    return [this.guard(tests), this.writes(writes), scene === undefined ? 'no scene' : this.node(scene, 0)];
  }

  private lines(character: number): Json {
    const { lines } = at(this.slice.rules.characters, character);
    const written = this.speakers.get(character) ?? lines.map((line) => this.event(line));
    this.speakers.set(character, written);
    return written;
  }

  private element(element: ElementRule): Json {
    const { vanish, character, enemy } = element;
    const isHeard = character !== undefined && this.slice.projection.keepsSpeaker(character);
    return [
      this.event(element),
      this.guard(vanish),
      isHeard && this.lines(character),
      enemy ? this.event(enemy) : null,
    ];
  }

  private rooms(): Json {
    const { rules, projection } = this.slice;
    return rules.rooms.map(({ tests, waves, elements }, room) => [
      this.guard(tests),
      waves.map((wave) => [
        this.guard(wave.tests),
        wave.tests.length > 0 && this.slot(wave.beaten),
        wave.enemies.map((enemy) => this.event(enemy)),
      ]),
      elements.filter(projection.keepsElement).map((element) => this.element(element)),
      exitsOf(rules, room).map((exit) => [exit.room, this.guard(exit.tests)]),
    ]);
  }

  private dungeon(): Json {
    const { rules, projection } = this.slice;
    if (rules.world.kind === 'map') return null;
    const { dimensions, placements, chores } = rules.world;
    return [
      dimensions.map(({ order, tests, levels }) => [
        order,
        this.guard(tests),
        levels.map(({ level, rooms }) => [level, [...rooms]]),
      ]),
      placements.map(({ level, kind }) => [level ?? null, kind]),
      chores.filter(projection.matters).map((chore) => this.event(chore)),
      rules.characters.flatMap(({ seats }, character) =>
        seats.length > 0 && projection.keepsSpeaker(character)
          ? [[seats.map((seat) => this.slot(seat)), this.lines(character)]]
          : [],
      ),
    ];
  }

  /** The number of the next step that makes a difference, or null where the rest of the scene is left out. */
  private node(scene: number, index: number): number | null {
    const { rules, projection } = this.slice;
    const nodes = at(flowOf(rules), scene);
    let node = at(nodes, index);
    // A step that may lie on a loop counts towards the limits, so it is never skipped.
    while (projection.nodes.has(node) && node.step && projection.isIdle(node.step) && !loopsOf(rules).isUnbounded(node))
      node = at(nodes, node.step.next);
    if (!projection.nodes.has(node)) return null;
    const known = this.numbers.get(node) ?? { number: this.numbers.size, scene };
    this.numbers.set(node, known);
    return known.number;
  }

  private step(node: FlowNode, scene: number): Json {
    const { step } = node;
    if (!step) return this.writes(node.scene.onLeft);
    const shared = [this.slice.loops.isUnbounded(node), this.hazardNodes.has(node), this.node(scene, step.next)];
    if (this.slice.projection.isIdle(step)) return shared;
    const head = [...shared, step.kind, this.guard(step.tests)];
    switch (step.kind) {
      case 'write':
        return [head, this.writes([step.write])];
      case 'line':
        return [head, this.writes(step.writes)];
      case 'if':
      case 'choice':
      case 'random':
        return [
          head,
          step.options.map((each) => [this.guard(each.tests), this.writes(each.writes), this.node(scene, each.target)]),
        ];
      case 'jump':
        return [head, this.node(scene, step.target)];
      case 'switch':
        return [head, this.writes(node.scene.onLeft), this.node(step.scene, step.target)];
      case 'move':
        return [head, step.room];
      case 'command':
      case 'audio':
      case 'nothing':
        return head;
    }
  }
}

/** Slices with the same fingerprint play alike from the states given, in whatever games they lie. */
export function fingerprintOf(slice: Slice, from: State): string {
  return bytesToHex(sha256(JSON.stringify(new SliceWriter(slice).write(from))));
}

/**
 * The cone of influence of some slots: they, the slots that their rules read, and so on, until no kept condition is
 * unknown. Undefined if it has more than `most`.
 */
export function coneOf(rules: Rules, request: SliceRequest, from: State, most: number): number[] | undefined {
  for (let slots = [...request.slots]; slots.length <= most; ) {
    const slice = sliceOf(rules, { ...request, slots });
    const writer = new SliceWriter(slice);
    writer.write(from);
    if (writer.unfollowed.size === 0) return [...slice.projection.slots];
    slots = [...slice.projection.slots, ...writer.unfollowed];
  }
  return undefined;
}
