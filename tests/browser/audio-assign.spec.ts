import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { wav } from '../shared/audio/files';
import { expect, expectAccessible, publish, saved, test } from '../support/browser';
import { copyFixture, hatchery, tempFolder, write } from '../support/project';

/** The page plays into an offline context, so that what comes out can be measured. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    globalThis.AudioContext = class extends OfflineAudioContext {
      constructor() {
        super(1, 8000, 8000);
        globalThis.desk = this;
      }
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...times) {
      globalThis.starts = (globalThis.starts ?? 0) + 1;
      start.apply(this, times);
    };
  }),
);
const starts = (page) => expect.poll(() => page.evaluate(() => globalThis.starts ?? 0));

test('a copied file appears, is assigned to one attack line, heard, published, then flagged', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  await open(folder, { route: '#/audio' });
  await page.getByRole('button', { name: 'Mixer' }).click();
  await page.getByLabel('Master volume').fill('80');
  await page.getByLabel('Effects volume').fill('50');
  await page.keyboard.press('Escape');
  const file = write(folder, 'assets/audio/sfx/Big sniff.wav', wav({ level: 8192 }));
  await expect(page.getByRole('option', { name: 'Big sniff' })).toBeVisible();

  await page.evaluate(() => location.assign('#/data/enemies/onion?field=attacks.1.sounds.enemy_attack_strike'));
  const row = page.locator('[data-path="enemies.onion.attacks.1.sounds.enemy_attack_strike"]');
  await expect(row).toContainText('from Defaults');
  await row.getByRole('radio', { name: 'Custom' }).click();
  await row.getByRole('combobox', { name: 'Clip 1' }).click();
  await page.getByRole('option', { name: 'Big sniff' }).click();
  await row.getByLabel('Gain (dB)').fill('-6');
  await row.getByRole('button', { name: /^Play/ }).click();
  await starts(page).toBe(1);
  const level = await page.evaluate(async () => (await globalThis.desk.startRendering()).getChannelData(0)[400]);
  expect(level).toBeCloseTo(0.25 * 10 ** (-6 / 20) * 0.5 * 0.8, 4);
  await saved(page);
  await publish(page);
  const resolve = (line) =>
    hatchery('audio', 'resolve', folder, 'enemy_attack_strike', '--enemy', 'onion', '--attack', line, '--json').json;
  expect(resolve('1').variants).toMatchObject([{ clip: 'big_sniff' }]);
  expect(resolve('0').from).toBe('audio_defaults.events.enemy_attack_strike');

  rmSync(file);
  await expect(row).toContainText('File missing');
  await page.evaluate(() => location.assign('#/audio/clips/big_sniff'));
  await expect(page.getByRole('option', { name: 'Big sniff' })).toContainText('Missing');
  await expectAccessible(page);
});

test('files drop on the window, clips drag onto events, and the playtest sounds', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), { route: '#/audio/sounds' });
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'ding.wav'));
      dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    [...wav()],
  );
  const row = page.locator('fieldset[data-path="audio_defaults.events.enemy_hurt"]');
  await page.getByRole('option', { name: 'ding' }).dragTo(row);
  await expect(row.getByRole('combobox', { name: 'Clip 1' })).toHaveText('ding');
  await expectAccessible(page);
  await page.evaluate(() => location.assign('#/play'));
  await starts(page).toBeGreaterThan(0);
  await expect(page.getByRole('button', { name: 'Mute the playtest' })).toBeVisible();
});

test('a static site plays the published clips from the disk', async ({ page }) => {
  const site = tempFolder();
  hatchery('site', copyFixture('lighthouse'), site);
  await page.goto(`${pathToFileURL(site)}/index.html#/audio`);
  await page.getByRole('option', { name: /bell.*0\.5 s/ }).click();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByText(/LUFS/)).toBeVisible();
  await starts(page).toBeGreaterThan(0);
});
