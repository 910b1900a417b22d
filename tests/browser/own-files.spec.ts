import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, expectAccessible, publish, saved, test } from '../support/browser';
import { button, cellAt, goTo, part, pick, tableTexts, textbox } from '../support/data-manager';
import { changedLines, commitAll, git, godotGame, TABLES } from '../support/own-tables';
import { hashes, hatchery, read, readJson, tempFolder, write } from '../support/project';

const [ITEMS, ENEMIES, WAVES] = Object.keys(TABLES);
const dialog = (page) => page.getByRole('dialog').last();

async function show(page, name) {
  await page
    .getByRole('navigation', { name: 'Collections' })
    .getByRole('link', { name: new RegExp(`^${name}`) })
    .click();
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

async function type(page, row, column, text) {
  await cellAt(page, row, column).click();
  await page.keyboard.type(`${text}\n`);
}

function adopted() {
  const folder = godotGame();
  hatchery('adopt', folder);
  return folder;
}

test('a team adopts three tables, converts a field, edits all three and publishes two: git shows just those lines @wide', async ({
  page,
  open,
}) => {
  const folder = godotGame();
  commitAll(folder);
  await open(folder);
  await expect(dialog(page).getByRole('row')).toHaveText([
    /Collection/,
    /data\/enemies.json.*3.*1, 2, 7.*drop → items/,
    /data\/items.json.*2.*Iron-Sword, Potion/,
    /levels\/waves.json › waves.*3.*0, 1, 2.*enemy_id → team_enemies/,
  ]);
  await expectAccessible(page);
  expect(git(folder, 'status', '--short')).toBe('');
  await textbox(page, `Name of ${ENEMIES}`).fill('monsters');
  await button(page, 'Use 3 tables').click();

  await show(page, 'Items');
  await command(page, 'Define fields');
  await page.getByRole('combobox', { name: 'Type' }).nth(1).selectOption('Number');
  await button(dialog(page), 'Save').click();
  await button(page, 'Convert').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await type(page, 1, 1, '18');
  await show(page, 'Monsters');
  await type(page, 1, 1, '6');
  await show(page, 'Waves');
  await type(page, 2, 1, '9');
  await saved(page);
  expect(changedLines(folder)).toEqual([]);

  await page.getByRole('button', { name: /^Publish…/ }).click();
  await dialog(page).getByRole('checkbox', { name: 'Publish “2”' }).uncheck();
  await dialog(page)
    .getByRole('button', { name: /^Publish/ })
    .click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(changedLines(folder)).toEqual([
    `+++ b/${ENEMIES}`,
    '-  {"name": "Caf\\u00e9 ghost", "no": 2, "hp": 4, "drop": ""},\r',
    '+  {"name": "Caf\\u00e9 ghost", "no": 2, "hp": 6, "drop": ""},\r',
    `+++ b/${ITEMS}`,
    '-\t\t"price": "120",',
    '+\t\t"price": 120,',
    '-\t\t"price": "15",',
    '+\t\t"price": 18,',
  ]);
  expect(readJson(folder, 'data/schemas/items.schema.json').properties.price.type).toBe('number');
  expect(hatchery('status', folder, '--json').json.changes).toEqual([
    { at: 'waves.2.delay', kind: 'changed', before: 2, after: 9 },
  ]);
});

test('the offer takes another id, leaves out a table and a reference, and the rest can be added later', async ({
  page,
  open,
}) => {
  const folder = godotGame();
  await open(folder);
  await page.getByRole('combobox', { name: 'Id field of team_enemies' }).selectOption('name');
  await expect(dialog(page)).toContainText('Rat, Café ghost, Knight');
  await expect(dialog(page)).not.toContainText('enemy_id →');
  await page.getByRole('checkbox', { name: /^drop/ }).uncheck();
  await page.getByRole('checkbox', { name: /waves.json/ }).uncheck();
  const before = hashes(folder);
  await textbox(page, `Name of ${ENEMIES}`).fill('enemies');
  await expect(button(page, 'Use 2 tables')).toBeDisabled();
  await textbox(page, `Name of ${ENEMIES}`).fill('items');
  await button(page, 'Use 2 tables').click();
  await expect(dialog(page)).toContainText('two tables "items"');
  expect(hashes(folder)).toEqual(before);
  await textbox(page, `Name of ${ENEMIES}`).fill('foes');
  await button(page, 'Use 2 tables').dblclick();
  await show(page, 'Foes');
  expect(Object.keys(hashes(folder)).filter((file) => file.includes('schema'))).toEqual([]);
  await command(page, 'Use the game’s files');
  await button(page, 'Use 1 table').click();
  await show(page, 'Waves');
  expect(readJson(folder, 'hatchery.json').collections).toEqual([
    { name: 'foes', file: ENEMIES, id: 'name' },
    { name: 'items', file: ITEMS },
    { name: 'waves', file: WAVES, under: ['waves'] },
  ]);
});

test('references keep the file’s numbers and its way of naming nothing, and an outside edit shows @wide', async ({
  page,
  open,
}) => {
  const folder = adopted();
  await open(folder, { route: '#/data/waves/0' });
  await pick(page, part(page, 'waves.0.enemy_id').locator('.reference button').first(), 'Kni', 'Knight');
  await goTo(page, '#/data/team_enemies/1');
  await part(page, 'team_enemies.1.drop').locator('.reference button').first().click();
  await page
    .locator('.popover')
    .getByRole('option', { name: /None|Clear/ })
    .click();
  write(folder, ENEMIES, TABLES[ENEMIES].replace('Knight', 'Squire'));
  await expect(page.getByRole('grid')).toContainText('Squire');
  await saved(page);
  await publish(page);
  expect(read(folder, ENEMIES)).toBe(TABLES[ENEMIES].replace('Knight', 'Squire').replace('"Potion"', '""'));
  expect(read(folder, WAVES)).toBe(TABLES[WAVES].replace('"enemy_id": 1', '"enemy_id": 7'));
});

test('a table’s file that breaks or goes is named, and its backup restored', async ({ page, open }) => {
  const folder = adopted();
  await open(folder, { route: '#/data/team_enemies' });
  for (const [harm, words] of [
    [() => write(folder, ENEMIES, '[\n{'), `${ENEMIES}, line 2`],
    [() => rmSync(join(folder, ENEMIES)), `${ENEMIES} is missing`],
  ]) {
    harm();
    await expect(page.getByRole('region', { name: 'Notices' })).toContainText(words);
    await page
      .getByRole('button', { name: /^Restore the backup/ })
      .first()
      .click();
    await expect(page.getByRole('region', { name: 'Notices' })).toBeEmpty();
    expect(read(folder, ENEMIES)).toBe(TABLES[ENEMIES]);
  }
});

test('a static site shows the published tables, and none of the draft', async ({ page }) => {
  const [folder, site] = [adopted(), tempFolder()];
  hatchery('set', folder, 'team_enemies.1.hp', '555');
  hatchery('site', folder, site);
  await page.goto(`file://${site}/index.html#/data`);
  await expect
    .poll(() => tableTexts(page))
    .toEqual([
      ['Rat', '3', 'Potion'],
      ['Café ghost', '4', ''],
      ['Knight', '30', 'Iron sword'],
    ]);
});

test('a new record is written as its neighbours are: with the next number, and a plain name or none', async ({
  page,
  open,
}) => {
  const folder = adopted();
  write(folder, 'hatchery.json', { ...readJson(folder, 'hatchery.json'), languages: ['en', 'fr'] });
  await open(folder, { route: '#/data/team_enemies' });
  await button(page, 'New').click();
  await textbox(dialog(page), 'Name').fill('Imp');
  await page.keyboard.press('Enter');
  await show(page, 'Waves');
  await button(page, 'New').click();
  await button(dialog(page), 'Create').click();
  await type(page, 3, 1, '4');
  await saved(page);
  await publish(page);
  expect(read(folder, ENEMIES)).toContain('"Iron-Sword"},\r\n  {"name": "Imp", "no": 8}\r\n]');
  expect(readJson(folder, WAVES).waves[3]).toEqual({ delay: 4 });
});
