import { memoize } from '../../change/memo';
import { nodesFrom, testsAt } from '../../story/flow';
import { comparisonsOf } from '../../story/guards';
import { allWrites, append, choresOf, eventRules, exitsOf, linesOfTrigger } from '../../story/parts';
import { at, type EventRule, type Guard, type Rules, type SceneRule } from '../../story/rules';

/** A part is a slot's key, an event's id, or one of the names below. An element goes by its `used` event. */
export type Parts = ReadonlySet<string>;

/** The gates of the dimensions, or on a map every room, exit and move. */
export const WAYS = 'ways';

/** All the ways of making a character speak. */
export const speakerPart = (id: string): string => `speaker:${id}`;

/** A scene with all that it jumps to. */
export const flowPart = ({ id }: SceneRule): string => `flow:${id}`;

export interface Dependencies {
  readonly needs: ReadonlyMap<string, readonly string[]>;
  /** What a light cone leaves out: for a line, the one above it; for a room, the weapons that its enemies call for. */
  readonly extras: ReadonlyMap<string, readonly string[]>;
  /** Values that the game may set and no trigger can notice: the player can undo any other write to them. */
  readonly free: ReadonlySet<string>;
}

function freeValues(rules: Rules): Set<string> {
  const automatic = rules.triggers.flatMap((trigger) => [trigger, ...linesOfTrigger(rules, trigger)]);
  const noticed = [
    ...rules.rooms.flatMap((room) => room.waves.flatMap((wave) => wave.tests)),
    ...automatic.flatMap(({ tests, scene }) => [...tests, ...nodesFrom(rules, scene).flatMap(testsAt)]),
  ];
  const free = new Set(rules.slots.filter((slot) => slot.setByGame).map((slot) => slot.key));
  for (const test of comparisonsOf(noticed)) free.delete(test.address);
  return free;
}

export const dependenciesOf: (rules: Rules) => Dependencies = memoize((rules: Rules) => {
  const needs = new Map<string, string[]>();
  const extras = new Map<string, string[]>();
  const prompted = new Set(rules.triggers.map((trigger) => trigger.speaker));
  const free = freeValues(rules);
  const reads = (part: string, guard: Guard): void => {
    for (const test of comparisonsOf(guard)) {
      if (test.reads === 'slot') append(needs, part, test.address);
      else if (test.reads !== 'dimension') append(needs, part, rules.rooms[test.index]?.event.id ?? '');
    }
  };
  const happens = ({ event, tests, scene }: EventRule): void => {
    reads(event.id, tests);
    if (scene !== undefined) append(needs, at(rules.scenes, scene).event.id, event.id);
  };
  const speaker = (character: number): string => speakerPart(at(rules.characters, character).id);

  for (const { event, write } of allWrites(rules)) if (!free.has(write.address)) append(needs, write.address, event.id);
  if (rules.world.kind === 'dungeon') for (const { tests } of rules.world.dimensions.slice(1)) reads(WAYS, tests);
  choresOf(rules).forEach(happens);
  for (const scene of rules.scenes) {
    append(needs, flowPart(scene), scene.event.id);
    for (const step of scene.steps) {
      reads(scene.event.id, testsAt({ step }));
      if (step.kind === 'move') append(needs, WAYS, scene.event.id);
      if (step.kind !== 'switch') continue;
      append(needs, at(rules.scenes, step.scene).event.id, scene.event.id);
      append(needs, flowPart(scene), flowPart(at(rules.scenes, step.scene)));
    }
  }
  for (const trigger of rules.triggers) {
    happens(trigger);
    if (trigger.speaker !== undefined) append(needs, speaker(trigger.speaker), trigger.event.id);
  }
  rules.characters.forEach(({ lines, seats }, character) => {
    for (const seat of seats) append(needs, speaker(character), at(rules.slots, seat).key);
    lines.forEach((line, index) => {
      happens(line);
      append(needs, line.event.id, speaker(character));
      const higher = lines[index - 1]?.event.id;
      // The player may decline to talk, but not to hear what a trigger makes someone say.
      if (higher !== undefined) append(prompted.has(character) ? needs : extras, line.event.id, higher);
    });
  });
  for (const element of rules.elements) {
    const { event, vanish, character, enemy } = element;
    happens(element);
    reads(event.id, [...vanish, ...(enemy?.tests ?? [])]);
    if (character !== undefined) append(needs, speaker(character), event.id);
    if (enemy) append(needs, enemy.event.id, event.id);
  }
  rules.rooms.forEach((room, index) => {
    const { id } = room.event;
    happens(room);
    if (rules.world.kind === 'map') append(needs, WAYS, id);
    for (const { tests } of exitsOf(rules, index)) reads(WAYS, tests);
    for (const element of room.elements) append(needs, element.event.id, id);
    for (const wave of room.waves) {
      reads(id, wave.tests);
      for (const enemy of wave.enemies) {
        for (const weapon of comparisonsOf(enemy.tests)) append(extras, id, weapon.address);
        append(needs, enemy.event.id, id);
      }
    }
  });
  return { needs, extras, free };
});

/**
 * The seeds and all that they depend on. Nothing outside it can change what is inside, the way through a dungeon
 * aside. A map has no stand-ins: every cone holds all its ways.
 * A `light` cone also leaves out the lines above its own, the gates of the dimensions, and weapons that it does
 * not hand out itself.
 */
export function coneOf(rules: Rules, seeds: Iterable<string>, light = false): Parts {
  const { needs, extras } = dependenciesOf(rules);
  const parts = new Set(light && rules.world.kind === 'dungeon' ? seeds : [WAYS, ...seeds]);
  const isOwnWeapon = (part: string): boolean =>
    rules.slotOf.has(part) && (needs.get(part)?.some((writer) => parts.has(writer)) ?? true);
  for (let size = 0; size < parts.size; ) {
    size = parts.size;
    for (const part of parts) {
      for (const need of needs.get(part) ?? []) parts.add(need);
      for (const extra of extras.get(part) ?? []) if (!light || isOwnWeapon(extra)) parts.add(extra);
    }
  }
  return parts;
}

export function everything(rules: Rules): Parts {
  const events = [...eventRules(rules), ...rules.scenes].map(({ event }) => event.id);
  return coneOf(rules, [...events, ...rules.slots.map(({ key }) => key)]);
}
