import { command, expect, test } from '../support/browser';
import { copyFixture, read, write } from '../support/project';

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
