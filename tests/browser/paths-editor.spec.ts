import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { command, expect, expectAccessible, publish, saved, test } from '../support/browser';
import { copyFixture, DRAFT, hatchery, readJson, tempFolder } from '../support/project';

const JETTY = { route: '#/layout/jetty' };
const figure = (page, name) => page.locator(`[data-figure=${name}]`);
const bubble = (page) => page.locator('.layout-bubble');

async function placeOf(page, x, y, up = 0) {
  const canvas = page.locator('canvas[data-camera]');
  const [left, top, zoom] = (await canvas.getAttribute('data-camera')).split(' ').map(Number);
  const box = await canvas.boundingBox();
  return [box.x + left + (x - y) * 32 * zoom, box.y + top + ((x + y) * 16 - up) * zoom];
}

const click = async (page, ...cell) => page.mouse.click(...(await placeOf(page, ...cell)));

async function drag(page, from, to) {
  await page.mouse.move(...(await placeOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, ...to)));
  await page.mouse.up();
}

async function draftOf(page, folder, room = 'jetty') {
  await saved(page);
  return readJson(folder, DRAFT).rooms[room].layout;
}

test('paints, is refused, erases, undoes, routes and publishes @wide', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/rooms/jetty' });
  await page.getByRole('button', { name: 'Edit the layout' }).click();
  await expect(figure(page, 'connectivity')).toHaveText('50%');

  await page.keyboard.press('r');
  await click(page, 0, 1);
  await click(page, 4, 3, 38);
  await expect(page.getByRole('alert')).toContainText('No route from Entrance (0,1) to Stall (4,3)');

  await page.keyboard.press('2');
  await expect(bubble(page)).toContainText('Let’s build');
  await drag(page, [3, 2], [5, 2]);
  await expect(figure(page, 'tiles')).toHaveText('10');
  await expect(figure(page, 'connectivity')).toHaveText('100%');
  await expect(figure(page, 'cost')).toHaveText('360');
  await expect(bubble(page)).toContainText('Route updated');
  expect((await draftOf(page, folder)).paths.slice(7)).toEqual(
    [3, 4, 5].map((x) => ({ type: 'path', material: 'gravel', x, y: 2 })),
  );

  await click(page, 2, 2);
  await expect(bubble(page)).toContainText('Cell occupied: Wall (2,2)');
  await page.keyboard.press('e');
  await drag(page, [3, 2], [4, 2]);
  await expect(bubble(page)).toContainText('Cannot remove 4,2: it is the only way to Stall');
  await expect(figure(page, 'tiles')).toHaveText('9');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Cancel the erasing' }).click();
  await expect(figure(page, 'tiles')).toHaveText('10');

  await page.keyboard.press('e');
  await drag(page, [0, 0], [2, 0]);
  await expect(figure(page, 'cost')).toHaveText('107');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(figure(page, 'tiles')).toHaveText('10');

  await page.getByLabel('To', { exact: true }).selectOption({ label: 'Bell (5,1)' });
  await expect(page.locator('[data-walker=visitor]')).toContainText('5.25 s');
  await expect(page.locator('[data-walker=staff]')).toContainText('4.91 s');
  await page.getByRole('radio', { name: 'Log' }).click();
  const codes = `NO_ROUTE ENTER_PATH_BUILD_MODE PAINT_PATH PLAYER_BUILDS_PATH PATH_PLACED PATH_REMOVED PATH_AUTOTILE_UPDATED
    CELL_OCCUPIED CANNOT_REMOVE_BLOCKING PATH_ROUTE_COMPUTED PATH_SPEED_APPLIED VISITOR_MOVES`;
  for (const code of codes.split(/\s+/)) await expect(page.locator(`[data-code=${code}]`).first()).toBeAttached();
  await publish(page);
  expect(hatchery('layout', folder, 'jetty', '--json').json).toMatchObject({ connectivity: 100, cost: 360 });
});

