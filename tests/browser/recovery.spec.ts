import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, publish, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo, textbox } from '../support/data-manager';
import { halfPublish } from '../support/half-published';
import { copyFixture, DRAFT, hatchery, MASTER, read, write } from '../support/project';
import { startServer } from '../support/server';

const GULL = { route: '#/data/enemies/gull' };
const toasts = (page) => page.locator('.toasts');
const portOf = ({ url }) => ['--port', new URL(url).port];

async function close(page) {
  page.on('dialog', (question) => question.accept());
  await page.goto('about:blank');
}

async function another(context, { url }, route) {
  const page = await context.newPage();
  await page.goto(url + route);
  await saved(page);
  return page;
}

test('each window’s unsaved work outlives the others, is in no cookie, and comes back once', async ({
  page,
  open,
  context,
}) => {
  const folder = copyFixture('lighthouse');
  const first = await open(folder, GULL);
  const [crab, idle] = [
    await another(context, first, '#/data/enemies/king_crab'),
    await another(context, first, GULL.route),
  ];
  await first.stop('SIGKILL');
  for (const [window, health] of [
    [page, '12'],
    [crab, '70'],
  ]) {
    await textbox(window, 'Health').first().fill(health);
    await expect(window.getByRole('alert')).toContainText('comes back when you open the project here again');
    await close(window);
  }
  await close(idle);
  expect((await context.cookies()).map(({ name }) => name)).toEqual([`hatchery_${portOf(first)[1]}`]);

  const second = await open(folder, GULL);
  expect(portOf(second)).toEqual(portOf(first));
  await expect(textbox(page, 'Health')).toHaveValue('12');
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({ gull: { health: 12 }, king_crab: { health: 70 } });
  await textbox(page, 'Health').fill('4');
  await saved(page);
  await page.reload();
  await expect(textbox(page, 'Health')).toHaveValue('4');
  await saved(page);
  expect(
    await page.evaluate(() => [document.cookie, Object.keys(localStorage).filter((key) => key.includes('unsaved'))]),
  ).toEqual(['', []]);
});

test('a project that cannot have its port says where its unsaved work may be @wide', async ({ page, open }) => {
  const [folder, name] = [copyFixture('lighthouse'), 'Gull '.repeat(1000)];
  const first = await open(folder, GULL);
  const [, port] = portOf(first);
  await first.stop('SIGKILL');
  await textbox(page, 'Name (en)').fill(name);
  await expect(page.getByRole('alert')).toContainText('Not saved yet');
  await close(page);
  const other = await startServer(copyFixture('lighthouse'), ...portOf(first));
  await open(folder, GULL);
  await expect(page.getByText(`with --port ${port}`)).toBeVisible();
  await other.stop();
  await open(folder, { ...GULL, flags: portOf(first) });
  await expect(textbox(page, 'Name (en)')).toHaveValue(name);
});

test('a copy that release 0.1 left in a cookie is taken in, and the cookie removed', async ({
  page,
  open,
  context,
}) => {
  const { url } = await open(copyFixture('lighthouse'), GULL);
  await saved(page);
  const all = { base: { enemies: { gull: { health: 4 } } }, value: { enemies: { gull: { health: 9 } } } };
  const name = `hatchery.unsaved.${new URL(page.url()).searchParams.get('project')}.draft.123`;
  await context.addCookies([{ name, value: `1234.${btoa(JSON.stringify({ all }))}`, url }]);
  await page.reload();
  await expect(textbox(page, 'Health')).toHaveValue('9');
  await expect(textbox(page, 'Damage')).not.toHaveValue('');
  expect(await page.evaluate(() => document.cookie)).toBe('');
});

test('an edit made while Hatchery is known to be stopped is in the copy at once', async ({ page, open }) => {
  const { stop } = await open(copyFixture('lighthouse'), GULL);
  await stop('SIGKILL');
  await textbox(page, 'Health').fill('5');
  await expect(page.getByRole('alert')).toContainText('Not saved yet');
  await textbox(page, 'Name (en)').fill('Mew');
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('Mew');
});

