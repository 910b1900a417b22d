import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { wav } from '../shared/audio/files';
import { command, expect, expectAccessible, saved, test } from '../support/browser';
import { copyFixture, DRAFT, hashes, readJson, tempFolder, write } from '../support/project';
import { expectPlaying, expectVoices, listen, voices } from './audio-ears';

test.beforeEach(({ page }) => listen(page));
const clip = (page, name) => page.getByRole('listbox', { name: 'Clips' }).getByRole('option', { name });

test('a clip whose file was renamed before any scan is relinked', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  renameSync(join(folder, 'assets/audio/ambience/waves.mp3'), join(folder, 'assets/audio/ambience/surf.mp3'));
  await open(folder, { route: '#/audio/clips/waves' });
  await expect(clip(page, 'waves')).toContainText('Missing');
  await expect(clip(page, 'surf')).toBeVisible();
  await page.getByText('Relink…').click();
  await expect(page.getByRole('dialog').getByRole('option').first()).toContainText('surf');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/LUFS/)).toBeVisible();
  await saved(page);
  await command(page, 'Read the audio folder again');
  await expect(clip(page, 'surf')).toHaveCount(0);
  const clips = readJson(folder, DRAFT).audio_clips;
  expect([clips.waves.path, clips.surf]).toEqual(['res://assets/audio/ambience/surf.mp3', undefined]);
});

test('the bank dialog names a wrong row, then imports once', async ({ page, open }) => {
  const [folder, bank] = [copyFixture('lighthouse'), tempFolder()];
  write(bank, 'A 01.wav', wav());
  const sheet = (kind) => write(bank, 'picks.csv', `source,kind,id,name,tags\nA 01.wav,${kind},door,Old door,wood\n`);
  await open(folder, { route: '#/audio' });
  const submit = async (file) => {
    await command(page, 'Import from a sound bank');
    await page.getByLabel('Path of the CSV').fill(`"${file}"`);
    await page.keyboard.press('Enter');
  };
  await submit(sheet('noise'));
  await expect(page.getByRole('dialog')).toContainText('the kind "noise"');
  await expectAccessible(page);
  const file = sheet('sfx');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(clip(page, 'Old door')).toHaveAttribute('aria-selected', 'true');
  await submit(file);
  await expect(page.getByText('1 already in the project')).toBeVisible();
  expect(readJson(folder, DRAFT).audio_clips.door).toMatchObject({ kind: 'sfx', tags: ['wood'] });
});

test('files and a folder are dropped on a kind, and what is refused is named @wide', async ({ page, open }) => {
  const [folder, desk] = [copyFixture('lighthouse'), tempFolder()];
  write(desk, 'pack/deep/rain.wav', wav({ level: 1 }));
  write(desk, 'pack/.DS_Store', 'x');
  write(desk, 'pack/wide.wav', wav({ channels: 6 }));
  const files = [join(desk, 'pack'), write(desk, 'gulls.wav', wav({ level: 2 }))];
  await open(folder, { route: '#/audio' });
  await expect(clip(page, 'bell')).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const drag = (type) =>
    browser.send('Input.dispatchDragEvent', {
      type,
      x: 700,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await drag('dragEnter');
  await drag('dragOver');
  await expect(page.locator('.drop-zones')).toBeVisible();
  await drag('dragOver');
  await expect(page.locator('.drop-zones [data-over]')).toContainText('Ambience');
  await drag('drop');
  await expect(page.getByRole('dialog', { name: '1 file not added' })).toContainText(/wide\.wav.*6 channels/);
  await page.keyboard.press('Escape');
  await expect(clip(page, /rain|gulls/)).toHaveCount(2);
  const arrived = (name) => existsSync(join(folder, 'assets/audio/ambience', name));
  expect(['rain.wav', 'gulls.wav', 'wide.wav'].map(arrived)).toEqual([true, true, false]);
});

test('a click or a key in the waveform plays from there', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  write(folder, 'assets/audio/music/long.wav', wav({ frames: 8000 * 400 }));
  await open(folder, { route: '#/audio/clips/long' });
  const wave = page.locator('.waveform canvas');
  const { width } = await wave.boundingBox();
  for (const second of [10, 300]) {
    await wave.click({ position: { x: (width * second) / 400, y: 40 } });
    await expectPlaying(page, [{ length: 400, offset: expect.closeTo(second, -1) }]);
  }
  await expect(page.getByRole('slider', { name: 'Position' })).toHaveValue('15');
  await page.keyboard.press('ArrowLeft');
  await expectPlaying(page, [{ offset: expect.closeTo(280) }]);
  await page.keyboard.press('Space');
  await expectPlaying(page, []);
});

test('a reviewer plays clips with the arrows, wherever the focus is, and changes nothing', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  const before = hashes(folder);
  await open(folder, { route: '#/audio', flags: ['--read-only'] });
  await expect(clip(page, /bell.*0\.5 s/)).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(clip(page).first()).toHaveAttribute('aria-selected', 'true');
  await expectVoices(page, [{ offset: 0 }]);
  await page.getByRole('radio', { name: 'Clips' }).click();
  await page.keyboard.press('ArrowDown');
  await expect(clip(page).nth(1)).toHaveAttribute('aria-selected', 'true');
  await page.getByLabel('Search the clips').fill('waltz');
  await page.keyboard.press('ArrowDown');
  await expect.poll(async () => (await voices(page)).at(-1).length).toBe(3);
  await page.keyboard.press('Space');
  expect((await voices(page)).at(-1)).toMatchObject({ length: 3, isStopped: true });
  await expect(page.getByText(/LUFS/)).toBeVisible();
  expect(hashes(folder)).toEqual(before);
});
