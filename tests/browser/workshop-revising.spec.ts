import { expect, expectAccessible, publish, test } from '../support/browser';
import { button, draftOnDisk, goTo } from '../support/data-manager';
import { projectWith } from '../support/project';
import { card, enter, inspector, goTo as select, startIntrigue } from './workshop-gestures';

test.use({ viewport: { width: 1440, height: 900 }, sceneEditor: 'text' });

const dialog = (page) => page.getByRole('dialog');
const yard = (more) =>
  projectWith({ schema_version: 93, world: { start: 'yard' }, rooms: { yard: { name: 'The yard' } }, ...more });

test('a published intrigue gets a side idea, gains a step and loses one, and keeps its ending @wide', async ({
  page,
  open,
}) => {
  const write = async (title, who = 'Mina') => {
    await page.keyboard.type(title);
    await inspector(page).getByRole('combobox', { name: 'Motif' }).selectOption('progress_line');
    await enter(page, 'Who', who);
    await inspector(page).getByRole('textbox', { name: 'What is said' }).fill(`${title}, I say.`);
  };
  const askToSend = async () => {
    if (await button(inspector(page), 'Story sheet').isVisible()) await button(inspector(page), 'Story sheet').click();
    await button(inspector(page), 'Send to the draft').click();
    await expect(dialog(page).locator('.quest-outlook')).toContainText('Proved');
  };
  const changes = dialog(page).getByRole('list', { name: 'What changes in the story' });
  await open(yard());
  await startIntrigue(page, 'The hat');
  await write('Ask');
  for (const title of ['Search', 'Thank']) {
    await button(inspector(page), 'Idea after').click();
    await write(title);
  }
  await expect(card(page, 'Thank')).toContainText('Succeeds');
  await askToSend();
  await button(dialog(page), 'Add to the draft').click();
  await expect(dialog(page)).toHaveCount(0);
  const board = page.url().slice(page.url().indexOf('#'));
  await goTo(page, '#/play');
  await expect(button(page, 'Talk to Mina')).toBeVisible();
  await goTo(page, board);
  await publish(page);

  await select(page, 'Ask');
  await button(inspector(page), 'Idea after').click();
  await write('Remind', 'Tom');
  await select(page, 'Thank');
  await page.locator('.arrow-insert[data-lit=true]').click();
  await write('Describe');
  await select(page, 'Describe');
  await page.keyboard.press('i');
  await write('Guess');
  await select(page, 'Search');
  await page.keyboard.press('Delete');
  await page.keyboard.press('f');
  await expect(page.locator('.card').filter({ hasText: 'Succeeds' })).toHaveText([/Thank/]);
  await askToSend();
  const told = [/can succeed without “Search”/, /is now 4 actions\. It was 3\./];
  await expect(changes.getByRole('listitem')).toHaveText(told);
  await button(dialog(page), 'Add to the draft').click();
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(changes.getByRole('listitem')).toHaveText(told);
  await button(dialog(page), 'Publish').click();
  await expect(dialog(page)).toHaveCount(0);

  await goTo(page, '#/play');
  await page.getByRole('radio', { name: 'Published' }).click();
  const journal = page.getByRole('region', { name: 'Journal' });
  for (const who of ['Mina', 'Tom', 'Mina', 'Mina']) await button(page, `Talk to ${who}`).click();
  await expect(journal).toContainText(/The hat.*in progress/s);
  await button(page, 'Talk to Mina').click();
  await expect(page.getByRole('log')).toContainText(/Ask, I.*Remind, I.*Guess, I.*Describe, I.*Thank, I/s);
  await expect(journal).toContainText(/The hat.*succeeded/s);
});

