import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHAPES } from '../shared/play/shapes';
import { command, expect, expectAccessible, test } from '../support/browser';
import { MASTER, projectWith, ROOT, readJson } from '../support/project';

test('explains each verdict, and asks again from where the playtest stands', async ({ page, open }) => {
  // Too large to be listed at once, so that both workers take part.
  const { data } = SHAPES.finale(6, 'map', 1);
  data.quests.unwritten = {};
  data.story_scenes.cut = { name: 'A cut scene', steps: [] };
  await open(projectWith(data), { route: '#/play/verdicts' });
  const quest = (name) => page.getByRole('article', { name: new RegExp(`(^|, )${name}(,|$)`) });
  await expect(quest('q0')).toContainText('Proved', { timeout: 30_000 });
  await expect(quest('unwritten')).toContainText('It has no ending');
  await expect(quest('q1').getByRole('link', { name: /needs/ })).toHaveAttribute('href', /characters\/q1/);
  await quest('q1').getByText('The way there').last().click();
  await expect(quest('q1')).toContainText('Talk to q1: “Drop it”');
  await expect(page.getByRole('link', { name: /A cut scene/ })).toBeVisible();
  await expectAccessible(page);

  await quest('q1').getByRole('button', { name: 'Replay the dead end' }).click();
  await command(page, 'Show the verdicts');
  await page.getByRole('button', { name: 'Ask from there' }).click();
  await expect(quest('q1')).toContainText('Cannot succeed', { timeout: 30_000 });
  await page.getByRole('button', { name: 'Ask from a new game' }).click();
  await expect(quest('q1')).toContainText('can otherwise succeed');
});

test('follows an edit that breaks one quest, and keeps the others proved @wide', async ({ page, open }) => {
  const { data } = SHAPES.finale(8, 'map');
  const folder = projectWith(data);
  await open(folder, { route: '#/play/verdicts' });
  const quest = (name) => page.getByRole('article', { name: new RegExp(`(^|, )${name}(,|$)`) });
  await expect(quest('finale')).toContainText('Proved', { timeout: 30_000 });

  writeFileSync(join(folder, MASTER), JSON.stringify(SHAPES.finale(8, 'map', 3).data));
  await expect(quest('q3')).toContainText('Drop it', { timeout: 30_000 });
  await expect(quest('finale')).toContainText('Drop it', { timeout: 30_000 });
  await expect(quest('q7')).toContainText('Proved');
});

test('asks what the game gives, and one click shows the dead end that the answer makes', async ({ page, open }) => {
  const data = readJson(ROOT, 'fixtures/game-gives-key.json');
  data.rooms.town.elements.push('door');
  data.room_elements.door = {
    name: 'Door',
    scene: 'door',
    conditions: [{ address: 'items.key.owned', op: '>=', value: 1 }],
  };
  data.story_scenes.door = { steps: [{ type: 'set_value', address: 'items.key.owned', op: 'add', value: -1 }] };
  await open(projectWith(data));
  await command(page, 'Show the verdicts');
  const quest = page.getByRole('article', { name: 'Errand' });
  await expect(quest).toContainText('Proved if…');
  await expectAccessible(page);
  await quest.getByRole('button', { name: 'Just once, for good' }).click();
  await expect(quest).toContainText('Dead end');
  await quest.getByRole('button', { name: 'Replay the dead end' }).click();
  await page.getByLabel('Key owned').fill('1');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The game has 0 left to give')).toBeVisible();
});

test('a story’s sheet says why its quest is not proved, and proving one alone keeps the others', async ({
  page,
  open,
}) => {
  const effect = (address, op, value) => ({ type: 'set_value', address, op, value });
  const scene = (steps, conditions) => ({ started_by_game: { conditions }, steps });
  const areEqual = { holds: { op: '==', args: [{ address: 'fact.even' }, { address: 'fact.odd' }] } };
  const folder = projectWith({
    schema_version: 94,
    world: { open: true },
    quests: { easy: {}, parity: {} },
    facts: { even: { type: 'int' }, odd: { type: 'int', default: 1 } },
    story_scenes: {
      easy: scene([effect('quests.easy.state', 'set', 2)]),
      even: scene([effect('fact.even', 'add', 2)]),
      odd: scene([effect('fact.odd', 'add', 2)]),
      meet: scene([effect('quests.parity.state', 'set', 2)], [areEqual]),
    },
  });
  await open(folder, { route: '#/play/verdicts' });
  const quest = (name) => page.getByRole('article', { name, exact: true });
  const alone = page.getByRole('button', { name: 'Prove this one alone' });
  const stop = async () => {
    await page
      .getByRole('button', { name: 'Stop', exact: true })
      .click({ timeout: 3000 })
      .catch(() => undefined);
    await expect(alone).toBeVisible();
  };
  await expect(quest('easy')).toContainText('Proved');
  await stop();
  await alone.click();
  await expect(quest('parity')).toContainText('It has no dead end');
  await stop();
  await expect(quest('easy')).toContainText('Proved');
  await page.evaluate(() => location.assign('#/workshop/quests/parity'));
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Whether it can succeed is not known.');
});

test('lists a trap first, and judges each quest for a player who keeps out of it', async ({ page, open }) => {
  const { data } = SHAPES.finale(2, 'map');
  data.rooms.well = { name: 'The old well' };
  data.rooms.square.exits.push({ room: 'well' });
  await open(projectWith(data), { route: '#/play/verdicts' });
  const trap = page.getByRole('article').first();
  await expect(trap).toContainText('Enter “The old well”, and there is no way back.');
  await expect(page.getByRole('article', { name: 'finale' })).toContainText('Proved, traps aside');
  await expectAccessible(page);
  await trap.getByRole('link', { name: /The step of no return/ }).click();
  await expect(page).toHaveURL(/rooms\/square.*exits/);
});
