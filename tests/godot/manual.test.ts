import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { is, set, step } from '../shared/play/games';
import { godot, godotTest, runGodot } from '../support/godot';
import { hatchery, MASTER, ROOT, read, readJson, tempFolder, write } from '../support/project';
import { probe } from './probe';

const blocks = (language) =>
  [
    ...(read(ROOT, 'docs/godot.md') + read(ROOT, 'docs/box.md')).matchAll(
      new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'),
    ),
  ].map(([, code]) => code);
const MARKUP = '[b]Bold[/b] [img]res://face.png[/img] %s';
let found = {};

/** A scene with all that the box can show, beside the manual's own. */
function addRichScene(folder) {
  const master = readJson(folder, MASTER);
  master.quests = { q: { name: '[i]Errand', stages: [{ text: MARKUP }] } };
  master.characters.bea = { name: { en: 'Bea', fr: 'Béa' }, color: '#336699', portrait: 'res://face.png' };
  const options = [
    { text: 'Yes', steps: [{ type: 'line', text: 'Long. '.repeat(900) }] },
    { text: 'Closed', conditions: [is('quests.q.state', 3)] },
    { text: '[u]No', steps: [{ type: 'line', text: 'Pity.' }] },
  ];
  master.story_scenes.rich = {
    steps: [
      step(set('quests.q.state')),
      step(set('quests.q.stage')),
      { type: 'line', id: 'bea 1', speaker: 'bea', text: { fr: 'Bonjour.', en: MARKUP } },
      { type: 'choice', options },
    ],
  };
  write(folder, MASTER, master);
  for (const [from, to] of [
    ['fixtures/bob/sample/path_autotile_atlas.png', 'face.png'],
    ['fixtures/bob/assets/audio/sfx/fanfare.wav', 'assets/audio/voice/en/bea 1.wav'],
    ['fixtures/bob/assets/audio/sfx/pop.wav', 'assets/audio/voice/fr/bea 1.wav'],
  ]) {
    mkdirSync(dirname(join(folder, to)), { recursive: true });
    copyFileSync(join(ROOT, from), join(folder, to));
  }
}

beforeAll(() => {
  if (!godot) return;
  const folder = tempFolder();
  for (const command of blocks('sh')[0].trim().split('\n')) {
    const words = [...command.matchAll(/'([^']*)'|\S+/g)].map(
      ([word, quoted]) => quoted ?? (word === '.' ? folder : word),
    );
    expect(hatchery(...words.slice(1)), command).toMatchObject({ status: 0 });
  }
  const [script, ...snippets] = blocks('gdscript');
  write(folder, 'main.gd', script);
  write(folder, 'snippets.gd', ['extends Node\n', ...snippets].join('\n'));
  addRichScene(folder);
  runGodot(['--path', folder, '--import']);
  found = probe(folder, 'manual');
}, 100_000);

godotTest('the manual’s commands and code lead from an empty folder to a spoken line', () => {
  expect(found).toMatchObject({ compiles: true, first: ['Ada', 'Hello, Sam!'], typing: [true, false], closed: [] });
});

godotTest('the box shows text as text, with its portrait, colour and voice, in the locale', () => {
  expect(found).toMatchObject({
    rich: ['Bea', MARKUP],
    french: ['Béa', 'Bonjour.'],
    look: ['res://face.png', true],
    voices: ['res://assets/audio/voice/en/bea 1.wav', true, 'res://assets/audio/voice/fr/bea 1.wav'],
    is_untranslated: true,
  });
});

godotTest('options answer to the gamepad and the mouse, but not to a double press or through the journal', () => {
  expect(found).toMatchObject({
    options: ['Bea', MARKUP, 'Yes', '[u]No'],
    journal: ['Journal', '×', '[i]Errand', 'In progress', MARKUP],
    by_pad: ['Pity.'],
    restored: found.options,
  });
});

godotTest('the box opens at its full height a second time', () => {
  expect(found.fits_again).toBe(true);
});

godotTest('a line too long for the screen is read page by page', () => {
  expect(found).toMatchObject({ long_line_fits: true, pages: expect.toSatisfy((pages) => pages > 3 && pages < 20) });
});
