import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, expect, expectAccessible, saved, test } from '../support/browser';
import { button, draftOnDisk, goTo } from '../support/data-manager';
import {
  copyFixture,
  hashes,
  hatchery,
  MASTER,
  projectWith,
  ROOT,
  readJson,
  tempFolder,
  write,
} from '../support/project';

test.use({ sceneEditor: 'text' });

const editor = (page) => page.getByRole('textbox', { name: 'Script', exact: true });
const lines = (page) => page.locator('.cm-line').allTextContents();
const preview = (page) => page.getByRole('region', { name: 'The scene, played' });
const statusOf = (folder) => hatchery('status', folder, '--json').json.changes;
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });

const inn = () =>
  projectWith({
    schema_version: 93,
    world: { start: 'inn', inventory: ['items'] },
    rooms: { inn: { name: 'The inn', elements: ['keeper'] } },
    room_elements: { keeper: { character: 'marta' } },
    characters: { marta: { name: 'Marta', dialogues: [{ scene: 'talk' }] } },
    items: { key: { name: 'Cellar key' } },
    quests: { rats: { name: 'Rats in the cellar' } },
    story_scenes: { talk: { name: 'At the bar' } },
  });

/** As a writer types it: the editor indents, `⇤` is Shift+Tab and `⇥` takes a completion. */
const CONVERSATION = `The inn is empty but for a woman drying mugs.
Ma⇥We are closed.
Marta: Unless you are here about the noise.
Old Tom: She means the rats.
<<start_q⇥Rats⇥>>
<<label topics>>
Marta: Well? What do you want to know?
-> What noise? <<once>>
Marta: Scratching, all night long.
Old Tom: And singing.
Marta: That is you, Tom.
<<set $trust += 1>>
<<goto top⇥
⇤-> Who is he? <<once>>
Marta: He came with the building.
Old Tom: I was here before the building.
<<set $trust += 1>>
<<goto topics>>
⇤-> What does it pay?
Marta: Ten coins, and a bed.
Old Tom: Ask for the bed by the chimney.
<<goto topics>>
⇤-> I will do it.
Marta: Just like that?
⇤// She only trusts those who listened.
<<if $trust >= 2 and not has("Cellar key")>>
Marta: You listen. I like that.
Marta: Here is the key.
<<give "Cel⇥>>
<<give_coins 10>>
<<complete_quest "Rats in the cellar">>
Old Tom: Mind the third step.
<<else>>
Marta: You have not asked me a thing.
Marta: Come back when you care.
<<fail_quest "Rats in the cellar">>
<<endif>>
Marta: And shut the door behind you.
Old Tom: Gently.
The door bangs all the same.`;

async function typeScript(page, script) {
  for (const piece of script.split(/([⇥⇤])/)) {
    if (piece === '⇥')
      await expect(
        page.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li').first(),
      ).toBeVisible();
    if (piece === '⇥' || piece === '⇤') await page.keyboard.press(piece === '⇥' ? 'Tab' : 'Shift+Tab');
    else await page.keyboard.type(piece);
  }
}

async function runCommand(page, name) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(name);
  await expect(page.getByRole('option', { name, selected: true })).toBeVisible();
  await page.keyboard.press('Enter');
}

test('a 40-line conversation is typed with no mouse and no id, then played, published and proved @wide', async ({
  page,
  open,
}) => {
  const folder = inn();
  await open(folder, { route: '#/data/story_scenes/talk?field=steps' });
  await expect(editor(page)).toBeFocused();
  expect(CONVERSATION.split('\n')).toHaveLength(40);
  await typeScript(page, CONVERSATION);
  await expect(page.locator('.cm-lintRange-info').first()).toBeVisible();
  await shot(page, 'unknown');
  await page.keyboard.press('Alt+Enter');
  await expect(page.locator('.cm-lintRange')).toHaveCount(0);

  for (const answer of ['What noise?', 'Who is he?', 'I will do it.'])
    await button(preview(page), answer).press('Enter');
  await expect(preview(page)).toContainText('Mind the third step.');
  await expectAccessible(page);
  await shot(page, 'played');

  await runCommand(page, 'Publish');
  await button(page.getByRole('dialog'), 'Publish').press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const { characters, facts } = readJson(folder, MASTER);
  expect([characters.old_tom, facts.trust]).toEqual([{ name: 'Old Tom' }, { name: 'trust', type: 'int' }]);
  const { json, status } = hatchery('prove', folder, '--json');
  expect([status, json.quests.rats.completable, json.quests.rats.dead_end]).toEqual([0, 'yes', 'no']);
  const played = hatchery(
    'play',
    folder,
    '--json',
    '--actions',
    write(tempFolder(), 'a.json', json.quests.rats.witness),
  ).json;
  expect(played.values).toMatchObject({ 'items.key.owned': 1, 'player.coins': 10, 'quests.rats.state': 2 });

  await page.getByRole('radio', { name: 'Branches' }).click();
  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page.getByRole('region', { name: 'Branches' }), 'Who is he?').click();
  await page.keyboard.type(' #aside');
  expect(await lines(page)).toContain('-> Who is he? <<once>> #aside');
  await shot(page, 'branches');
});

