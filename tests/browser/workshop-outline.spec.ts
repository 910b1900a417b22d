import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, publish, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo } from '../support/data-manager';
import { copyFixture, DRAFT, hatchery, MASTER, read, readJson } from '../support/project';
import { card, enter, ideaTitled, inspector, library, linksOf, planOf, startIntrigue } from './workshop-gestures';

test.use({ viewport: { width: 1440, height: 900 } });

const beat = (page, text) => page.locator('.beat').filter({ hasText: text });
const dialog = (page) => page.getByRole('dialog');

test('all of Bob’s quest is in view and can be read, one click from its cards', async ({ page, open }) => {
  const folder = copyFixture('bob');
  await open(folder);
  await expect(beat(page, 'El Tuna, first meeting')).toContainText('Starts');
  await expect(beat(page, 'Succeeds')).toHaveText([
    /Bob the horse is served|Bob gets his dish/,
    /is served|gets his dish/,
  ]);
  await expect(beat(page, 'hands over')).toContainText('+ Egg launcher');
  const faults = await page
    .locator('.outline')
    .evaluate((view) => [
      view.scrollHeight > view.clientHeight || view.scrollWidth > view.clientWidth,
      view.querySelector('.diagram').style.zoom,
      [...view.querySelectorAll('.beat, .beat strong')].filter((one) => one.scrollHeight > one.clientHeight + 1).length,
    ]);
  expect(faults).toEqual([false, '1', 0]);
  await expect(inspector(page).getByRole('region', { name: 'Ways to succeed' })).toContainText('Bob gets his dish');
  await expectAccessible(page);

  await page.locator('.beat-count').first().click();
  await dialog(page).getByRole('button').first().click();
  await expect(page.locator('.react-flow__node.selected')).toBeInViewport();
  await page.keyboard.press('o');

  await beat(page, 'Bob apologises').dblclick();
  await expect(card(page, 'Bob apologises')).toBeInViewport();
  await page.keyboard.press('o');
  await expect(beat(page, 'Bob apologises')).toHaveAttribute('aria-current', 'true');
  await beat(page, 'Bob apologises').hover();
  await button(page, 'Add an idea after “Bob apologises”').click();
  await page.keyboard.type('Bob sulks');
  await expect(beat(page, 'Bob sulks')).toBeVisible();
  const plan = await planOf(page, folder);
  expect(linksOf(plan)).toContain('bob_apology > Bob sulks');
  expect(ideaTitled(plan, '')).toBeUndefined();
});

test('the whole game shows which quest opens which, with verdicts @wide', async ({ page, open }) => {
  await open(copyFixture('village'));
  await button(library(page), 'The whole game').click();
  await expect(page.locator('.beat')).toHaveText([/Proved/, /Proved/, /Proved/]);
  await expectAccessible(page);
  await beat(page, 'The bell’s tongue').click();
  await expect(beat(page, 'I named the thief')).toBeVisible();
});

test('an intrigue is played unsent, sent, published, revised, and played in its new order @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('ferry');
  const master = read(folder, MASTER);
  const said = () => inspector(page).getByRole('textbox', { name: 'What is said' });
  const write = async (title, words) => {
    await page.keyboard.type(title);
    await inspector(page).getByRole('combobox', { name: 'Motif' }).selectOption('progress_line');
    await enter(page, 'Who', 'Mina');
    await said().fill(words);
  };
  const select = (title) => card(page, title).getByRole('heading').click();
  const toSheet = () => button(inspector(page), 'Story sheet').click();
  const send = async () => {
    await button(inspector(page), 'Send to the draft').dblclick();
    await expect(dialog(page).locator('.quest-outlook')).toContainText('Proved');
    await button(dialog(page), 'Add to the draft').click();
    await expect(dialog(page)).toHaveCount(0);
  };
  const talk = async (times) => {
    for (let i = 0; i < times; i++) await button(page, 'Talk to Mina').click();
  };
  await open(folder);
  await startIntrigue(page, 'The lost hat');
  await write('Ask', 'Seen my hat?');
  await button(inspector(page), 'Idea after').click();
  await write('Thank', 'There it is.');
  await toSheet();
  const board = page.url().slice(page.url().indexOf('#'));

  await button(inspector(page), 'Play the ideas').click();
  await talk(2);
  await saved(page);
  await page.reload();
  await expect(page.getByRole('log')).toContainText(/Seen my hat\?.*There it is\./s);
  expect([read(folder, MASTER), existsSync(join(folder, DRAFT))]).toEqual([master, false]);

  await goTo(page, board);
  await send();
  await publish(page);
  await expect(inspector(page).locator('.send-summary')).toHaveText('Published: 2');

  expect(hatchery('rename', folder, 'rooms:quay', 'harbour').status).toBe(0);
  await select('Ask');
  await said().fill('Have you seen my hat?');
  await expect(card(page, 'Ask')).toContainText('Changed since sent');
  await button(inspector(page), 'Remove the link').click();
  await button(inspector(page), 'Idea after').click();
  await write('Describe', 'It is green.');
  await button(inspector(page), 'Link to…').click();
  await dialog(page).getByRole('combobox').fill('Thank');
  await page.getByRole('option', { name: 'Thank' }).first().click();
  await toSheet();
  await send();
  await button(page.locator('.top-bar'), 'Undo').click();
  await button(page, 'Redo').click();
  await expect(inspector(page).locator('.send-summary')).toHaveText('In the draft: 3');
  await button(page.locator('.top-bar'), 'Undo').click();
  await expect(inspector(page).locator('.send-summary')).not.toContainText('Unsent');
  await button(page, 'Redo').click();
  const added = ({ characters, rooms, room_elements }) =>
    [characters, rooms, room_elements].map((all) => Object.keys(all).length);
  expect(added(await draftOnDisk(page, folder))).toEqual(added(readJson(folder, MASTER)));
  await publish(page);

  await goTo(page, '#/play');
  await page.getByRole('radio', { name: 'Published' }).click();
  await button(page, 'Start a new game').click();
  await talk(3);
  await expect(page.getByRole('log')).toContainText(/Have you seen my hat\?.*It is green\..*There it is\./s);
  await expect(page.getByRole('region', { name: 'Journal' })).toContainText(/The lost hat.*succeeded/s);
});

test('Delete on an entry removes the entry, and nowhere in the inspector the idea', async ({ page, open }) => {
  const folder = copyFixture('ferry');
  await open(folder);
  await startIntrigue(page, 'Tale');
  await page.keyboard.type('Gift');
  await enter(page, 'Who', 'Mina', 'Tom');
  await inspector(page).getByRole('button', { name: /^Mina/ }).press('Delete');
  await button(inspector(page), 'Idea after').press('Delete');
  expect(ideaTitled(await planOf(page, folder), 'Gift').who.map(({ text }) => text)).toEqual(['Tom']);
});
