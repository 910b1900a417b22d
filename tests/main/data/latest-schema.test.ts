import { expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { hatchery, MASTER, projectWith, readJson, write } from '../../support/project';

const fight = (name) => ({
  steps: [
    { type: 'command', name },
    { type: 'line', text: 'Won.', conditions: [{ address: 'fact.won', op: '==', value: true }] },
  ],
});
const GAME = {
  schema_version: 93,
  facts: { won: { type: 'bool', set_by_game: true } },
  story_scenes: { a: fight('brawl'), b: { steps: [] } },
};
const commandOf = (game, scene) => game.story_scenes[scene].steps[0];

test('publishing only the scene that needs schema 94 makes no command of another one wait', () => {
  const folder = projectWith(GAME);
  hatchery('set', folder, 'story_scenes.b.steps', '[{"type":"return"}]');
  hatchery('publish', folder, '--only', 'story_scenes:b');
  const master = readJson(folder, MASTER);
  expect([master.schema_version, commandOf(master, 'a').no_wait]).toEqual([94, true]);
});

test.each([
  ['ours', 'theirs'],
  ['theirs', 'ours'],
])('a command that %s wrote in schema 93 does not wait once merged with %s in 94', (older, newer) => {
  const folder = projectWith(GAME);
  write(folder, 'base.json', GAME);
  write(folder, `${older}.json`, setAt(GAME, ['story_scenes', 'c'], fight('duel')));
  // Its author has chosen that the first command waits.
  write(folder, `${newer}.json`, { ...GAME, schema_version: 94 });
  hatchery('merge', ...['base', 'ours', 'theirs'].map((side) => `${folder}/${side}.json`));
  const merged = readJson(folder, 'ours.json');
  expect([commandOf(merged, 'a').no_wait, commandOf(merged, 'c').no_wait]).toEqual([undefined, true]);
});
