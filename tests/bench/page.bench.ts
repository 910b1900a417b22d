import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium';
import { startServer } from '../support/server';
import { largeProject } from './large-project';
import { median, ratio } from './measure';

const STEPS = 30;
const nextFrame = (page) => page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');

const browser = await chromium.launch(launchOptions());
const studios = [];

/** The page's main-thread time for one step, which a wait for the next frame would hide. */
async function compare(name, step, atMost) {
  const costs = studios.map(() => []);
  for (let round = 0; round < 6; round++) {
    for (const [i, { page, metric }] of studios.entries()) {
      const before = await metric('TaskDuration');
      for (let n = 0; n < STEPS; n++) {
        await step(page, n);
        await nextFrame(page);
      }
      if (round > 0) costs[i].push((((await metric('TaskDuration')) - before) * 1000) / STEPS);
      await page.locator('.save-state[data-state=saved]').waitFor();
    }
  }
  ratio(`${name}, big against usual`, median(costs[1]), median(costs[0]), { atMost });
}

async function heap({ session, metric }) {
  await session.send('HeapProfiler.collectGarbage');
  return (await metric('JSHeapUsedSize')) / 2 ** 20;
}

try {
  for (const scale of [1, 10]) {
    const server = await startServer(largeProject(scale));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const session = await page.context().newCDPSession(page);
    const metric = async (wanted) =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === wanted).value;
    studios.push({ server, page, session, metric });
    await page.goto(`${server.url}#/data/facts/fact_3`, { timeout: 120_000 });
    await page.getByRole('textbox', { name: 'Name (en)' }).click({ timeout: 120_000 });
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  }
  await compare(
    'a keystroke in a form, drawn and checked',
    (page, n) => page.keyboard.press(n % 2 ? 'Backspace' : 'a'),
    1.5,
  );
  await compare(
    'a frame of scrolling a table',
    (page, n) => page.evaluate(`document.querySelector('.table').scrollTop += ${n < STEPS / 2 ? 240 : -240}`),
    2,
  );
  ratio('memory of the page, big against usual', await heap(studios[1]), await heap(studios[0]), {
    atMost: 10,
    unit: 'MB',
  });

  const sizes = [];
  for (const edits of [500, 5000]) {
    await studios[0].page.evaluate(`(async () => {
      for (let n = 0; n < ${edits}; n++) {
        document.execCommand(n % 2 ? 'delete' : 'insertText', false, 'a');
        if (n % 10 === 0) await new Promise(requestAnimationFrame);
      }
    })()`);
    sizes.push(await heap(studios[0]));
  }
  ratio('memory of the page after 5,000 more edits', sizes[1], sizes[0], { atMost: 1.1, unit: 'MB' });
} finally {
  await browser.close();
  await Promise.all(studios.map(({ server }) => server.stop()));
}
