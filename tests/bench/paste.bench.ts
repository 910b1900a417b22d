import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium';
import { cellAt, paste } from '../support/data-manager';
import { projectWith } from '../support/project';
import { startServer } from '../support/server';
import { median, ratio } from './measure';

const COLUMNS = 2;
const browser = await chromium.launch(launchOptions());
const studios = [];

/** From the paste to the end of its save, asked for at once so that no fixed delay flatters the ratio. */
async function timePaste({ page }, text) {
  const started = performance.now();
  await paste(page, text);
  await page.keyboard.press('ControlOrMeta+s');
  await page.locator('.save-state[data-state=saved]').waitFor({ timeout: 60_000 });
  return performance.now() - started;
}

try {
  for (const cells of [1000, 10_000]) {
    const rows = Array.from({ length: cells / COLUMNS }, (_, rank) => rank);
    const beasts = Object.fromEntries(rows.map((rank) => [`beast_${rank}`, { name: 'Beast', health: 1 }]));
    const server = await startServer(projectWith({ schema_version: 92, beasts }));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    studios.push({ server, page, rows, changing: [], adding: [] });
    await page.goto(`${server.url}#/data/beasts`);
    await cellAt(page, 0, 0).click();
  }
  const textOf = (rows, round) => rows.map((rank) => `獣 ${'甲乙丙'[round]}\t${rank + round}`).join('\n');
  for (const round of [0, 1, 2])
    for (const studio of studios) studio.changing.push(await timePaste(studio, textOf(studio.rows, round)));
  for (const round of [0, 1, 2]) {
    for (const studio of studios) {
      await studio.page.keyboard.press('End');
      studio.adding.push(await timePaste(studio, textOf(studio.rows, round)));
    }
  }
  const [small, big] = studios;
  ratio('pasting and saving 10,000 cells, against 1,000', median(big.changing), median(small.changing), { atMost: 12 });
  ratio('the same as new records', median(big.adding), median(small.adding), { atMost: 12 });
} finally {
  await browser.close();
  await Promise.all(studios.map(({ server }) => server.stop()));
}
