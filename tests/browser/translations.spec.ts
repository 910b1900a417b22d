import { join } from 'node:path';
import { expect, expectAccessible, test } from '../support/browser';
import { draftGame, PLAN, projectWith, ROOT, readJson, write } from '../support/project';

test('names an encoding, counts what is missing once, and keeps a mark through a replacement that reaches the ideas', async ({
  page,
  open,
}) => {
  const steps = ['Open the red door.', 'Never open the red door.'].map((text, rank) => ({
    type: 'line',
    id: 'ab'[rank],
    text,
  }));
  const folder = projectWith({ schema_version: 93, story_scenes: { start: { name: 'For the team', steps } } });
  write(
    folder,
    PLAN,
    JSON.stringify({
      plan_version: 1,
      stories: { s: { title: 'Doors' } },
      ideas: { i: { story: 's', rank: 1, title: 'Открой it' } },
    }),
  );
  await open(folder, { route: '#/data/@translations' });
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a translation' }).click();
  await (await chooser).setFiles(join(ROOT, 'fixtures/translations/russian-excel.csv'));
  await page.getByRole('button', { name: 'Go on' }).click();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const missing = page.getByRole('region', { name: 'Missing translations' });
  await expect(missing).toContainText('1 / 2');
  await expect(missing.locator('.toolbar')).toContainText('Missing translations1');
  await expectAccessible(page);

  const replace = async (words, by) => {
    await page.keyboard.press('ControlOrMeta+Shift+h');
    await page.getByRole('textbox', { name: 'Find' }).fill(words);
    await page.getByRole('textbox', { name: 'Replace with' }).fill(by);
    await page.getByRole('button', { name: 'Preview' }).click();
    await page.getByRole('button', { name: 'Replace', exact: true }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };
  await replace('red', 'blue');
  await expect(missing).toContainText('1 outdated');
  await replace('Открой', 'Отвори');
  await expect.poll(() => draftGame(folder).story_scenes.start.steps[0].text.ru).toBe('Отвори дверь.');
  await expect.poll(() => readJson(folder, PLAN).ideas.i.title).toBe('Отвори it');
  await expect(missing).toContainText('1 outdated');
});

test('a language that a teammate adds shows at once, and stays when another is added', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 93, quests: { bell: { name: 'The bell' } } });
  write(folder, 'hatchery.json', { languages: ['en'] });
  await open(folder, { route: '#/data/quests' });
  await page.getByRole('button', { name: 'Missing translations' }).click();
  await expect(async () => {
    write(folder, 'hatchery.json', { languages: ['en', 'de'] });
    await expect(page.getByText('German (de)')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await page.getByPlaceholder('de, pt_BR').fill('fr');
  await page.getByRole('button', { name: 'Add the language' }).click();
  await expect.poll(() => readJson(folder, 'hatchery.json').languages).toEqual(['en', 'de', 'fr']);
});