test('opening a scene writes nothing, one edited line changes one value, and a moved line keeps its translation', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  const before = hashes(folder);
  await open(folder, { route: '#/data/story_scenes/odile_bakes?field=steps.0' });
  await expect(editor(page)).toBeFocused();
  await goTo(page, '#/data/story_scenes/odile_asks?field=steps.0.text');
  await expect(editor(page)).toContainText('bring your own flour');
  await saved(page);
  expect(hashes(folder)).toEqual(before);
  await page.keyboard.type(' Alas.');
  await expect.poll(() => statusOf(folder).map(({ at }) => at)).toEqual(['story_scenes.odile_asks.steps.0.text.en']);
  const [line] = (await draftOnDisk(page, folder)).story_scenes.odile_asks.steps;

  await page.keyboard.press('ControlOrMeta+x');
  await goTo(page, '#/data/story_scenes/shed?field=steps.0');
  await expect(editor(page)).toContainText('eel traps');
  await page.keyboard.press('ControlOrMeta+v');
  await expect.poll(async () => (await draftOnDisk(page, folder)).story_scenes.shed.steps[0]).toEqual(line);

  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('F12');
  await expect(page).toHaveURL(/characters\/odile/);
});

test('text that does not parse is kept across a restart, and outside edits merge in without moving the caret @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  const route = '#/data/story_scenes/odile_waits?field=steps.0';
  const server = await open(folder, { route });
  await expect(editor(page)).toBeFocused();
  const kept = page.waitForResponse((response) => response.url().includes('keepScript'));
  await page.keyboard.type('\n<<if $wheel_turns>>\nOdile: At last.');
  await expect(page.locator('.script-remarks')).toContainText('Line 2: This block is not closed');
  await kept;
  await shot(page, 'unparsed');
  await server.stop();
  expect(statusOf(folder)).toEqual([]);

  const setFirstLine = (text) =>
    hatchery('set', folder, 'story_scenes.odile_waits.steps.0.text.en', JSON.stringify(text));
  setFirstLine('Changed while closed.');
  await open(folder, { route });
  await expect
    .poll(() => lines(page))
    .toEqual(['Odile: Changed while closed.', '<<if $wheel_turns>>', '    Odile: At last.']);
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('\n<<end');
  setFirstLine('Changed under the caret, at some length.');
  await expect(editor(page)).toContainText('under the caret');
  await page.keyboard.type('if>>');
  await expect
    .poll(async () => (await draftOnDisk(page, folder)).story_scenes.odile_waits.steps)
    .toMatchObject([
      { text: { en: 'Changed under the caret, at some length.' } },
      { type: 'if', branches: [{ steps: [{ text: { en: 'At last.' } }] }] },
    ]);

  await page.keyboard.type('\n<<stop>>\nOdile: Unheard.');
  await expect(page.locator('.script-remarks')).toContainText('Line 6: Nothing leads to this line');
  await preview(page).getByRole('checkbox').check();
  await expect(preview(page)).toContainText('At last.');
  await page.getByRole('radio', { name: 'As a form' }).click();
  await expect(page.locator('[data-step=end]')).toBeVisible();
});

