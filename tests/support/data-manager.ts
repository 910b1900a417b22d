import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, saved } from './browser';
import { DRAFT, draftGame } from './project';

export const goTo = (page, route) => page.evaluate((hash) => location.assign(hash), route);
export const part = (page, path) => page.locator(`[data-path="${path}"]`).first();
export const textbox = (within, name) => within.getByRole('textbox', { name, exact: true });
export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Opens a picker, types, and takes the first entry whose text has `option`. */
export async function pick(page, trigger, typed, option = typed) {
  await trigger.click();
  await page.locator('.popover [cmdk-input]').fill(typed);
  await page.locator('.popover').getByRole('option', { name: option }).first().click();
  await expect(page.locator('.popover')).toHaveCount(0);
}

export async function draftOnDisk(page, folder) {
  await saved(page);
  expect(existsSync(join(folder, DRAFT))).toBe(true);
  return draftGame(folder);
}

export const cellAt = (page, row, column) =>
  page
    .getByRole('grid')
    .getByRole('row')
    .nth(row + 1)
    .getByRole('gridcell')
    .nth(column);

/** The text of each cell on screen, by row. */
export const tableTexts = (page) =>
  page
    .locator('.table-body [role=row]')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

export const paste = (page, text) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.activeElement.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
