import { add, bob, is, lighthouse } from '../shared/play/games';
import { command, expect, expectAccessible, saved, test } from '../support/browser';
import { copyFixture, DRAFT, hatchery, PLAN, projectWith, readJson, write } from '../support/project';
import { showCards } from './workshop-gestures';

const take = (page, name) =>
  page.getByRole('region', { name: 'Possible actions' }).getByRole('button', { name }).click();
const region = (page, name) => page.getByRole('region', { name, exact: true });

test('plays, explains, steps back and saves a run', async ({ page, open }) => {
  const folder = copyFixture('lighthouse');
  await open(folder, { route: '#/play' });
  await take(page, 'Enter “The jetty”');
  await page.keyboard.press('1');
  await expect(page.getByRole('log')).toContainText('MaëlleThe lamp is out');
  await expect(region(page, 'Journal')).toContainText('Bring Maëlle a chowder.');

  await page.keyboard.press('w');
  await page.keyboard.type('Entering crab');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Why not?')).toContainText('Stage of “The dark lamp”: 1');
  await region(page, 'Why not?').getByRole('button', { name: 'Maëlle eats' }).click();
  await expect(region(page, 'Why not?')).toContainText('Needs: The player has “A warm chowder”');
  await page.getByRole('checkbox', { name: 'The tide is low' }).check();
  await expect(region(page, 'Why not?')).not.toContainText('The tide is low');
  await page.getByLabel('Coins', { exact: true }).fill('120');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('navigation', { name: 'Steps' }).getByRole('button')).toHaveCount(5);
  await expectAccessible(page);

  await page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: 'Enter “The jetty”' }).click();
  await expect(region(page, 'Journal')).toContainText('No quest has started.');
  await page.keyboard.press('f');
  await page.keyboard.press('s');
  await page.getByLabel('Name').fill('First talk');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Saved runs')).toContainText('First talk');
  await saved(page);
  expect(readJson(folder, PLAN).runs).toEqual({
    first_talk: {
      name: 'First talk',
      actions: ['enter jetty', 'talk maelle'],
      ends_with: [is('quests.dark_lamp.state')],
    },
  });
});

test('tells a dead end and replays it, in the reviewers’ view too', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), { flags: ['--read-only'] });
  await command(page, 'Show the verdicts');
  await expect(page.getByRole('article', { name: 'The dark lamp' })).toContainText('Nothing gives “Lamp oil” back.');
  await expect(page.getByRole('link', { name: /Maëlle scolds Maëlle/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Replay the dead end' }).click();
  await expect(page.getByRole('log')).toContainText('The player loses “Lamp oil”');
  await expect(page.getByRole('button', { name: 'Save this run…' })).toHaveCount(0);
  await expect(page.getByRole('radio', { name: 'Draft' })).toHaveCount(0);
});

test('shows what the draft breaks before publishing, and replays up to the step that fails', async ({ page, open }) => {
  const folder = copyFixture('bob');
  const draft = bob();
  draft.rooms.bob_hideout.replaces.chance = 0;
  write(folder, DRAFT, draft);
  await open(folder, { route: '#/play' });
  await page.getByRole('button', { name: /^Publish…/ }).click();
  const review = region(page, 'The story');
  await expect(review).toContainText('The saved run “Anger, fight and apology” is broken. Step 10');
  await expect(review).toContainText('has a new dead end');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true })).toBeEnabled();
  await expectAccessible(page);
  await review.getByRole('button', { name: 'Replay' }).first().click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.locator('.play-centre')).toContainText('Step 10 is no longer possible');

  expect(hatchery('set', folder, 'rooms.bob_hideout.replaces.chance', '0.2').status).toBe(0);
  await expect(page.getByRole('navigation', { name: 'Steps' }).getByRole('button')).toHaveCount(13);
  await expect(page.locator('.play-centre')).not.toContainText('no longer possible');
});

