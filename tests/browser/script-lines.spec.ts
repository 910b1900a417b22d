import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo } from '../support/data-manager';
import { DRAFT, hatchery, MASTER, projectWith, readJson } from '../support/project';

test.use({ sceneEditor: 'text' });

const editor = (page) => page.getByRole('textbox', { name: 'Script', exact: true });
const lines = (page) => page.locator('.cm-line').allTextContents();
const line = (id, en) => ({ type: 'line', id, speaker: 'tobin', text: { en, fr: `fr ${id}` } });
const option = (id, en) => ({ id, text: { en, fr: `fr ${id}` }, steps: [line(`${id}_yes`, 'Yes.')] });
const MENU = { type: 'choice', options: [option('sell', 'Sell flour'), option('buy', 'Buy')] };
const mill = () =>
  projectWith({
    schema_version: 93,
    characters: { tobin: { name: 'Tobin' } },
    story_scenes: {
      talk: { steps: [line('hello', 'No flour today.'), MENU, line('bye', 'Good night.')] },
      yard: { steps: [line('out', 'The flour is wet.')] },
    },
  });
const routeTo = (scene) => `#/data/story_scenes/${scene}?field=steps.0`;

/** The game on disk, with or without a draft. */
async function gameOnDisk(page, folder) {
  await saved(page);
  return existsSync(join(folder, DRAFT)) ? draftOnDisk(page, folder) : readJson(folder, MASTER);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key.replace('Mod', 'ControlOrMeta'));
}

test('a line keeps its id and translation through typing, the clipboard, a reload and another scene', async ({
  page,
  open,
}) => {
  const folder = mill();
  const stepsOf = (scene) => expect.poll(async () => (await gameOnDisk(page, folder)).story_scenes[scene].steps);
  const hello = line('hello', 'No flour today.');
  const bye = line('bye', 'Good night.');
  await open(folder, { route: routeTo('talk') });
  await expect(editor(page)).toBeFocused();
  await press(page, 'Home');
  await page.keyboard.type('Tobin: Well. ');
  await stepsOf('talk').toMatchObject([{ text: { en: 'Well. Tobin: No flour today.' } }, {}, {}]);
  await press(page, 'Enter');
  await stepsOf('talk').toEqual([expect.objectContaining({ text: { en: 'Well.' } }), hello, MENU, bye]);
  await press(page, 'ArrowUp', 'Shift+ArrowDown', 'Delete', 'ArrowDown');

  await press(page, ...Array(4).fill('Shift+ArrowDown'), 'Mod+x');
  await stepsOf('talk').toEqual([hello, bye]);
  await page.reload();
  await expect(editor(page)).toBeFocused();
  await press(page, 'Home', 'Mod+v');
  await stepsOf('talk').toEqual([MENU, hello, bye]);

  await press(page, 'Mod+c', 'Mod+v', 'ArrowUp', 'End');
  await page.keyboard.type(' None.');
  await stepsOf('talk').toEqual([MENU, expect.objectContaining({ text: { en: 'No flour today. None.' } }), hello, bye]);

  await press(page, 'Mod+End', 'Mod+c');
  await goTo(page, routeTo('yard'));
  await expect(editor(page)).toContainText('is wet');
  await press(page, 'Mod+v');
  await stepsOf('yard').toMatchObject([{ id: expect.stringMatching(/^yard_/) }, { id: 'out' }]);
  await goTo(page, routeTo('talk'));
  await expect(editor(page)).toContainText('Sell flour');
  await press(page, 'Mod+End', 'Shift+Home', 'Delete');
  await stepsOf('yard').toMatchObject([bye, { id: 'out' }]);
  await press(page, 'Mod+z');
  await stepsOf('talk').toContainEqual(bye);
  await stepsOf('yard').toMatchObject([{ id: expect.stringMatching(/^yard_/) }, { id: 'out' }]);
});

