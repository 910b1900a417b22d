import { installAddon } from '../../src-main/godot/install';
import { installOldAddon } from '../godot/old-addon';
import { sceneText } from '../godot/scene-text';
import { command, expect, publish, test } from '../support/browser';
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

test('a publishing that the addon could not read offers to update it @wide', async ({ page, open }) => {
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

test('the studio takes in a level, shows the record that Godot asks for, and rewrites the nodes of a rename @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  await installAddon(folder);
  const forge = sceneText(
    ['Forge', 'Node2D'],
    ['Room', 'room', { room: 'square' }],
    ['OldSmith', 'Area2D'],
    ['OldSmith/It', 'element', { character: 'smith' }],
  );
  await open(folder);
  await expect(page.getByRole('link', { name: 'Data' }).first()).toBeVisible();
  write(folder, 'forge.tscn', forge);
  write(folder, '.hatchery/show.json', { collection: 'characters', id: 'odile' });
  await expect(page.getByRole('region', { name: 'In the game' })).toContainText(
    'Bakery/Odile/HatcheryElement sample/main.tscn:',
  );

  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Review…' }).click();
  await expect(page.getByRole('dialog')).toContainText('Old smith');
  await page.getByRole('button', { name: 'Add to the draft' }).click();
  await expect(page.getByText('that the draft lacks')).toBeHidden();

  await command(page, 'Rename the id');
  await page.getByRole('dialog').getByRole('textbox').fill('baker');
  await expect(page.getByRole('dialog')).toContainText('sample/main.tscn:');
  await page.getByRole('button', { name: 'Rename', exact: true }).click();
  await publish(page);
  const before = read(folder, 'sample/main.tscn');
  await page.getByRole('button', { name: 'Rewrite the nodes' }).click();
  await expect(page.getByText('holds an id that was renamed')).toBeHidden();
  expect(read(folder, 'sample/main.tscn')).toBe(before.replace('character = "odile"', 'character = "baker"'));

  await page.getByRole('link', { name: 'Play' }).first().click();
  const run = { hatchery_run: 1, whole: true, renames: [], actions: ['enter bakery', 'talk odile'] };
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a run from the game…' }).click();
  await (await chooser).setFiles(write(folder, 'hatchery_run.json', run));
  await expect(page.locator('main')).toContainText('bring your own flour');
});

test('what is wrong in the game’s scripts is among the problems, until the draft mends it @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  await installAddon(folder);
  write(folder, 'forge.gd', 'extends Node\n\nfunc _ready():\n\tHatchery.talk("smiht")\n');
  await open(folder);
  await page.getByRole('button', { name: /^Problems:/ }).click();
  const problems = page.getByRole('region', { name: 'Problems' });
  await expect(problems).toContainText('forge.gd:4: talk(): there is no "smiht" in characters.');
  hatchery('set', folder, 'characters.smiht', '{}');
  await expect(problems).not.toContainText('forge.gd');
});
