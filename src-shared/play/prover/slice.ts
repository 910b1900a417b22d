import { memoize } from '../../change/memo';
import { allWrites, scenesOfCharacter, scenesOfTrigger } from '../parts';
import {
  at,
  controlSlots,
  DIMENSION,
  type DimensionRule,
  type EnemyRule,
  FIRST_VALUE,
  levelsOf,
  PLACE,
  type RoomRule,
  type Rules,
  type SceneRule,
  type State,
  type StepRule,
  type Test,
  WAITING_SCENE,
  WAITING_STEP,
  type Write,
} from '../rules';
import { dependenciesOf, type Parts } from './cone';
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
  readonly sureWeapons: ReadonlyMap<string, readonly Test[]>;
  /** Something left out writes one of its free values. */
  readonly isLoose: boolean;
  /** A state of the whole game as the slice sees it. A scene that is left out does not wait. */
  project(state: State): number[];
}

const hasChoice = (scene: SceneRule): boolean => scene.steps.some((step) => step.kind === 'choice');

const pausingScenes = memoize((rules: Rules) =>
  rules.triggers.flatMap((trigger) => scenesOfTrigger(rules, trigger)).filter(hasChoice),
);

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
  const isKept = ({ event }: { event: string }): boolean => parts.has(event);
  const scenes = numbering(whole.scenes, isKept);
  const characters = numbering(whole.characters, ({ id }) => parts.has(`speaker:${id}`));
  const realRooms = numbering(whole.rooms, isKept);

  const origins = new Map<number, number>();
  const slot = (origin: number): number => {
    if (!origins.has(origin)) origins.set(origin, FIRST_VALUE + origins.size);
    return origins.get(origin) ?? 0;
  };
  const indexFor = ({ reads, index }: Test): number =>
    reads === 'slot' ? slot(index) : (realRooms.indexes.get(index) ?? -2);
  const tests = (list: readonly Test[]): Test[] => list.map((test) => ({ ...test, index: indexFor(test) }));
  const write = (original: Write): Write => ({ ...original, slot: slot(original.slot) });
  const writes = (list: readonly Write[]): Write[] => list.filter(({ address }) => parts.has(address)).map(write);
  const step = (original: StepRule, index: number): StepRule => {
    if (original.kind === 'choice')
      return { kind: 'choice', options: original.options.map((o) => ({ ...o, tests: tests(o.tests) })) };
    if (original.kind === 'jump') return original;
    return parts.has(original.write.address)
      ? { kind: 'write', write: write(original.write) }
      : { kind: 'jump', target: index + 1 };
  };

  const sureWeapons = new Map<string, readonly Test[]>();
  const enemy = ({ id, weapons, writes: own }: EnemyRule): EnemyRule => {
    const known = weapons && tests(weapons.filter(({ address }) => parts.has(address)));
    if (known && known.length !== weapons.length) sureWeapons.set(id, known);
    return { id, weapons: sureWeapons.has(id) ? undefined : known, writes: writes(own) };
  };

  const rooms: RoomRule[] = realRooms.kept.map((room) => ({
    ...room,
    tests: tests(room.tests),
    waves: room.waves.map((wave) => ({
      tests: tests(wave.tests),
      beaten: slot(wave.beaten),
      enemies: wave.enemies.map(enemy),
    })),
    npcs: room.npcs.flatMap((npc) => {
      const character = characters.indexes.get(npc.character);
      return character === undefined ? [] : [{ character, vanish: tests(npc.vanish), tests: tests(npc.tests) }];
    }),
  }));
  const outlines: (Outline | undefined)[] = rooms.map(() => undefined);
  const standIns = new Map<string, number>();
  const obstacles: string[] = [];
  const roomFor = outlinesOf(whole).map((outline, index) => {
    const room = at(whole.rooms, index);
    if (isKept(room)) return realRooms.indexes.get(index) ?? 0;
    if (outline.isUncertain || outline.isRisky) obstacles.push(room.event);
    if (!standIns.has(outline.key)) {
      const waves = outline.waves.map((beaten) => ({ tests: [], beaten: slot(beaten), enemies: [] }));
      standIns.set(outline.key, rooms.push({ ...room, event: '', tests: [], waves, npcs: [] }) - 1);
      outlines.push(outline);
    }
    return standIns.get(outline.key) ?? 0;
  });
  const only = (isUncertain: boolean): RoomRule[] =>
    rooms.map((room, index) =>
      (outlines[index]?.isUncertain ?? false) === isUncertain ? room : { ...room, level: undefined },
    );

  const body = {
    rooms,
    dimensions: whole.dimensions.map((dimension, index) => ({
      ...dimension,
      tests: index === 0 || !parts.has('dimensions') ? [] : tests(dimension.tests),
      levels: levelsOf(only(false), dimension.id),
    })),
    scenes: scenes.kept.map((scene) => ({ ...scene, steps: scene.steps.map(step) })),
    characters: characters.kept.map(({ id, count, lines, seats }) => ({
      id,
      count: write(count),
      lines: lines
        .filter(isKept)
        .map((line) => ({ ...line, tests: tests(line.tests), scene: scenes.indexes.get(line.scene) })),
      seats: seats.map(slot),
    })),
    triggers: whole.triggers.filter(isKept).map((trigger) => ({
      ...trigger,
      tests: tests(trigger.tests),
      disarmed: slot(trigger.disarmed),
      count: write(trigger.count),
      writes: writes(trigger.writes),
      scene: scenes.indexes.get(trigger.scene),
      speaker: characters.indexes.get(trigger.speaker),
    })),
    chores: whole.chores
      .filter(isKept)
      .map((chore) => ({ ...chore, tests: tests(chore.tests), writes: writes(chore.writes) })),
  };
  for (const part of parts) {
    const origin = whole.slotOf.get(part);
    if (origin !== undefined) slot(origin);
  }
  const sources = [...origins.keys()];
  const isWave = sources.map((origin) => at(whole.slots, origin).address.startsWith('beaten:'));
  const slots = [
    ...controlSlots(whole.dimensions.length, rooms.length, scenes.kept),
    ...sources.map((origin) => at(whole.slots, origin)),
  ];
  const spoken = characters.kept
    .flatMap((character) => scenesOfCharacter(whole, { ...character, lines: character.lines.filter(isKept) }))
    .filter(hasChoice);
  const free = new Set([...dependenciesOf(whole).free].filter((address) => parts.has(address)));

  return {
    parts,
    rules: { ...body, slots, slotOf: new Map(slots.map(({ address }, index) => [address, index])) },
    outlines,
    uncertain: whole.dimensions.map(({ id }) => levelsOf(only(true), id)),
    roomFor,
    pauses: [...pausingScenes(whole), ...spoken].filter((scene) => !isKept(scene)).map(({ event }) => event),
    obstacles,
    sureWeapons,
    shadowed: new Set(
      characters.kept.flatMap(({ lines }) => {
        const gap = lines.findIndex((line) => !isKept(line));
        return gap < 0 ? [] : lines.slice(gap).map(({ event }) => event);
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
