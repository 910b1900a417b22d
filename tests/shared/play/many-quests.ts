import { add, is, set, step, when } from './games';

export const hasPlantedDeadEnd = (index) => index % 7 === 2;

/**
 * Quests in chains of four, all open at once. Each has its own customer, who gives it, and its own variant in the one
 * dungeon, where a guard drops what the customer wants. Some let the player sell that for good.
 */
export function manyQuests(count, { chance = 0.5 } = {}) {
  const game = {
    dimensions: { land: { order: 1 } },
    rooms: { gate: { level: 1 }, hall: { level: 2, waves: [{ enemies: ['rat'] }] }, vault: { level: 3 } },
    enemies: { rat: {} },
    ...Object.fromEntries(
      ['quests', 'key_items', 'characters', 'story_scenes', 'story_triggers', 'customer_profiles'].map((name) => [
        name,
        {},
      ]),
    ),
  };
  for (let index = 0; index < count; index++) {
    const id = `q${index}`;
    const [state, stage, item] = [`quests.${id}.state`, `quests.${id}.stage`, `key_items.${id}.owned`];
    game.quests[id] = { stages: [{ text: 'Find it.' }, { text: 'Bring it back.' }] };
    game.key_items[id] = {};
    game.enemies[id] = {};
    game.rooms[id] = {
      replaces: { dimension: 'land', level: 1 + (index % 3), chance },
      conditions: [is(state), is(stage)],
      waves: [{ enemies: [id] }],
    };
    game.customer_profiles[id] = {
      character: id,
      conditions: [when(state, '<', 2), ...(index % 4 === 0 ? [] : [is(`quests.q${index - 1}.state`, 2)])],
    };
    game.characters[id] = {
      dialogues: [
        { conditions: [is(state, 0)], scene: `${id}_ask` },
        { conditions: [is(item)], scene: `${id}_offer` },
      ],
    };
    game.story_scenes[`${id}_ask`] = {
      steps: [{ type: 'line', speaker: id, text: 'Help!' }, step(set(state)), step(set(stage))],
    };
    game.story_scenes[`${id}_offer`] = {
      steps: [
        { type: 'choice', options: [{ text: 'Keep it', goto: 'end' }, { text: 'Sell it' }] },
        ...(hasPlantedDeadEnd(index) ? [step(add(item, -1)), step(add('player.coins', 10))] : []),
        { type: 'label', name: 'end' },
      ],
    };
    game.story_triggers[`${id}_drop`] = {
      conditions: [when(`enemies.${id}.times_killed`, '>=', 1)],
      once: true,
      on_fired: [add(item), set(stage, 2)],
    };
    game.story_triggers[`${id}_done`] = {
      place: 'restaurant',
      conditions: [
        is(item),
        when(`customer_profiles.${id}.times_served`, '>=', 1),
        is(`customer_profiles.${id}.seated`),
      ],
      on_fired: [add(item, -1), set(state, 2)],
    };
  }
  return game;
}
