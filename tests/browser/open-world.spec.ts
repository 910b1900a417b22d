import { expect, expectAccessible, test } from '../support/browser';
import { button, draftOnDisk, part, pick, textbox } from '../support/data-manager';
import { projectWith } from '../support/project';

const call = (name, ...args) => ({ function: name, args });
const GAME = {
  schema_version: 94,
  world: { open: true },
  facts: { hero: { name: 'Hero', type: 'string' }, mood: { name: 'Mood', type: 'string', set_by_game: true } },
  story_functions: { has_skill: { parameters: [{ type: 'string' }] }, ask_name: { type: 'string' } },
  story_scenes: {
    river: {
      name: 'The river',
      started_by_game: {},
      steps: [
        { type: 'assign', address: 'fact.hero', to: call('ask_name') },
        { type: 'line', speaker_name: '{fact.hero}', text: 'It is [b]cold[/b], {fact.hero}.', markup: true },
        { type: 'line', text: 'You swim.', conditions: [{ holds: call('has_skill', 'swim') }] },
        { type: 'line', text: 'A {n}.', values: { n: { op: 'dice', args: [1] } } },
        { type: 'command', name: 'ask_mood' },
        { type: 'line', text: 'You feel {fact.mood}.' },
      ],
    },
  },
};

test('the playtest asks what the game would answer, and a value never becomes markup', async ({ page, open }) => {
  await open(projectWith(GAME), { route: '#/play' });
  const [actions, log] = [page.getByRole('region', { name: 'Possible actions' }), page.getByRole('log')];
  await actions.getByRole('button', { name: 'The game starts “The river”' }).click();
  await expect(actions).toContainText('ask_name()');
  await textbox(actions, 'The answer').fill('[i]Ada');
  await page.keyboard.press('Enter');
  await expect(log).toContainText('[i]AdaIt is cold, [i]Ada.');
  await expect(log.getByText('cold', { exact: true })).toHaveCSS('font-weight', '700');
  await expect(actions).toContainText('has_skill("swim")');
  await expectAccessible(page);
  await actions.getByRole('button', { name: 'yes' }).click();
  await expect(log).toContainText('You swim.');
  await expect(log).toContainText('A 1.');
  await textbox(page, 'Mood').fill('brave');
  await page.keyboard.press('Enter');
  await actions.getByRole('button', { name: 'Go on' }).click();
  await expect(log).toContainText('You feel brave.');
});

test('a reviewer reads every kind of step, and sees no collection of rooms', async ({ page, open }) => {
  await open(projectWith(GAME), { route: '#/data/story_scenes/river', flags: ['--read-only'] });
  const script = page.locator('.readable-script');
  await expect(script).toContainText('Hero becomes ask_name()');
  await expect(script).toContainText('It is cold, {fact.hero}.');
  await expect(script).toContainText('You swim. (if has_skill(“swim”))');
  await expect(page.getByRole('navigation', { name: 'Collections' }).getByRole('link', { name: 'Rooms' })).toHaveCount(
    0,
  );
});

test('a form moves a 93 game to 94 at its first calculation, and keeps the value under a wrong one', async ({
  page,
  open,
}) => {
  const folder = projectWith({
    schema_version: 93,
    facts: { gold: { name: 'Gold', type: 'int' } },
    story_scenes: { s: { steps: [{ type: 'line', text: 'Press [E]' }] } },
  });
  await open(folder, { route: '#/data/story_scenes/s' });
  await button(page, 'Calculate').click();
  const step = part(page, 'story_scenes.s.steps.1');
  await pick(page, step.getByRole('combobox').or(step.getByRole('button', { name: 'What changes' })), 'Gold');
  await textbox(step, 'Value').fill('$gold * 2');
  await textbox(step, 'Value').blur();
  await textbox(step, 'Value').fill('$silver * 2');
  await expect(step).toContainText('Nothing is named');
  await textbox(step, 'Value').fill('$gold * 3');
  const draft = await draftOnDisk(page, folder);
  expect(draft.schema_version).toBe(94);
  expect(draft.story_scenes.s.steps).toEqual([
    { type: 'line', text: 'Press [E]' },
    { type: 'assign', address: 'fact.gold', to: { op: '*', args: [{ address: 'fact.gold' }, 3] } },
  ]);
  await expectAccessible(page);
});
