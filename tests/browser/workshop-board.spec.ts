import { readFileSync } from 'node:fs';
import { command, expect, expectAccessible, publish, test } from '../support/browser';
import { copyFixture, hatchery, MASTER, readJson, write } from '../support/project';
import {
  background,
  bobCard,
  card,
  centre,
  downloadOf,
  drag,
  goTo,
  inspector,
  library,
  linksOf,
  planOf,
  showCards,
} from './workshop-gestures';

test('Bob’s cards read without a click', async ({ page, open }) => {
  await open(copyFixture('bob'));
  await showCards(page);
  const meeting = card(page, 'El Tuna, first meeting');
  for (const words of [
    'Before the quest',
    'El Tuna’s tank',
    'canned by professionals',
    '“Hungry as a horse” starts',
    'Bob the horse (customer)',
  ])
    await expect(meeting).toContainText(words);
  await expect(inspector(page).getByRole('region', { name: 'Journal' })).toContainText('Bob wants a Wild Ride');
  await expect(page.getByText(/Published game, read at/)).toBeVisible();
  await expect(page.locator('.arrow[data-kind=then]').first()).toBeAttached();
  await expectAccessible(page);

  await meeting.click();
  await expect(page.locator('.arrow[data-kind=then][data-lit=true]')).toHaveCount(1);
  await expect(inspector(page).locator('section.part > h3')).toContainText([
    'When',
    'Where',
    'Who',
    'What the player sees',
    'What changes',
    'What it enables',
    'What blocks it',
    'Scope',
    'Repetition',
  ]);
  await expect(inspector(page)).toContainText('story_triggers.el_tuna_first_meeting.conditions.1');
  await expectAccessible(page);
  await page.keyboard.press('ArrowRight');
  await expect(inspector(page).getByRole('heading', { level: 2 })).toHaveText('Bob the horse sits down');
  await meeting.getByRole('link').click();
  await expect(page).toHaveURL(/#\/data\/story_triggers\/el_tuna_first_meeting/);
});

for (const language of ['English', 'Français']) {
  test(`no card cuts its words, in ${language}${language === 'English' ? ' @wide' : ''}`, async ({ page, open }) => {
    await page.setViewportSize({ width: 7400, height: 1000 });
    const folder = copyFixture('bob');
    await open(folder);
    await showCards(page);
    await command(page, language);
    await expect(page.locator('.card')).toHaveCount(
      hatchery('story', folder, 'quests:bob_hungry_horse', '--json').json.cards.length,
    );
    await page.evaluate(() => document.fonts.ready);
    const cut = await page
      .locator('.card, .card .clamp')
      .evaluateAll((all) => all.filter((one) => one.scrollHeight > one.clientHeight + 1).map((one) => one.textContent));
    expect(cut).toEqual([]);
  });
}

test('a moved card stays moved, an idea stays written, and only the moved have a position @wide', async ({
  page,
  open,
}) => {
  const folder = copyFixture('lighthouse');
  const server = await open(folder);
  await showCards(page);
  await goTo(page, 'Maëlle asks for help');
  const from = await centre(card(page, 'Maëlle asks for help'));
  await drag(page, from, { x: from.x + 20, y: from.y + 330 });
  const moved = await card(page, 'Maëlle asks for help').evaluate(({ style }) => style.transform);
  const spot = await background(page);
  await page.mouse.dblclick(spot.x, spot.y);
  await page.keyboard.type('A storm !!');
  expect(Object.keys(Object.values((await planOf(page, folder)).stories)[0].placements)).toHaveLength(2);
  await server.stop();
  await open(folder);
  await showCards(page);
  expect(await card(page, 'Maëlle asks for help').evaluate(({ style }) => style.transform)).toBe(moved);
  await expect(card(page, 'A storm !!').locator('mark')).toHaveText('!!');
  await page.getByRole('button', { name: 'To continue: 1' }).click();
  await expect(page.locator('.card[data-dimmed=false]')).toHaveCount(1);
});

test('the board follows the published game, not the draft @wide', async ({ page, open }) => {
  const folder = copyFixture('bob');
  await open(folder);
  await showCards(page);
  hatchery('set', folder, 'story_triggers.el_tuna_first_meeting.name', '"A fishy start"');
  await expect(page.getByRole('button', { name: /^Publish….*1/ })).toBeVisible();
  await expect(card(page, 'El Tuna, first meeting')).toBeVisible();
  await publish(page);
  await expect(card(page, 'A fishy start')).toBeVisible();
});

test('after the game changes, each reference that no longer fits is asked about @wide', async ({ page, open }) => {
  const folder = copyFixture('bob');
  await open(folder, { route: bobCard('line:bob:2') });
  await inspector(page).getByRole('textbox', { name: 'Notes' }).fill('Make him cry');
  await inspector(page).getByRole('button', { name: 'Idea after' }).click();
  await page.keyboard.type('Seconds');
  await goTo(page, 'Bob apologises');
  await inspector(page).getByRole('textbox', { name: 'Notes' }).fill('Too quick');
  await goTo(page, 'Bob takes his break');
  await inspector(page).getByRole('textbox', { name: 'Notes' }).fill('Needs a bell');
  const before = await planOf(page, folder);

  const master = readJson(folder, MASTER);
  master.characters.bob.dialogues.push(...master.characters.bob.dialogues.splice(2, 1));
  master.story_triggers.pause = master.story_triggers.bob_break_starts;
  delete master.story_triggers.bob_break_starts;
  delete master.story_triggers.bob_apology;
  write(folder, MASTER, master);
  await expect(page.getByText('3 references no longer fit the game.')).toBeVisible();
  expect(await planOf(page, folder)).toEqual(before);
  await goTo(page, 'Bob is still hungry');
  await expect(inspector(page).getByRole('textbox', { name: 'Notes' })).toHaveValue('');

  await page.getByRole('button', { name: 'Review…' }).click();
  await expectAccessible(page);
  const question = (name) => page.getByRole('dialog').getByRole('region', { name });
  await expect(question('Bob takes his break').getByRole('combobox')).toContainText('(pause) — likely');
  await question('Bob takes his break').getByRole('button', { name: 'It is this' }).click();
  await question('Bob gets his dish').getByRole('button', { name: 'It is this' }).click();
  await question('Bob apologises')
    .getByRole('button', { name: /It is gone/ })
    .click();
  await page.getByRole('button', { name: 'Done' }).click();
  for (const [title, note] of [
    ['Bob gets his dish', 'Make him cry'],
    ['Bob takes his break', 'Needs a bell'],
    ['Bob apologises', 'Too quick'],
  ]) {
    await goTo(page, title);
    await expect(card(page, title)).toContainText(note);
  }
  expect(linksOf(await planOf(page, folder))).toContain('bob > Seconds');
});

test('an incarnation is confirmed on its own', async ({ page, open }) => {
  const folder = copyFixture('bob');
  await open(folder, { route: '#/workshop/characters/bob' });
  await expect(library(page)).not.toContainText('Employee ·');
  await page.getByRole('button', { name: 'Confirm: Bob the horse (employee, bob_the_horse)' }).click();
  await expect(library(page).getByRole('button', { name: 'Employee · Bob the horse' })).toHaveCount(1);
  await expect(page.getByRole('button', { name: /Confirm.*bob_the_horse_copy/ })).toBeVisible();
  expect(Object.values((await planOf(page, folder)).incarnations).map(({ record }) => record.id)).toEqual([
    'bob_the_horse',
  ]);
});

test('the board exports as a picture of all its cards @wide', async ({ page, open }) => {
  await open(copyFixture('bob'));
  const { name, path } = await downloadOf(page, () => command(page, 'Export the board as a picture'));
  const picture = readFileSync(path);
  expect([name, picture.subarray(1, 4).toString()]).toEqual(['hungry-as-a-horse-board.png', 'PNG']);
  expect(picture.readUInt32BE(16)).toBeGreaterThan(8000);
  expect(picture.length).toBeGreaterThan(300_000);
});

test('a reviewer follows a card’s link on a phone, edits nothing, and prints a script @wide', async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(copyFixture('bob'), { route: bobCard('trigger:bob_gives_launcher'), flags: ['--read-only'] });
  await expect(card(page, 'Bob hands over the egg launcher')).toBeInViewport({ ratio: 0.95 });
  await expect(inspector(page)).toContainText('salade niçoise');
  await expect(page.locator('.workshop').locator('textarea, [type=checkbox], .card-after')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole('button', { name: 'Library' }).click();
  await expect(library(page)).not.toContainText('critic');
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.board')).toBeHidden();
  await expect(page.locator('.script')).toContainText(/canned by professionals.*That is my sofa.*Same time tomorrow/);
});

test('on a phone the docked playtest takes the story sheet’s place, and gives it back @wide', async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open(copyFixture('lighthouse'), { flags: ['--read-only'] });
  const sheet = page.getByRole('complementary', { name: 'Story sheet' });
  await page.getByRole('radio', { name: 'Cards' }).click();
  await page.getByRole('button', { name: 'Play on the board' }).click();
  await expect(sheet).toBeHidden();
  await page.locator('.play-choices button').first().click();
  await expect(page.locator('.play-choices button').last()).toBeInViewport({ ratio: 1 });
  await page.getByRole('button', { name: 'Close the playtest' }).click();
  await expect(sheet).toBeVisible();
});
