import { wav } from '../shared/audio/files';
import { expect, expectAccessible, saved, test } from '../support/browser';
import { copyFixture, DRAFT, readJson, write } from '../support/project';
import { expectPlaying, expectVoices, listen, voices } from './audio-ears';

test.beforeEach(({ page }) => listen(page));

/** Each piece has a length of its own, by which it is known in Web Audio. */
const [BISTRO, TABLE, GALLOP] = [60, 50, 40];
function bobWithLongMusic() {
  const folder = copyFixture('bob');
  for (const [name, seconds] of Object.entries({ 'bistro waltz': BISTRO, 'bob at table': TABLE, 'bob gallop': GALLOP }))
    write(folder, `assets/audio/music/${name}.wav`, wav({ frames: 8000 * seconds }));
  return folder;
}

async function pick(page, label, name) {
  await page
    .getByRole('combobox', { name: label })
    .or(page.getByRole('button', { name: label }))
    .click();
  await page.getByRole('dialog').getByRole('option', { name }).click();
}

test('on the stage a customer brings his music, which resumes after a scene @wide', async ({ page, open }) => {
  await open(bobWithLongMusic(), { route: '#/audio/stage' });
  await pick(page, 'Place', 'Restaurant, The Cellars');
  await expectVoices(page, [{ length: BISTRO, loop: true, fades: [[1, 3]] }]);
  await pick(page, 'Seat a customer', 'Bob the horse');
  await expectPlaying(page, [{ length: TABLE, offset: 0, fades: [[1, 1]], level: 1 }]);
  await pick(page, 'Run a scene', 'Bob’s challenge');
  await expectPlaying(page, [{ length: GALLOP, fades: [[1, 0.5]], level: 1 }]);
  await expect(page.getByText('bob at table will resume at')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Skip', exact: true }).click();
  await expectPlaying(page, [{ length: TABLE }]);
  const [, table, gallop, resumed] = await voices(page);
  expect([table.fades.at(-1), gallop.fades.at(-1)]).toEqual([
    [0, 0.5],
    [0, 0.5],
  ]);
  expect([table, gallop, resumed].map(({ startLevel }) => startLevel)).toEqual([0, 0, 0]);
  expect(resumed.offset).toBeGreaterThan(0.9);
  expect(resumed.offset).toBeCloseTo(gallop.at - table.at, 0);
  await page.getByRole('button', { name: 'Send off' }).click();
  await expectPlaying(page, [{ length: BISTRO }]);
  await page.getByRole('radio', { name: 'Clips' }).click();
  await expectPlaying(page, []);
});

test('the stage keeps its place and cast when left, and takes up a new take @wide', async ({ page, open }) => {
  const folder = bobWithLongMusic();
  await open(folder, { route: '#/audio/stage' });
  await pick(page, 'Place', 'Restaurant, The Cellars');
  await pick(page, 'Seat a customer', 'Bob the horse');
  await page.getByRole('radio', { name: 'Clips' }).click();
  await expectPlaying(page, []);
  await page.getByRole('radio', { name: 'Stage' }).click();
  await expect(page.getByRole('combobox', { name: 'Place' })).toHaveText('Restaurant, The Cellars');
  await expectPlaying(page, [{ length: TABLE }]);
  write(folder, 'assets/audio/music/bob at table.wav', wav({ frames: 8000 * 7 }));
  await expectPlaying(page, [{ length: 7, loop: true }]);
  await page.getByRole('button', { name: 'Stop everything' }).click();
  await expectPlaying(page, []);
});

test('a sound step is written in a script, auditioned, and heard on the stage', async ({ page, open }) => {
  const folder = bobWithLongMusic();
  await open(folder, { route: '#/data/story_scenes/bob_bye' });
  await page.getByRole('group', { name: 'Add a step' }).getByRole('button', { name: 'Sound' }).click();
  const step = page.locator('fieldset.sound-setting[data-path="story_scenes.bob_bye.steps.1"]');
  await page.getByLabel('Channel').selectOption('ambience');
  await step.getByRole('radio', { name: 'Custom' }).click();
  await step.getByRole('combobox', { name: 'Clip' }).click();
  await page.getByRole('option', { name: 'cold wind' }).click();
  await step.getByLabel('Fade (s)').fill('2.5');
  await step.getByRole('button', { name: /^Play/ }).click();
  await expectVoices(page, [{ loop: false }]);
  await saved(page);
  await expectAccessible(page);
  expect(readJson(folder, DRAFT).story_scenes.bob_bye.steps[1]).toEqual({
    type: 'audio',
    channel: 'ambience',
    mode: 'custom',
    clip: 'cold_wind',
    fade_seconds: 2.5,
  });
  await page.evaluate(() => location.assign('#/audio/stage'));
  await pick(page, 'Run a scene', 'Bob says goodbye');
  await page.getByRole('button', { name: 'Next', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Log' })).toContainText('cold wind');
});

test('the playtest sounds on the board and on its tab, until it is muted @wide', async ({ page, open }) => {
  await open(bobWithLongMusic(), { route: '#/workshop/characters/bob' });
  const mute = page.getByRole('button', { name: 'Mute the playtest' });
  await page.getByRole('button', { name: 'Play on the board' }).click();
  await expectPlaying(page, [{ length: BISTRO }]);
  await page.getByRole('button', { name: 'Close the playtest' }).click();
  await expectPlaying(page, []);
  await expect(mute).toHaveCount(0);
  await page.getByRole('button', { name: 'Play on the board' }).click();
  await expectPlaying(page, [{ length: BISTRO }]);
  await page.getByRole('button', { name: 'Open the full playtest' }).click();
  await expect(page.getByRole('navigation', { name: 'Steps' })).toBeVisible();
  await expectVoices(page, [{ isStopped: true }, { isStopped: false }]);

  await mute.click();
  await expectPlaying(page, []);
  await page.reload();
  await expect(mute).toHaveAttribute('aria-pressed', 'true');
  await mute.click();
  await expectVoices(page, [{ length: BISTRO, isStopped: false }]);
});
