import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { installMergeDriver } from '../../../src-main/data/git';
import { startDesktop } from '../../../src-main/hosts/desktop';
import { Project } from '../../../src-main/project/project';
import { listFolders, openProject } from '../../../src-shared/project/api';
import { electronStandIn } from '../../support/electron-stand-in';
import { copyFixture, hatchery, projectWith, ROOT, read, tempFolder, write } from '../../support/project';

const { platform } = process;
const pretend = (value) => Object.defineProperty(process, 'platform', { value });
afterEach(() => {
  pretend(platform);
  vi.unstubAllEnvs();
});

async function start(args = [], options = {}) {
  const standIn = electronStandIn(options);
  await startDesktop(standIn.electron, ['hatchery', '--some-switch', ...args]);
  const { seen, app } = standIn;
  const fetchPage = (path, init) => seen.handlers.get('app')(new Request(`app://studio/${path}`, init));
  const preventable = (fields = {}) => ({ ...fields, preventDefault: vi.fn() });
  const quit = async () => {
    app.quit();
    await vi.waitFor(() => expect(seen.hasQuit).toBe(true), 10_000);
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
  expect(seen.dialogParents).toEqual([window, window]);
  await quit();
});

test('a second start hands its folder to the first', async () => {
  const second = await start([], { isFirstInstance: false });
  await vi.waitFor(() => expect(second.seen).toMatchObject({ hasQuit: true, windows: [] }));
  const { app, window, session, quit } = await start();
  const folder = copyFixture('lighthouse');
  app.emit('second-instance', {}, [], '/', { folder });
  await vi.waitFor(async () => expect((await session()).project?.folder).toBe(folder), 10_000);
  expect(window.focused).toBe(true);
  await quit();
});

test('unsaved work keeps the window open unless the user says otherwise', async () => {
  const { seen, user, window, preventable, quit } = await start();
  for (const button of [0, 1]) {
    user.button = button;
    const event = preventable();
    window.webContents.emit('will-prevent-unload', event);
    expect(event.preventDefault).toHaveBeenCalledTimes(button);
  }
  expect(seen.dialogParents).toEqual([window, window]);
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

test('quitting ends the process even where nothing is left to wait for', async () => {
  const { window, quit } = await start();
  // With its place saved and no project open, all of the closing settles within the microtasks of `will-quit`.
  window.removeAllListeners('close');
  await quit();
});

test('a right click offers spelling in the game’s languages, and the clipboard', async () => {
  const folder = copyFixture('lighthouse');
  write(folder, 'hatchery.json', { languages: ['en', 'fr_CA', 'pt_BR', 'tlh'] });
  const { seen, window, quit } = await start([folder]);
  expect(window.options.webPreferences.spellcheck).toBe(true);
  const nothing = { isEditable: false, selectionText: '', misspelledWord: '', dictionarySuggestions: [] };
  for (const clicked of [
    {},
    { selectionText: 'gull' },
    { isEditable: true, misspelledWord: 'gul', dictionarySuggestions: ['gull'] },
  ])
    window.webContents.emit('context-menu', {}, { ...nothing, ...clicked });
  expect(seen.popups.map((menu) => menu.flatMap(({ label }) => label ?? []))).toEqual([
    ['Copy'],
    ['gull', 'Add to the dictionary', 'Cut', 'Copy', 'Paste', 'Select all'],
  ]);
  for (const item of seen.popups[1].slice(0, 2)) item.click();
  expect(seen.spelling).toEqual({ languages: ['en-US', 'fr', 'pt-BR'], replacements: ['gull'], learnt: ['gul'] });
  await quit();
});

test('a Mac has its own first and last menus', async () => {
  pretend('darwin');
  const { seen, quit } = await start();
  pretend(platform);
  expect([seen.menu[0].role, seen.menu.at(-1).role]).toEqual(['appMenu', 'windowMenu']);
  await quit();
});

test('~ in a typed folder is the home folder', async () => {
  const home = tempFolder();
  vi.stubEnv('HOME', home);
  const { fetchPage, quit } = await start();
  const post = async (name, input) =>
    (await fetchPage(`api/${name}`, { method: 'POST', body: JSON.stringify(input) })).json();
  expect((await post(openProject.name, { folder: '~/games/new', create: true })).folder).toBe(join(home, 'games/new'));
  expect((await post(listFolders.name, { folder: '~' })).folders).toEqual([
    { name: 'games', folder: join(home, 'games') },
  ]);
  await quit();
});

test('an installed app writes a hatchery command that works, and overwrites no other', async () => {
  const home = tempFolder();
  vi.stubEnv('HOME', home);
  const { seen, entry, quit } = await start();
  const install = async () => {
    entry('Install the hatchery command').click();
    await vi.waitFor(() => expect(seen.messages).toHaveLength(1), 10_000);
    return seen.messages.pop();
  };
  const run = () =>
    execFileSync(join(home, '.local/bin/hatchery'), ['get', copyFixture('lighthouse'), 'enemies.king_crab.health']);
  expect(await install()).toContain(`add ${home}/.local/bin to your PATH`);
  expect(String(run())).toBe('60\n');

  // As an AppImage's launcher does where the system has no user namespaces.
  const launcher = `#!/bin/sh\ncase "$*" in *--no-sandbox*) ;; *) set -- --no-sandbox "$@";; esac\nexec "${process.execPath}" "$@"`;
  vi.stubEnv('APPIMAGE', write(home, "Bob's apps/Hatchery.AppImage", launcher));
  chmodSync(process.env.APPIMAGE, 0o755);
  process.versions.electron = '45.0.0';
  onTestFinished(() => delete process.versions.electron);
  await install();
  expect(read(home, '.local/bin/hatchery')).toContain('Hatchery.AppImage');
  expect(String(run())).toBe('60\n');

  // The merge driver starts the AppImage too, since its mount goes when it quits.
  const project = Project.open(projectWith({}));
  execFileSync('git', ['init', '-q'], { cwd: project.folder });
  await installMergeDriver(project);
  const driver = String(execFileSync('git', ['config', 'merge.hatchery.driver'], { cwd: project.folder }));
  expect(driver).not.toContain(process.execPath);
  for (const [name, facts] of Object.entries({ O: {}, A: { a: {} }, B: { b: {} } })) write(home, name, { facts });
  execFileSync('sh', ['-c', driver.replace(/%([OABP%])/g, '$1')], { cwd: home });
  expect(Object.keys(JSON.parse(read(home, 'A')).facts).sort()).toEqual(['a', 'b']);

  write(home, '.local/bin/hatchery', 'mine');
  expect(await install()).toContain('left as it is');
  expect(read(home, '.local/bin/hatchery')).toBe('mine');

  pretend('win32');
  vi.stubEnv('LOCALAPPDATA', home);
  await install();
  pretend(platform);
  expect(read(home, 'Microsoft/WindowsApps/hatchery.cmd')).toMatch(
    /ELECTRON_RUN_AS_NODE=1\r\n".+" ".+cli\.js" %\*\r\n$/,
  );
  await quit();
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
