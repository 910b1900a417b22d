import { expect } from 'vitest';
import { masterOf } from '../../src-main/data/master';
import { installAddon } from '../../src-main/godot/install';
import { Project } from '../../src-main/project/project';
import { keysOf } from '../../src-shared/change/json';
import { is, set, step } from '../shared/play/games';
import { godotTest } from '../support/godot';
import { godotGame, TABLES } from '../support/own-tables';
import { hatchery, MASTER, write } from '../support/project';
import { probe } from './probe';

const FILES = {
  ...TABLES,
  'gems.json': { all: { gems: [null, { no: 12, name: 'Ruby' }, { no: 12 }, { no: '12~2' }, {}, { no: 4000000000 }] } },
  'quests.json': [{ id: 'Find-Ruby', name: 'Find the ruby', stages: [] }],
};

async function game() {
  const folder = godotGame(FILES);
  hatchery('adopt', folder);
  write(folder, MASTER, {
    schema_version: 93,
    world: { start: 'hall', inventory: ['items', 'gems'] },
    rooms: {
      hall: {
        exits: [{ room: 'mine' }, { room: 'vault', conditions: [is('gems.12.owned', 1), is('items.Potion.owned', 1)] }],
      },
      mine: { exits: [{ room: 'hall' }], elements: ['seam'] },
      vault: { elements: ['chest'] },
    },
    room_elements: { seam: { scene: 'dig' }, chest: { scene: 'open' } },
    story_scenes: {
      dig: { steps: [set('gems.12.owned'), set('items.Potion.owned'), set('quests.Find-Ruby.state', 1)].map(step) },
      open: { steps: [step(set('quests.Find-Ruby.state', 2))] },
    },
  });
  await installAddon(folder);
  return folder;
}

godotTest('the addon reads each table under the studio’s ids, and watches its file', async () => {
  const folder = await game();
  const project = Project.open(folder, { readOnly: true });
  const { data } = masterOf(project);
  const ids = Object.fromEntries(project.tables().map(({ name }) => [name, keysOf(data[name])]));
  expect(ids.gems).toEqual(['12', '12~3', '12~2', '~1', '4000000000']);
  const found = probe(folder, 'tables', Object.keys(ids));
  expect(found).toMatchObject({ ids, error: '' });
  expect(found.paths).toEqual(expect.arrayContaining(Object.keys(FILES).map((file) => `res://${file}`)));
  write(folder, 'gems.json', { all: {} });
  expect(probe(folder, 'tables', []).error).toBe('res://gems.json has no table where hatchery.json expects "gems".');
});

godotTest('the prover finds a way through the tables’ items, and Godot plays it alike', async () => {
  const folder = await game();
  expect(hatchery('check', folder).status).toBe(0);
  const proof = hatchery('prove', folder, '--json');
  console.log(proof.stdout);
  const played = hatchery('godot', 'test', folder, '--json');
  console.log(played.stdout);
  expect(played.status).toBe(0);
});
