import { readFileSync } from 'node:fs';
import { command, expect, expectAccessible, publish, saved, test } from '../support/browser';
import { copyFixture, DRAFT, hashes, hatchery, MASTER, PLAN, projectWith, readJson } from '../support/project';
import {
  background,
  card,
  centre,
  downloadOf,
  drag,
  enter,
  goTo,
  ideaTitled,
  inspector,
  library,
  linksOf,
  paste,
  pick,
  planOf,
  startIntrigue,
} from './workshop-gestures';

test('an intrigue of fifteen ideas is written without an id, and touches only the plan @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  hatchery('set', folder, 'enemies.radish.health', '7');
  await open(folder);
  const { [PLAN]: _, ...before } = hashes(folder);

  await startIntrigue(page, 'Act 2: salt/pepper');
  await page.keyboard.type('A crab knocks\nShe wants her shaker\nThe map is wet\nDry it by the oven');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('Ask the porter\nHe remembers a mine\nDown the salt mine\n');
  await paste(
    page,
    '- The floor crunches\n  - A pillar looks back\n    - It sneezes\n  - A cart rolls by\n- The shaker is found\n- Back upstairs\n- She tastes the soup\n- Too salty %%',
  );

  await goTo(page, 'A crab knocks');
  await enter(page, 'Who', 'Mrs Pinch', 'bob');
  await page.keyboard.press('Escape');
  await inspector(page).getByRole('button', { name: 'An idea or a real event…' }).click();
  await pick(page, 'Bob hands over the egg launcher');
  await goTo(page, 'Dry it by the oven');
  await page.keyboard.press('l');
  await pick(page, 'Down the salt mine');
  await goTo(page, 'Down the salt mine');
  await enter(page, 'Where', 'The salt mine');
  await inspector(page).getByLabel('One of them is enough (OR)').check();
  await expect(card(page, 'Down the salt mine')).toContainText('OR: to translate');
  await expect(inspector(page).getByRole('radio')).toHaveCount(3);
  await goTo(page, 'The shaker is found');
  await enter(page, 'Reward', 'Silver shaker', '20 coins');
  await expectAccessible(page);

  await inspector(page).getByRole('button', { name: 'Story sheet' }).click();
  await expect(page.getByRole('region', { name: 'To create in the game' }).locator('p')).toHaveText([
    'Mrs Pinch character',
    'The salt mine room',
    'Silver shaker key item',
  ]);
  await inspector(page).getByRole('button', { name: 'Brief' }).click();
  const brief = await downloadOf(page, () => page.getByRole('button', { name: 'Save as Markdown' }).click());
  expect(brief.name).toBe('act-2-salt-pepper-brief.md');

  const plan = await planOf(page, folder);
  const { story } = ideaTitled(plan, 'A crab knocks');
  expect(Object.values(plan.ideas).filter((idea) => idea.story === story)).toHaveLength(15);
  expect(linksOf(plan)).toEqual(
    expect.arrayContaining([
      'bob_gives_launcher > A crab knocks',
      'The map is wet > Dry it by the oven',
      'The map is wet > Ask the porter',
      'Down the salt mine > The floor crunches',
      'The floor crunches > A cart rolls by',
      'Dry it by the oven > Down the salt mine',
    ]),
  );
  expect(readFileSync(brief.path, 'utf8')).toBe(hatchery('brief', folder, 'Act 2: salt/pepper').stdout);
  expect(readFileSync(brief.path, 'utf8')).toContain('`story_triggers.bob_gives_launcher.times_fired >= 1`');
  const { [PLAN]: __, ...after } = hashes(folder);
  expect(after).toEqual(before);
});