test('Ctrl+Z in the script undoes a find and replace, then the typing before it', async ({ page, open }) => {
  const folder = mill();
  const draft = () => expect.poll(() => gameOnDisk(page, folder));
  await open(folder, { route: routeTo('talk') });
  await expect(editor(page)).toBeFocused();
  const start = await lines(page);
  await page.keyboard.type(' No flour!');
  await draft().toMatchObject({
    story_scenes: { talk: { steps: [line('hello', 'No flour today. No flour!'), {}, {}] } },
  });
  const typed = await gameOnDisk(page, folder);

  await command(page, 'Find and replace');
  await page.getByRole('textbox', { name: 'Find' }).fill('flour');
  await page.getByRole('textbox', { name: 'Replace with' }).fill('meal');
  await button(page, 'Preview…').click();
  await button(page, 'Replace').click();
  await expect(editor(page)).toContainText('No meal today. No meal!');
  const replaced = await gameOnDisk(page, folder);
  await editor(page).press('ControlOrMeta+z');
  await draft().toEqual(typed);
  await press(page, 'Mod+Shift+Z');
  await draft().toEqual(replaced);
  await press(page, 'Mod+z', 'Mod+z');
  await expect.poll(() => lines(page)).toEqual(start);

  await press(page, 'Mod+f');
  await page.keyboard.type('flour');
  await page.getByRole('textbox', { name: 'Replace', exact: true }).pressSequentially('meal');
  await button(page, 'replace all').click();
  await expect(editor(page)).toContainText('Sell meal');
  await press(page, 'Mod+z');
  await expect.poll(() => lines(page)).toEqual(start);
  await draft().toMatchObject({ story_scenes: { talk: { steps: [line('hello', 'No flour today.'), MENU, {}] } } });
});

test('a .yarn file that rewrites a line with no tag asks whether it is the same line', async ({ page, open }) => {
  const folder = mill();
  await open(folder, { route: '#/data/story_scenes' });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['title: yard\n---\nTobin: Rain again.\n===\n'], 'yard.yarn'));
    return transfer;
  });
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
  await page.getByRole('checkbox', { name: '“The flour is wet.” → “Rain again.”' }).check();
  await button(page, 'Continue').click();
  await button(page.getByRole('dialog'), 'Import').click();
  await expect
    .poll(async () => (await gameOnDisk(page, folder)).story_scenes.yard.steps)
    .toEqual([line('out', 'Rain again.')]);
});

test('unfinished text follows its scene to a new id, and still knows which line is which', async ({ page, open }) => {
  const folder = mill();
  await open(folder, { route: routeTo('talk') });
  await expect(editor(page)).toBeFocused();
  const kept = page.waitForResponse((response) => response.url().includes('keepScript'));
  await press(page, 'Home', ...Array(5).fill('Shift+ArrowDown'), 'Delete', 'End');
  await page.keyboard.type(' No flour today. <<');
  await kept;
  await goTo(page, routeTo('yard'));
  expect(hatchery('rename', folder, 'story_scenes:talk', 'chat').status).toBe(0);
  await page.reload();
  await goTo(page, routeTo('chat'));
  await expect(editor(page)).toContainText('today. <<');
  await editor(page).press('ControlOrMeta+End');
  await press(page, 'Backspace', 'Backspace');
  await expect
    .poll(async () => (await gameOnDisk(page, folder)).story_scenes.chat.steps)
    .toEqual([line('bye', 'Good night. No flour today.')]);
});

test('a line moved by keys, or cut in one language and pasted in another, keeps both of its texts', async ({
  page,
  open,
}) => {
  const folder = mill();
  const yard = () => expect.poll(async () => (await gameOnDisk(page, folder)).story_scenes.yard.steps);
  const hello = line('hello', 'No flour today.');
  const out = line('out', 'The flour is wet.');
  await open(folder, { route: routeTo('talk') });
  await expect(editor(page)).toBeFocused();
  await press(page, 'Mod+x');
  await goTo(page, routeTo('yard'));
  await expect(editor(page)).toContainText('is wet');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('fr');
  await expect(editor(page)).toContainText('fr out');
  await editor(page).press('ControlOrMeta+v');
  await expect.poll(() => lines(page)).toEqual(['Tobin: fr hello', 'Tobin: fr out']);
  await yard().toEqual([hello, out]);
  await press(page, 'Mod+End', 'Alt+ArrowUp');
  await yard().toEqual([out, hello]);
});
