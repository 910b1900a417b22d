import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { masterOf } from '../../src-main/data/master';
import { shippedAddon } from '../../src-main/godot/addon';
import { disagreement, studioSteps } from '../../src-main/godot/agreement';
import { installAddon } from '../../src-main/godot/install';
import { replayInGodot } from '../../src-main/godot/replay';
import { Project } from '../../src-main/project/project';
import { versionOf } from '../../src-main/project/tracked-file';
import { keysOf } from '../../src-shared/change/json';
import { is, rulesOf, set, step } from '../shared/play/games';
import { godot, godotTest } from '../support/godot';
import { halfPublish } from '../support/half-published';
import { godotGame, TABLES } from '../support/own-tables';
import { hatchery, MASTER, read, readJson, tempFolder, write } from '../support/project';
import { probe } from './probe';

const FILES = {
  ...TABLES,
  'gems.json': { all: { gems: [null, { id: 12, name: 'Ruby' }, { id: 12 }, { id: '12~2' }, {}, { id: 4000000000 }] } },
  'quests.json': [{ id: 'Find-Ruby', name: 'Find the ruby', stages: [] }],
};

const WAY = ['enter mine', 'use seam', 'enter hall', 'enter vault', 'use chest'];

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
  expect(hatchery('prove', folder, '--json').json.quests['Find-Ruby']).toMatchObject({
    completable: 'yes',
    witness: WAY,
  });
  const project = Project.open(folder, { readOnly: true });
  const steps = studioSteps(rulesOf(masterOf(project).data), WAY, '');
  const [[replay]] = replayInGodot(godot, shippedAddon(), [{ folder, plays: [WAY] }], 100);
  expect(replay.straight).toHaveLength(WAY.length + 1);
  expect(disagreement(steps, replay, WAY)).toBeUndefined();
  const played = hatchery('play', folder, '--actions', write(tempFolder(), 'actions.json', WAY), '--json');
  expect(played.json.values).toMatchObject({ 'gems.12.owned': 1, 'items.Potion.owned': 1 });
});

godotTest(
  'after a killed publishing, Godot and check take the whole old game and say so, even in a clone',
  async () => {
    const folder = await game();
    await halfPublish(folder, { 'quests.json': [{ id: 'renamed' }], [MASTER]: {} });
    const clone = tempFolder();
    const commit = '-c user.name=A -c user.email=a@example.com commit -m Half'.split(' ');
    for (const args of [['init'], ['add', '-A'], commit, ['clone', '.', clone]])
      execFileSync('git', args, { cwd: folder, stdio: 'pipe' });
    expect(readJson(clone, 'quests.json')).toEqual([{ id: 'renamed' }]);
    const found = probe(clone, 'tables', ['quests']);
    expect(found).toMatchObject({ ids: { quests: ['Find-Ruby'] }, error: '' });
    expect(found.stderr).toContain('a publishing has not finished');
    expect(hatchery('check', clone, '--json')).toMatchObject({
      status: 0,
      json: { notices: [expect.stringContaining('A publishing did not finish')] },
    });
    expect(readJson(clone, 'quests.json')).toEqual(FILES['quests.json']);
  },
);

godotTest('they do so through a change of line endings, and name the files that may still be new', async () => {
  const folder = await game();
  await halfPublish(folder, { 'quests.json': [{ id: 'renamed' }], 'gems.json': {}, [MASTER]: {} });
  write(folder, 'quests.json', `${read(folder, 'quests.json').replaceAll('\n', '\r\n')}`);
  write(folder, 'gems.json', { all: { gems: [{ id: 12, name: 'Edited since' }] } });
  const journal = readJson(folder, '.hatchery/journal.json');
  write(folder, 'sword.tres', '[gd_resource]');
  write(folder, '.hatchery/journal.json', [
    ...journal,
    { file: 'sword.tres', before: null, after: versionOf('[gd_resource]') },
  ]);
  const found = probe(folder, 'tables', ['quests']);
  expect(found.ids).toEqual({ quests: ['Find-Ruby'] });
  expect(found.stderr).toContain('may hold a part of it: res://gems.json, res://sword.tres.');
  expect(hatchery('check', folder, '--json').json.notices).toEqual([
    expect.stringContaining('may hold a part of it: gems.json.'),
  ]);
  expect(readJson(folder, 'quests.json')).toEqual(FILES['quests.json']);
});
