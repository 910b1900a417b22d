import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Json } from '../../change/json';
import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import { roomOf } from '../../play/state';
import { callsIn } from '../../story/calls';
import { type FlowNode, flowOf } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { exitsOf } from '../../story/parts';
import { valueInSlot } from '../../story/pool';
import type { Term } from '../../story/rules';
import {
  at,
  type Control,
  type ControlStep,
  DIMENSION,
  type ElementRule,
  type EventRule,
  type Guard,
  type OptionRule,
  PLACE,
  type Reading,
  type Rules,
  type State,
  WAITING_SCENE,
  WAITING_STEP,
  type World,
  type Write,
} from '../../story/rules';
import { type Hazard, type Loops, loopsOf } from '../loops';
import { roomsWriting } from './country';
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

/**
 * A slice for a question about states at rest, or about `nodes`. The player need not start what only leads to a hazard,
 * so a hazard is only there where play runs into it on the way.
 */
export function wayOutSliceOf(rules: Rules, { slots, hazards }: SliceRequest, nodes: Iterable<FlowNode> = []): Slice {
  const projection = projectionOf(rules, {
    slots,
    events: new Set(hazards.flatMap(({ trigger }) => trigger?.event.id ?? [])),
    nodes,
    met: hazards.flatMap((hazard) => [...hazard.nodes]),
  });
  return { rules, projection, hazards, loops: loopsOf(rules) };
}

/** A slice in which only the steps and firings of one hazard count towards the limits. */
export function hazardSliceOf(rules: Rules, slots: Iterable<number>, hazard: Hazard): Slice {
  const { loops, ...slice } = sliceOf(rules, { slots, hazards: [hazard] });
  const isUnbounded = (node: FlowNode): boolean => hazard.nodes.has(node) && loops.isUnbounded(node);
  return { ...slice, loops: { ...loops, triggers: new Set(hazard.trigger && [hazard.trigger]), isUnbounded } };
}

/** Each field of a part of the rules, written out. */
type Written<T> = Record<keyof T, Json>;
type Does<T extends Control['does']> = Written<Extract<Control, { does: T }>>;

/**
 * Writes a slice out with no text, no ids of records and no positions of steps. Two slices that are written alike are
 * taken to have the same answers. A model reads a step only as a `ControlStep`, and `Written` asks for each field of
 * that and of the world, so one that is added there cannot be forgotten here.
 */
class SliceWriter {
  /** The slots that the conditions which it writes read, and that the slice does not follow. */
  readonly unfollowed = new Set<number>();
  private readonly hazardNodes: ReadonlySet<FlowNode>;
  /** Steps are numbered in the order in which they are first named. */
  private readonly numbers = new Map<FlowNode, { number: number; scene: number }>();
  private readonly speakers = new Map<number, Json>();

  constructor(
    private readonly slice: Slice,
    private readonly ranks: ReadonlyMap<number, number> = new Map(
      [...slice.projection.slots].map((slot, rank) => [slot, rank]),
    ),
  ) {
    this.hazardNodes = new Set(slice.hazards.flatMap(({ nodes }) => [...nodes]));
  }

