import { expect, expectAccessible, test } from '../support/browser';
import { button, cellAt, goTo, textbox } from '../support/data-manager';
import { copyFixture, hatchery, write } from '../support/project';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="4" fill="teal"/></svg>';
const isDrawn = (image) => expect.poll(() => image.evaluate((one) => one.naturalWidth)).toBe(8);

test('any field shows the image that it names, and warns while its file is missing', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  write(folder, 'art/petrel.svg', SVG);
  const boats = { petrel: { name: 'Petrel', icon: 'res://art/petrel.svg' }, tern: { name: 'Tern', icon: 'none' } };
  hatchery('set', folder, 'boats', JSON.stringify(boats));
  await open(folder, { route: '#/data/boats/tern' });
  await isDrawn(cellAt(page, 0, 1).locator('img'));

  await textbox(page, 'Icon').clear();
  await page.keyboard.type('res://art/tern.svgz');
  await page.keyboard.press('Backspace');
  await expect(textbox(page, 'Icon')).toHaveValue('res://art/tern.svg');
  await expect(page.getByText(/tern\.svg" is not in the project/)).toBeVisible();
  await textbox(page, 'Icon').blur();
  write(folder, 'art/tern.svg', SVG);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await isDrawn(page.locator('[data-path="boats.tern.icon"] img'));
  await expect(page.getByText(/is not in the project/)).toHaveCount(0);

  await goTo(page, '#/data/characters/maelle');
  await expect(page.locator('input[type="color"]')).toHaveCSS('width', '40px');
});

test('the review shows a layout as one picture, and a new scene as a script @wide', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  hatchery('set', folder, 'rooms.jetty.layout.blocked', '[{"x": 3, "y": 2}, {"x": 3, "y": 3}]');
  hatchery('set', folder, 'rooms.jetty.layout.paths.0.material', '"gravel"');
  const steps = [{ type: 'line', speaker: 'maelle', text: 'Mind the step.' }];
  hatchery('set', folder, 'story_scenes.stairs', JSON.stringify({ name: 'Stairs', steps }));
  await open(folder);
  await page.getByRole('button', { name: /^Publish…/ }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('figcaption')).toHaveText([/Before.*1 cell cleared/, /2 cells filled.*1 cell changed/]);
  await expect(dialog.locator('.script-changes ins').last()).toHaveText(/^Maëlle: Mind the step\./);
  await expectAccessible(page);
  await button(dialog.locator('.differences', { has: page.locator('figure') }), 'Drop this change').click();
  await expect(dialog.locator('figure')).toHaveCount(0);
});