test('with no room in the browser, the banner promises no copy', async ({ page, open }) => {
  const { stop } = await open(copyFixture('lighthouse'), GULL);
  await page.evaluate(() => {
    for (let size = 1 << 23, n = 0; size > 8; n++) {
      try {
        localStorage.setItem(`filler ${n}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await stop('SIGKILL');
  await textbox(page, 'Name (en)').fill('Gull '.repeat(1000));
  await expect(page.getByRole('alert')).toContainText('Your work is only in this window');
});

test('restoring a damaged draft keeps what the window holds, saved or not', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  for (const [field, value] of [
    ['Health', '5'],
    ['Damage', '8'],
  ]) {
    await textbox(page, field).fill(value);
    await saved(page);
  }
  write(folder, DRAFT, '{"cut": ');
  write(folder, MASTER, read(folder, MASTER).replace('"health": 60', '"health": 61'));
  await textbox(page, 'Name (en)').fill('Mew');
  await expect(page.getByRole('alert')).toContainText('Not saved yet');
  await page.getByRole('button', { name: /^Restore the backup/ }).click();
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({
    gull: { name: 'Mew', health: 5, attacks: [{ damage: 8 }] },
    king_crab: { health: 61 },
  });
});

test('a deleted master is offered its backup, while open and at the next start', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  const [master, { stop }] = [read(folder, MASTER), await open(folder, GULL)];
  const restore = page.getByRole('button', { name: /^Restore the backup/ });
  rmSync(join(folder, MASTER));
  await restore.click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(read(folder, MASTER)).toBe(master);

  await stop();
  rmSync(join(folder, 'data'), { recursive: true });
  const { status, json } = hatchery('check', folder, '--json');
  expect([status, json.error.code, existsSync(join(folder, json.error.backup))]).toEqual([2, 'not_a_project', true]);
  await open(folder);
  await restore.click();
  await expect(page.locator('.top-bar')).toBeVisible();
  expect(read(folder, MASTER)).toBe(master);
});

test('the studio says that a publishing was killed, until it is done again', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  hatchery('set', folder, 'enemies.gull.health', '5');
  await halfPublish(folder, { [MASTER]: {}, 'hatchery.json': { name: 'Half' } });
  await open(folder, GULL);
  await expect(page.getByText('A publishing did not finish')).toBeVisible();
  await publish(page);
  await expect(page.getByText('A publishing did not finish')).toHaveCount(0);
  expect(hatchery('get', folder, 'enemies.gull.health').stdout).toBe('5\n');
});

test('undo and redo bring their record into view, and name what they did', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), GULL);
  await textbox(page, 'Health').fill('5');
  await goTo(page, '#/data/rooms');
  await expect(page.getByRole('grid')).toContainText('The jetty');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(toasts(page)).toHaveText(/^Undone: Enemies › .*ull › Health, 5 → 4$/);
  await expect(textbox(page, 'Health')).toHaveValue('4');
  await expect(textbox(page, 'Health')).toBeInViewport();
  await command(page, 'Go to Quests');
  await button(page, 'Redo').click();
  await expect(toasts(page)).toHaveText(/^Redone: .*4 → 5$/);
  await expect(textbox(page, 'Health')).toHaveValue('5');
});

test('a toast’s Undo undoes its own action, and leaves a later one', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, GULL);
  const chooser = page.waitForEvent('filechooser');
  await command(page, 'Import a CSV file…');
  await (await chooser).setFiles({
    name: 'in.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('id,health\nking_crab,99'),
  });
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await textbox(page, 'Health').fill('5');
  await button(toasts(page), 'Undo').click();
  await expect(toasts(page)).toContainText('99 → 60');
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({ gull: { health: 5 }, king_crab: { health: 60 } });
});
