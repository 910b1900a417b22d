import { expect, expectAccessible, test } from '../support/browser';
import { button, draftOnDisk } from '../support/data-manager';
import { copyFixture, hatchery, MASTER, read } from '../support/project';

test('part of the draft is ticked and published, and a discarded change comes back', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  const master = read(folder, MASTER);
  hatchery('set', folder, 'enemies.gull.health', '5');
  hatchery('set', folder, 'enemies.gull.attacks.0.damage', '3');
  hatchery('set', folder, 'facts.fresh', '{"name": "Fresh"}');
  hatchery(
    'set',
    folder,
    'story_scenes.bell.steps.0',
    '{"type": "set_value", "address": "fact.fresh", "op": "set", "value": true}',
  );
  hatchery('set', folder, 'story_triggers.half_done', '{"name": "Half done", "scene": "nowhere"}');
  await open(folder);
  await page.getByRole('button', { name: /^Publish…/ }).click();
  const dialog = page.getByRole('dialog');
  const box = (name) => dialog.getByRole('checkbox', { name });
  await expect(button(dialog, 'Publish')).toBeDisabled();
  await expect(dialog.locator('.script-changes ins')).toHaveText('<<set $fresh to true>>');

  const gull = dialog.locator('.differences', { hasText: 'Health' });
  const attack = dialog.locator('.difference', { hasText: /Health|Damage/ });
  await button(gull, 'Drop this change').first().dblclick();
  await expect(attack).toHaveCount(1);
  await button(dialog, 'Bring it back').click();
  await expect(attack).toHaveCount(2);

  await box(/Half done/).uncheck();
  await box(/Fresh/).click();
  await expect(box(/Fresh/)).toBeChecked();
  await expect(dialog.getByText(/^Needed by/)).toBeVisible();
  await expectAccessible(page);
  await box(/go\. The others stay/).click();
  await box(/Everything goes/).click();
  await expect(button(dialog, 'Publish')).toBeDisabled();
  await gull.getByRole('checkbox').check();
  await button(dialog, 'Publish').click();
  await expect(dialog).toHaveCount(0);
  const lines = master.split('\n');
  expect(
    read(folder, MASTER)
      .split('\n')
      .filter((line, i) => line !== lines[i])
      .join(),
  ).toMatch(/^[^\n]*"health": 5.*"damage": 3[^,]*,?.{0,40}$/);
  expect((await draftOnDisk(page, folder)).facts.fresh).toEqual({ name: 'Fresh' });
  await expect(page.getByRole('button', { name: /^Publish…/ })).toContainText(/[1-9]/);
});