const MOTIFS = [
  ['First meeting', { Who: 'Mina', Where: 'restaurant' }, 'Mina has never spoken'],
  ['Speaks as the story moves', { Who: 'Mina', Where: 'restaurant' }, 'Create · Scene'],
  ['On entering a room', { Where: 'The attic' }, 'The player is in “The attic”'],
  ['Room variant', { Where: 'The crypt', Dimension: '' }, 'Create · Room The crypt'],
  ['Vanishes, then fights', { Who: 'Mina', Where: 'The attic', Enemy: '' }, 'Mina is hostile'],
  ['Dish to set aside', { Who: 'Mina', Where: 'The attic', Dish: 'Cheese pie' }, 'Cheese pie to go'],
  ['Joins the staff', { Who: 'Mina' }, 'Create · Employee Mina'],
  ['An OR', { When: 'Mina\nEgg launcher' }, 'Step 8 (2)'],
  ['Reward handed over', { Reward: 'Golden spoon' }, 'The player gets “Golden spoon”'],
  ['Repeatable moment', { When: 'The bell rings' }, '“The bell rings” becomes false'],
];

test('the ten motifs are dropped, sent to the draft, undone, published, and tied to their events @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  await open(folder);
  await startIntrigue(page, 'Mina’s tale');
  await page.keyboard.press('Escape');
  for (const [i, [motif, answers, translation]] of MOTIFS.entries()) {
    await library(page)
      .getByRole('button', { name: motif })
      .dragTo(i === 0 ? page.locator('.board') : card(page, `Step ${i}`));
    await page.keyboard.type(`Step ${i + 1}`);
    const asked = await inspector(page)
      .locator('input[role=combobox]')
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    expect(asked.sort()).toEqual(Object.keys(answers).sort());
    for (const [list, words] of Object.entries(answers)) if (words) await enter(page, list, words);
    await expect(inspector(page).getByRole('region', { name: 'In the engine' })).toContainText(translation);
  }

  await saved(page);
  const before = hashes(folder);
  const send = async () => {
    await command(page, 'Send to the draft');
    await expect(page.getByRole('dialog')).toContainText('Cheese pie to go');
    await page.getByRole('button', { name: 'Add to the draft' }).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await saved(page);
  };
  await send();
  expect(readJson(folder, DRAFT).quests.mina_s_tale.name).toEqual({ en: 'Mina’s tale' });
  expect(hashes(folder)[MASTER]).toBe(before[MASTER]);
  await page.locator('.toasts').getByRole('button', { name: 'Undo' }).click();
  await saved(page);
  expect(hatchery('status', folder, '--json').json.changes).toEqual([]);
  await send();
  await publish(page);

  expect(hatchery('prove', folder, '--quest', 'mina_s_tale', '--json').json.quests.mina_s_tale.completable).toBe('yes');
  await inspector(page).getByRole('button', { name: 'Story sheet' }).click();
  await page.getByRole('button', { name: 'Tie them' }).click();
  await expect(page.locator('.card[data-kind=idea][data-dashed=true]')).toHaveCount(0);
  const plan = await planOf(page, folder);
  for (const i of MOTIFS.keys()) expect(ideaTitled(plan, `Step ${i + 1}`).status).toBe('in_game');
  expect(Object.values(plan.ideas).filter((idea) => idea.checked_in_play)).toEqual([]);
  await library(page)
    .getByRole('region', { name: 'Quests' })
    .getByRole('button', { name: /^Mina’s tale/ })
    .click();
  await goTo(page, 'Step 3');
  await expect(card(page, 'Step 3').locator('.card')).toHaveAttribute('data-kind', 'event');
});

