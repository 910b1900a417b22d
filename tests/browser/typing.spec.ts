import { expect, expectAccessible, saved, test } from '../support/browser';
import { button, cellAt, draftOnDisk, goTo, paste, tableTexts, textbox } from '../support/data-manager';
import { DRAFT, draftGame, hatchery, projectWith, ROOT, read, readJson } from '../support/project';

const input = (name) => read(ROOT, `fixtures/typing/${name}`);
const enemies = () => readJson(ROOT, 'fixtures/typing/enemies.json');
const [NAME, CHARACTER, HEALTH] = [0, 1, 2];
const column = async (page, rank) => (await tableTexts(page)).map((cells) => cells[rank]);
const healths = async (page, folder) =>
  Object.values((await draftOnDisk(page, folder)).enemies).map(({ health }) => health);

test('what is typed in a cell stays in its record, through a click, a sort and a reload', async ({ page, open }) => {
  const folder = projectWith(enemies());
  await open(folder, { route: '#/data/enemies' });
  await cellAt(page, 0, HEALTH).click();
  await page.keyboard.type('150');
  await expectAccessible(page);
  await cellAt(page, 1, HEALTH).click();
  expect(await healths(page, folder)).toEqual([150, 10, 20]);

  await button(page, 'Health').click();
  await cellAt(page, 0, HEALTH).click();
  await page.keyboard.type('250\n26\n35\n');
  expect(await healths(page, folder)).toEqual([35, 250, 26]);
  await button(page, 'Sort and filter again').click();
  expect(await column(page, NAME)).toEqual(['Wasp', 'Moth', 'Toad']);

  await cellAt(page, 0, HEALTH).click();
  await page.keyboard.type('1,200\n');
  await button(page.getByRole('dialog'), '1200').click();
  await expect(textbox(page, 'Cells of Enemies')).toBeFocused();
  await page.keyboard.type('7x\n');
  await expect(page.getByText('Moth › Health: "7x" is not a number')).toBeVisible();
  await expect(page.locator('.save-state')).toHaveText('Not saved');
  const asked = page.waitForEvent('dialog');
  const reloading = page.evaluate(() => location.reload());
  await (await asked).dismiss();
  await reloading;
  await expect(page.locator('textarea:focus')).toHaveValue('7x');
  await page.keyboard.press('Escape');
  expect(await healths(page, folder)).toEqual([35, 250, 1200]);

  await cellAt(page, 2, NAME).dblclick();
  await page.keyboard.type('stool');
  await saved(page);
  await page.reload();
  await expect(cellAt(page, 1, NAME)).toHaveText('Toadstool');

  await cellAt(page, 0, CHARACTER).click();
  await page.keyboard.type('Gus\ngus\n');
  await expect.poll(() => column(page, CHARACTER)).toEqual(['Gus', 'Gus', '']);
});

test('an arrow ends a cell that was typed over, and moves the caret in one that was opened', async ({ page, open }) => {
  const folder = projectWith(enemies());
  await open(folder, { route: '#/data/enemies' });
  await cellAt(page, 0, HEALTH).click();
  for (const key of ['2', '1', 'ArrowDown', '2', '2', 'ArrowDown', '2', '3', 'ArrowUp']) await page.keyboard.press(key);
  expect(await healths(page, folder)).toEqual([21, 22, 23]);

  for (const key of ['Enter', 'End', 'ArrowLeft', '0', 'Enter']) await page.keyboard.press(key);
  expect(await healths(page, folder)).toEqual([21, 202, 23]);
});

test('a double click opens its cell as the panel covers it, and scrolling away loses no letter', async ({
  page,
  open,
}) => {
  const record = { name: 'N', a: 'a', b: 'b', c: 'c' };
  const things = Object.fromEntries(Array.from({ length: 200 }, (_, rank) => [`t${rank}`, record]));
  const folder = projectWith({ schema_version: 92, things });
  await open(folder, { route: '#/data/things' });
  await cellAt(page, 1, 3).dblclick();
  await page.keyboard.type('o');
  await page.locator('.table').evaluate((table) => table.scrollTo(0, 5000));
  await expect(page.locator('[role=row][aria-rowindex="3"]')).toHaveCount(0);
  await page.keyboard.type('w');
  await expect(textbox(page.locator('.table'), 'C')).toBeInViewport();
  expect((await draftOnDisk(page, folder)).things).toEqual({ ...things, t1: { ...record, c: 'cow' } });
  await page.keyboard.press('ControlOrMeta+z');
  expect((await draftOnDisk(page, folder)).things).toEqual(things);
});

