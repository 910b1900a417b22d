import { expect, test } from 'vitest';
import { copyFixture, hatchery, MASTER, read } from '../../support/project';

test('publish --only changes one line, leaves a broken record in the draft, and refuses a record with no change', () => {
  const folder = copyFixture('lighthouse');
  const master = read(folder, MASTER);
  hatchery('set', folder, 'enemies.gull.health', '5');
  hatchery('set', folder, 'story_triggers.half_done', '{"scene": "nowhere"}');
  const refused = hatchery('publish', folder, '--only', 'enemies:gull', 'facts:nothing', '--json');
  expect([refused.json.error.code, read(folder, MASTER)]).toEqual(['not_found', master]);
  expect(hatchery('publish', folder, '--only', 'story_triggers:half_done').status).toBe(1);
  const { status, json } = hatchery('publish', folder, '--only', 'enemies:gull', '--json');
  expect([status, json.records]).toEqual([0, ['enemies:gull']]);
  expect(read(folder, MASTER)).toBe(master.replace('"health": 4,', '"health": 5,'));
  expect(hatchery('status', folder, '--json').json.changes.map(({ at }) => at)).toEqual(['story_triggers.half_done']);
});
