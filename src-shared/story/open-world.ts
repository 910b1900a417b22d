import { type Binder, NONE, REPEATABLE } from './binder';
import { gameEvent } from './events';
import { BARE_WORLD, type LoweredWorld } from './lowered-world';
import type { ActionRule } from './rules';

/** A world with no map. The game starts the scenes that allow it, and lets the player talk to anyone. */
export function lowerOpenWorld(bind: Binder): LoweredWorld {
  const { story_scenes: scenes, characters } = bind.game;
  const chores = [...scenes].flatMap(([id, { started_by_game: start }]): ActionRule[] => {
    if (!start) return [];
    const at = ['story_scenes', id, 'started_by_game'];
    const once = start.once ? bind.once('started', id, [...at, 'once']) : REPEATABLE;
    const tests = [...bind.guard(start.conditions, at), ...once.tests];
    return [
      { text: `start ${id}`, event: gameEvent('started', id), tests, writes: once.writes, scene: bind.scenes.get(id) },
    ];
  });
  const speakers = [...characters.values()].flatMap(({ dialogues }, character) =>
    dialogues?.length ? { character, tests: NONE } : [],
  );
  return { world: { ...BARE_WORLD, chores, speakers }, gates: NONE, seatsOf: () => NONE, placeOf: () => 'anywhere' };
}
