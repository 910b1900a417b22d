import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium';

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'desktop', testDir: 'tests/desktop' },
  ],
  outputDir: '.scratch/browser',
  globalSetup: './tests/support/scratch.ts',
  reporter: 'list',
  workers: 3,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1440, height: 900 },
    locale: 'en-GB',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
  },
});
