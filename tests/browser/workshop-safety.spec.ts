import { execFileSync } from 'node:child_process';
import { command, expect, saved, test } from '../support/browser';
import { copyFixture, PLAN, projectWith, read, readJson, tempFolder, write } from '../support/project';
import { card, downloadOf, goTo, ideaTitled, inspector, library, planOf, startIntrigue } from './workshop-gestures';

function twoIdeas() {
  const folder = projectWith({});
  const ideas = { a: { story: 's', rank: 1, title: 'One' }, b: { story: 's', rank: 2, title: 'Two' } };
  write(folder, PLAN, { plan_version: 1, stories: { s: { title: 'Tale' }, t: { title: 'Yarn' } }, ideas });
  return folder;
}

const happens = (page) => inspector(page).getByRole('textbox', { name: 'What happens' });

/** Runs `meanwhile` between the page sending its next save and the save arriving. */
const beforeNextSave = (page, meanwhile) =>
  page.route(
    /patch/i,
    (route) => {
      meanwhile();
      return route.continue();
    },
    { times: 1 },
  );

test('a plan changed elsewhere merges by card, and a true clash asks', async ({ page, open }) => {
  const folder = twoIdeas();
  await open(folder);
  const elsewhere = (key, text) => () => {
    const plan = readJson(folder, PLAN);
    plan.ideas[key].text = text;
    write(folder, PLAN, plan);
  };
  await goTo(page, 'One');
  await beforeNextSave(page, elsewhere('b', 'Theirs'));
  await happens(page).fill('Mine');
  await expect(card(page, 'Two')).toContainText('Theirs');
  expect((await planOf(page, folder)).ideas).toMatchObject({ a: { text: 'Mine' }, b: { text: 'Theirs' } });

  await beforeNextSave(page, elsewhere('a', 'Their ending'));
  await happens(page).fill('My ending');
  await expect(page.getByRole('dialog')).toContainText('Their ending');
  expect(readJson(folder, PLAN).ideas.a.text).toBe('Their ending');
  await page
    .getByRole('dialog')
    .getByRole('radio', { name: /My ending/ })
    .check();
  await page.getByRole('button', { name: 'Keep these' }).click();
  expect((await planOf(page, folder)).ideas.a.text).toBe('My ending');
});

test('a full disk keeps the old plan and the work on screen, and says so', async ({ page, open }) => {
  test.skip(process.platform !== 'linux', 'It limits the size of the server’s files with prlimit.');
  const folder = twoIdeas();
  const { child } = await open(folder);
  const limit = (bytes) => execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${bytes}:`]);
  const before = read(folder, PLAN);
  limit(1000);
  await goTo(page, 'One');
  const words = 'A long night. '.repeat(200);
  await happens(page).fill(words);
  await expect(page.getByText(/Not saved yet/)).toBeVisible();
  await expect(happens(page)).toHaveValue(words);
  expect(read(folder, PLAN)).toBe(before);
  limit('unlimited');
  expect((await planOf(page, folder)).ideas.a.text).toBe(words);
});

test('switching intrigue or closing in mid-sentence loses no keystroke', async ({ page, open }) => {
  const folder = twoIdeas();
  await open(folder);
  await goTo(page, 'One');
  await happens(page).pressSequentially('Half a sen');
  await inspector(page).getByRole('combobox', { name: 'Who' }).pressSequentially('Min');
  await library(page).getByRole('button', { name: 'Yarn', exact: true }).click();
  await page.keyboard.type('nUnfinish');
  await page.goBack();
  await goTo(page, 'Two');
  await happens(page).pressSequentially('And th');
  await inspector(page).getByRole('combobox', { name: 'Where' }).pressSequentially('The att');
  await page.reload();
  await expect(card(page, 'Two')).toContainText('The att');
  const plan = await planOf(page, folder);
  expect(plan.ideas).toMatchObject({
    a: { text: 'Half a sen', who: [{ text: 'Min' }] },
    b: { text: 'And th', where: [{ text: 'The att' }] },
  });
  expect(ideaTitled(plan, 'Unfinish').story).toBe('t');
});

async function importFile(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), command(page, 'Import a plan')]);
  await chooser.setFiles(path);
}

test('the plan survives export and import @wide', async ({ page, open }) => {
  const [from, to] = [copyFixture('bob'), twoIdeas()];
  await open(from);
  await startIntrigue(page, 'Été <b>');
  await page.keyboard.type('Un\nDeux\n\n');
  const plan = await planOf(page, from);
  const { path } = await downloadOf(page, () => command(page, 'Export the plan'));
  await open(to);
  await importFile(page, path);
  await page.getByRole('button', { name: 'Add to my plan' }).click();
  expect((await planOf(page, to)).ideas).toMatchObject({ ...plan.ideas, a: { title: 'One' } });
  await importFile(page, path);
  await page.getByRole('button', { name: 'Replace my plan' }).click();
  expect(await planOf(page, to)).toEqual(plan);
});

test('an invalid imported plan is refused with its cause', async ({ page, open }) => {
  const folder = twoIdeas();
  await open(folder);
  const before = read(folder, PLAN);
  await importFile(
    page,
    write(tempFolder(), 'bad.json', { plan_version: 1, ideas: { x: { story: 's', rank: 1, title: 3 } } }),
  );
  await expect(page.getByRole('alert')).toContainText('bad.json: ideas.x.title');
  await saved(page);
  expect(read(folder, PLAN)).toBe(before);
});
