import { installOldAddon } from '../godot/old-addon';
import { command, expect, test } from '../support/browser';
import { copyFixture, hatchery, MASTER, read, readJson, write } from '../support/project';

test('the menu installs the addon, and says which edits it kept', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder);
  await command(page, 'Install the Godot addon');
  await expect(page.getByText('The addon is installed.').first()).toBeVisible();
  expect(read(folder, 'project.godot')).toContain('Hatchery="*res://addons/hatchery/hatchery.gd"');
  write(folder, 'addons/hatchery/ui/theme.tres', 'ours');
  await command(page, 'Install the Godot addon');
  await expect(page.getByText('Your edits are kept in addons/hatchery/ui/theme.tres.').first()).toBeVisible();
});

test('a publishing that the addon could not read offers to update it', async ({ page, open }) => {
  const folder = copyFixture('village');
  await installOldAddon(folder);
  hatchery('set', folder, 'facts.nickname', '{"type": "string"}');
  await open(folder);
  await command(page, 'Review and publish');
  const dialog = page.getByRole('dialog', { name: 'Review and publish' });
  await dialog.getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(dialog.getByText('too old to play these changes')).toBeVisible();
  expect(readJson(folder, MASTER).schema_version).toBe(93);
  await dialog.getByRole('button', { name: 'Update the addon and publish' }).click();
  await expect(dialog).toBeHidden();
  expect(readJson(folder, MASTER).schema_version).toBe(94);
  expect(read(folder, 'addons/hatchery/game.gd')).toContain('LATEST_SCHEMA := 94');
});
