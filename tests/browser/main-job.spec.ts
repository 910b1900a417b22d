import { expect, publish, saved, test } from '../support/browser';
import { button, draftOnDisk, part } from '../support/data-manager';
import { copyFixture, MASTER, read, readJson } from '../support/project';
import { card, showCards } from './workshop-gestures';

test('from a card to its condition, through the draft, and back to the board', async ({ page, open }) => {
  const folder = copyFixture('bob');
  const master = read(folder, MASTER);
  await open(folder);
  await showCards(page);
  const meeting = card(page, 'El Tuna, first meeting');
  const toWorkshop = () => page.getByRole('link', { name: 'Workshop' }).click();
  await expect(meeting).toContainText('does not have “Egg launcher”');
  await meeting.getByRole('link').click();

  const conditions = part(page, 'story_triggers.el_tuna_first_meeting.conditions');
  const owned = conditions
    .locator('.sentence')
    .filter({ hasText: 'Egg launcher' })
    .getByRole('combobox', { name: 'Value' });
  await owned.selectOption('yes');
  expect(await draftOnDisk(page, folder)).not.toEqual(readJson(folder, MASTER));
  await page.keyboard.press('ControlOrMeta+z');
  expect(await draftOnDisk(page, folder)).toEqual(readJson(folder, MASTER));
  await button(page, 'Redo').click();
  await saved(page);

  await toWorkshop();
  await expect(meeting).toContainText('does not have “Egg launcher”');
  expect(read(folder, MASTER)).toBe(master);
  await publish(page);
  await page.getByRole('searchbox', { name: 'Search the board' }).fill('El Tuna, first meeting');
  await page.keyboard.press('Enter');
  await expect(meeting).toContainText('The player has “Egg launcher”');
  const lines = master.split('\n');
  expect(
    read(folder, MASTER)
      .split('\n')
      .filter((line, index) => line !== lines[index]),
  ).toHaveLength(1);
});
