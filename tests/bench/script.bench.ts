import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium';
import { patchDocument } from '../../src-shared/project/api';
import { hatchery, projectWith, ROOT, tempFolder } from '../support/project';
import { startServer } from '../support/server';
import { median, ratio } from './measure';

const KEYS = 40;
const nextFrame = (page) => page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');

/** Four lines of script at a time: a line, two options, and a line under the first. */
function gameOf(lines) {
  const line = (id) => ({ type: 'line', id, speaker: 'ann', text: `This is what Ann has to say at ${id}.` });
  const steps = Array.from({ length: lines / 4 }, (_, n) => [
    line(`a${n}`),
    {
      type: 'choice',
      options: [
        { id: `b${n}`, text: `Ask ${n}`, steps: [line(`c${n}`)] },
        { id: `d${n}`, text: 'Go on' },
      ],
    },
  ]).flat();
  return { schema_version: 93, characters: { ann: { name: 'Ann' } }, story_scenes: { talk: { steps } } };
}

const browser = await chromium.launch(launchOptions());
const studios = [];
try {
  for (const lines of [20, 2000]) {
    const server = await startServer(projectWith(gameOf(lines)));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const session = await page.context().newCDPSession(page);
    const busy = async () =>
      1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
    studios.push({ server, page, busy, keys: [], pauses: [] });
    await page.goto(`${server.url}#/data/story_scenes/talk?field=steps.${2 * Math.floor(lines / 8)}`);
    await page.locator('.cm-focused').waitFor();
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  }
  for (let round = 0; round < 6; round++) {
    for (const { page, busy, keys, pauses } of studios) {
      const start = await busy();
      for (let n = 0; n < KEYS; n++) {
        await page.keyboard.press(n % 2 && n > 1 ? 'Backspace' : 'a');
        await nextFrame(page);
      }
      const typed = await busy();
      await page.waitForResponse((response) => response.url().includes(patchDocument.name));
      if (round === 0) continue;
      keys.push((typed - start) / KEYS);
      pauses.push((await busy()) - typed);
    }
  }
  const [short, long] = studios;
  ratio('a keystroke in a 2,000-line scene against one in 20 lines', median(long.keys), median(short.keys), {
    atMost: 1.5,
  });
  ratio(
    'the pause after it, which reads, checks, plays and saves the scene',
    median(long.pauses),
    median(short.pauses),
    { atMost: 10 },
  );
} finally {
  await browser.close();
  await Promise.all(studios.map(({ server }) => server.stop()));
}

const real = join(ROOT, '../shared/real');
if (existsSync(real)) {
  const [folder, file] = [tempFolder(), join(tempFolder(), 'all.yarn')];
  cpSync(real, folder, { recursive: true });
  const timed = (...args) => {
    const started = performance.now();
    return { ...hatchery(...args, '--json'), time: performance.now() - started };
  };
  const [check, out, back] = [
    timed('check', folder),
    timed('script', 'export', folder, file),
    timed('script', 'import', folder, file),
  ];
  const isSame = back.status === 0 && hatchery('status', folder, '--json').json.changes.length === 0;
  console.log(
    `${isSame ? 'met   ' : 'MISSED'} the real game's ${out.json.scenes} scenes are exported and imported with no change`,
  );
  if (!isSame) process.exitCode = 1;
  ratio('exporting then importing them, against checking the game', out.time + back.time, check.time, { atMost: 6 });
} else console.log('skipped the real game, which is not beside the checkout');
