import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, expectAccessible, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo, textbox } from '../support/data-manager';
import { DRAFT, hatchery, MASTER, PLAN, projectWith, readJson, write } from '../support/project';

const ask = (...texts) => ({
  steps: [
    { type: 'choice', options: texts.map((text) => ({ text, steps: [{ type: 'line', text: `You said ${text}.` }] })) },
  ],
});
const GAME = {
  schema_version: 93,
  world: { start: 'quay' },
  rooms: { quay: { name: 'Quay', exits: [{ room: 'inn' }] }, inn: { name: 'Inn' } },
  story_triggers: {
    hello: { once: true, scene: 'hello', conditions: [{ address: 'rooms.inn.current', op: '==', value: true }] },
  },
  story_scenes: { hello: ask('Ale', 'Tea') },
  signs: { first: { points_to: 'inn' }, second: { word: 'inn' } },
};

test('the playtest, the typing and the review follow a rename', async ({ page, open }) => {
  const folder = projectWith(GAME);
  await open(folder, { route: '#/play' });
  await page.getByRole('button', { name: /Enter “Inn”/ }).click();
  await page.getByRole('button', { name: /Tea/ }).click();
  await page.getByRole('radio', { name: 'Draft' }).click();

  await goTo(page, '#/data/rooms/inn');
  await command(page, 'Rename the id');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('tavern');
  await expect(dialog).toContainText('2 other values are the same as the old id');
  await dialog.getByRole('checkbox', { name: /Points to/ }).check();
  await expectAccessible(page);
  await button(dialog, 'Rename').click();
  await saved(page);

  const name = textbox(page.locator('.record-panel'), 'Name');
  await name.click();
  await page.keyboard.press('End');
  await page.keyboard.type(' of');
  hatchery('rename', folder, 'rooms:tavern', 'pub');
  await expect(page).toHaveURL(/rooms\/pub/);
  await page.keyboard.type(' gulls');
  expect(await draftOnDisk(page, folder)).toMatchObject({
    rooms: { pub: { name: 'Inn of gulls' } },
    signs: { first: { points_to: 'tavern' }, second: { word: 'inn' } },
  });
  hatchery('set', folder, 'story_scenes.hello', JSON.stringify(ask('Tea', 'Milk', 'Ale')));

  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(dialog.locator('.differences', { hasText: 'Renamed' })).toContainText('inn → pub');
  await expect(dialog.getByText('Milk').first()).toBeVisible();
  await expect(dialog.getByText('Deleted')).toHaveCount(0);
  await button(dialog, 'Publish').click();
  await expect(dialog).toHaveCount(0);
  expect(readJson(folder, MASTER).$renames).toMatchObject([{ to: 'tavern' }, { to: 'pub' }]);
  await goTo(page, '#/play');
  await expect(page.getByText('You said Tea.').first()).toBeVisible();
});

test('the caret and undo stay in a row with no id when a teammate inserts one above', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 93 });
  const [rats, bats, cats] = ['Rats', 'Bats', 'Cats'].map((enemy) => ({ enemy, note: 'Easy' }));
  write(folder, 'waves.json', [rats, bats]);
  write(folder, 'hatchery.json', { collections: [{ name: 'waves', file: 'waves.json' }] });
  await open(folder, { route: '#/data/waves/1' });
  await textbox(page.locator('.record-panel'), 'Note').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' at');
  write(folder, 'waves.json', [cats, rats, bats]);
  await expect(page).toHaveURL(/waves\/2/);
  await page.keyboard.type(' dusk');
  expect(Object.values((await draftOnDisk(page, folder)).waves)).toEqual([
    cats,
    rats,
    { ...bats, note: 'Easy at dusk' },
  ]);
  await button(page, 'Undo').click();
  await button(page, 'Undo').click();
  expect(Object.values((await draftOnDisk(page, folder)).waves)).toEqual([cats, rats, bats]);
});

test('a script goes on under the caret when another window renames its scene', async ({ page, open }) => {
  const folder = projectWith({
    schema_version: 93,
    story_scenes: { hi: { steps: [{ type: 'line', text: 'Hello' }] } },
  });
  await open(folder, { route: '#/data/story_scenes/hi' });
  await page.getByRole('radio', { name: 'As text' }).click();
  await page.locator('.cm-line').first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(' there');
  hatchery('rename', folder, 'story_scenes:hi', 'greeting');
  await expect(page).toHaveURL(/greeting/);
  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.type(', friend');
  await expect
    .poll(async () => (await draftOnDisk(page, folder)).story_scenes)
    .toEqual({ greeting: { steps: [expect.objectContaining({ text: 'Hello there, friend' })] } });
});

