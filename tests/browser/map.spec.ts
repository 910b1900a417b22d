import { command, expect, expectAccessible, publish, test } from '../support/browser';
import { button, draftOnDisk, goTo, part, pick } from '../support/data-manager';
import { copyFixture, MASTER, readJson } from '../support/project';

const room = (page, name) => page.locator('.map-room').filter({ hasText: name });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const take = (page, name) => region(page, 'Possible actions').getByRole('button', { name }).click();

test('exits are drawn, given conditions and removed on the map', async ({ page, open }) => {
  const folder = copyFixture('ferry');
  await open(folder, { route: '#/data/rooms' });
  await expect(room(page, 'The crypt')).toContainText('No way in');
  await expect(room(page, 'The island')).not.toContainText('No way in');
  const before = await room(page, 'The crypt').boundingBox();
  const draw = async (from, to) => {
    await room(page, from).hover();
    await room(page, from).locator('.source').dragTo(room(page, to), { force: true, steps: 4 });
  };
  await draw('The moor', 'The crypt');
  await draw('The moor', 'The crypt');
  await expect(room(page, 'The crypt')).not.toContainText('No way in');
  expect(await room(page, 'The crypt').boundingBox()).toEqual(before);
  const { rooms } = await draftOnDisk(page, folder);
  expect([rooms.moor.exits, rooms.crypt.exits]).toEqual([
    [{ room: 'square' }, { room: 'crypt' }],
    [{ room: 'chapel' }, { room: 'moor' }],
  ]);

  await page.locator(`.react-flow__edge[data-id='["crypt","moor"]'] .map-arrowhead`).first().click({ force: true });
  const exits = region(page, 'Exits');
  await exits.getByRole('checkbox', { name: 'The crypt → The moor' }).uncheck();
  await pick(page, button(exits, 'Add a condition'), 'It is night');
  await pick(page, button(exits, 'or…'), 'Silver coin');
  await expectAccessible(page);
  const night = { address: 'fact.night', op: '==', value: true };
  const draft = await draftOnDisk(page, folder);
  expect([draft.rooms.moor.exits[1].conditions, draft.rooms.crypt.exits]).toEqual([
    [{ any: [[night], [{ address: 'items.Silver Coin.owned', op: '>=', value: 1 }]] }],
    [{ room: 'chapel' }],
  ]);
  await button(exits, 'Remove 1 from Alternative 2').click();
  expect((await draftOnDisk(page, folder)).rooms.moor.exits[1].conditions).toEqual([night]);
  await button(exits, 'Remove the exits both ways').click();
  await expect(room(page, 'The crypt')).toContainText('No way in');
});

test('a branch is written in the form, published, and played after a walk @wide', async ({ page, open }) => {
  const folder = copyFixture('ferry');
  await open(folder, { route: '#/data/story_scenes/the_alms_box' });
  const steps = 'story_scenes.the_alms_box.steps';
  await button(part(page, steps), 'If').click();
  const branch = part(page, `${steps}.2.branches.0`);
  await pick(page, button(branch, 'Add a condition'), 'Silver coin');
  await branch.getByRole('checkbox', { name: 'Only once' }).check();
  for (const kind of ['Line', 'Go to']) {
    await button(branch, 'Add a step').click();
    await button(branch, kind).click();
    if (kind === 'Line') await page.keyboard.type('You hold {items.Silver Coin.owned}.');
  }
  await pick(page, branch.getByRole('combobox', { name: 'Scene' }), 'The crossing');
  await expectAccessible(page);
  await publish(page);
  expect(readJson(folder, MASTER).story_scenes.the_alms_box.steps[2]).toEqual({
    type: 'if',
    branches: [
      {
        conditions: [{ address: 'items.Silver Coin.owned', op: '>=', value: 1 }],
        id: 'the_alms_box_1',
        once: true,
        steps: [
          { type: 'line', text: 'You hold {items.Silver Coin.owned}.' },
          { type: 'goto', scene: 'the_crossing' },
        ],
      },
    ],
  });

  await goTo(page, '#/play');
  await pick(page, button(page, 'Walk to…'), 'abbess', 'The chapel');
  await take(page, 'Use “The alms box”');
  await expect(page.getByRole('log')).toContainText('You hold 1.');
  await expect(region(page, 'Place')).toContainText('The island');
  await button(page, 'Pick another outcome').click();
  await take(page, 'Hold on to something. (25%)');
  await expect(page.getByRole('log')).toContainText('OswinHold on to something.');
  await expect(region(page, 'Journal')).toContainText('succeeded');
});

test('a 92 project offers no more than its engine reads, until it is upgraded after a preview', async ({
  page,
  open,
}) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/data/story_scenes/bell' });
  const tools = page.getByRole('group', { name: 'Add a step' });
  await expect(button(tools, 'Choice')).toBeVisible();
  await expect(button(tools, 'If')).toHaveCount(0);
  await command(page, 'Upgrade to schema 93');
  await expect(page.getByRole('dialog')).toContainText('No field gains a meaning');
  await button(page, 'Upgrade the draft').click();
  await expect(button(tools, 'If')).toBeVisible();
  await expect(button(tools, 'Move')).toHaveCount(0);
  expect([(await draftOnDisk(page, folder)).schema_version, readJson(folder, MASTER).schema_version]).toEqual([93, 92]);
});

test('a map project never speaks of the restaurant, and a reviewer reads its branches @wide', async ({
  page,
  open,
}) => {
  await open(copyFixture('village'));
  const routes = [
    'data/rooms/square',
    'data/audio_defaults',
    'data/quests/bell',
    'data/story_triggers/arrival',
    'data/facts/goodwill',
    'data/world',
    'audio/stage',
    'play',
    'workshop/quests/bell',
  ];
  for (const route of routes) {
    await goTo(page, `#/${route}`);
    await expect(page.locator('.top-bar [aria-current]')).toHaveAttribute(
      'href',
      new RegExp(`^#/${route.split('/')[0]}`),
    );
    await expect(page.locator('body'), route).not.toContainText(
      /restaurant|customer|\bdish|dive card|dimension|dungeon|\bstaff/i,
    );
  }
  await open(copyFixture('ferry'), { route: '#/data/story_scenes/at_the_boat', flags: ['--read-only'] });
  await expect(page.locator('.readable-script').first()).toContainText(
    'Otherwise (if Favour with the village is below 0, or It is night)OswinYou again. Be quick.',
  );
  await expectAccessible(page);
});
