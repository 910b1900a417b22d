import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { wav } from '../shared/audio/files';
import { command, expect, publish, saved, test } from '../support/browser';
import { bundle } from '../support/bundle';
import { textbox } from '../support/data-manager';
import { DRAFT, MASTER, ROOT, read, readJson, write } from '../support/project';
import { NODES, newDrive, start, windowsHatchery } from './wine';

const GAME = 'G:\\Mes jeux\\Phare d’été';
const OTHER_CASE = 'g:/mes JEUX/phare d’ÉTÉ';

/** The lighthouse at `GAME`. Gives its Linux folder. */
function lighthouse() {
  const folder = join(newDrive(), 'Mes jeux/Phare d’été');
  cpSync(join(ROOT, 'fixtures/lighthouse'), folder, { recursive: true });
  return folder;
}

const draftClips = (folder) =>
  existsSync(join(folder, DRAFT)) ? Object.keys(readJson(folder, DRAFT).audio_clips) : [];

// The two Nodes load different SQLite drivers.
for (const node of NODES) {
  const hatchery = windowsHatchery(node);

  test(`${basename(dirname(node))}: the page saves, searches and keeps history, and both watchers notice`, async ({
    page,
  }) => {
    const folder = lighthouse();
    const { url, kill } = await hatchery.serve(GAME);
    try {
      await page.goto(`${url}#/data/enemies/gull`);
      await textbox(page, 'Health').fill('12');
      await saved(page);
      await publish(page);
      expect(readJson(folder, MASTER).enemies.gull.health).toBe(12);

      write(folder, MASTER, read(folder, MASTER).replace('"health": 12', '"health": 13'));
      await expect(textbox(page, 'Health')).toHaveValue('13');
      await hatchery.json('set', OTHER_CASE, 'enemies.gull.health', '14');
      await expect(textbox(page, 'Health')).toHaveValue('14');
      write(folder, 'assets/audio/sfx/Porte fermée.wav', wav({ frames: 100 }));
      await expect.poll(() => draftClips(folder)).toContain('porte_fermee');

      const ask = async (name, data) => (await page.request.post(new URL(`/api/${name}`, url).href, { data })).json();
      expect(await ask('draft.search', { query: 'phare eteint' })).toMatchObject([{ id: 'dark_lamp' }]);
      // One history on disk, however the folder was spelled.
      const stores = join(folder, '../../réglages de Zoé/projects');
      expect(readdirSync(stores).map((store) => existsSync(join(stores, store, 'history.sqlite')))).toEqual([true]);
      await command(page, 'History');
      await expect(page.getByRole('dialog').getByRole('button', { name: /^Published ·/ })).toBeVisible();
    } finally {
      await kill();
    }
  });
}