  write(from: State): Json {
    const { rules, projection, hazards, loops } = this.slice;
    const slots = [...projection.slots].map((slot) => {
      const { key, min, max, start, scope, supply, pooled = null, cases = null } = at(rules.slots, slot);
      const ofGame = supply ? [supply.isStated, supply.takes, supply.given !== undefined] : null;
      const values = [start, at(from, slot)].map((stored) => valueInSlot(rules, slot, stored));
      return [key, min, max, scope, ofGame, pooled, cases, projection.isFree(slot), values];
    });
    const scene = at(from, WAITING_SCENE) - 1;
    const position = [
      at(from, PLACE),
      at(from, DIMENSION),
      roomOf(rules, from)?.waves.map(({ beaten }) => at(from, beaten)) ?? [],
      scene < 0 ? 'at rest' : this.node(scene, at(from, WAITING_STEP)),
      callsIn(rules, from).map((call) => [
        this.node(call.scene, call.step),
        this.writes(at(rules.scenes, call.scene).onLeft),
      ]),
    ];
    const triggers = projection.triggers.map((trigger) => [
      this.event(trigger),
      trigger.place,
      trigger.once || this.slot(trigger.disarmed),
      trigger.speaker === undefined ? null : this.lines(trigger.speaker),
      loops.triggers.has(trigger),
    ]);
    const world = [this.rooms(), this.world()];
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
      return this.term(test.term ?? { kind: 'comparison', reading: test });
    });
  }

  private reading({ reads, index }: Reading, how: Json): Json {
    const rank = reads === 'slot' ? this.slot(index) : index;
    return rank === null ? 'unknown' : [reads, rank, how];
  }

  private term(term: Term): Json {
    switch (term.kind) {
      case 'constant':
        return [typeof term.value, String(term.value)];
      case 'read':
        return this.reading(term.reading, term.as);
      case 'comparison':
        return this.reading(term.reading, [term.reading.op, term.reading.value]);
      case 'apply':
        return { op: term.op, args: term.args.map((inner) => this.term(inner)) };
      case 'lookup':
        return {
          name: this.term(term.name),
          cases: [...term.cases].map(([id, inner]) => [id, this.term(inner)]),
          otherwise: term.otherwise,
        };
    }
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

  /** A room, but for its elements and the scenes of its enemies. */
  room(index: number): Json {
    const { rules } = this.slice;
    const { tests, waves } = at(rules.rooms, index);
    return [
      index,
      this.guard(tests),
      waves.map((wave) => [
        this.guard(wave.tests),
        wave.tests.length > 0 && this.slot(wave.beaten),
        wave.enemies.map((enemy) => this.event({ ...enemy, scene: undefined })),
      ]),
      exitsOf(rules, index).map((exit) => [exit.room, this.guard(exit.tests)]),
    ];
  }

  /** Only what sets the slice's rooms apart from the bare map is written. */
  private rooms(): Json {
    const { rules, projection } = this.slice;
    const { fingerprint, roomsReading, furnished } = bareMapOf(rules);
    const reading = [...projection.slots].flatMap((slot) => roomsReading.get(slot) ?? []);
    const touched = new Set([...reading, ...roomsWriting(rules, projection.slots)]);
    const contents = furnished.flatMap((room) => {
      const enemies = at(rules.rooms, room).waves.flatMap((wave) => wave.enemies);
      const scenes = enemies.map(({ scene }) => scene !== undefined && this.node(scene, 0));
      const elements = projection.elementsIn(room).map((element) => this.element(element));
      return elements.length > 0 || scenes.some((scene) => scene !== false) ? [[room, scenes, elements]] : [];
    });
    return [fingerprint, [...touched].sort((a, b) => a - b).map((room) => this.room(room)), contents];
  }

  private world(): Written<World> {
    const { rules, projection } = this.slice;
    const { dimensions, chores, speakers, canLeave } = rules.world;
    return {
      // The position says where play stands, and the rooms say the rest.
      start: null,
      exits: null,
      placements: null,
      dimensions: dimensions.map(({ order, tests }) => [order, this.guard(tests)]),
      chores: chores.filter((chore) => projection.mattering.has(chore)).map((chore) => this.event(chore)),
      speakers: speakers
        .filter(({ character }) => projection.keepsSpeaker(character))
        .map(({ character, tests }) => [this.guard(tests), this.lines(character)]),
      canLeave,
    };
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
    return [shared, this.guard(step.tests), this.control(step, scene, node)];
  }

  private control(step: ControlStep, scene: number, node: FlowNode): Json {
    const { does } = step;
    const options = (list: readonly OptionRule[]): Json =>
      list.map((each) => [this.guard(each.tests), this.writes(each.writes), this.node(scene, each.target)]);
    const target =
      'target' in step ? this.node((step.does === 'go' ? step.scene : undefined) ?? scene, step.target) : null;
    const writes = 'writes' in step ? this.writes(step.writes) : null;
    switch (step.does) {
      case 'go':
        return { does, writes, target, scene: null, room: step.room ?? null } satisfies Does<'go'>;
      case 'branch':
        return { does, options: options(step.options) } satisfies Does<'branch'>;
      case 'pick':
        return {
          does,
          verb: null,
          options: options(step.options),
          ranking: step.ranking !== undefined,
        } satisfies Does<'pick'>;
      case 'assign': {
        const { slot, mayFail } = step;
        const rank = this.ranks.get(slot) ?? null;
        const term =
          mayFail || rank !== null ? [this.term(step.term), at(this.slice.rules.slots, slot).pooled ?? null] : null;
        return { does, writes, target, slot: rank, term, mayFail } satisfies Does<'assign'>;
      }
      case 'ask': {
        const { source, args, use, slot } = step.question;
        const asked =
          source.kind === 'game'
            ? [source.name, source.isStated, source.type, source.cases ?? null]
            : [source.name, args.map((term) => this.term(term))];
        return { does, writes, target, question: this.ranks.has(slot) && [asked, { ...use }] } satisfies Does<'ask'>;
      }
      case 'pause':
        return { does, target } satisfies Does<'pause'>;
      case 'call':
        // A jump out of the detour leaves this scene too.
        return { does, scene: [this.node(step.scene, 0), this.writes(node.scene.onLeft)] } satisfies Does<'call'>;
      case 'return':
        // Each detour is written with the step that it comes back to.
        return { does, writes, sites: null } satisfies Does<'return'>;
      case 'unwind':
        return { does, writes, target } satisfies Does<'unwind'>;
      case 'fail':
        return { does, name: null } satisfies Does<'fail'>;
    }
  }
}