test('refuses a story with errors, and lists them', async ({ page, open }) => {
  const data = lighthouse();
  data.rooms.lamp_room.conditions.push(is('fact.typo'));
  await open(projectWith(data), { route: '#/play/verdicts' });
  await expect(page.getByRole('heading', { name: 'The story has errors' })).toBeVisible();
  await expect(page.getByRole('button', { name: /There is no "typo"/ })).toBeVisible();
});

test('stops a long proof, and says that questions are open', async ({ page, open }) => {
  const data = lighthouse();
  // Only parity keeps these from 3, which the prover cannot see.
  for (const id of ['a', 'b', 'c']) {
    data.facts[id] = { type: 'int' };
    data.customer_profiles[`up_${id}`] = { on_seated: [add(`fact.${id}`, 2)] };
    data.customer_profiles[`down_${id}`] = { on_seated: [add(`fact.${id}`, -2)] };
  }
  data.story_triggers.odd = { conditions: ['a', 'b', 'c'].map((id) => is(`fact.${id}`, 3)) };
  await open(projectWith(data), { route: '#/play/verdicts' });
  await expect(page.getByRole('article')).toContainText('Dead end');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('Some questions are still open.')).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
});

test('lights the board, marks what never happens, and answers for a card', async ({ page, open }) => {
  await open(copyFixture('lighthouse'), { route: '#/workshop/characters/maelle?card=line:maelle:4' });
  await expect(page.getByText('It is proved that this never happens')).toBeVisible();
  await expect(page.locator('.card', { hasText: 'Maëlle scolds' })).toContainText('Never happens');
  await page.goto(`${page.url().split('#')[0]}#/workshop/quests/dark_lamp`);
  await showCards(page);
  await page.getByRole('button', { name: 'Play on the board' }).click();
  await take(page, 'Enter “The jetty”');
  const card = (title) => page.locator('.card', { has: page.getByRole('heading', { name: title }) });
  await expect(card('The jetty bell')).toContainText('Just happened');
  await expect(card('Maëlle asks for help')).toContainText('Can be next');
  await card('The jetty bell').click();
  await expect(region(page, 'Why not?')).toContainText('It has fired.');
  await expectAccessible(page);
});

test('a card in its speaker’s colour is ringed too when it happens, and its badges leave room for its link @wide', async ({
  page,
  open,
}) => {
  await open(copyFixture('bob'), { route: '#/workshop/characters/bob' });
  await page.getByRole('button', { name: 'Play on the board' }).click();
  for (const action of ['Enter “The pantry”', 'Fight Rabid radish × 2', 'Enter “El Tuna’s tank”'])
    await take(page, action);
  const node = page.locator('.react-flow__node', {
    has: page.getByRole('heading', { name: 'El Tuna, first meeting' }),
  });
  await expect(node).toHaveCSS('box-shadow', /0px 0px 0px 3px/);
  await expect(node.locator('.card')).toHaveCSS('box-shadow', /inset/);
  await expect(node.locator('header > :last-child')).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);
});

test('a saved run follows reordered options and a renamed room, in the review and then in the plan @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  const before = Object.values(readJson(folder, PLAN).runs).flatMap(({ actions }) => actions);
  const draft = bob();
  for (const { steps } of Object.values(draft.story_scenes)) for (const step of steps) step.options?.reverse();
  write(folder, DRAFT, draft);
  hatchery('rename', folder, 'rooms:bob_hideout', 'den');
  await open(folder, { route: '#/play' });
  await page.getByRole('button', { name: /^Publish…/ }).click();
  await expect(region(page, 'The story')).toContainText(/saved runs? still works?/);
  await page.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const after = Object.values(readJson(folder, PLAN).runs).flatMap(({ actions }) => actions);
  const changed = after.filter((action, index) => action !== before[index]);
  expect(changed).toEqual(expect.arrayContaining(['enter den', expect.stringMatching(/^choose/)]));
  await expect(region(page, 'Saved runs').getByLabel('Works').first()).toBeVisible();
  await expect(region(page, 'Saved runs').getByLabel('Broken')).toHaveCount(0);
});
