import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, publish, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo, textbox } from '../support/data-manager';
import { copyFixture, DRAFT, hatchery, MASTER, PLAN, projectWith, read, readJson, write } from '../support/project';
import { startHatchery } from '../support/server';

const GULL = { route: '#/data/enemies/gull' };
const PATCHES = '**/api/document.patch*';

test('edits from the command line and a second window appear live', async ({ page, open, context }) => {
  const folder = copyFixture('lighthouse');
  const { url } = await open(folder, GULL);
  const second = await context.newPage();
  await second.goto(url + GULL.route);
  await textbox(second, 'Damage').fill('8');
  hatchery('set', folder, 'enemies.gull.health', '11');
  for (const window of [page, second]) {
    await expect(textbox(window, 'Damage')).toHaveValue('8');
    await expect(textbox(window, 'Health')).toHaveValue('11');
  }
});

test('of two effects that read the same, typing stays on its own when another window removes the other', async ({
  page,
  open,
  context,
}) => {
  const effect = { address: 'fact.gold', op: 'add', value: 1 };
  const folder = projectWith({
    schema_version: 93,
    facts: { gold: { type: 'int' } },
    story_triggers: { pay: { on_fired: [effect, effect] } },
  });
  const route = '#/data/story_triggers/pay';
  const { url } = await open(folder, { route });
  const second = await context.newPage();
  await second.goto(url + route);
  await page.route(PATCHES, (request) => request.abort());
  await textbox(page, 'Value').last().fill('5');
  await second.getByRole('button', { name: /^Remove 1 from/ }).click();
  await expect(textbox(page, 'Value')).toHaveCount(1);
  await expect(textbox(page, 'Value')).toBeFocused();
  await page.unroute(PATCHES);
  expect((await draftOnDisk(page, folder)).story_triggers.pay.on_fired).toEqual([{ ...effect, value: 5 }]);
  expect(readJson(folder, DRAFT).$draft.items).toMatchObject([{ from: [1] }]);
});

test('a true clash shows both values and asks; the rest merges', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  await page.route(PATCHES, (route) => route.abort());
  await textbox(page, 'Health').fill('5');
  await textbox(page, 'Damage').fill('2');
  hatchery('set', folder, 'enemies.gull.health', '9');
  const dialog = page.getByRole('dialog', { name: 'Changed elsewhere too' });
  await expect(dialog.locator('label')).toHaveText(['Mine5', 'Theirs9']);
  await page.unroute(PATCHES);
  await dialog.getByRole('radio', { name: /Theirs/ }).check();
  await button(dialog, 'Keep these').click();
  expect((await draftOnDisk(page, folder)).enemies.gull).toMatchObject({ health: 9, attacks: [{ damage: 2 }] });
});

test('a master pulled under the draft is kept, and its clash is asked before publishing', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  await textbox(page, 'Health').fill('5');
  await saved(page);
  write(
    folder,
    MASTER,
    read(folder, MASTER).replace('"health": 4,', '"health": 6,').replace('"damage": 1\n', '"damage": 7\n'),
  );
  await expect(textbox(page, 'Damage')).toHaveValue('7');
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await page.getByRole('radio', { name: /The draft/ }).check();
  await button(page, 'Keep these').click();
  await button(page, 'Publish').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(readJson(folder, MASTER).enemies.gull).toMatchObject({ health: 5, attacks: [{ damage: 7 }] });
});

test('a reload in mid-edit loses no keystroke', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  for (const name of ['Herring gull', 'Black-backed gull']) {
    await textbox(page, 'Name (en)').fill(name);
    await page.reload();
    await expect(textbox(page, 'Name (en)')).toHaveValue(name);
    expect((await draftOnDisk(page, folder)).enemies.gull.name).toBe(name);
  }
});

test('a save whose answer is lost is not made twice, and clashes with nothing', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  await page.route(PATCHES, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Add to Attacks').click();
  await expect.poll(() => hatchery('status', folder, '--json').json.changes.length).toBe(1);
  await textbox(page, 'Damage').last().fill('3');
  expect((await draftOnDisk(page, folder)).enemies.gull.attacks).toEqual([
    { pattern: 'lunge', damage: 1 },
    { damage: 3 },
  ]);
});

