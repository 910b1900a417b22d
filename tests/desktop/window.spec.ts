import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { copyFixture, DRAFT, ROOT, readJson } from '../support/project';

const PACKAGED = [
  'linux-unpacked/hatchery',
  'win-unpacked/Hatchery.exe',
  'mac-arm64/Hatchery.app/Contents/MacOS/Hatchery',
  'mac/Hatchery.app/Contents/MacOS/Hatchery',
];

test('the packaged window opens a project, saves, searches with SQLite and proves in its worker', async () => {
  const folder = copyFixture('lighthouse');
  const executablePath = PACKAGED.map((path) => join(ROOT, 'release', path)).find(existsSync);
  expect(executablePath, 'run "npm run installer" first').toBeDefined();
  const app = await _electron.launch({ executablePath, args: ['--lang=en', folder] });
  const page = await app.firstWindow();
  await expect(page.getByText('Maëlle asks for help').first()).toBeVisible();
  expect(await page.evaluate(() => typeof globalThis.require)).toBe('undefined');

  await page.evaluate(() => location.assign('#/data/enemies/gull'));
  await page.getByRole('textbox', { name: 'Health', exact: true }).fill('7');
  await expect.poll(() => existsSync(join(folder, DRAFT)) && readJson(folder, DRAFT).enemies.gull.health).toBe(7);
  const hits = await page.evaluate(async () =>
    (await fetch('/api/draft.search', { method: 'POST', body: '{"query":"harpoon"}' })).json(),
  );
  expect(hits).toContainEqual(expect.objectContaining({ collection: 'weapons', id: 'harpoon' }));

  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await page.getByRole('radio', { name: 'Verdicts' }).click();
  await expect(page.getByText(/dead end/i).first()).toBeVisible();
  await app.close();
});