test('a game with no quest opens on its scenes, which are played, opened, created and linked @wide', async ({
  page,
  open,
}) => {
  const say = (text) => ({ type: 'line', text });
  const jump = (scene) => ({ type: 'goto', scene });
  const folder = projectWith({
    schema_version: 94,
    world: { open: true },
    story_scenes: {
      gate: { name: 'Gate', started_by_game: {}, steps: [say('Halt.'), jump('hall'), say('Too late.')] },
      hall: { name: 'Hall', steps: [say('Welcome.')] },
      well: { name: 'Well', steps: [say('Deep.')] },
    },
  });
  const scene = (id) => page.locator(`[data-scene=${id}]`);
  await open(folder);
  await expect(scene('gate')).toContainText(/Start.*1 line is never said/);
  await expect(scene('hall')).toContainText('Ending');
  await button(page, 'Play on the board').click();
  await page.locator('.play-offer').first().click();
  await expect(page.locator('[data-played=true], [data-played=now]')).toHaveText([/Gate/, /Hall/]);
  await expectAccessible(page);

  await scene('hall').click();
  await scene('hall').dragTo(scene('well'));
  await expect(scene('hall')).not.toContainText('Ending');
  await button(page, '“Hall” leads to…').click();
  await page.keyboard.type('Tower\n');
  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.type('Ann: Up.\nBen: Down.');
  await expect(page.getByRole('button', { name: /^Create Ann, Ben/ })).toBeVisible();
  await page.keyboard.press('Alt+Enter');
  await expect(scene('tower')).toContainText('Up.');
  await expect(page.getByRole('button', { name: /^Create / })).toHaveCount(0);
  const { story_scenes, characters } = await draftOnDisk(page, folder);
  expect(Object.keys(characters)).toEqual(['ann', 'ben']);
  expect(story_scenes.hall.steps[1].options.map(({ steps }) => steps)).toEqual([[jump('well')], [jump('tower')]]);
});

test('someone is put in a room from the room, the character or a new scene', async ({ page, open }) => {
  const folder = yard({ characters: { tom: { name: 'Tom' }, ann: { name: 'Ann' } } });
  const pick = async (label, name) => {
    await button(page, label).click();
    await page.keyboard.type(`${name}\n`);
  };
  await open(folder, { route: '#/data/rooms/yard' });
  await pick('Put someone here…', 'Mina');
  await page.locator('[data-path="rooms.yard.elements"]').getByRole('button', { name: /^Add/ }).click();
  await page.keyboard.type('Lea\n');
  await goTo(page, '#/data/characters/tom');
  await pick('Put Tom in a room…', 'yard');
  await goTo(page, '#/data/story_scenes');
  await button(page, 'New').click();
  await page.keyboard.type('Greeting\n');
  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.type('Ann: Good day.');
  await pick('Put Ann in a room…', 'yard');
  const { rooms, room_elements } = await draftOnDisk(page, folder);
  expect(rooms.yard.elements.map((id) => room_elements[id].character)).toEqual(['mina', 'lea', 'tom', 'ann']);
  await goTo(page, '#/play');
  await button(page, 'Talk to Ann').click();
  await expect(page.getByRole('log')).toContainText('Good day.');
});

test('a new room element says whom it stands for', async ({ page, open }) => {
  const folder = yard({ characters: { tom: { name: 'Tom' } }, room_elements: { rock: { name: 'Rock' } } });
  await open(folder, { route: '#/data/room_elements' });
  for (const [name, label] of [['Tom'], ['Lea', 'A new character of this name'], ['Chest']]) {
    await button(page, 'New').click();
    await dialog(page).getByRole('textbox', { name: 'Name', exact: true }).fill(name);
    if (label) await dialog(page).getByRole('combobox', { name: 'It stands for' }).selectOption({ label });
    await button(dialog(page), 'Create').click();
  }
  const { characters, room_elements } = await draftOnDisk(page, folder);
  expect(['tom', 'lea', 'chest'].map((id) => room_elements[id].character)).toEqual(['tom', 'lea', undefined]);
  expect(characters.lea.name).toBe('Lea');
});
