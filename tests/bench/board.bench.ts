import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium';
import { readGame } from '../../src-shared/data/game';
import { translators } from '../../src-shared/messages/language';
import { boardOf } from '../../src-shared/narrative/board/board';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { EMPTY_PLAN } from '../../src-shared/narrative/plan';
import { readPlan } from '../../src-shared/narrative/read-plan';
import { is, set } from '../shared/play/games';
import { manyQuests } from '../shared/play/many-quests';
import { projectWith } from '../support/project';
import { startServer } from '../support/server';
import { median, ratio } from './measure';

/** One quest of `rows` threads side by side, each `columns` moments long, every third one joined to its neighbour. */
function wideQuest(rows, columns) {
  const game = {
    quests: { q: { name: 'Wide' } },
    facts: {},
    story_triggers: {},
    story_scenes: { s: { steps: [{ type: 'line', text: 'Something worth saying is said here.' }] } },
  };
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const id = `f${row}_${column}`;
      const before = [row, ...((row + column) % 3 === 0 && row > 0 ? [row - 1] : [])].map((from) =>
        is(`fact.f${from}_${column - 1}`),
      );
      game.facts[id] = { name: `Step ${column} of thread ${row} is done` };
      game.story_triggers[id] = {
        name: `Moment ${row}.${column}`,
        once: true,
        scene: 's',
        conditions: column === 0 ? [is('quests.q.state', 0)] : before,
        on_fired: [set(`fact.${id}`)],
      };
    }
  }
  return game;
}

/** The time to work out a board that was never seen, in a game that is already indexed. */
function coldBoards(games, rounds = 40) {
  const times = games.map(() => []);
  for (let round = 0; round < rounds; round++) {
    games.forEach((data, i) => {
      const game = readGame({ ...data });
      storyIndex(game).allEvents();
      const started = performance.now();
      for (let quest = 0; quest < 20; quest++)
        boardOf(game, readPlan(EMPTY_PLAN), { collection: 'quests', id: `q${quest}` }, translators.en);
      times[i].push((performance.now() - started) / 20);
    });
  }
  return times.map(median);
}

const [small, large] = coldBoards([manyQuests(40), manyQuests(400)]);
ratio('one quest’s board, project ten times as big', large, small, { atMost: 1.5 });

const FRAMES = 60;

/** Runs in the page: one event a frame, out and back. */
const GESTURE = `async (kind, frames) => {
  const board = document.querySelector('.board').getBoundingClientRect();
  const middle = { clientX: board.x + board.width / 2, clientY: board.y + board.height / 2 };
  const away = (one) => { const { x, y } = one.getBoundingClientRect(); return Math.hypot(x + 130 - middle.clientX, y + 60 - middle.clientY); };
  const card = [...document.querySelectorAll('.card')].sort((a, b) => away(a) - away(b))[0];
  const pane = document.querySelector('.react-flow__pane');
  const event = { bubbles: true, cancelable: true, view: window, ...middle };
  if (kind === 'drag') card.dispatchEvent(new MouseEvent('mousedown', event));
  for (let frame = 0; frame < frames; frame++) {
    const way = frame < frames / 2 ? 1 : -1;
    if (kind === 'drag') window.dispatchEvent(new MouseEvent('mousemove', { ...event, clientX: middle.clientX + 4 * Math.min(frame, frames - frame - 1) }));
    else if (kind === 'pan') pane.dispatchEvent(new WheelEvent('wheel', { ...event, deltaX: 25 * way }));
    else pane.dispatchEvent(new WheelEvent('wheel', { ...event, ctrlKey: true, deltaY: 50 * way }));
    await new Promise(requestAnimationFrame);
  }
  if (kind === 'drag') window.dispatchEvent(new MouseEvent('mouseup', event));
}`;

const browser = await chromium.launch(launchOptions());
const servers = [];
try {
  const boards = [];
  for (const [rows, columns] of [
    [5, 6],
    [40, 50],
  ]) {
    const server = await startServer(projectWith(wideQuest(rows, columns)));
    servers.push(server);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.url}#/workshop/quests/q?card=trigger:f${rows >> 1}_${(columns >> 1) - 1}`);
    await page.locator('.selected .card').waitFor({ timeout: 60_000 });
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
    boards.push({ page, busy });
  }
  for (const kind of ['pan', 'zoom', 'drag']) {
    const costs = boards.map(() => []);
    for (let round = 0; round < 6; round++) {
      for (const [i, { page, busy }] of boards.entries()) {
        const before = await busy();
        await page.evaluate(`(${GESTURE})('${kind}', ${FRAMES})`);
        if (round > 0) costs[i].push(((await busy()) - before) / FRAMES);
      }
    }
    ratio(`a frame of ${kind}, 2,000 cards against 30`, median(costs[1]), median(costs[0]), { atMost: 2 });
  }
} finally {
  await browser.close();
  await Promise.all(servers.map((server) => server.stop()));
}
