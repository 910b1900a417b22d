import { command, expect, expectAccessible, publish, saved, test } from '../support/browser';
import { button, cellAt } from '../support/data-manager';
import { changedLines, commitAll } from '../support/own-tables';
import { copyFixture, write } from '../support/project';

test('a team opens its resources, edits them in the form, and sees who names a file', async ({ page, open }) => {
  const folder = copyFixture('resources');
  write(folder, 'scripts/start.gd', 'extends Node\nvar first = preload("res://data/items/potion.tres")\n');
  commitAll(folder);
  await open(folder);
  await button(page, 'Use 2 tables').click();
  await expect(page.getByRole('columnheader').nth(1)).toHaveText('Icon');
  await cellAt(page, 0, 0).click();
  await page.getByLabel('Amount', { exact: true }).fill('35');
  await page.getByLabel('Grip y').fill('0.5');
  await page.getByLabel('Belt').check();
  await page.getByRole('combobox', { name: 'Element' }).selectOption('Storm');
  await page.locator('.form').getByLabel('Icon', { exact: true }).click();
  await page.getByRole('option', { name: /blade/ }).click();
  await expectAccessible(page);
  await saved(page);
  await publish(page);
  expect(changedLines(folder).filter((line) => /^\+[^+]/.test(line))).toEqual([
    '+[ext_resource type="Texture2D" path="res://art/blade.svg" id="2_flask"]',
    '+amount = 35',
    '+element = 5',
    '+slots = 7',
    '+grip = Vector2(1, 0.5)',
  ]);
  await command(page, 'Rename the id');
  await expect(page.getByRole('dialog')).toContainText('scripts/start.gd:2');
});
