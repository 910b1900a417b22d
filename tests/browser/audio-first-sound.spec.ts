import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { encoded, sampler, wav } from '../shared/audio/files';
import { expect, expectAccessible, publish, saved, test } from '../support/browser';
import { copyFixture, DRAFT, hatchery, readJson, tempFolder, write } from '../support/project';
import { startHatchery } from '../support/server';
import { expectVoices, listen } from './audio-ears';

test('from an empty folder to a published sound, with no file written by hand @wide', async ({ page }) => {
  await listen(page);
  const folder = join(tempFolder(), 'new game');
  const studio = await startHatchery(['open'], {
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: 'true' },
  });
  try {
    await page.goto(studio.url);
    await page.getByRole('button', { name: /New project/ }).click();
    await page.getByRole('button', { name: 'Choose the folder…' }).click();
    await page.getByRole('dialog').getByRole('textbox').first().fill(folder);
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Create/ })
      .click();
    await page.getByRole('link', { name: 'Audio', exact: true }).click();

    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Add effects…' }).click();
    await (await chooser).setFiles({ name: 'Old door.flac', mimeType: 'audio/flac', buffer: encoded('tone.flac') });
    await page.getByRole('button', { name: 'Add 1 file converted to WAV' }).click();
    await expect(page.getByRole('option', { name: /Old door.*0\.5 s/ })).toBeVisible();

    await page.getByRole('radio', { name: 'Sounds' }).click();
    await expect(page.getByRole('group', { name: 'A choice is accepted' }).first()).toBeVisible();
    await page.getByRole('button', { name: 'Add an event…' }).click();
    await page.getByLabel('What happens').fill('A door opens');
    await expect(page.getByLabel(/^Id,/)).toHaveValue('a_door_opens');
    await page.getByLabel(/^Id,/).fill('ui_move');
    await expect(page.getByRole('dialog')).toContainText('has "ui_move" already');
    await page.getByLabel(/^Id,/).fill('door_open');
    await expectAccessible(page);
    await page.keyboard.press('Enter');

    const row = page.locator('fieldset[data-path="audio_defaults.events.door_open"]');
    await expect(row).toBeInViewport();
    await page.getByRole('option', { name: 'Old door' }).dragTo(row);
    await row.getByRole('button', { name: /^Play/ }).click();
    await expectVoices(page, [{ loop: false }]);
    await saved(page);
    await publish(page);
  } finally {
    await studio.stop();
  }
  expect(hatchery('audio', 'resolve', folder, 'door_open', '--json').json.variants).toMatchObject([
    { clip: 'old_door' },
  ]);
  expect(hatchery('check', folder, '--json').json.findings).toEqual([]);
  expect(readJson(folder, 'data/audio_contract.json').events.door_open.description).toBe('A door opens');
});

test('a file that will be mute shows in Coverage and in Publish, until it is converted', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  write(folder, 'assets/audio/sfx/bell.wav', encoded('streamed.wav'));
  write(folder, 'assets/audio/sfx/hum.wav', wav({ after: [sampler([0, 80, 720])] }));
  write(folder, 'game/door.gd', 'func open() -> void:\n\tSound.play_event("door_open")\n');
  await open(folder, { route: '#/audio/clips/hum' });
  await expect(page.getByText('It has loop points, from 0.01 s to 0.09 s')).toBeVisible();
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Mute in the game. bell.wav');
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Coverage' }).click();
  await expect(page.getByRole('table').first()).toContainText('Godot’s import hangs on it');
  await expect(page.getByText('game/door.gd:2')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add door_open' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('table').first()).toContainText('door_open');
  await expect(page.getByText('game/door.gd:2')).toHaveCount(0);

  await page.getByRole('region', { name: 'Files that will be mute' }).getByRole('button', { name: 'bell' }).click();
  await page.getByRole('button', { name: /^Convert to WAV/ }).click();
  await expect(page.getByRole('option', { name: /bell.*0\.6 s/ })).toBeVisible();
  expect(existsSync(join(folder, 'assets/audio/originals/sfx/bell.wav'))).toBe(true);
  await page.getByRole('radio', { name: 'Coverage' }).click();
  await expect(page.getByRole('table').first()).not.toContainText('Mute');
});

test('variants outlast Silent and Inherit, with true shares and names that tell them apart @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('lighthouse');
  const setting = { mode: 'custom', variants: [{ clip: 'clack_1', weight: 3 }, { clip: 'clack_2' }] };
  hatchery('set', folder, 'audio_defaults.events.enemy_hurt', JSON.stringify(setting));
  for (const { clip } of setting.variants) hatchery('set', folder, `audio_clips.${clip}.name`, '"Clack"');
  await open(folder, { route: '#/audio/sounds' });
  const row = page.locator('fieldset[data-path="audio_defaults.events.enemy_hurt"]');
  const choose = (name) => row.getByRole('radio', { name }).click();
  await choose('Silent');
  await saved(page);
  await page.reload();
  for (const mode of ['Custom', 'Inherit', 'Custom']) await choose(mode);
  await saved(page);
  expect(readJson(folder, DRAFT).audio_defaults.events.enemy_hurt).toEqual(setting);
  await expect(row).toContainText('Clack (sfx/clack 1.wav) (75 %), Clack (sfx/clack 2.wav) (25 %)');
  await row.getByLabel('Never the same clip twice').check();
  await expect(row.getByRole('cell', { name: '50 %' })).toHaveCount(2);
});