const digest = (written: Json): string => bytesToHex(sha256(JSON.stringify(written)));

/** The rooms as a slice that follows nothing sees them, which is how any slice sees most of them. */
const bareMapOf = memoize((rules: Rules) => {
  const { rooms, world } = rules;
  const writer = new SliceWriter(sliceOf(rules, { slots: [], hazards: [] }), new Map());
  const roomsReading = new Map<number, number[]>();
  const furnished: number[] = [];
  for (const [room, { tests, waves, elements }] of rooms.entries()) {
    const enemies = waves.flatMap((wave) => wave.enemies);
    const guards = [...waves, ...enemies, ...exitsOf(rules, room)].flatMap((part) => part.tests);
    const read = readingsOf([...tests, ...guards]).flatMap(({ reads, index }) => (reads === 'slot' ? index : []));
    for (const slot of new Set([...read, ...waves.map(({ beaten }) => beaten)])) append(roomsReading, slot, room);
    if (elements.length > 0 || enemies.some(({ scene }) => scene !== undefined)) furnished.push(room);
  }
  const fingerprint = digest([
    rooms.map((_, room) => writer.room(room)),
    world.dimensions.map(({ levels }) => levels.map(({ level, rooms: list }) => [level, [...list]])),
    world.placements.map(({ level, kind }) => [level ?? null, kind]),
  ]);
  return { fingerprint, roomsReading, read: writer.unfollowed, furnished };
});

/** Slices with the same fingerprint play alike from the states given, in whatever games they lie. */
export function fingerprintOf(slice: Slice, from: State): string {
  return digest(new SliceWriter(slice).write(from));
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
    const followed = slice.projection.slots;
    const all = new Set([...followed, ...writer.unfollowed, ...bareMapOf(rules).read]);
    if (all.size === followed.size) return [...followed];
    slots = [...all];
  }
  return undefined;
}
