import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, expectAccessible, publish, saved, test } from '../support/browser';
import { button, draftOnDisk, tableTexts, textbox } from '../support/data-manager';
import { MASTER, projectWith, read, readJson, tempFolder, write } from '../support/project';

const SCHEMA = 'data/schemas/boats.schema.json';
const dialog = (page) => page.getByRole('dialog').last();
const BOATS = { petrel: { name: 'Petrel', crew: '12', sails: 2 }, tern: { name: 'Tern', crew: 'many', sails: null } };

test('a field is renamed and converted after a preview, as one undo, and published with its schema', async ({
  page,
  open,
}) => {
  const folder = projectWith({ schema_version: 92, boats: BOATS });
  await open(folder, { route: '#/data/boats' });
  await command(page, 'Define fields');
  const [name, key] = ['Field name', 'Key in the file'].map((label) => textbox(page, label).nth(1));
  await key.fill('sails');
  await expect(dialog(page)).toContainText('“sails” is already taken');
  await expect(button(dialog(page), 'Save')).toBeDisabled();
  await key.clear();
  await name.fill('Deck hands');
  await expect(key).toHaveValue('deck_hands');
  await page.getByRole('combobox', { name: 'Type' }).nth(1).selectOption('Number');
  await expectAccessible(page);
  await button(dialog(page), 'Save').click();
  await expect(page.getByText(/will be cleared/)).toContainText('Tern › Crew "many"');
  await button(page, 'Convert').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const headers = page.getByRole('columnheader');
  await expect(headers).toHaveText(['Name', 'Deck hands', 'Sails']);
  await saved(page);
  expect(existsSync(join(folder, SCHEMA))).toBe(false);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(headers).toHaveText(['Name', 'Crew', 'Sails']);
  expect(await draftOnDisk(page, folder)).toEqual({ schema_version: 92, boats: BOATS });
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await page.getByRole('checkbox', { name: /Tern/ }).uncheck();
  await expect(dialog(page)).toContainText('0 of 3 go');
  await button(dialog(page), 'Drop this change').first().click();
  await expect(dialog(page)).toContainText('nothing to publish');
  await button(dialog(page), 'Bring it back').click();
  await page.keyboard.press('Escape');
  await publish(page);
  expect(JSON.stringify(readJson(folder, MASTER))).toBe(
    '{"schema_version":92,"boats":{"petrel":{"name":"Petrel","deck_hands":12,"sails":2},"tern":{"name":"Tern","sails":null}}}',
  );
  expect(readJson(folder, SCHEMA).properties.deck_hands).toEqual({ title: 'Deck hands', type: 'number' });
  await expect(headers).toHaveText(['Name', 'Deck hands', 'Sails']);
});

test('a CSV file starts a collection, which one undo takes away @wide', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 92 });
  await open(folder, { route: '#/data' });
  await button(page, 'New collection…').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Start from a CSV file…').click();
  await (await chooser).setFiles(write(tempFolder(), 'boats.csv', 'Name;Top speed\nThe Petrel;7,5\n'));
  await expect(dialog(page)).toContainText('Top speed: Number');
  await button(dialog(page), 'Import into the draft').click();
  await expect.poll(() => tableTexts(page)).toEqual([['The Petrel', '7.5']]);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('link', { name: /Boats/ })).toHaveCount(0);
  await expect(page).not.toHaveURL(/boats/);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await publish(page);
  expect(readJson(folder, MASTER)).toEqual({
    schema_version: 92,
    boats: { the_petrel: { name: 'The Petrel', top_speed: 7.5 } },
  });
  expect(read(folder, SCHEMA)).toContain('Top speed');
});

test('a schema whose file changed the same thing under the draft asks which to keep', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 92, boats: { petrel: { hp: 1 } } });
  const schema = (title) => ({ type: 'object', properties: { hp: { title, type: 'number' } } });
  write(folder, SCHEMA, schema('Health'));
  await open(folder, { route: '#/data/boats' });
  await command(page, 'Define fields');
  await textbox(page, 'Field name').fill('Life');
  await button(dialog(page), 'Save').click();
  await saved(page);
  write(folder, SCHEMA, schema('Hull'));
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await page.getByRole('radio', { name: /Life/ }).check();
  await button(page, 'Keep these').click();
  await button(dialog(page), 'Publish').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(readJson(folder, SCHEMA)).toEqual(schema('Life'));
});

test('a value of the wrong type is mended by typing over it', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 92, boats: { tern: { crew: 'many', code: 3 } } });
  write(folder, SCHEMA, { type: 'object', properties: { crew: { type: 'number' }, code: { type: 'string' } } });
  await open(folder, { route: '#/data/boats/tern' });
  for (const label of ['Crew', 'Code']) {
    await textbox(page, label).selectText();
    await page.keyboard.type('12');
  }
  expect((await draftOnDisk(page, folder)).boats.tern).toEqual({ crew: 12, code: '12' });
});

test('the first release’s route still writes a schema at once, and refuses a stale one', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 92, boats: BOATS });
  await open(folder, { route: '#/data/boats' });
  const schema = { type: 'object', properties: { crew: { title: 'Hands' } } };
  const post = () =>
    page.evaluate(
      async (body) => (await fetch(`api/schema.write${location.search}`, { method: 'POST', body })).ok,
      JSON.stringify({ collection: 'boats', schema }),
    );
  expect([await post(), await post(), readJson(folder, SCHEMA)]).toEqual([true, false, schema]);
  await expect(page.getByRole('columnheader', { name: 'Hands' })).toBeVisible();
});
