import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, expectAccessible, saved, test } from '../support/browser';
import { button } from '../support/data-manager';
import { copyFixture, hatchery, PLAN, readJson, tempFolder, write } from '../support/project';
import { downloadOf } from './workshop-gestures';

const dialog = (page) => page.getByRole('dialog');

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([file, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], file));
      return transfer;
    },
    [name, text],
  );
  await page.locator('.top-bar').dispatchEvent('drop', { dataTransfer });
}

test('a reviewer comments on a static site, and the author resolves the file @wide', async ({ page, open }) => {
  const [folder, site] = [copyFixture('lighthouse'), tempFolder()];
  write(folder, 'data/schemas/sequel.schema.json', '{"title": "Top secret", "type": "object"}');
  expect(hatchery('site', folder, site).status).toBe(0);
  expect(readdirSync(site).filter((file) => readFileSync(join(site, file), 'utf8').includes('Top secret'))).toEqual([]);

  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await expect(page.locator('.beat').first()).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.insertText('http://127.0.0.1:1/?project=x#/data/story_scenes/maelle_asks');
  await page.getByRole('option', { name: 'Open this link' }).click();
  await page
    .locator('.readable-script')
    .getByText(/eaten since/)
    .first()
    .selectText();
  await button(page, 'Comment').click();
  await dialog(page).getByRole('textbox', { name: 'Your comment on “Maëlle asks for help”' }).fill('<b>Too long</b>');
  await dialog(page).getByRole('textbox', { name: 'Your name' }).fill('Reviewer');
  await expectAccessible(page);
  await page.reload();
  await button(page, 'Comment').click();
  const file = await downloadOf(page, () => button(page, 'Save them as a file').click());
  const text = readFileSync(file.path, 'utf8');

  await open(folder);
  await drop(
    page,
    file.name,
    '{"comments_version": 1, "comments": {"a": {"at": "javascript:1", "about": "", "text": ""}}}',
  );
  await expect(page.getByText(/is not a file of comments\. comments\.a\.at/)).toBeVisible();
  await drop(page, file.name, text);
  await expect(dialog(page).locator('.comment')).toHaveText([
    /Maëlle asks for help.*Reviewer.*eaten since.*<b>Too long<\/b>/,
  ]);
  await dialog(page).getByRole('checkbox', { name: 'Resolved' }).check();
  await dialog(page).getByRole('link').click();
  await expect(page).toHaveURL(/story_scenes\/maelle_asks/);
  await drop(page, file.name, text);
  await expect(dialog(page).getByRole('checkbox')).toBeChecked();
  await saved(page);
  expect(Object.values(readJson(folder, PLAN).comments)).toMatchObject([{ resolved: true }]);
});