test('in schema 92: a body survives the form, undo and a second window, and an if says what it needs @wide', async ({
  page,
  open,
  context,
}) => {
  const folder = projectWith({ characters: { ann: { name: 'Ann' } }, story_scenes: { talk: {} } });
  const server = await open(folder, { route: '#/data/story_scenes/talk?field=steps' });
  await expect(editor(page)).toBeFocused();
  const script = ['<<declare $met = false>>', '-> Hello', '    Ann: Hi', '    <<set $met to true>>', '-> Bye'];
  await typeScript(page, '<<declare $met = false>>\n-> Hello\nAnn: Hi\n<<set $met to true>>\n⇤-> Bye');
  await page.getByRole('radio', { name: 'As a form' }).click();
  const { facts, story_scenes } = await draftOnDisk(page, folder);
  expect(facts.met.type).toBe('bool');
  expect(story_scenes.talk.steps.map(({ type }) => type)).toEqual(['choice', 'label', 'line', 'set_value', 'label']);
  await page.getByRole('radio', { name: 'As text' }).click();
  expect(await lines(page)).toEqual(script);

  const other = await context.newPage();
  await other.goto(`${server.url}#/data/story_scenes/talk?field=steps.2`);
  await expect(editor(other)).toBeFocused();
  await other.keyboard.type(' there');
  await expect(editor(page)).toContainText('Ann: Hi there');
  await other.getByRole('button', { name: /^Undo/ }).first().click();
  for (const window of [page, other]) await expect.poll(() => lines(window)).toEqual(script);
  await other.close();

  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('\n<<if $met>>\n<<endif>>');
  await expect(page.locator('.script-remarks')).toContainText('Schema 92 cannot hold');
  await expect(button(page, 'Upgrade…')).toBeVisible();
  await button(page, 'Discard').click();
  await expect.poll(() => lines(page)).toEqual(script.slice(1));
  expect((await draftOnDisk(page, folder)).story_scenes).toEqual(story_scenes);
});

test('a dropped .yarn file is previewed, and find and replace is one undo', async ({ page, open }) => {
  const folder = copyFixture('village');
  await open(folder, { route: '#/data/story_scenes' });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['title: Gate\n---\nGuard: No flour here.\n===\n'], 'gate.yarn'));
    return transfer;
  });
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(page.locator('.drop-zones, [role=dialog]')).toHaveCount(0);
  const imported = await draftOnDisk(page, folder);
  expect(imported.story_scenes.Gate.steps[0]).toMatchObject({ speaker: 'guard', text: { en: 'No flour here.' } });

  await command(page, 'Find and replace');
  await page.getByRole('textbox', { name: 'Find' }).fill('flour');
  await page.getByRole('textbox', { name: 'Replace with' }).fill('meal');
  await expect(page.locator('mark').first()).toBeVisible();
  await shot(page, 'replace');
  await button(page, 'Preview…').click();
  await button(page, 'Replace').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect((await draftOnDisk(page, folder)).quests.flour.name.en).toBe('No meal by morning');
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => draftOnDisk(page, folder)).toEqual(imported);

  await command(page, 'Count words');
  await expect(page.getByRole('row', { name: /^Guard/ })).toHaveText('Guard30');
  await shot(page, 'words');
});

test('a language is added, exported, translated and imported in the studio, and shows what is outdated @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  await open(folder, { route: '#/data/@translations' });
  await page.getByRole('textbox', { name: 'Code of a new language' }).fill('de');
  await page.keyboard.press('Enter');
  await button(page, 'Export German (de)').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'gettext' }).click(),
  ]);
  const po = readFileSync(await download.path(), 'utf8').replace(
    'msgid "Not my trouble."\nmsgstr ""',
    'msgid "Not my trouble."\nmsgstr "Nicht mein Problem."',
  );
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Import a translation…').click(),
  ]);
  await chooser.setFiles(write(tempFolder(), 'de.po', po));
  await expect(page.getByRole('dialog')).toContainText('Nicht mein Problem.');
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(page.getByRole('progressbar', { name: 'German (de)' })).toHaveAttribute('value', '1');
  await saved(page);
  hatchery('set', folder, 'story_scenes.odile_asks.steps.2.options.2.text.en', '"No."');
  await expect(page.getByText('1 outdated')).toHaveCount(2);
  await page.getByText('1 outdated').last().click();
  await expectAccessible(page);
  await shot(page, 'translations');
  await button(page, 'Still right').last().click();
  await expect(page.getByText('1 outdated')).toHaveCount(1);
});