test('a new layout is drawn with the keyboard alone, and resizing warns', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/rooms/beach' });
  await command(page, 'Draw a layout');
  await expect(page.getByRole('application')).toBeFocused();
  for (const key of ['3', 'ArrowRight']) await page.keyboard.press(key);
  await page.keyboard.down('Space');
  for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await page.keyboard.up('Space');
  for (const key of ['ArrowRight', 'p', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('Kiosk <b>');
  for (const key of ['Enter', 'ArrowUp', 'w', 'Enter', 'ArrowUp', 'd', 'Enter']) await page.keyboard.press(key);
  expect(await draftOf(page, folder, 'beach')).toMatchObject({
    entrance: { x: 4, y: 3 },
    blocked: [{ x: 4, y: 4 }],
    points: [{ name: 'Kiosk <b>', x: 4, y: 5 }],
    paths: [1, 2, 3].map((x) => ({ material: 'pavers', x, y: 5 })),
  });
  await page.getByRole('button', { name: /Ask the visitor/ }).click();
  await expect(page.getByRole('button', { name: 'Kiosk <b> cut off' })).toBeVisible();

  await command(page, 'Resize the room');
  await page.getByLabel('Width').fill('3');
  await expect(page.getByRole('dialog')).toContainText(/cuts off the entrance, 1 wall, 1 point,? and 1 tile/);
  await page.getByRole('button', { name: 'Cut off and resize' }).click();
  await expect(figure(page, 'tiles')).toHaveText('2');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(figure(page, 'tiles')).toHaveText('3');
});

test('a clicked tool answers to the keys, a new point asks for its name, and the eraser takes it @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('lighthouse');
  await open(folder, JETTY);
  const names = async () => (await draftOf(page, folder)).points.map(({ name }) => name);
  await page.getByRole('button', { name: 'Dirt' }).click();
  for (const key of ['ArrowDown', 'Space']) await page.keyboard.press(key);
  await expect(figure(page, 'tiles')).toHaveText('8');
  await page.getByRole('button', { name: 'Point', exact: true }).click();
  await click(page, 1, 3);
  await page.keyboard.type('Well');
  expect(await names()).toEqual(['Bell', 'Stall', 'Well']);
  await page.getByRole('button', { name: 'Eraser' }).click();
  await drag(page, [0, 3], [2, 3]);
  await expect(bubble(page)).toContainText('Well (1,3): one click');
  await click(page, 0, 1);
  await expect(bubble(page)).toContainText('move it with the Entrance tool');
  await click(page, 1, 3);
  await expect.poll(names).toEqual(['Bell', 'Stall']);
});

test('one finger paints, and two zoom without painting @wide', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), JETTY);
  await page.getByRole('button', { name: 'Dirt' }).click();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  await touch('touchStart', await placeOf(page, 0, 3));
  await touch('touchMove', await placeOf(page, 3, 3));
  await touch('touchEnd');
  await expect(figure(page, 'tiles')).toHaveText('11');
  const [first, second] = [await placeOf(page, 0, 2), await placeOf(page, 5, 0)];
  const zoom = async () => Number((await page.getByRole('application').getAttribute('data-camera')).split(' ')[2]);
  const before = await zoom();
  await touch('touchStart', first);
  await touch('touchStart', first, second);
  await touch('touchMove', first, [second[0] - 200, second[1]]);
  await touch('touchEnd');
  await expect.poll(zoom).toBeLessThan(before * 0.8);
  await expect(figure(page, 'tiles')).toHaveText('11');
});

test('someone else’s edit in the middle of a stroke is kept with it', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, JETTY);
  await page.keyboard.press('1');
  await page.mouse.move(...(await placeOf(page, 0, 3)));
  await page.mouse.down();
  hatchery('set', folder, 'rooms.jetty.layout.paths.3.material', '"dirt"');
  await expect(figure(page, 'cost')).toHaveText('258');
  await page.mouse.up();
  await expect.poll(async () => (await draftOf(page, folder)).paths).toHaveLength(8);
  expect((await draftOf(page, folder)).paths[3].material).toBe('dirt');
});

test('the atlas has sixteen different joins a row, and its table says where @wide', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), JETTY);
  const exported = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), command(page, name)]);
    return readFileSync(await download.path());
  };
  const [image, table] = [await exported('Export the tile atlas'), JSON.parse(await exported('Export the mask table'))];
  const masks = await page.evaluate(
    async ([bytes, tiles]) => {
      const pen = new OffscreenCanvas(1024, 288).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const edges = [
        [47, 8],
        [47, 23],
        [16, 23],
        [16, 8],
      ];
      return tiles.map(({ column, row }) =>
        edges.reduce(
          (mask, [x, y], side) =>
            mask + (pen.getImageData(column * 64 + x, row * 32 + y, 1, 1).data[3] > 240 ? 1 << side : 0),
          0,
        ),
      );
    },
    [[...image], table.tiles.filter(({ ground }) => ground !== 'snow')],
  );
  expect(table.tiles).toHaveLength(144);
  expect(masks).toEqual(table.tiles.filter(({ ground }) => ground !== 'snow').map(({ mask }) => mask));
});

test('a reviewer of a static site routes and sends a crowd, and cannot paint @wide', async ({ page }) => {
  const site = `${tempFolder()}/site`;
  hatchery('site', copyFixture('lighthouse'), site);
  await page.goto(`${pathToFileURL(`${site}/index.html`)}#/data/rooms/jetty`);
  await page.getByRole('button', { name: 'Explore the layout' }).click();
  await page.keyboard.press('1');
  await click(page, 0, 3);
  await click(page, 0, 0);
  await page.keyboard.press('Delete');
  await expect(page.getByRole('button', { name: 'Eraser' })).toHaveCount(0);
  await page.getByLabel('From', { exact: true }).selectOption({ label: 'Entrance (0,1)' });
  await page.getByLabel('To', { exact: true }).selectOption({ label: 'Bell (5,1)' });
  await expect(page.locator('[data-walker=visitor]')).toContainText('5.25 s');
  await page.getByRole('button', { name: 'Send in a crowd' }).click();
  await expect(page.getByText(/^Busiest/)).toBeVisible();
  await expect(figure(page, 'tiles')).toHaveText('7');
  await expectAccessible(page);
});
