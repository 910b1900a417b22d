import { expect, test } from '../support/browser';
import { copyFixture } from '../support/project';
import { background, card, centre, inspector, planOf, showCards, viewport } from './workshop-gestures';

test.use({ hasTouch: true });

const MEETING = 'El Tuna, first meeting';
const off = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  const slide = async (from, to, end = 'touchEnd') => {
    await send('touchStart', ...from);
    for (const part of [0.5, 1])
      await send(
        'touchMove',
        ...from.map((point, i) => off(point, (to[i].x - point.x) * part, (to[i].y - point.y) * part)),
      );
    await send(end);
  };
  return { session, send, slide };
}

const placements = async (page, folder) =>
  Object.values((await planOf(page, folder)).stories ?? {}).flatMap((story) => Object.values(story.placements ?? {}));

test('a wobbly tap selects, and one finger drags a card or the board', async ({ page, open }) => {
  const folder = copyFixture('bob');
  await open(folder);
  await showCards(page);
  const { slide } = await fingers(page);
  const [start, view] = [await centre(card(page, MEETING)), await viewport(page)];
  await slide([start], [off(start, 7, 6)]);
  await expect(inspector(page).getByRole('heading', { level: 2 })).toHaveText(MEETING);
  expect(await placements(page, folder)).toEqual([]);
  expect((await page.locator('.card-after').boundingBox()).width).toBeGreaterThan(32);

  await slide([start], [off(start, 0, 200)]);
  await expect.poll(async () => Math.round((await centre(card(page, MEETING))).y - start.y)).toBe(200);
  expect(await placements(page, folder)).toHaveLength(1);
  const spot = await background(page);
  await slide([spot], [off(spot, -90, 40)]);
  await expect.poll(async () => Math.round((await viewport(page)).x - view.x)).toBe(-90);
});

test('a pinch zooms about its midpoint and pans, even from a card; so does a trackpad’s @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  await open(folder);
  await showCards(page);
  const { slide, session } = await fingers(page);
  const [middle, { zoom }] = [await centre(card(page, MEETING)), await viewport(page)];
  await slide([off(middle, -50, 0), off(middle, 50, 0)], [off(middle, -75, 60), off(middle, 75, 60)]);
  await expect.poll(async () => (await viewport(page)).zoom).toBeCloseTo(zoom * 1.5, 2);
  const after = await centre(card(page, MEETING));
  expect(Math.hypot(after.x - middle.x, after.y - middle.y - 60)).toBeLessThan(2);
  expect(await placements(page, folder)).toEqual([]);

  // A trackpad's pinch is a wheel with Ctrl held.
  await session.send('Input.dispatchMouseEvent', {
    type: 'mouseWheel',
    ...after,
    deltaX: 0,
    deltaY: 100,
    modifiers: 2,
  });
  await expect.poll(async () => (await viewport(page)).zoom).toBeLessThan(zoom * 1.45);
});

test('a double tap that drifts adds one idea @wide', async ({ page, open }) => {
  await open(copyFixture('bob'));
  await showCards(page);
  const { session } = await fingers(page);
  const spot = await background(page);
  const timestamp = Date.now() / 1000;
  for (const [type, touchPoints, later] of [
    ['touchStart', [spot], 0],
    ['touchEnd', [], 0.05],
    ['touchStart', [off(spot, 16, 12)], 0.2],
    ['touchMove', [off(spot, 21, 15)], 0.22],
    ['touchEnd', [], 0.25],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: timestamp + later });
  }
  await expect(page.getByRole('textbox', { name: 'Title of the idea' })).toBeFocused();
  await page.keyboard.type('By hand');
  await expect(page.locator('.card[data-kind=idea] h3')).toHaveText(['By hand']);
});

test('a lost pointer never jams the board', async ({ page, open }) => {
  const folder = copyFixture('bob');
  // The page never hears that the first finger to be lifted has gone.
  await page.addInitScript(() =>
    addEventListener('pointerup', (event) => event.stopImmediatePropagation(), { capture: true, once: true }),
  );
  await open(folder);
  await expect(page.locator('.beat').first()).toBeVisible();
  await page.keyboard.press('o');
  const { slide } = await fingers(page);
  const [start, view, spot] = [await centre(card(page, MEETING)), await viewport(page), await background(page)];
  await slide([start], [off(start, 0, 150)]);
  await slide([spot], [off(spot, 60, 0)]);
  await expect.poll(() => viewport(page)).toEqual({ ...view, x: view.x + 60 });
  await slide([off(start, 60, 0)], [off(start, 60, 150)], 'touchCancel');
  await expect.poll(async () => Math.round((await centre(card(page, MEETING))).y - start.y)).toBe(0);
  expect(await placements(page, folder)).toEqual([]);
});