test('a take plays in the editor and the playtest, and a picked portrait shows there and on the site @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('village');
  write(
    folder,
    'art/odile.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="3" fill="peru"/></svg>',
  );
  const heard = (id) => page.waitForResponse((response) => response.url().includes(`${id}.mp3`) && response.ok());
  const isDrawn = (image) => expect.poll(() => image.evaluate((one) => one.naturalWidth)).toBe(8);
  await open(folder, { route: '#/data/characters/odile' });
  await button(page, 'Pick…').click();
  await button(page, 'odile.svg').click();
  await goTo(page, '#/data/story_scenes/odile_asks?field=steps.0');
  await isDrawn(preview(page).locator('img.portrait'));

  const sound = readFileSync(join(ROOT, 'fixtures/encodings/constant.mp3'));
  const noted = page.waitForResponse((response) => response.url().includes('noteTakes'));
  for (const id of ['arrival_1', 'odile_asks_1']) write(folder, `assets/audio/voice/en/${id}.mp3`, sound);
  await expect(page.locator('.take-marker')).toHaveCount(1);
  await noted;
  await Promise.all([heard('odile_asks_1'), page.keyboard.press('F9')]);
  await page.keyboard.type(' Alas.');
  await shot(page, 'take');
  await runCommand(page, 'Voice recordings');
  await shot(page, 'actors');
  await page.getByRole('radio', { name: 'Rewritten (1)' }).click();
  await expect(page.getByRole('dialog')).toContainText('Alas.');
  await page.keyboard.press('Escape');
  await saved(page);
  expect(hatchery('publish', folder).status).toBe(0);

  await goTo(page, '#/play');
  await Promise.all([heard('arrival_1'), button(page, 'Hear this line').click()]);
  await expect(page.locator('.toasts [data-tone=danger]')).toHaveCount(0);
  await goTo(page, '#/workshop/characters/odile?card=line:odile:3');
  await isDrawn(page.locator('.card img.portrait').first());
  await shot(page, 'card');
  const site = tempFolder();
  hatchery('site', folder, site);
  await page.goto(`file://${site}/index.html#/data/characters/odile`);
  await isDrawn(page.locator('img.portrait').first());
});

test('an import asks which lines were reworded, and only those keep or get a translation', async ({ page, open }) => {
  const line = (en, fr) => ({ type: 'line', text: { en, fr } });
  const steps = [line('Good day', 'Bonjour'), line('Stay', 'Reste'), line('Farewell', 'Adieu')];
  const folder = projectWith({ schema_version: 93, story_scenes: { hello: { steps } } });
  const po = join(tempFolder(), 'de.po');
  hatchery('strings', 'export', folder, po, '--language', 'de');
  await open(folder, { route: '#/data/@translations' });
  const dialog = page.getByRole('dialog');
  const importing = async (start, file, question) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), start()]);
    await chooser.setFiles(file);
    await expect(dialog).toContainText('Are these the same lines?');
    await dialog.getByRole('checkbox', { name: question }).check();
    await shot(page, 'rewordings');
    await button(dialog, 'Continue').click();
    await button(dialog, 'Import').click();
    await expect(dialog).toHaveCount(0);
    return (await draftOnDisk(page, folder)).story_scenes.hello.steps.map(({ text }) => text);
  };
  const yarn = write(tempFolder(), 'a.yarn', 'title: hello\n---\nWell met\nStay\nOff you go\n===\n');
  const question = '“Good day” → “Well met”';
  expect(await importing(() => command(page, 'Import .yarn files'), yarn, question)).toEqual([
    { en: 'Well met', fr: 'Bonjour' },
    steps[1].text,
    { en: 'Off you go' },
  ]);
  const translated = readFileSync(po, 'utf8').replace(/(msgid "(Good day|Farewell)"\nmsgstr )""/g, '$1"De $2"');
  const texts = await importing(
    () => button(page, 'Import a translation…').click(),
    write(po, '', translated),
    question,
  );
  expect(texts.map(({ de }) => de)).toEqual(['De Good day', undefined, undefined]);
});
