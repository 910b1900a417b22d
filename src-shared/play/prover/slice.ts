import { memoize } from '../../change/memo';
import { gameEvent } from '../../story/events';
import { nodesFrom } from '../../story/flow';
import { comparisonsOf } from '../../story/guards';
import { allWrites, linesOfTrigger } from '../../story/parts';
import { levelsOf } from '../../story/placement';
import {
  at,
  controlSlots,
  DIMENSION,
  type DimensionRule,
  type ElementRule,
  type EnemyRule,
  type EventRule,
  FIRST_VALUE,
  type Guard,
  type Instruction,
  PLACE,
  type Placement,
  type RoomRule,
  type Rules,
  type SceneRule,
  type State,
  type StepRule,
  WAITING_SCENE,
  WAITING_STEP,
  type Write,
} from '../../story/rules';
import { dependenciesOf, type Parts, speakerPart, WAYS } from './cone';
import { type Outline, outlinesOf } from './stand-ins';

/** The part of a game that a question depends on, as a small game of its own. */
export interface Slice {
  readonly parts: Parts;
  readonly rules: Rules;
  /** For each room of the slice, its outline if it is a stand-in. */
  readonly outlines: readonly (Outline | undefined)[];
  /** For each dimension, the stand-ins that may be offered. They are left out of its `levels`. */
  readonly uncertain: readonly DimensionRule['levels'][];
  /** For each room of the whole game, the room of the slice that it is or that stands for it. */
  readonly roomFor: readonly number[];
  /** Scenes left out that could stop at a choice while the slice settles. */
  readonly pauses: readonly string[];
  /** Rooms left out that could bar or change the way. */
  readonly obstacles: readonly string[];
  /** Its lines that stand below one that is left out, and so may not be picked. */
  readonly shadowed: ReadonlySet<string>;
  /** Enemies that a weapon left out could hurt. The slice lets anyone fight them; these weapons make it sure. */
  readonly sureWeapons: ReadonlyMap<string, Guard>;
  /** Something left out writes one of its free values. */
  readonly isLoose: boolean;
  /** A state of the whole game as the slice sees it. A scene that is left out does not wait. */
  project(state: State): number[];
}

/** The scenes that can stop at a choice or a roll once one of these events has happened. */
function pausingAfter(rules: Rules, events: readonly EventRule[]): SceneRule[] {
  const waits = events
    .flatMap(({ scene }) => nodesFrom(rules, scene))
    .filter(({ step }) => step?.kind === 'choice' || step?.kind === 'random');
  return [...new Set(waits.map(({ scene }) => scene))];
}

const pausingScenes = memoize((rules: Rules) =>
  pausingAfter(
    rules,
    rules.triggers.flatMap((trigger) => [trigger, ...linesOfTrigger(rules, trigger)]),
  ),
);

/** What a slice plays in the place of a scene that it leaves out. */
const BLANK_SCENE: SceneRule = { id: '', event: gameEvent('scene', ''), steps: [], onLeft: [] };
const STAND_IN = gameEvent('enter', '');

function numbering<T>(
  items: readonly T[],
  isKept: (item: T) => boolean,
): { kept: T[]; indexes: Map<number | undefined, number> } {
  const kept: T[] = [];
  const indexes = new Map<number | undefined, number>();
  items.forEach((item, index) => {
    if (isKept(item)) indexes.set(index, kept.push(item) - 1);
  });
  return { kept, indexes };
}

