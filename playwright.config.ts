import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium';
import { leavesOutWide } from './tests/support/runs';

// A test's page lives for seconds. Optimising all its warm code costs more than it saves, and so does parsing a
// function a second time when Playwright's debugger asks for its line numbers.
const SHORT_LIVED_PAGES =
  '--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000 --no-enable-lazy-source-positions';

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'windows', testDir: 'tests/windows' },
    { name: 'desktop', testDir: 'tests/desktop' },
  ],
  grepInvert: leavesOutWide ? /@wide/ : [],
  outputDir: '.scratch/browser',
  globalSetup: './tests/support/scratch.ts',
  reporter: 'list',
  workers: 3,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: launchOptions(SHORT_LIVED_PAGES),
    viewport: { width: 1440, height: 900 },
    locale: 'en-GB',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
  },
});
