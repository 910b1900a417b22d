import { expect, expectAccessible, test } from '../support/browser';
import { button, draftOnDisk } from '../support/data-manager';
import { copyFixture, hatchery, projectWith, write } from '../support/project';

test.use({ sceneEditor: 'text' });

const editor = (page) => page.getByRole('textbox', { name: 'Script', exact: true });
const remarks = (page) => page.locator('.script-remarks');

/** As a writer types it: the editor indents, and `⇥` takes the first completion. */
async function type(page, text) {
  for (const piece of text.split(/(⇥)/)) {
    if (piece === '⇥') await page.locator('.cm-tooltip-autocomplete li').first().waitFor();
    await (piece === '⇥' ? page.keyboard.press('Tab') : page.keyboard.type(piece));
  }
}

test('enums, declarations, values and calls are typed in a 93 project, which moves to 94 @wide', async ({
  page,
  open,
}) => {
  const folder = projectWith({ schema_version: 93, story_scenes: { talk: {} } });
  await open(folder, { route: '#/data/story_scenes/talk' });
  const draft = () => draftOnDisk(page, folder);
  await editor(page).click();
  await type(page, '<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n<<declare $mood = .Calm>>\n');
  await type(page, '<<declare $pies = 3>>\n');
  await expect(async () => expect((await draft()).facts.pies.default).toBe(3)).toPass();
  await type(page, '<<set $mood to .Cr⇥>>\nI have [b]{$pies - 1}[/b] left. <<if Skills.has("bake")>>\n');
  await button(page, /Create Skills\.has/).click();
  await expect
    .poll(async () => (await draft()).story_functions)
    .toEqual({
      Skills_has: { type: 'bool', parameters: [{ type: 'string' }], member: 'Skills.has' },
    });
  expect(await draft()).toMatchObject({
    schema_version: 94,
    story_enums: { Mood: { cases: [{ id: 'Calm' }, { id: 'Cross' }] } },
    facts: { mood: { type: 'enum', enum: 'Mood' } },
    story_scenes: {
      talk: {
        steps: [
          { type: 'assign', to: { enum: 'Mood', case: 'Cross' } },
          { markup: true, text: 'I have [b]{pies}[/b] left.', conditions: [{ holds: { function: 'Skills_has' } }] },
        ],
      },
    },
  });

  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await type(page, '<<set $pies to "many">>');
  await expect(remarks(page).getByText('Line 9: This needs a number, and is given a text.')).toHaveCount(1);
  await expectAccessible(page);
});

test('a dropped folder of scripts is one import', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 94, world: { open: true } });
  const scripts = copyFixture('yarn/two-files');
  write(scripts, 'addons/sample.yarn', 'not a script');
  await open(folder, { route: '#/data/story_scenes' });
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [scripts], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  const dialog = page.getByRole('dialog', { name: 'Import 2 files' });
  await expect(dialog).toContainText('so the game may start them');
  await button(dialog, 'Import').click();
  await expect(dialog).toHaveCount(0);
  expect(Object.keys((await draftOnDisk(page, folder)).story_scenes)).toHaveLength(2);
});

test('a tick lets the game start a scene, and outlives its settings', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 94, world: { open: true }, story_scenes: { talk: {} } });
  await open(folder, { route: '#/data/story_scenes/talk' });
  const box = (name) => page.getByRole('checkbox', { name });
  await box('The game may start it').check();
  await box('Only once').check();
  await box('Only once').uncheck();
  expect((await draftOnDisk(page, folder)).story_scenes.talk).toEqual({ started_by_game: {} });
});

test('what an open script names is renamed under the caret, and a case in its form @wide', async ({ page, open }) => {
  const folder = projectWith({ schema_version: 94, world: { open: true } });
  const body = [
    '<<enum Food>>\n<<case Fig>>\n<<case Pear>>\n<<endenum>>\n<<declare $food = Food.Pear>>',
    '<<declare $gold = 3>>\n<<set $next to "Yard">>',
    '<<if visited("Yard") or $food == .Pear or can("swim")>>\n<<jump {$next}>>\n<<endif>>',
    'I have [b]{$gold + 1}[/b] #line:rich',
  ];
  write(folder, 'a.yarn', `title: Start\n---\n${body.join('\n')}\n===\ntitle: Yard\n---\nOut.\n===\n`);
  hatchery('script', 'import', folder, `${folder}/a.yarn`);
  await open(folder, { route: '#/data/story_scenes/Start' });
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  for (const [record, id] of [
    ['facts:gold', 'coin'],
    ['story_scenes:Yard', 'Court'],
    ['story_enums:Food', 'Meal'],
    ['story_functions:can', 'may'],
  ]) {
    await page.keyboard.type(' a');
    hatchery('rename', folder, record, id);
    await page.keyboard.type('h');
    await expect(editor(page)).toContainText(id);
  }
  await expect(editor(page)).toContainText('I have [b]{$coin + 1}[/b] ah ah ah ah');
  await page.evaluate(() => location.assign('#/data/story_enums/Meal'));
  await button(page, 'Rename Pear').click();
  await page.getByRole('dialog').getByRole('textbox').fill('Quince');
  await button(page.getByRole('dialog'), 'Rename').click();
  await page.goBack();
  await expect(editor(page)).toContainText('<<set $next to "Court">>');
  await expect(editor(page)).toContainText('<<if visited("Court") or $food == Meal.Quince or may("swim")>>');
  await expect(async () => {
    const { story_scenes: scenes, facts } = await draftOnDisk(page, folder);
    expect(scenes.Start.steps.at(-1)).toMatchObject({ id: 'rich', text: expect.stringMatching(/ ah ah ah ah$/) });
    expect(facts.food).toMatchObject({ enum: 'Meal', default: 'Quince' });
  }).toPass();
});

test('undo in a script takes the move to schema 94 back, and redo makes it again @wide', async ({ page, open }) => {
  const won = { type: 'line', text: 'Won.', conditions: [{ address: 'fact.won', op: '==', value: true }] };
  const game = {
    schema_version: 93,
    facts: { won: { set_by_game: true } },
    story_scenes: {
      talk: { steps: [{ type: 'line', id: 'a', text: 'Press [E]' }] },
      duel: { steps: [{ type: 'command', name: 'fight' }, won] },
    },
  };
  const folder = projectWith(game);
  await open(folder, { route: '#/data/story_scenes/talk' });
  const draft = () => draftOnDisk(page, folder).catch(() => game);
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(' [b]{dice(3)}[/b]');
  await expect.poll(async () => (await draft()).story_scenes.duel.steps[0].no_wait).toBe(true);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => hatchery('status', folder).stdout).toContain('Nothing to publish');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect.poll(async () => (await draft()).schema_version).toBe(94);
});
