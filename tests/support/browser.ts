import { test as base, expect } from '@playwright/test';
import axe from 'axe-core/axe.min.js';
import { startServer } from './server';

export { expect };

/** `open(folder, { route, flags })` serves a project and loads it. An uncaught error in the page fails the test. */
export const test = base.extend({
  /** How scenes open: in their form, unless a spec says `test.use({ sceneEditor: 'text' })`, which is what a new user gets. */
  sceneEditor: ['form', { option: true }],
  open: async ({ page, context, sceneEditor }, use) => {
    // Not in a static site: Chromium at times forgets the storage of a file: page that uses it before it is parsed.
    if (sceneEditor === 'form')
      await context.addInitScript(
        `if (location.protocol === 'http:') try { localStorage['hatchery.sceneView'] ??= '{"editor":"form"}' } catch {}`,
      );
    const [servers, errors] = [[], []];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(async (folder, { route = '', flags = [] } = {}) => {
      const server = await startServer(folder, ...flags);
      servers.push(server);
      await page.goto(server.url + route);
      await expect(page.locator('.top-bar, .full-page h2, .welcome').first()).toBeVisible();
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
    expect(errors).toEqual([]);
  },
});

/** Waits until the draft and the plan are on the disk. An `expect` would look only twice a second by then. */
export const saved = (page) =>
  page.waitForFunction(() => document.querySelector('.save-state')?.dataset.state === 'saved', null, { polling: 20 });

export async function publish(page) {
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

/** Runs an action of the command palette by its name. */
export async function command(page, name) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill(name);
  await page.getByRole('option', { name }).first().click();
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async () => (await globalThis.axe.run({ resultTypes: ['violations'] })).violations,
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.map(
      ({ id, nodes }) =>
        `${id}: ${nodes
          .slice(0, 3)
          .map(({ html }) => html.slice(0, 160))
          .join(' | ')}`,
    ),
  ).toEqual([]);
}
