import { expect, expectAccessible, test } from '../support/browser';
import { button } from '../support/data-manager';
import { dialogueGame, MARTA } from '../support/dialogue-game';
import { draftGame, hashes, hatchery, write } from '../support/project';

test('the offer counts a game’s dialogue, says what is worth a look, and imports it', async ({ page, open }) => {
  const folder = dialogueGame({ 'broken.dialogue': '~ start\n=> lost\n', 'intro.dtl': 'x' });
  const before = hashes(folder);
  await open(folder);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('checkbox', { name: /2 Dialogue Manager files · 9 lines/ })).toBeChecked();
  await expect(dialog).toContainText('broken.dialogue, line 2: No cue is named “lost”.');
  await expect(dialog).toContainText('Dialogic, which is not supported');
  await dialog.getByText('Responses that can never be shown').click();
  await expect(dialog.getByText('talk/marta.dialogue, line 12')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Use 9 lines of dialogue').click();
  await expect(page.getByText('marta: friend').first()).toBeVisible();
  expect(Object.keys(draftGame(folder).story_scenes)).toHaveLength(4);
  expect(hashes(folder)).toMatchObject(before);

  write(folder, 'talk/marta.dialogue', MARTA.replace('{{gold}} left.', 'That is the last of it.'));
  hatchery('set', folder, 'story_scenes.marta_friend.steps.0.text', '"Ours."');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([''], 'marta.dialogue'));
    return transfer;
  });
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
  await expect(dialog.getByRole('checkbox', { name: /1 scene changes/ })).toBeChecked();
  await expect(dialog).toContainText('marta_friend was edited in Hatchery.');
  await dialog.getByRole('checkbox', { name: /Also replace/ }).check();
  await expect(dialog).toContainText('2 scenes change');
  await button(page, 'Use 9 lines of dialogue').click();
  await page.getByRole('checkbox', { name: /marta.dialogue, line 11.*the last of it/ }).check();
  await button(page, 'Continue').click();
  await expect(dialog).toHaveCount(0);
  expect(JSON.stringify(draftGame(folder))).not.toContain('Ours.');
  expect(draftGame(folder).story_scenes.marta_start.steps[1].options[0].steps[3].text).toMatchObject({
    en: 'That is the last of it.',
    de: expect.stringContaining('Noch'),
  });
});