test.describe(() => {
  const [node] = NODES;
  const hatchery = windowsHatchery(node);

  test('the command line takes a game from nothing to a site', async () => {
    const drive = newDrive();
    await hatchery.json('init', GAME, '--sample');
    await hatchery.json('set', GAME, 'characters.bob.name', '"Bob l’âne"');
    expect(await hatchery.json('publish', GAME)).toMatchObject({ published: true });
    expect(await hatchery.json('get', OTHER_CASE, 'characters.bob.name')).toBe('Bob l’âne');
    expect((await hatchery.json('check', GAME)).findings.filter(({ level }) => level === 'error')).toEqual([]);
    expect((await hatchery.json('prove', GAME)).quests.bob_hungry_horse.completable).toBe('yes');
    expect((await hatchery.json('godot', 'install', GAME)).kept).toEqual([]);
    await hatchery.json('export', GAME, 'characters', `${GAME}\\rôles.csv`);
    expect(read(drive, 'Mes jeux/Phare d’été/rôles.csv.import')).toContain('skip');
    const { reveals } = await hatchery.json('site', OTHER_CASE, 'G:\\à relire', '--with-changes');
    expect(reveals).toMatchObject([{ at: 'characters.bob.name' }]);
    expect(read(drive, 'à relire/index.html')).toContain('site-data.js');
  });

  test('writers that spell the folder differently take turns, and none loses an edit', async () => {
    const folder = lighthouse();
    const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(ids.map((id, n) => hatchery.json('set', n % 2 ? GAME : OTHER_CASE, `facts.${id}`, '{}')));
    expect(Object.keys(readJson(folder, DRAFT).facts)).toEqual(expect.arrayContaining(ids));
  });

  test('the watchers follow a game at the root of a drive, whose folders have other capitals', async ({ page }) => {
    const folder = newDrive();
    cpSync(join(ROOT, 'fixtures/lighthouse'), folder, { recursive: true });
    renameSync(join(folder, 'data'), join(folder, 'Data'));
    renameSync(join(folder, 'assets'), join(folder, 'Assets'));
    const { url, kill } = await hatchery.serve('G:\\');
    try {
      await page.goto(`${url}#/data/enemies/king_crab`);
      await expect(textbox(page, 'Health').first()).toHaveValue('60');
      const master = 'Data/game_data_master.json';
      write(folder, master, read(folder, master).replace('"health": 60', '"health": 61'));
      await expect(textbox(page, 'Health').first()).toHaveValue('61');
      write(folder, 'Assets/audio/sfx/dropped.wav', wav({ frames: 100 }));
      await expect.poll(() => draftClips(folder)).toContain('dropped');
    } finally {
      await kill();
    }
  });

  test('a clip whose path differs from its file only in case is reported, since an exported game would not find it', async () => {
    const folder = lighthouse();
    renameSync(join(folder, 'assets/audio/sfx/clack 1.wav'), join(folder, 'assets/audio/sfx/Clack 1.wav'));
    const { output } = await hatchery.run('check', GAME);
    expect(output).toMatch(/clack 1\.wav.*\(missing_audio_file\)/);
  });

  // Wine's chcp does nothing, so an app in a folder with accents outside the user's cannot be tried here.
  for (const [where, place] of [
    ['in the user’s folder', 'Zoé\\Local\\Programs\\Hatchery'],
    ['elsewhere', 'Mes outils\\100% Hatchery'],
  ])
    test(`the hatchery.cmd of an app installed ${where} passes arguments and the exit status`, async () => {
      const drive = join(lighthouse(), '../..');
      const app = join(drive, place.replaceAll('\\', '/'));
      cpSync(join(ROOT, 'dist'), join(app, 'dist'), { recursive: true });
      write(app, 'package.json', { type: 'module' });
      symlinkSync(join(ROOT, 'node_modules'), join(app, 'node_modules'));
      copyFileSync(node, join(app, 'Hatchery.exe'));
      copyFileSync(await bundle(join(import.meta.dirname, 'install-command.ts')), join(app, 'dist/main/install.mjs'));
      mkdirSync(join(drive, 'Zoé/Local'), { recursive: true });
      // Wine sets LOCALAPPDATA by itself, so cmd has to change it.
      const inCmd = (...words) => start(['cmd', '/c', 'set', 'LOCALAPPDATA=G:\\Zoé\\Local&&', ...words]).ended;
      const installed = await start([
        join(app, 'Hatchery.exe'),
        '-e',
        `process.env.LOCALAPPDATA = 'G:/Zoé/Local'.replaceAll('/', path.sep); import(url.pathToFileURL(path.join(process.execPath, '../dist/main/install.mjs')))`,
      ]).ended;
      expect(installed.output).toContain('hatchery.cmd was written');
      const script = 'G:\\Zoé\\Local\\Microsoft\\WindowsApps\\hatchery.cmd';
      expect(await inCmd(script, 'get', GAME, 'enemies.king_crab.health')).toEqual({ status: 0, output: '60\n' });
      expect(await inCmd(script, 'get', GAME, 'enemies.nobody')).toMatchObject({ status: 1 });
    });
});
