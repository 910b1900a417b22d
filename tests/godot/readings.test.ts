import { expect } from 'vitest';
import { is } from '../shared/play/games';
import { godotTest } from '../support/godot';
import { gameWith, probe } from './probe';

godotTest('a change wakes the nodes that read it, and no other', async () => {
  const folder = await gameWith({
    schema_version: 93,
    world: { start: 'hall' },
    facts: { told: { type: 'int', set_by_game: true } },
    rooms: { hall: { elements: ['rich', 'told', 'once'] } },
    room_elements: {
      rich: { scene: 'look', conditions: [is('player.coins', 5)] },
      told: { scene: 'look', conditions: [is('fact.told', 1), is('player.coins', 5)] },
      once: { scene: 'look', once: true },
    },
    story_scenes: { look: { steps: [] } },
  });
  expect(probe(folder, 'readings').moves).toEqual([
    'once | told',
    'rich told once | rich told',
    'rich once | told',
    'rich | rich told once',
    'rich told once | told once',
    ' | rich told once',
  ]);
});
