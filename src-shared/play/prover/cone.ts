import { memoize } from '../../change/memo';
import { allWrites, append, scenesOfTrigger, sceneTests } from '../parts';
import { at, type Rules, type Test } from '../rules';

/** A part is a slot's address, an event, or `speaker:ID` for all the ways of making a character speak. */
export type Parts = ReadonlySet<string>;

export interface Dependencies {
  readonly needs: ReadonlyMap<string, readonly string[]>;
  /** What a light cone leaves out: for a line, the one above it; for a room, the weapons that its enemies call for. */
  readonly extras: ReadonlyMap<string, readonly string[]>;
  /** Values that the game may set and no trigger can notice: the player can undo any other write to them. */
  readonly free: ReadonlySet<string>;
}

function freeValues(rules: Rules): Set<string> {
  const noticed = [
    ...rules.rooms.flatMap((room) => room.waves.flatMap((wave) => wave.tests)),
    ...rules.triggers.flatMap((trigger) => [
      ...trigger.tests,
      ...scenesOfTrigger(rules, trigger).flatMap(sceneTests),
      ...(trigger.speaker === undefined
        ? []
        : at(rules.characters, trigger.speaker).lines.flatMap((line) => line.tests)),
    ]),
  ];
  const free = new Set(rules.slots.filter((slot) => slot.setByGame).map((slot) => slot.address));
  for (const test of noticed) free.delete(test.address);
  return free;
}

export const dependenciesOf: (rules: Rules) => Dependencies = memoize((rules: Rules) => {
  const needs = new Map<string, string[]>();
  const extras = new Map<string, string[]>();
  const prompted = new Set(rules.triggers.map((trigger) => trigger.speaker));
  const free = freeValues(rules);
  const reads = (part: string, tests: readonly Test[]): void => {
    for (const test of tests) {
      if (test.reads === 'slot') append(needs, part, test.address);
      else if (test.reads !== 'dimension') append(needs, part, rules.rooms[test.index]?.event ?? '');
    }
  };
  const plays = (part: string, scene: number | undefined): void => {
    if (scene !== undefined) append(needs, at(rules.scenes, scene).event, part);
  };
  const speaker = (character: number): string => `speaker:${at(rules.characters, character).id}`;

  for (const { event, write } of allWrites(rules)) if (!free.has(write.address)) append(needs, write.address, event);
  for (const dimension of rules.dimensions.slice(1)) reads('dimensions', dimension.tests);
  for (const chore of rules.chores) reads(chore.event, chore.tests);
  for (const scene of rules.scenes) reads(scene.event, sceneTests(scene));
  for (const trigger of rules.triggers) {
    reads(trigger.event, trigger.tests);
    plays(trigger.event, trigger.scene);
    if (trigger.speaker !== undefined) append(needs, speaker(trigger.speaker), trigger.event);
  }
  rules.characters.forEach(({ lines, seats }, character) => {
    for (const seat of seats) append(needs, speaker(character), at(rules.slots, seat).address);
    lines.forEach((line, index) => {
      reads(line.event, line.tests);
      plays(line.event, line.scene);
      append(needs, line.event, speaker(character));
      const higher = lines[index - 1]?.event;
      // The player may decline to talk, but not to hear what a trigger makes someone say.
      if (higher !== undefined) append(prompted.has(character) ? needs : extras, line.event, higher);
    });
  });
  for (const room of rules.rooms) {
    reads(room.event, room.tests);
    for (const npc of room.npcs) {
      append(needs, speaker(npc.character), room.event);
      reads(speaker(npc.character), [...npc.vanish, ...npc.tests]);
    }
    for (const wave of room.waves) {
      reads(room.event, wave.tests);
      for (const enemy of wave.enemies) {
        for (const weapon of enemy.weapons ?? []) append(extras, room.event, weapon.address);
        append(needs, `defeated:${enemy.id}`, room.event);
      }
    }
  }
  return { needs, extras, free };
});

/**
 * The seeds and all that they depend on. Nothing outside it can change what is inside, the way through the dungeon
 * aside. A `light` cone also leaves out the lines above its own, the gates of the dimensions, and weapons that it does
 * not hand out itself.
 */
export function coneOf(rules: Rules, seeds: Iterable<string>, light = false): Parts {
  const { needs, extras } = dependenciesOf(rules);
  const parts = new Set(light ? seeds : ['dimensions', ...seeds]);
  const isOwnWeapon = (part: string): boolean =>
    part.startsWith('weapons.') && (needs.get(part)?.some((writer) => parts.has(writer)) ?? true);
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
  const { triggers, scenes, chores, rooms, characters, slots } = rules;
  const events = [...triggers, ...scenes, ...chores, ...rooms, ...characters.flatMap(({ lines }) => lines)].map(
    ({ event }) => event,
  );
  return coneOf(rules, [...events, ...slots.map(({ address }) => address)]);
}
