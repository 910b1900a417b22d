import { memoize } from '../change/memo';
import { at, type CharacterRule, type Rules, type SceneRule, type Test, type TriggerRule, type Write } from './rules';

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function sceneWrites({ steps }: SceneRule): Write[] {
  return steps.flatMap((step) => (step.kind === 'write' ? [step.write] : []));
}

export function sceneTests({ steps }: SceneRule): Test[] {
  return steps.flatMap((step) => (step.kind === 'choice' ? step.options.flatMap((option) => option.tests) : []));
}

export function scenesOfCharacter(rules: Rules, { lines }: CharacterRule): SceneRule[] {
  return lines.flatMap(({ scene }) => (scene === undefined ? [] : [at(rules.scenes, scene)]));
}

/** The scenes of which a firing plays one. */
export function scenesOfTrigger(rules: Rules, { scene, speaker }: TriggerRule): SceneRule[] {
  if (speaker !== undefined) return scenesOfCharacter(rules, at(rules.characters, speaker));
  return scene === undefined ? [] : [at(rules.scenes, scene)];
}

/** Every write of the rules, with the event that makes it. */
export const allWrites: (rules: Rules) => readonly { event: string; write: Write }[] = memoize((rules: Rules) => {
  const by = (event: string, writes: readonly Write[]): { event: string; write: Write }[] =>
    writes.map((write) => ({ event, write }));
  const enemies = new Map(
    rules.rooms.flatMap((room) => room.waves.flatMap((wave) => wave.enemies)).map((enemy) => [enemy.id, enemy]),
  );
  return [
    ...rules.triggers.flatMap((trigger) => by(trigger.event, [trigger.count, ...trigger.writes])),
    ...rules.scenes.flatMap((scene) => by(scene.event, sceneWrites(scene))),
    ...rules.characters.flatMap(({ lines, count }) => lines.flatMap((line) => by(line.event, [count]))),
    ...rules.chores.flatMap((chore) => by(chore.event, chore.writes)),
    ...[...enemies.values()].flatMap((enemy) => by(`defeated:${enemy.id}`, enemy.writes)),
  ];
});

export function allTests(rules: Rules): Test[] {
  const { triggers, chores, dimensions, rooms, characters, scenes } = rules;
  const waves = rooms.flatMap((room) => room.waves);
  const npcs = rooms.flatMap((room) => room.npcs);
  const guarded = [
    ...triggers,
    ...chores,
    ...dimensions,
    ...rooms,
    ...waves,
    ...npcs,
    ...characters.flatMap(({ lines }) => lines),
  ];
  return [
    ...guarded.flatMap(({ tests }) => tests),
    ...npcs.flatMap((npc) => npc.vanish),
    ...waves.flatMap((wave) => wave.enemies.flatMap((enemy) => enemy.weapons ?? [])),
    ...scenes.flatMap(sceneTests),
  ];
}

/** The triggers, lines and rooms that the prover is asked about. */
export function allEvents({ triggers, characters, rooms }: Rules): string[] {
  return [...triggers, ...characters.flatMap(({ lines }) => lines), ...rooms].map(({ event }) => event);
}