test('a paste keeps its quotes, follows its ids, and makes no nameless record', async ({ page, open }) => {
  const folder = projectWith(enemies());
  await open(folder, { route: '#/data/enemies' });
  await cellAt(page, 0, NAME).click();
  await paste(page, input('quoted-paste.txt'));
  expect(await column(page, NAME)).toEqual(['"Run!" she said.', '"Why?"', 'No idea.']);

  await cellAt(page, 2, HEALTH).click();
  await paste(page, '1\n2');
  await expect(page.getByText('has neither name nor id')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Filter' }).fill('toad');
  await cellAt(page, 0, NAME).click();
  await paste(page, 'A\nB');
  await expect(page.getByText('past the last row that the filter shows')).toBeVisible();

  await button(page, 'Columns').click();
  await page.getByRole('checkbox', { name: 'Id', exact: true }).check();
  await page.keyboard.press('Escape');
  await cellAt(page, 0, NAME).click();
  await paste(page, 'Wasp\twasp\t\t1,500\nNewt\teft\t\t2,500');
  await button(page.getByRole('dialog'), '1.5').click();
  expect(await column(page, NAME)).toEqual(['"Why?"', 'Wasp', 'Newt']);
  expect((await draftOnDisk(page, folder)).enemies).toMatchObject({
    toad: { health: 10 },
    wasp: { health: 1.5 },
    eft: { name: 'Newt', health: 2.5 },
  });
});

test('a form reads numbers as a sheet does, and no field vanishes under the caret', async ({ page, open }) => {
  const odd = '"odd":{"a":{"name":"A","tag":"x","mixed":1},"b":{"mixed":"two"},"c":{}}';
  const folder = projectWith(input('big.json').replace('"seeds"', `${odd},"seeds"`));
  await open(folder, { route: '#/data/seeds/b' });
  const retype = async (name, text) => {
    await textbox(page, name).fill('');
    await page.keyboard.type(text);
  };
  await retype('Seed', '76561190000000001');
  await saved(page);
  expect(read(folder, DRAFT)).toContain('76561190000000001');
  await retype('Seed', '1 200');
  expect((await draftOnDisk(page, folder)).seeds.b.seed).toBe(1200);
  await textbox(page, 'Name').click();
  await retype('Seed', '3,400');
  await textbox(page, 'Name').click();
  await expect(page.locator('.save-state')).toHaveText('Not saved');
  expect(draftGame(folder).seeds.b.seed).toBe(1200);
  await button(page, '3400').click();
  expect((await draftOnDisk(page, folder)).seeds.b.seed).toBe(3400);

  await goTo(page, '#/data/odd/a');
  await retype('Tag', 'new');
  await retype('Mixed', '-25');
  await goTo(page, '#/data/odd/c');
  await expect(textbox(page, 'Mixed')).toHaveValue('');
  await retype('Mixed', '[1, 2]');
  expect((await draftOnDisk(page, folder)).odd).toMatchObject({ a: { tag: 'new', mixed: -25 }, c: { mixed: [1, 2] } });
});

test('the caret stays in its attack as another window adds one above', async ({ page, open }) => {
  const folder = projectWith(enemies());
  await open(folder, { route: '#/data/enemies/moth' });
  await textbox(page, 'Damage').fill('2');
  await saved(page);
  hatchery('set', folder, 'enemies.moth.attacks', '[{"pattern":"nip","damage":9},{"pattern":"nip","damage":2}]');
  await expect(textbox(page, 'Damage')).toHaveCount(2);
  await page.keyboard.type('5');
  expect((await draftOnDisk(page, folder)).enemies.moth.attacks.map(({ damage }) => damage)).toEqual([9, 25]);
});

test('a label is typed through the name of another, and keeps its own jumps', async ({ page, open }) => {
  const steps = (name) => [
    { type: 'choice', options: ['yes', name, 'yes_b'].map((goto) => ({ text: 'Go', goto })) },
    { type: 'label', name: 'yes' },
    { type: 'label', name },
  ];
  const folder = projectWith({ schema_version: 92, story_scenes: { hi: { name: 'Hi', steps: steps('no') } } });
  await open(folder, { route: '#/data/story_scenes/hi' });
  await textbox(page, 'Label').last().fill('');
  await page.keyboard.type('yes');
  await expect(page.getByText('Another label has this name.')).toBeVisible();
  await page.keyboard.type('_but');
  expect((await draftOnDisk(page, folder)).story_scenes.hi.steps).toEqual(steps('yes_but'));
});

test('rules follow a journal entry that moves or goes, in the same undo', async ({ page, open }) => {
  const rule = (op, value) => ({ address: 'quests.q.stage', op, value });
  const folder = projectWith({
    schema_version: 92,
    quests: { q: { name: 'Q', stages: [{ text: 'One' }, { text: 'Two' }, { text: 'Three' }] } },
    story_triggers: {
      t: { name: 'T', conditions: [rule('==', 0), rule('>=', 1)], on_fired: [rule('set', 2)] },
      next: { name: 'Next', on_fired: [rule('add', 1)] },
    },
    story_scenes: { s: { name: 'S', steps: [{ type: 'set_value', ...rule('set', 3) }] } },
  });
  const toCheck = page.getByText('cannot be renumbered');
  const numbers = async () => {
    const { story_triggers, story_scenes, quests } = await draftOnDisk(page, folder);
    const rules = [...story_triggers.t.conditions, ...story_triggers.t.on_fired, ...story_scenes.s.steps];
    return [quests.q.stages.map(({ text }) => text).join(), ...rules.map(({ value }) => value)];
  };
  await open(folder, { route: '#/data/quests/q' });
  await expect(button(page, 'Add to Journal')).toBeVisible();
  await expect(toCheck).toBeHidden();
  await page.getByRole('button', { name: /^Move 1/ }).press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  expect(await numbers()).toEqual(['Two,Three,One', 0, 3, 1, 2]);
  await expect(toCheck).toBeVisible();
  await button(page, 'Remove 2 from Journal').click();
  await expect(page.getByRole('dialog')).toContainText('1 rule names it');
  await page.getByRole('combobox', { name: 'They will name' }).selectOption('3. One');
  await button(page.getByRole('dialog'), 'Remove').click();
  expect(await numbers()).toEqual(['Two,One', 0, 2, 1, 2]);
  await button(page, 'Undo').click();
  expect(await numbers()).toEqual(['Two,Three,One', 0, 3, 1, 2]);
});

test('an input method composes in a selected cell, and its Enter submits nothing', async ({ page, open, context }) => {
  const folder = projectWith(enemies());
  await open(folder, { route: '#/data/enemies' });
  const session = await context.newCDPSession(page);
  const compose = (text) =>
    session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  const confirm = async (text) => {
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await session.send('Input.insertText', { text });
  };
  await cellAt(page, 0, NAME).click();
  await compose('が');
  await confirm('蛾');
  await compose('です');
  await cellAt(page, 1, CHARACTER).click();
  await compose('ね');
  await confirm('猫');
  await expect(page.getByRole('option', { name: 'Create “猫”' })).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await column(page, NAME)).toEqual(['蛾です', 'Toad', 'Wasp']);

  await page.keyboard.press('Alt+n');
  await page.keyboard.type('Bee ');
  await compose('はち');
  await confirm('蜂');
  await expect(textbox(page.getByRole('dialog'), 'Name')).toHaveValue('Bee 蜂');
});