test('the review asks about a rename that was made in a text editor', async ({ page, open }) => {
  const folder = projectWith(GAME);
  write(folder, DRAFT, { ...GAME, signs: { first: GAME.signs.first, last: GAME.signs.second } });
  await open(folder);
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await button(page, 'Yes, it is a rename').click();
  await expect(page.locator('.differences')).toHaveText([/Renamed.*second → last/]);
});

test('a record created under a deleted one’s id is another, and the review lists each run that breaks', async ({
  page,
  open,
}) => {
  const folder = projectWith({ ...GAME, facts: { met: { name: 'Met', type: 'int' } } });
  const run = (name, option) => ({ name, actions: ['enter inn', `choose ${option}`], ends_with: [] });
  write(folder, PLAN, { plan_version: 1, runs: { ale: run('Takes ale', 0), tea: run('Takes tea', 1) } });
  hatchery('set', folder, 'facts', '{}');
  hatchery('set', folder, 'story_scenes.hello', JSON.stringify(ask('Tea', 'Milk')));
  await open(folder, { route: '#/data/facts' });
  await command(page, 'New record');
  const dialog = page.getByRole('dialog');
  await textbox(dialog, 'Name').fill('Met');
  await button(dialog, 'Create').click();
  await saved(page);
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(dialog).toContainText('“met” is a new record with the id of a deleted one');
  await expect(dialog.getByText(/The saved run/)).toHaveText([/“Takes ale” is broken\. Step 2/]);
  await button(dialog, 'Publish').click();
  await expect(dialog).toHaveCount(0);
  expect(readJson(folder, MASTER).$renames).toContainEqual(expect.objectContaining({ from: 'met (new)', to: 'met' }));
});

test('the rename of a scene lists the places that may put its name together', async ({ page, open }) => {
  const named = (stem) => ({ op: '+', args: [stem, { op: 'string', args: [{ address: 'fact.n' }] }] });
  const steps = [
    { type: 'assign', address: 'fact.next', to: named('Day') },
    ...[named('Day'), named('Night'), { address: 'fact.next' }].map((name) => ({ type: 'goto', scene_named: name })),
  ];
  const facts = { n: { type: 'int' }, next: { type: 'string' } };
  const folder = projectWith({ schema_version: 94, facts, story_scenes: { hub: { steps }, Day1: {} } });
  await open(folder, { route: '#/data/story_scenes/Day1' });
  await command(page, 'Rename the id');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('may come to “Day1”');
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await expectAccessible(page);
  await dialog.getByRole('listitem').last().getByRole('button').click();
  await expect(page).toHaveURL(/story_scenes\/hub/);
});

test('a restore asks whether a record is the one that a teammate published under its id', async ({ page, open }) => {
  const game = (facts) => ({ schema_version: 93, facts });
  const folder = projectWith(game({}));
  for (const id of ['key', 'lamp']) hatchery('set', folder, `facts.${id}`, `{"name": "My ${id}"}`);
  rmSync(join(folder, DRAFT));
  write(folder, MASTER, game({ key: { name: 'Has the cellar key' }, lamp: { name: 'My lantern' } }));
  await open(folder, { route: '#/data/facts' });
  const dialog = page.getByRole('dialog');
  await button(page, 'History').click();
  await button(dialog, 'Restore…').click();
  await expect(dialog).toContainText('Restored: “My key”. Published: “Has the cellar key”.');
  await dialog.getByRole('radio', { name: 'A different one' }).first().click();
  await expect(button(dialog, 'Continue')).toBeDisabled();
  await button(dialog, 'The rest are the same').click();
  await expectAccessible(page);
  await button(dialog, 'Continue').click();
  await button(dialog, 'Restore into the draft').click();
  await saved(page);
  expect(hatchery('publish', folder).status).toBe(0);
  expect(readJson(folder, MASTER)).toMatchObject({
    facts: { key: { name: 'My key' }, lamp: { name: 'My lamp' } },
    $renames: [{ from: 'key (new)', to: 'key' }],
  });
});
