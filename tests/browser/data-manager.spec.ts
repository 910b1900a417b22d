import { readFileSync } from 'node:fs';
import { command, expect, expectAccessible, publish, test } from '../support/browser';
import { button, draftOnDisk, goTo, part, pick, textbox } from '../support/data-manager';
import { copyFixture, hatchery, MASTER, read, readJson, tempFolder, write } from '../support/project';

const cell = (page, row, column) =>
  page.getByRole('grid').getByRole('row').filter({ hasText: row }).first().getByRole('gridcell').nth(column);

async function create(page, collection, name) {
  await page.getByRole('navigation', { name: 'Collections' }).getByRole('link', { name: collection }).first().click();
  await button(page, 'New').click();
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

test('a small quest is built from an empty project with forms alone, published, and seen on its board @wide', async ({
  page,
  open,
}) => {
  const folder = tempFolder();
  hatchery('init', folder, '--schema', '92');
  await open(folder, { route: '#/data' });
  await expect(page.getByText('Nothing here yet')).toBeVisible();

  await create(page, 'Quests', 'The lost spoon');
  await button(page, 'Add to Journal').click();
  await page.keyboard.type('Search the attic.');

  await create(page, 'Characters', 'Aunt Zoé');
  await button(page, 'Add to Lines').click();
  await pick(page, page.getByRole('combobox', { name: 'Scene' }), 'Zoé asks', 'Create');
  await button(page, 'Open Zoé asks').click();
  await button(page, 'Line').click();
  await page.keyboard.type('My spoon is gone!');
  await pick(page, page.getByRole('combobox', { name: 'Speaker' }), 'zoe', 'Aunt Zoé');
  await textbox(page, 'Text').press('Enter');
  await page.keyboard.type('Try the attic.');
  await pick(page, button(page, 'Effect'), 'State of');
  await pick(page, button(page, 'Effect'), 'Stage of');

  await create(page, 'Customers', 'Zoé at table');
  await pick(page, page.getByRole('combobox', { name: 'Character' }), 'Aunt');
  await create(page, 'Rooms', 'The attic');
  await textbox(page, 'Level').first().fill('1');

  await create(page, 'Triggers', 'The spoon is found');
  await pick(page, button(page, 'Add a condition'), 'Player in');
  await pick(page, button(page, 'Add a condition'), 'Stage of');
  await button(page, 'Add an effect').click();
  await expect(page.getByRole('option', { name: 'State of' })).toBeVisible();
  await expect(page.getByRole('option', { name: /Talks with|Player in|Times/ })).toHaveCount(0);
  await page.getByRole('option', { name: 'State of' }).click();
  await part(page, 'story_triggers.the_spoon_is_found.on_fired')
    .getByRole('combobox', { name: 'Value' })
    .selectOption('succeeded');
  await pick(page, page.getByRole('combobox', { name: 'Makes speak' }), 'Aunt');
  await pick(page, page.getByRole('combobox', { name: 'Scene', exact: true }), 'Found it', 'Create');
  await expect(page.getByRole('combobox', { name: 'Makes speak' })).toHaveText('Choose…');

  await publish(page);
  expect(readJson(folder, MASTER).story_scenes.zoe_asks.steps.slice(0, 3)).toEqual([
    { type: 'line', speaker: 'aunt_zoe', text: 'My spoon is gone!' },
    { type: 'line', speaker: 'aunt_zoe', text: 'Try the attic.' },
    { type: 'set_value', address: 'quests.the_lost_spoon.state', op: 'set', value: 1 },
  ]);
  expect(hatchery('prove', folder, '--json').json.quests.the_lost_spoon.completable).toBe('yes');
  await page.getByRole('link', { name: 'Workshop' }).click();
  for (const title of ['Zoé asks', 'The spoon is found'])
    await expect(page.locator('.beat').filter({ hasText: title }).first()).toBeVisible();
});

test('the table sorts, filters, edits many rows, and trades blocks with a spreadsheet', async ({
  page,
  open,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/enemies' });
  await button(page, 'Health').click();
  await button(page, 'Health').click();
  await expect(page.getByRole('grid').getByRole('row').nth(1)).toContainText('King crab');
  await button(page, 'Health').click();
  await page.getByRole('searchbox', { name: 'Filter' }).fill('CRAB');
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(2);
  await page.getByRole('searchbox', { name: 'Filter' }).fill('');

  await cell(page, 'Gull', 0).click();
  for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowDown', '2', '5', 'Enter']) await page.keyboard.press(key);
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({ gull: { health: 25 }, king_crab: { health: 25 } });
  await page.keyboard.press('ControlOrMeta+z');
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({ gull: { health: 4 }, king_crab: { health: 60 } });

  await cell(page, 'Gull', 0).click();
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowDown', 'ControlOrMeta+c'])
    await page.keyboard.press(key);
  expect((await page.evaluate(() => navigator.clipboard.readText())).replaceAll('\r', '')).toBe(
    'Gull\t\t4\nKing crab\t\t60',
  );
  await page.evaluate(() =>
    navigator.clipboard.writeText('Gull\tmaelle\t5\r\nKing crab\tThe pedlar\t0,5\r\nSea slug\t\t1\r\n'),
  );
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(4);
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({
    gull: { character: 'maelle', health: 5 },
    king_crab: { character: 'pedlar', health: 0.5 },
    sea_slug: { name: { en: 'Sea slug' }, health: 1 },
  });

  await cell(page, 'Sea slug', 0).click();
  for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
  await page.locator('.popover [cmdk-input]').fill('ped');
  await page.keyboard.press('Enter');
  await expect(textbox(page, 'Cells of Enemies')).toBeFocused();
  await page.keyboard.press('Alt+ArrowUp');
  const { enemies } = await draftOnDisk(page, folder);
  expect([Object.keys(enemies), enemies.sea_slug.character]).toEqual([['gull', 'sea_slug', 'king_crab'], 'pedlar']);

  await button(page, 'Columns').click();
  await page.getByRole('checkbox', { name: 'Health' }).uncheck();
  await expect(page.getByRole('columnheader', { name: 'Health' })).toHaveCount(0);
});

test('lines are dragged into order, and a masked one is flagged', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await page.setViewportSize({ width: 1440, height: 1300 });
  await open(folder, { route: '#/data/characters/maelle' });
  await expect(page.getByText('Masked', { exact: true })).toHaveCount(1);
  await page.getByRole('button', { name: /^Move 5/ }).dragTo(page.getByRole('button', { name: /^Move 4/ }));
  await expect(page.getByText('Masked', { exact: true })).toHaveCount(0);
  await page.keyboard.press('ArrowUp');
  expect((await draftOnDisk(page, folder)).characters.maelle.dialogues.map(({ scene }) => scene)).toEqual([
    'maelle_thanks',
    'maelle_eats',
    'maelle_scolds',
    'maelle_asks',
    'maelle_waits',
  ]);
});

test('rename is one undo, deleting shows what breaks, and a problem leads to its field', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/key_items/lamp_oil' });
  await command(page, 'Rename the id');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('5 uses will be rewritten');
  await dialog.getByRole('textbox').fill('warm_chowder');
  await expect(button(dialog, 'Rename')).toBeDisabled();
  await dialog.getByRole('textbox').fill('whale_oil');
  await button(dialog, 'Rename').click();
  const { $renames, ...renamed } = await draftOnDisk(page, folder);
  expect($renames).toMatchObject([{ from: 'lamp_oil', to: 'whale_oil' }]);
  expect(JSON.stringify(renamed)).not.toContain('lamp_oil');
  await button(page, 'Undo').click();
  expect(await draftOnDisk(page, folder)).toEqual(readJson(folder, MASTER));

  await goTo(page, '#/data/story_scenes/bell');
  await command(page, 'Delete');
  await expect(dialog).toContainText('The jetty bell');
  await button(dialog, 'Delete').click();
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(button(dialog, 'Publish')).toBeDisabled();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^Problems: 1 error/ }).click();
  await page
    .getByRole('region', { name: 'Problems' })
    .getByRole('button', { name: /The jetty bell/ })
    .click();
  await expect(page.getByRole('combobox', { name: 'Scene', exact: true })).toBeFocused();
  await button(page, 'Back').click();
  await expect(page.getByRole('grid', { name: 'Scenes' })).toBeVisible();
});

