import { writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium';
import { projectWith } from '../support/project';
import { startServer } from '../support/server';
import { median, ratio } from './measure';

const ROUNDS = 5;

/** Every cell is taken, and access is protected. */
function fullRoom(side) {
  const paths = [];
  for (let cell = 1; cell < side * side - 1; cell++)
    paths.push({ type: 'path', material: 'dirt', x: cell % side, y: Math.floor(cell / side) });
  const points = [{ name: 'Far', kind: 'shop', x: side - 1, y: side - 1 }];
  const layout = { width: side, height: side, entrance: { x: 0, y: 0 }, points, paths };
  return projectWith(JSON.stringify({ rooms: { hall: { name: 'Hall', layout } } }));
}

const nextFrame = (page) => page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
const cameraOf = async (page) =>
  (await page.getByRole('application').getAttribute('data-camera')).split(' ').map(Number);

const browser = await chromium.launch(launchOptions());
const studios = [];

/** The page's main-thread time while the brush is down, from its release to the next frame, and while it is saved. */
async function stroke({ page, busy, middle }, key, row) {
  const at = (step) => [middle.x + (step - row) * 32, middle.y + (step + row) * 16];
  await page.keyboard.press(key);
  await page.mouse.move(...at(-5));
  await nextFrame(page);
  const started = await busy();
  await page.mouse.down();
  for (let step = -4; step <= 5; step++) {
    await page.mouse.move(...at(step));
    await nextFrame(page);
  }
  const released = await busy();
  await page.mouse.up();
  await nextFrame(page);
  const drawn = await busy();
  const savingSince = performance.now();
  await page.evaluate(`new Promise(function look(saved) {
    if (document.querySelector('.save-state[data-state=saved]')) saved();
    else setTimeout(look, 20, saved);
  })`);
  return {
    gesture: released - started,
    commit: drawn - released,
    whole: (await busy()) - started,
    wait: performance.now() - savingSince,
  };
}

try {
  for (const side of [32, 512]) {
    const server = await startServer(fullRoom(side));
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(120_000);
    const session = await page.context().newCDPSession(page);
    const busy = async () =>
      1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
    const studio = { server, page, session, busy };
    studios.push(studio);
    await page.goto(`${server.url}#/layout/hall`);
    await page.locator('canvas[data-camera]').waitFor();
    // Both are looked at from as near, around their middle.
    const box = await page.getByRole('application').boundingBox();
    studio.middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    await page.mouse.move(studio.middle.x, studio.middle.y);
    for (let zoom = 0; Math.abs(zoom - 1) > 0.004; zoom = (await cameraOf(page))[2]) {
      if (zoom > 0) await page.mouse.wheel(0, Math.max(-120, Math.log(zoom) * 500));
      await nextFrame(page);
    }
    await page.keyboard.press('b');
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  }
  const samples = studios.map(() => ({ painting: [], erasing: [] }));
  for (let round = -1; round < ROUNDS; round++) {
    if (round === 0 && process.env.PROFILE) {
      await studios[1].session.send('Profiler.enable');
      await studios[1].session.send('Profiler.start');
    }
    for (const [i, studio] of studios.entries()) {
      const row = round * 2 - 3;
      const [painting, erasing] = [await stroke(studio, '2', row), await stroke(studio, 'e', row)];
      if (round < 0) continue;
      samples[i].painting.push(painting);
      samples[i].erasing.push(erasing);
    }
  }
  if (process.env.PROFILE)
    writeFileSync(process.env.PROFILE, JSON.stringify((await studios[1].session.send('Profiler.stop')).profile));
  const left = await Promise.all(studios.map(({ page }) => page.locator('[data-figure=tiles]').textContent()));
  const erased = left.map((text, i) => [32, 512][i] ** 2 - 2 - Number(text.replace(/\D/g, '')));
  if (erased.some((count) => count < 20 * ROUNDS)) throw new Error(`The strokes missed the room: ${erased} erased.`);
  for (const tool of ['painting', 'erasing']) {
    const both = (part) => samples.map((sample) => median(sample[tool].map((times) => times[part]))).reverse();
    ratio(`${tool}, the gesture, 512 against 32`, ...both('gesture'), { atMost: 2 });
    ratio(`${tool}, the commit on release, 512 against 32`, ...both('commit'), { atMost: 2 });
    ratio(`${tool}, the whole stroke with its save, 512 against 32`, ...both('whole'), { atMost: 2 });
    console.log(`       saved in the background after ${both('wait').map(Math.round).join(' ms against ')} ms`);
  }
} finally {
  await browser.close();
  await Promise.all(studios.map(({ server }) => server.stop()));
}
