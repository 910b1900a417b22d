import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, expectAccessible, test } from '../support/browser';
import { button } from '../support/data-manager';
import { hashes, hatchery, MASTER, tempFolder } from '../support/project';
import { startHatchery } from '../support/server';

test('the first screen offers the sample, a folder, a new project and recent ones @wide', async ({ page }) => {
  const untouched = tempFolder();
  hatchery('init', untouched, '--sample');
  const sample = hashes(untouched);
  const home = tempFolder();
  const { url, stop } = await startHatchery(['open'], {
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: 'true', HATCHERY_HOME: home },
  });
  await page.goto(url);
  await page.getByRole('button', { name: /^Open a folder/ }).waitFor();
  await expectAccessible(page);

  const folder = tempFolder();
  await page.getByRole('button', { name: /^Open a folder/ }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await button(page, 'Open').click();
  await expect(page.getByRole('alert')).toContainText('is no Hatchery project');
  await button(page, 'Cancel').click();
  await page.getByRole('button', { name: /^New project/ }).click();
  await page.getByRole('button', { name: 'Choose the folder…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(join(folder, 'Fresh game'));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Fresh game' })).toBeVisible();
  expect(existsSync(join(folder, 'Fresh game', MASTER))).toBe(true);

  await command(page, 'Open another project');
  await expect(page.getByRole('button', { name: /^Fresh game/ })).toBeVisible();
  await page.getByRole('button', { name: /^Try the sample/ }).click();
  await expect(page.locator('.beat').filter({ hasText: 'El Tuna' }).first()).toBeVisible();

  await command(page, 'Dark theme');
  await command(page, 'Français');
  await page.reload();
  await expect(page.getByRole('link', { name: 'Données' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await stop();
  expect(hashes(join(home, 'sample'))).toEqual(sample);
});
