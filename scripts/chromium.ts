import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

// The headless shell draws pages in the same way, and opens one with a third less work.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
];

/** `HATCHERY_CHROMIUM`, else one on the PATH, else one in a usual place, else Playwright's own. */
export function findChromium(): string | undefined {
  const { HATCHERY_CHROMIUM, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (HATCHERY_CHROMIUM ? [HATCHERY_CHROMIUM] : [...onPath, ...USUAL_PLACES, chromium.executablePath()]).find(
    existsSync,
  );
}

export function launchOptions(...flags: string[]): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--font-render-hinting=none',
      ...flags,
    ],
  };
}