test('the team’s own data is editable at once, and a collection can be defined @wide', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/weather/drizzle' });
  await textbox(page, 'Intensity').fill('0,75');
  expect((await draftOnDisk(page, folder)).weather.drizzle.intensity).toBe(0.75);

  await button(page, 'New collection…').click();
  await page.keyboard.type('Boats');
  await button(page, 'Add a field').click();
  await textbox(page, 'Field name').last().fill('Moored at');
  await page.getByRole('combobox', { name: 'Type' }).last().selectOption('Reference');
  await page.getByRole('combobox', { name: 'Collection', exact: true }).selectOption('Rooms');
  await button(page.getByRole('dialog'), 'Save').click();
  await create(page, 'Boats', 'The Petrel');
  await pick(page, page.getByRole('combobox', { name: 'Moored at' }), 'jetty');
  await publish(page);
  expect(readJson(folder, 'data/schemas/boats.schema.json').properties.moored_at).toMatchObject({
    'x-reference': 'rooms',
  });
  hatchery('rename', folder, 'rooms:jetty', 'pier');
  expect((await draftOnDisk(page, folder)).boats.the_petrel.moored_at).toBe('pier');
});

test('search finds a line, and missing translations are written side by side', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data' });
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('eaten since "SUNDAY');
  await expect(page.getByRole('option')).toContainText(['Maëlle asks for help']);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/story_scenes\/maelle_asks/);
  await button(page, 'Missing translations').click();
  await textbox(page, 'Quests › The dark lamp › Journal › 1 › Text (fr)').pressSequentially('Une soupe');
  expect((await draftOnDisk(page, folder)).quests.dark_lamp.stages[0].text).toEqual({
    en: 'Bring Maëlle a chowder.',
    fr: 'Une soupe',
  });
});