test('undo and redo cover every action, and undo just after opening does nothing @wide', async ({ page, open }) => {
  const folder = projectWith({});
  await open(folder);
  await page.getByRole('button', { name: 'Start an intrigue' }).click();
  await page.keyboard.type('Tale\nOne\nTwo\n\n');
  await saved(page);
  await page.reload();
  await goTo(page, 'One');
  const states = [await planOf(page, folder)];
  await page.keyboard.press('ControlOrMeta+z');
  expect(await planOf(page, folder)).toEqual(states[0]);

  const by = async (locator, x, y) => {
    const from = await centre(locator);
    await drag(page, from, { x: from.x + x, y: from.y + y });
  };
  const actions = [
    async () => {
      await page.keyboard.press('g');
      await by(card(page, 'One'), 13, -187);
      expect(
        Object.values(Object.values((await planOf(page, folder)).stories)[0].placements).map(
          ({ x, y }) => Math.abs(x % 20) + Math.abs(y % 20),
        ),
      ).toEqual([0]);
    },
    () => by(card(page, 'One').locator('.react-flow__resize-control'), 40, 60),
    () => page.keyboard.press('Shift+ArrowDown'),
    () => inspector(page).getByRole('button', { name: 'Teal' }).click(),
    () => inspector(page).getByRole('combobox', { name: 'Status' }).selectOption('To refine'),
    async () => {
      await card(page, 'Two').hover();
      await drag(page, await centre(card(page, 'Two').locator('.source')), await centre(card(page, 'One')));
    },
    async () => {
      await page.keyboard.down('Shift');
      await drag(page, await background(page, 10, 10), await background(page, 800, 600));
      await page.keyboard.up('Shift');
      await expect(inspector(page)).toContainText('2 cards');
      await page.keyboard.press('ControlOrMeta+d');
    },
    () => page.keyboard.press('Delete'),
    () => page.keyboard.press('t'),
    () => command(page, 'Delete this intrigue'),
  ];
  for (const act of actions) {
    await act();
    const state = await planOf(page, folder);
    expect(state).not.toEqual(states.at(-1));
    states.push(state);
  }
  for (const [keys, order] of [
    ['ControlOrMeta+z', states.toReversed()],
    ['ControlOrMeta+Shift+z', states],
  ]) {
    for (const state of order.slice(1)) {
      await page.keyboard.press(keys);
      expect(await planOf(page, folder)).toEqual(state);
    }
  }
});

test('a name is picked, changed into a condition, tied to a record, and gathered in a reward set @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('bob');
  await open(folder);
  await startIntrigue(page, 'Tale');
  for (const words of ['One', 'It begins']) {
    await page.keyboard.type(words);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.type('angr');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('\nor It rains\n');
  await inspector(page).getByRole('button', { name: 'Bob is angry', exact: true }).click();
  await page.getByRole('combobox', { name: 'What it says' }).selectOption('“Bob is angry” is false');
  await page.keyboard.press('Escape');
  await expect(card(page, 'One')).toContainText('“Bob is angry” is false OR It rains (to create)');
  await enter(page, 'Reward', 'Big gun', '5 coins');
  await inspector(page).getByRole('button', { name: 'Name these rewards as a set' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('Loot');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'One')).toContainText('Loot');
  await inspector(page).getByRole('button', { name: 'Story sheet' }).click();
  await page.getByRole('button', { name: 'Tie “Big gun” to a record' }).click();
  await pick(page, 'Egg launcher');
  const plan = await planOf(page, folder);
  expect(ideaTitled(plan, 'One').text).toBe('It begins');
  expect(Object.values(plan.reward_sets)).toMatchObject([
    { name: 'Loot', rewards: [{ ref: { id: 'egg_launcher' } }, { rule: { value: 5 } }] },
  ]);
});

test('a name to create is edited through that of a record, and its field stays', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 92, characters: { bob: { name: 'Bob' } } });
  await open(folder);
  await startIntrigue(page, 'Act 1');
  await page.keyboard.type('A knock\n');
  await goTo(page, 'A knock');
  await enter(page, 'Who', 'Boby');
  await inspector(page).getByRole('button', { name: /^Boby/ }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).press('End');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('bin');
  await expect(card(page, 'A knock')).toContainText('Bobbin');
  expect(Object.keys((await planOf(page, folder)).ideas)).toHaveLength(1);
});
