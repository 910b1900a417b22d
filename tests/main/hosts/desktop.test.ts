import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { startDesktop } from '../../../src-main/hosts/desktop';
import { electronStandIn } from '../../support/electron-stand-in';
import { copyFixture, hatchery, ROOT, read, tempFolder } from '../../support/project';

async function start(args = [], options = {}) {
  const standIn = electronStandIn(options);
  await startDesktop(standIn.electron, ['hatchery', '--some-switch', ...args]);
  const { seen, app } = standIn;
  const fetchPage = (path, init) => seen.handlers.get('app')(new Request(`app://studio/${path}`, init));
  const preventable = (fields = {}) => ({ ...fields, preventDefault: vi.fn() });
  const quit = async () => {
    seen.windows[0].emit('close');
    app.emit('will-quit', preventable());
    await vi.waitFor(() => expect(seen.quits).toBe(1));
  };
  const entry = (label) => seen.menu.flatMap(({ submenu = [] }) => submenu).find((item) => item.label === label);
  return {
    ...standIn,
    window: seen.windows[0],
    fetchPage,
    preventable,
    quit,
    entry,
    session: async () => (await fetchPage('api/session', { method: 'POST' })).json(),
  };
}

test('the window is locked down, and reaches the handler through its own scheme', async () => {
  const folder = copyFixture('lighthouse');
  const { seen, window, fetchPage, session, preventable, quit } = await start([folder]);
  expect(seen.schemes).toEqual([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(window.urls).toEqual(['app://studio/']);
  expect(await (await fetchPage('')).text()).toContain('studio.js');
  expect(await session()).toMatchObject({ host: 'desktop', project: { folder } });

  const events = (await fetchPage('api/events')).body.getReader();
  await events.read();
  hatchery('set', folder, 'enemies.gull.health', '5');
  await expect
    .poll(async () => Buffer.from((await events.read()).value).toString(), { timeout: 10_000 })
    .toContain('"topic":"draft"');
  await events.cancel();

  expect(seen.onOpen({ url: 'https://elsewhere.example' })).toEqual({ action: 'deny' });
  for (const [url, times] of [
    ['https://elsewhere.example/', 1],
    ['app://studio/?project=none', 0],
  ]) {
    const event = preventable({ url });
    window.webContents.emit('will-navigate', event);
    expect(event.preventDefault).toHaveBeenCalledTimes(times);
  }
  const grant = vi.fn();
  seen.onPermission(window.webContents, 'media', grant);
  expect(grant).toHaveBeenCalledWith(false);
  await quit();
});

test('the menu opens folders, keeps the clipboard roles, and leaves Undo to the studio', async () => {
  const { seen, user, window, entry, session, quit } = await start([], { locale: 'fr-FR' });
  expect(['Couper', 'Copier', 'Coller', 'Annuler'].map((label) => entry(label).role)).toEqual([
    'cut',
    'copy',
    'paste',
    undefined,
  ]);
  entry('Annuler').click();
  expect(seen.scripts[0]).toContain('"key":"z"');

  user.folders = [copyFixture('lighthouse')];
  entry('Ouvrir en relecture…').click();
  await vi.waitFor(() => expect(window.urls).toHaveLength(2), 10_000);
  expect((await session()).project.reviewer).toBe(true);

  user.folders = [tempFolder()];
  entry('Ouvrir un dossier…').click();
  await vi.waitFor(() => expect(window.urls).toHaveLength(3), 10_000);
  expect((await session()).failure.en).toContain('is no Hatchery project');
  await quit();
});

test('a second start hands its folder to the first', async () => {
  const second = await start([], { isFirstInstance: false });
  expect(second.seen).toMatchObject({ quits: 1, windows: [] });
  const { app, window, session, quit } = await start();
  const folder = copyFixture('lighthouse');
  app.emit('second-instance', {}, [], '/', { folder });
  await vi.waitFor(async () => expect((await session()).project?.folder).toBe(folder), 10_000);
  expect(window.focused).toBe(true);
  await quit();
});

test('unsaved work keeps the window open unless the user says otherwise', async () => {
  const { user, window, preventable, quit } = await start();
  for (const button of [0, 1]) {
    user.button = button;
    const event = preventable();
    window.webContents.emit('will-prevent-unload', event);
    expect(event.preventDefault).toHaveBeenCalledTimes(button);
  }
  await quit();
});

test('the window comes back where it was, unless that screen is gone', async () => {
  for (const [x, comesBackAt] of [
    [100, 100],
    [5000, undefined],
  ]) {
    const first = await start();
    Object.assign(first.window, { bounds: { x, y: 50, width: 1000, height: 700 }, maximized: true });
    await first.quit();
    const { window, quit } = await start();
    expect([window.options.x, window.options.width, window.maximized]).toEqual([comesBackAt, 1000, true]);
    await quit();
  }
});

test('the builder’s configuration fits its schema, and names files that exist', () => {
  const schema = createRequire(import.meta.url)('app-builder-lib/scheme.json');
  const fits = new Ajv({ strict: false, logger: false }).compile(schema);
  const config = parse(read(ROOT, 'electron-builder.yml'));
  expect(fits(config) || fits.errors).toBe(true);
  expect(fits({ ...config, asarUnpak: [] })).toBe(false);
  for (const file of [config.icon, JSON.parse(read(ROOT, 'package.json')).main])
    expect(existsSync(join(ROOT, file)), file).toBe(true);
});