test('with the server gone, the work stays on screen, says so, and is saved after a restart', async ({
  page,
  open,
}) => {
  const folder = copyFixture('lighthouse');
  const { url, stop } = await open(folder, GULL);
  await stop('SIGKILL');
  await textbox(page, 'Health').fill('12');
  await expect(page.getByRole('alert')).toContainText('Not saved yet');
  const again = await startHatchery(['serve', folder, '--port', new URL(url).port]);
  page.on('dialog', (question) => question.accept());
  await page.goto(again.url + GULL.route);
  await expect(textbox(page, 'Health')).toHaveValue('12');
  expect((await draftOnDisk(page, folder)).enemies.gull.health).toBe(12);
  await again.stop();
});

test('a failed write is shown until it works, and comes back in another browser', async ({ page, open, browser }) => {
  const folder = copyFixture('lighthouse');
  const { url } = await open(folder, GULL);
  // A file stands where Hatchery's own folder has to be made.
  rmSync(join(folder, '.hatchery'), { recursive: true, force: true });
  const obstacle = write(folder, '.hatchery', '');
  await textbox(page, 'Health').fill('13');
  await expect(page.getByRole('alert')).toContainText('Cannot write');
  await expect(page.locator('.save-state')).toHaveText('Not saved');
  await page.close();

  const other = await browser.newPage();
  await other.goto(url + GULL.route);
  await expect(textbox(other, 'Health')).toHaveValue('13');
  rmSync(obstacle, { recursive: true });
  expect((await draftOnDisk(other, folder)).enemies.gull.health).toBe(13);
  await other.close();
});

test('a folder that goes away while open keeps the work until it is back', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  renameSync(folder, `${folder}-away`);
  await textbox(page, 'Health').fill('14');
  await expect(page.locator('.save-state')).toHaveText('Not saved');
  renameSync(`${folder}-away`, folder);
  expect((await draftOnDisk(page, folder)).enemies.gull.health).toBe(14);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const file of [MASTER, DRAFT, PLAN]) {
  test(`a damaged ${file.split('/').at(-1)} gives its place, offers the backup, and is kept`, async ({
    page,
    open,
  }) => {
    const folder = copyFixture('bob');
    hatchery('set', folder, 'facts.extra', '{}');
    await open(folder);
    const good = read(folder, file);
    write(folder, file, '{\n  "cut": ');
    await expect(page.getByRole('alert')).toContainText(`${file}, line 2`);
    await page.reload();
    await page.getByRole('button', { name: /^Restore the backup/ }).click();
    await expect(page.locator('.top-bar')).toBeVisible();
    expect(read(folder, file)).toBe(good);
    const kept = readdirSync(join(folder, '.hatchery/backups')).find((name) => name.includes('damaged'));
    expect(read(folder, `.hatchery/backups/${kept}`)).toBe('{\n  "cut": ');
  });
}

test('a later schema opens read-only, and says why', async ({ page, open }) => {
  await open(projectWith({ schema_version: 95, enemies: { gull: { health: 4 } } }), GULL);
  await expect(page.getByText(/has schema 95/)).toBeVisible();
  await expect(page.locator('.form')).toContainText('4');
  await expect(page.locator('.form input, .form textarea')).toHaveCount(0);
});

test('a view that throws takes neither the others nor the unsaved work', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  await page.route(PATCHES, (route) => route.abort());
  await textbox(page, 'Health').fill('15');
  await page.evaluate(() => {
    Intl.Collator = undefined;
  });
  await button(page, 'Health').click();
  await expect(page.getByText('This view has failed')).toBeVisible();
  await goTo(page, '#/data/rooms');
  await expect(page.getByRole('grid')).toContainText('The jetty');
  await page.unroute(PATCHES);
  await publish(page);
  expect(readJson(folder, MASTER).enemies.gull.health).toBe(15);
});
