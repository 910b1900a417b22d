import { join } from 'node:path';
import { probe } from '../godot/probe';
import { sceneText } from '../godot/scene-text';
import { command, expect, publish, saved, test } from '../support/browser';
import { button } from '../support/data-manager';
import { hatchery, ROOT, read, tempFolder, write } from '../support/project';
import { godot, runGodot } from '../support/run-godot';
import { startHatchery } from '../support/server';
import { enter, goTo, inspector, startIntrigue } from './workshop-gestures';

// What is typed here is read from the tutorial, so that the two cannot drift apart.
const TUTORIAL = read(ROOT, 'docs/tutorial.md');
const blocks = (language) =>
  [...TUTORIAL.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\\n\`\`\``, 'g'))].map(([, code]) => code);
const [[, ...LISTS], , ...IDEAS] = TUTORIAL.match(/^\|.*\|$/gm).map((row) =>
  row
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim()),
);

/** The scene of the last step, from its outline. */
function tutorialScene() {
  const above = [];
  const snake = (words) => words.toLowerCase().replaceAll(' ', '_');
  const nodes = blocks('text')[1]
    .split('\n')
    .map((line, rank) => {
      const [, indent, type, field, name] = /^( *)(\w+) *(?:(.+): (.+))?$/.exec(line);
      above.splice(indent.length / 2, Infinity, `${type}${rank}`);
      const path = above.slice(rank > 0 ? 1 : 0).join('/');
      if (!field) return [path, type];
      return [
        path,
        snake(type.replace('Hatchery', '')),
        { [snake(field)]: snake(name), ...(field === 'Room' && { hides_parent: true }) },
      ];
    });
  return sceneText(...nodes);
}

/** `npm run screenshots` sets this, to retake the tutorial's pictures. */
const picturePath = (name) => process.env.HATCHERY_PICTURES && join(ROOT, `docs/images/tutorial-${name}.png`);

test.use({ viewport: { width: 1280, height: 720 } });

test('the tutorial leads from an empty folder to a quest that is proved, and plays in Godot @wide', async ({
  page,
}) => {
  test.slow();
  const folder = join(tempFolder(), 'My game');
  const picture = async (name) => {
    await saved(page);
    if (picturePath(name)) await page.screenshot({ path: picturePath(name), animations: 'disabled' });
  };
  const follow = (name) => page.getByRole('link', { name }).first().click();
  const { url, stop } = await startHatchery(['open'], {
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: 'true', HATCHERY_HOME: tempFolder() },
  });
  page.once('close', () => stop());
  const [titles] = blocks('text').map((text) => text.split('\n'));
  const scripts = blocks('yarn');

  await test.step('1. Make a project', async () => {
    await page.goto(url);
    await page.getByRole('button', { name: /^New project/ }).click();
    await page.getByRole('button', { name: 'Choose the folder…' }).click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
    await page.keyboard.press('Enter');
  });

  await test.step('2. Write three ideas', async () => {
    await startIntrigue(page, titles[0]);
    await page.keyboard.type(titles.slice(1).join('\n'));
    await page.keyboard.press('Escape');
    for (const [rank, [title, ...cells]] of IDEAS.entries()) {
      await goTo(page, title);
      for (const [column, name] of cells.slice(0, -1).entries()) if (name) await enter(page, LISTS[column], name);
      await inspector(page)
        .getByRole('combobox', { name: 'Motif' })
        .selectOption({ label: cells.at(-1) });
      await inspector(page).getByRole('textbox', { name: 'What is said' }).fill(scripts[rank]);
    }
    await button(page, 'See the whole board').click();
    await inspector(page).getByRole('textbox', { name: 'Title' }).hover();
    await picture('ideas');
  });

  await test.step('3. Play it', async () => {
    await button(inspector(page), 'Story sheet').click();
    await button(inspector(page), 'Play the ideas').click();
    const actions = page.getByRole('region', { name: 'Possible actions' });
    for (const name of ['Talk to Ada', 'The well', 'Start', 'Talk to Ada'])
      await actions.getByRole('button', { name }).click();
    await expect(page.getByRole('region', { name: 'Journal' })).toContainText(/The lost ring.*succeeded/s);
    await picture('play');
  });

  await test.step('4. Publish it', async () => {
    await follow('Workshop');
    await button(inspector(page), 'Send to the draft').click();
    await button(page.getByRole('dialog'), 'Add to the draft').click();
    await publish(page);
  });

  await test.step('5. Break it, and let the prover find out', async () => {
    const rewrite = async (script) => {
      await follow('Data');
      await follow(/^Scenes/);
      await page.getByRole('gridcell', { name: 'Down the well', exact: true }).click();
      await page.getByRole('textbox', { name: 'Script', exact: true }).fill(script);
      await follow('Play');
      await page.getByRole('radio', { name: 'Verdicts' }).click();
    };
    await rewrite(scripts[3]);
    await expect(button(page, 'Replay the dead end')).toBeVisible();
    await expect(page.locator('main')).toContainText('Throw it back for luck.');
    await picture('dead-end');
    await rewrite(scripts[4]);
    await expect(page.locator('main').getByText('Proved', { exact: true })).toBeVisible();
    await publish(page);
  });

  await test.step('6. Run it in Godot', async () => {
    await command(page, 'Install the Godot addon');
    await expect(page.getByText('The addon is installed.').first()).toBeVisible();
    await stop();
    test.skip(!godot && !process.env.CI, 'No Godot 4: the last step of the tutorial was not run.');
    write(folder, 'main.tscn', tutorialScene());
    runGodot(['--path', folder, '--import']);
    expect(hatchery('check', folder, '--json').json.findings).toEqual([]);
    const input = { buttons: ['Ada', 'The well', 'start', 'Ada'], picture: picturePath('godot') };
    expect(probe(folder, 'tutorial', input, { window: Boolean(input.picture) })).toMatchObject({
      said: [
        'I dropped my ring in the well. Would you fetch it?',
        'Something shines in the mud.',
        'You think of Ada, and keep it after all.',
        'My ring! Take this for your trouble.',
      ],
      quest: 2,
      coins: 10,
    });
  });
});
