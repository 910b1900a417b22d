import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from './chromium';

interface Shot {
  readonly name: string;
  readonly fixture: string;
  readonly route: string;
  readonly colorScheme: 'light' | 'dark';
  readonly width?: number;
  prepare(page: Page): Promise<unknown>;
}

const SHOTS: readonly Shot[] = [
  {
    name: 'workshop',
    fixture: 'bob',
    route: 'workshop/quests/bob_hungry_horse',
    colorScheme: 'light',
    prepare: (page) => page.getByText('Proved').first().waitFor(),
  },
  {
    name: 'outline-map',
    fixture: 'village',
    route: 'workshop/quests/bell',
    colorScheme: 'dark',
    prepare: (page) => page.locator('.inspector').getByText('Proved').waitFor(),
  },
  {
    name: 'data',
    fixture: 'bob',
    route: 'data/story_scenes/bob_hungry',
    colorScheme: 'dark',
    prepare: (page) => page.locator('.script-preview').waitFor(),
  },
  {
    name: 'audio',
    fixture: 'bob',
    route: 'audio',
    colorScheme: 'dark',
    prepare: (page) => page.getByText('bob gallop').first().click(),
  },
  {
    name: 'verdicts',
    fixture: 'lighthouse',
    route: 'play/verdicts',
    colorScheme: 'light',
    prepare: (page) => page.getByText('Replay the dead end').waitFor(),
  },
  {
    name: 'layout',
    fixture: 'bob',
    route: 'layout/bob_hideout',
    colorScheme: 'light',
    prepare: (page) => page.locator('canvas').first().waitFor(),
  },
];

const root = join(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'hatchery-screenshots-'));
const browser = await chromium.launch(launchOptions());
try {
  for (const { name, fixture, route, colorScheme, width = 1280, prepare } of SHOTS) {
    const folder = join(scratch, name, fixture);
    cpSync(join(root, 'fixtures', fixture), folder, { recursive: true });
    const server = spawn(process.execPath, [join(root, 'dist/main/cli.js'), 'serve', folder, '--port', '0'], {
      env: { ...process.env, HATCHERY_HOME: scratch },
    });
    try {
      const url = String(await once(createInterface({ input: server.stdout }), 'line'));
      const page = await browser.newPage({
        viewport: { width, height: Math.round(width * 0.5625) },
        colorScheme,
        locale: 'en-GB',
      });
      await page.goto(`${url}#/${route}`);
      await prepare(page);
      await page.waitForTimeout(1200);
      await page.screenshot({ path: join(root, 'docs/images', `${name}.png`) });
      await page.close();
    } finally {
      server.kill();
      await once(server, 'exit');
    }
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