test('the review drops one change, and the history restores an earlier state', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  const master = read(folder, MASTER);
  await open(folder, { route: '#/data/enemies/gull' });
  await textbox(page, 'Health').fill('5');
  await textbox(page, 'Damage').fill('3');
  await page.getByRole('button', { name: /^Publish…/ }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('.difference')).toHaveText([/Health\s*4 → 5/, /Attacks › 1 › Damage\s*1 → 3/]);
  await expectAccessible(page);
  await button(dialog, 'Drop this change').last().click();
  await button(dialog, 'Publish').click();
  await expect(dialog).toHaveCount(0);
  expect(read(folder, MASTER)).toBe(master.replace('"health": 4,', '"health": 5,'));

  await button(page, 'History').click();
  await expect(dialog.locator('.difference')).toHaveText([/4 → 5/]);
  await dialog.getByRole('button', { name: /^Published before/ }).click();
  await button(dialog, 'Restore…').click();
  await button(dialog, 'Restore into the draft').click();
  await expect(textbox(page, 'Health')).toHaveValue('4');
});

test('a CSV file is previewed before it is imported, and a bad one is named by line', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/enemies' });
  const dialog = page.getByRole('dialog');
  const choose = async (text) => {
    const chooser = page.waitForEvent('filechooser');
    await command(page, 'Import a CSV');
    await (await chooser).setFiles(write(tempFolder(), 'enemies.csv', Buffer.from(text, 'latin1')));
  };
  await choose('id;health\ngull;x\n');
  await expect(dialog).toContainText('enemies.csv, line 2');
  await button(dialog, 'Cancel').click();
  await choose('ID;Name;Health\ngull;Goéland;0,55\n');
  await expect(dialog).toContainText('Goéland');
  await button(dialog, 'Import into the draft').click();
  await expect(dialog).toHaveCount(0);
  expect((await draftOnDisk(page, folder)).enemies.gull).toMatchObject({ name: 'Goéland', health: 0.55 });
  const download = page.waitForEvent('download');
  await command(page, 'Export as CSV');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('gull,Goéland,0.55');
});