export function sliceOf(whole: Rules, parts: Parts): Slice {
  const isKept = ({ event }: Pick<EventRule, 'event'>): boolean => parts.has(event.id);
  const scenes = numbering(whole.scenes, isKept);
  const characters = numbering(whole.characters, ({ id }) => parts.has(speakerPart(id)));
  const realRooms = numbering(whole.rooms, isKept);
  const sceneOrBlank = (scene: number): number => scenes.indexes.get(scene) ?? scenes.kept.length;

  const origins = new Map<number, number>();
  const slot = (origin: number): number => {
    if (!origins.has(origin)) origins.set(origin, FIRST_VALUE + origins.size);
    return origins.get(origin) ?? 0;
  };
  const tests = (guard: Guard): Guard =>
    guard.map((test) =>
      test.any
        ? { ...test, any: test.any.map(tests) }
        : { ...test, index: test.reads === 'slot' ? slot(test.index) : (realRooms.indexes.get(test.index) ?? -2) },
    );
  const writes = (list: readonly Write[]): Write[] =>
    list.filter(({ address }) => parts.has(address)).map((write) => ({ ...write, slot: slot(write.slot) }));
  const rule = <R extends EventRule>(original: R): R => ({
    ...original,
    tests: tests(original.tests),
    writes: writes(original.writes),
    scene: scenes.indexes.get(original.scene),
  });
  const instruction = (original: StepRule): Instruction => {
    switch (original.kind) {
      case 'if':
      case 'choice':
      case 'random':
        return {
          ...original,
          options: original.options.map((option) => ({
            ...option,
            tests: tests(option.tests),
            writes: writes(option.writes),
          })),
        };
      case 'line':
        return { ...original, writes: writes(original.writes) };
      case 'write': {
        const [write] = writes([original.write]);
        return write ? { kind: 'write', write } : { kind: 'nothing' };
      }
      case 'switch':
        return {
          ...original,
          scene: sceneOrBlank(original.scene),
          target: scenes.indexes.has(original.scene) ? original.target : 0,
        };
      case 'move':
      case 'jump':
      case 'command':
      case 'audio':
      case 'nothing':
        return original;
    }
  };
  const step = (original: StepRule): StepRule => ({
    ...instruction(original),
    at: original.at,
    next: original.next,
    tests: tests(original.tests),
  });

  const sureWeapons = new Map<string, Guard>();
  const enemy = memoize((original: EnemyRule): EnemyRule => {
    const isKnown = (guard: Guard): boolean => comparisonsOf(guard).every(({ address }) => parts.has(address));
    if (isKnown(original.tests)) return rule(original);
    sureWeapons.set(
      original.id,
      tests(original.tests.map((test) => (test.any ? { ...test, any: test.any.filter(isKnown) } : test))),
    );
    return rule({ ...original, tests: [] });
  });
  const element = memoize(
    (original: ElementRule): ElementRule => ({
      ...rule(original),
      scene: original.scene === undefined ? undefined : sceneOrBlank(original.scene),
      vanish: tests(original.vanish),
      character: characters.indexes.get(original.character),
      enemy: original.enemy && enemy(original.enemy),
    }),
  );

  const rooms: RoomRule[] = realRooms.kept.map((room) => ({
    ...rule(room),
    waves: room.waves.map((wave) => ({ ...rule(wave), beaten: slot(wave.beaten), enemies: wave.enemies.map(enemy) })),
    elements: room.elements.filter(isKept).map(element),
  }));
  const outlines: (Outline | undefined)[] = rooms.map(() => undefined);
  const standIns = new Map<string, number>();
  const obstacles: string[] = [];
  const roomFor = whole.rooms.map((room, index) => {
    if (isKept(room)) return realRooms.indexes.get(index) ?? 0;
    const outline = at(outlinesOf(whole), index);
    if (outline.isUncertain || outline.isRisky) obstacles.push(room.event.id);
    if (!standIns.has(outline.key)) {
      const waves = outline.waves.map((beaten) => ({
        event: STAND_IN,
        tests: [],
        writes: [],
        beaten: slot(beaten),
        enemies: [],
      }));
      standIns.set(outline.key, rooms.push({ ...room, event: STAND_IN, tests: [], waves, elements: [] }) - 1);
      outlines.push(outline);
    }
    return standIns.get(outline.key) ?? 0;
  });

  const { world } = whole;
  const placements: Placement[] = [];
  if (world.kind === 'dungeon')
    for (const [index, room] of roomFor.entries()) placements[room] = at(world.placements, index);
  const only = (isUncertain: boolean): Placement[] =>
    placements.map((placement, index) =>
      (outlines[index]?.isUncertain ?? false) === isUncertain ? placement : { ...placement, level: undefined },
    );

  const body: Omit<Rules, 'slots' | 'slotOf'> = {
    format: whole.format,
    world:
      world.kind === 'map'
        ? { ...world, exits: world.exits.map((exits) => exits.map((exit) => ({ ...exit, tests: tests(exit.tests) }))) }
        : {
            kind: 'dungeon',
            placements,
            dimensions: world.dimensions.map((dimension, index) => ({
              ...dimension,
              tests: index === 0 || !parts.has(WAYS) ? [] : tests(dimension.tests),
              levels: levelsOf(only(false), dimension.id),
            })),
            chores: world.chores.filter(isKept).map(rule),
          },
    rooms,
    elements: whole.elements.filter(isKept).map(element),
    enemies: [
      ...new Set(
        rooms.flatMap((room) => [
          ...room.waves.flatMap(({ enemies }) => enemies),
          ...room.elements.flatMap((each) => each.enemy ?? []),
        ]),
      ),
    ],
    scenes: [
      ...scenes.kept.map((scene) => ({ ...scene, steps: scene.steps.map(step), onLeft: writes(scene.onLeft) })),
      BLANK_SCENE,
    ],
    characters: characters.kept.map(({ id, lines, seats }) => ({
      id,
      lines: lines.filter(isKept).map(rule),
      seats: seats.map(slot),
    })),
    triggers: whole.triggers.filter(isKept).map((trigger) => ({
      ...rule(trigger),
      disarmed: slot(trigger.disarmed),
      speaker: characters.indexes.get(trigger.speaker),
    })),
    gates: [],
  };
  for (const part of parts) {
    const origin = whole.slotOf.get(part);
    if (origin !== undefined) slot(origin);
  }
  const sources = [...origins.keys()];
  const isWave = sources
    .map((origin) => at(whole.slots, origin))
    .map((each) => each.kind === 'internal' && each.purpose === 'beaten');
  const dimensions = world.kind === 'dungeon' ? world.dimensions : [];
  const slots = [
    ...controlSlots(dimensions.length, rooms.length, scenes.kept),
    ...sources.map((origin) => at(whole.slots, origin)),
  ];
  const asked = pausingAfter(
    whole,
    [...characters.kept.flatMap(({ lines }) => lines), ...whole.elements].filter(isKept),
  );
  const free = new Set([...dependenciesOf(whole).free].filter((address) => parts.has(address)));

  return {
    parts,
    rules: { ...body, slots, slotOf: new Map(slots.map(({ key }, index) => [key, index])) },
    outlines,
    uncertain: dimensions.map(({ id }) => levelsOf(only(true), id)),
    roomFor,
    pauses: [...pausingScenes(whole), ...asked].filter((scene) => !isKept(scene)).map(({ event }) => event.id),
    obstacles,
    sureWeapons,
    shadowed: new Set(
      characters.kept.flatMap(({ lines }) => {
        const gap = lines.findIndex((line) => !isKept(line));
        return gap < 0 ? [] : lines.slice(gap).map(({ event }) => event.id);
      }),
    ),
    isLoose: free.size > 0 && allWrites(whole).some((each) => free.has(each.write.address) && !isKept(each)),
    project(state: State): number[] {
      const place = at(state, PLACE);
      const scene = scenes.indexes.get(at(state, WAITING_SCENE) - 1);
      const waiting = scene === undefined ? [0, 0] : [scene + 1, at(state, WAITING_STEP)];
      const room = place === 0 ? undefined : at(roomFor, place - 1);
      const waves = new Set(room === undefined ? [] : at(rooms, room).waves.map((wave) => wave.beaten));
      // A stand-in lacks the conditional waves of its rooms, so it forgets that they were beaten.
      const values = sources.map((origin, index) =>
        isWave[index] && !waves.has(FIRST_VALUE + index) ? 0 : at(state, origin),
      );
      return [room === undefined ? 0 : room + 1, at(state, DIMENSION), ...waiting, ...values];
    },
  };
}
