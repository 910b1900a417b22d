import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { command, expect, expectAccessible, test } from '../support/browser';
import { button, goTo } from '../support/data-manager';
import { copyFixture, hashes, hatchery, PLAN, read, readJson, tempFolder, write } from '../support/project';

const MARKUP = '</script><img src=x onerror="document.title=1"> é';

/** The lighthouse after one publishing, with a draft and a plan that reviewers must not see. */
function publishedGame() {
  const folder = copyFixture('lighthouse');
  hatchery('set', folder, 'story_scenes.bell.steps.0.text', JSON.stringify(MARKUP));
  hatchery('publish', folder);
  hatchery('set', folder, 'enemies.gull.name', '"Unpublished gull"');
  write(folder, PLAN, { plan_version: 1, runs: { r: { name: 'Unpublished run', actions: [], ends_with: [] } } });
  return folder;
}

async function review(page) {
  await expect(page.locator('.beat').filter({ hasText: 'Maëlle asks for help' }).first()).toBeVisible();
  await expect(page.locator('.top-bar')).toContainText('Read-only');
  await command(page, 'What changed');
  await expect(page.getByRole('dialog')).toContainText('Someone on the jetty!');
  await page.keyboard.press('Escape');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('onerror');
  await page.getByRole('option', { name: 'The bell rings' }).click();
  await expect(page.locator('.readable-script')).toContainText(MARKUP);
  await expectAccessible(page);

  await goTo(page, '#/data/enemies/gull');
  await expect(page.getByRole('heading', { name: 'Gull', exact: true })).toBeVisible();
  await expect(page.locator('.form').locator('input, textarea, select')).toHaveCount(0);
  await expect(page.getByRole('button', { name: /^(New|Publish|Add|Undo)/ })).toHaveCount(0);

  await goTo(page, '#/play/verdicts');
  await expect(page.getByText(/dead end/i).first()).toBeVisible();
  await goTo(page, '#/play');
  await page.getByRole('button', { name: /Enter “The jetty”/ }).click();
  await expect(page.getByText(MARKUP)).toBeVisible();
  await expect(page.getByText(/Unpublished/)).toHaveCount(0);
}

test('the read-only server shows the published game, and nothing edits', async ({ page, open }) => {
  const folder = publishedGame();
  const before = hashes(folder);
  await open(folder, { flags: ['--read-only'] });
  await review(page);
  expect(hashes(folder)).toEqual(before);
});

test('an author opens as a reviewer, and exports a site from the menu @wide', async ({ page, open }) => {
  const [folder, out] = [publishedGame(), tempFolder()];
  await open(folder);
  await command(page, 'Export a site');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  await page.getByText('Include what the latest publishing changed').click();
  await expect(page.getByRole('dialog')).toContainText('Someone on the jetty!');
  await button(page, 'Export').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(read(out, 'site-data.js')).toContain('Someone on the jetty!');
  await command(page, 'Open as a reviewer');
  await expect(page.locator('.top-bar')).toContainText('Read-only');
});

test('the site works straight from the disk, and holds nothing private', async ({ page }) => {
  const [folder, out] = [publishedGame(), tempFolder()];
  expect(hatchery('site', folder, out, '--with-changes').status).toBe(0);
  for (const name of readdirSync(out))
    for (const secret of ['Unpublished gull', 'Unpublished run', folder])
      expect(read(out, name).includes(secret), `${secret} in ${name}`).toBe(false);
  await page.goto(pathToFileURL(join(out, 'index.html')).href);
  await review(page);
});

test('the site works under a sub-path on a phone, and a link brings its record back', async ({ page }) => {
  const out = tempFolder();
  hatchery('site', publishedGame(), out, '--with-plan');
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const file = join(out, request.url.endsWith('/') ? 'index.html' : basename(request.url));
    response
      .writeHead(existsSync(file) ? 200 : 404, file.endsWith('.css') ? { 'content-type': 'text/css' } : {})
      .end(existsSync(file) ? readFileSync(file) : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`http://127.0.0.1:${server.address().port}/team/review/#/data/story_scenes/pedlar_offers`);
  await expect(page.getByText('Fifty coins for that oil.').last()).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await goTo(page, '#/play');
  await expect(page.getByText('Unpublished run')).toBeAttached();
  expect(asked.filter((url) => !url.startsWith('/team/review/'))).toEqual([]);
  server.close();
  server.closeAllConnections();
});

test('a site never empties a folder that it did not make', () => {
  const [folder, foreign, own] = [copyFixture('lighthouse'), tempFolder(), tempFolder()];
  write(foreign, 'index.html', 'mine');
  expect(hatchery('site', folder, foreign, '--json')).toMatchObject({
    status: 2,
    json: { error: { code: 'folder_not_empty' } },
  });
  expect(readdirSync(foreign)).toEqual(['index.html']);

  hatchery('site', folder, own);
  write(own, 'CNAME', 'mine');
  write(folder, 'data/game_data_master.json', { ...readJson(folder, 'data/game_data_master.json'), audio_clips: {} });
  expect(hatchery('site', folder, own).status).toBe(0);
  expect(readdirSync(own).filter((name) => name === 'CNAME' || name.startsWith('sound-'))).toEqual(['CNAME']);
});