test('shortcuts work on a Mac and on a Cyrillic layout, and leave Option its signs', async ({
  page,
  open,
  context,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }));
  await open(projectWith(enemies()), { route: '#/data/enemies' });
  const session = await context.newCDPSession(page);
  const [OPTION, COMMAND] = [1, 4];
  const press = async (modifiers, code, key, text) => {
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', modifiers, code, key, text });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', code, key });
  };
  await cellAt(page, 0, NAME).click();
  await press(OPTION, 'Digit3', '#');
  await page.keyboard.press('Enter');
  await expect(cellAt(page, 0, NAME)).toHaveText('#');
  await textbox(page, 'Name').focus();
  await press(OPTION, 'Digit3', '#');
  await expect(page).toHaveURL(/data\/enemies\/toad/);
  await press(COMMAND, 'KeyZ', 'я');
  await expect(cellAt(page, 0, NAME)).toHaveText('Moth');
  await cellAt(page, 2, NAME).click();
  await press(OPTION, 'KeyN', 'Dead');
  await expect(page.getByRole('dialog', { name: 'New enemy' })).toBeVisible();
});

test('Arabic is laid out from the right in a form, a cell, a card, the playtest and the reviewers’ view @wide', async ({
  page,
  open,
}) => {
  const game = readJson(ROOT, 'fixtures/typing/rtl.json');
  const { ar } = game.story_scenes.hi.steps[0].text;
  game.story_scenes.hi.steps.push({ type: 'line', speaker: 'bob', text: ar });
  const effect = { address: 'quests.q.state', op: 'set', value: 1 };
  const folder = projectWith({
    ...game,
    characters: { bob: { name: 'Bob' } },
    quests: { q: { name: 'Q' } },
    story_triggers: { t: { name: ar, once: true, scene: 'hi', on_fired: [effect] } },
  });
  // The closing "!" is on the left only in a paragraph that runs from the right.
  const endsOnTheLeft = (locator) =>
    locator.first().evaluate((element, words) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.data.includes(words));
      const start = texts.currentNode.data.indexOf(words);
      const leftOf = (offset) => {
        const range = new Range();
        range.setStart(texts.currentNode, start + offset);
        range.setEnd(texts.currentNode, start + offset + 1);
        return range.getBoundingClientRect().left;
      };
      return leftOf(words.length - 1) < leftOf(words.length - 2);
    }, ar);
  await open(folder, { route: '#/data/story_scenes/hi' });
  await expect(textbox(page, 'Text (ar)').first()).toHaveCSS('direction', 'rtl');
  await expect(textbox(page, 'Text (en)').first()).toHaveCSS('direction', 'ltr');
  await goTo(page, '#/data/story_triggers');
  expect(await endsOnTheLeft(page.getByRole('gridcell', { name: ar }))).toBe(true);
  await page.getByRole('link', { name: 'Workshop' }).click();
  expect(await endsOnTheLeft(page.locator('.card .clamp, .beat .clamp', { hasText: ar }))).toBe(true);
  await goTo(page, '#/play');
  expect(await endsOnTheLeft(page.locator('.play-line', { hasText: ar }))).toBe(true);
  await open(folder, { route: '#/data/story_scenes/hi', flags: ['--read-only'] });
  expect(await endsOnTheLeft(page.locator('.readable-script dd', { hasText: ar }))).toBe(true);
});
