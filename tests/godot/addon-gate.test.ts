import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADDON } from '../../src-main/godot/addon';
import { hatchery, MASTER, projectWith, read, readJson, write } from '../support/project';
import { installOldAddon } from './old-addon';

async function oldGame() {
  const folder = projectWith({ schema_version: 93, facts: {} });
  await installOldAddon(folder);
  return folder;
}

const useSchema94 = (folder) => hatchery('set', folder, 'facts.nickname', '{"type": "string"}');
const publish = (folder, ...flags) => hatchery('publish', folder, '--json', ...flags);
const schemas = (folder) => [
  readJson(folder, MASTER).schema_version,
  Number(/LATEST_SCHEMA := (\d+)/.exec(read(folder, `${ADDON}/game.gd`))[1]),
];

test('an old addon is left alone until a publishing needs more, which is refused unless it may update it', async () => {
  const folder = await oldGame();
  hatchery('set', folder, 'facts.met', '{}');
  expect(publish(folder, '--update-addon').status).toBe(0);
  useSchema94(folder);
  write(folder, `${ADDON}/ui/theme.tres`, 'ours');
  expect(publish(folder)).toMatchObject({
    status: 1,
    json: { error: { code: 'addon_too_old', message: expect.stringContaining('--update-addon') } },
  });
  expect(schemas(folder)).toEqual([93, 93]);
  expect(publish(folder, '--update-addon').status).toBe(0);
  expect(schemas(folder)).toEqual([94, 94]);
  expect(read(folder, `${ADDON}/ui/theme.tres`)).toBe('ours');
});

test('an edited script stops both the update and the publishing, until it is merged', async () => {
  const folder = await oldGame();
  const script = `${ADDON}/story.gd`;
  write(folder, script, 'ours');
  useSchema94(folder);
  expect(publish(folder, '--update-addon').json.error).toMatchObject({ code: 'addon_edited', files: [script] });
  expect(schemas(folder)).toEqual([93, 93]);
  hatchery('godot', 'install', folder);
  expect(publish(folder).json.error).toMatchObject({ code: 'addon_edited', files: [`${script}.new`] });
  expect(read(folder, script)).toBe('ours');
  renameSync(join(folder, `${script}.new`), join(folder, script));
  expect(publish(folder).status).toBe(0);
});
