import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  copyFixture,
  draftGame,
  hashes,
  hatchery,
  projectWith,
  ROOT,
  read,
  readJson,
  tempFolder,
  write,
} from '../../support/project';
import { startServer } from '../../support/server';

const file = (name, content) => write(tempFolder(), name, content);
const text = (path) => readFileSync(path, 'utf8');

describe('script', () => {
  const YARN = `title: Start
position: 1,2
---
<<declare $gold = 5>>
Baker: You have {$gold} coins. #line:greet
-> Buy <<if $gold >= 3>>
\t<<set $gold to $gold - 3>>
\t<<jump Thanks>>
-> Leave
===
title: Thanks
---
<<if visited("Start")>>
Baker: Enjoy, café included. {$gold} left.
<<endif>>
===
`;

  test('an import that may lose a translation is refused until it is told whether the line was reworded', () => {
    const steps = [{ type: 'line', text: { en: 'Good day', fr: 'Bonjour' } }];
    const yarn = file('a.yarn', 'title: hello\n---\nWell met\n===\n');
    const imported = (...flags) => {
      const folder = projectWith({ schema_version: 93, story_scenes: { hello: { steps } } });
      const { status, json } = hatchery('script', 'import', folder, yarn, '--json', ...flags);
      return status === 0 ? draftGame(folder).story_scenes.hello.steps[0].text : json.error;
    };
    expect(imported().problems).toMatchObject([{ line: 3, message: expect.stringContaining('“Good day”') }]);
    expect(imported('--reworded', 'all')).toEqual({ en: 'Well met', fr: 'Bonjour' });
    expect(imported('--reworded', 'none')).toEqual({ en: 'Well met' });
    expect(imported('--reworded', 'some').code).toBe('usage');
  });

  test('a Yarn file becomes scenes that play, however it was saved, and a second import changes nothing', () => {
    const folder = projectWith({ schema_version: 93 });
    const saved = file('a.yarn', Buffer.from(`\ufeff${YARN.replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect(hatchery('script', 'import', folder, saved, '--json').json).toMatchObject({
      added: 2,
      created: [{ name: 'gold' }, { name: 'Baker' }],
    });
    const { said } = hatchery(
      'play',
      folder,
      '--draft',
      '--scene',
      'Start',
      '--actions',
      file('a.json', ['choose 0']),
      '--json',
    ).json;
    expect(said).toMatchObject([
      { id: 'greet', speaker: 'baker', text: 'You have 5 coins.' },
      { text: 'Enjoy, café included. 2 left.' },
    ]);
    const before = hashes(folder);
    expect(hatchery('script', 'import', folder, file('a.yarn', YARN), '--json').json).toMatchObject({
      added: 0,
      changed: 0,
    });
    expect(hashes(folder)).toEqual(before);
  });

  test('what cannot be stored refuses the file, naming every line', () => {
    const folder = copyFixture('village');
    const before = hashes(folder);
    const bad =
      'title: A\nwhen: 3\n---\n<<set $n to "x" * 2>>\n<<detour C>>\n<<jump Nowhere>>\nHi #line:arrival_1\n===\ntitle: B\n---\n';
    const { status, json } = hatchery('script', 'import', folder, file('a.yarn', bad), '--json');
    expect([status, json.error.problems.map(({ line }) => line)]).toEqual([1, [2, 4, 5, 6, 7, 9]]);
    expect(hashes(folder)).toEqual(before);
  });

  test('a folder is one game, less its addons, and its problems name their files', () => {
    const folder = projectWith({ schema_version: 94, world: { open: true } });
    const scripts = copyFixture('yarn/two-files');
    write(scripts, 'addons/plugin/sample.yarn', 'not a script');
    const { json } = hatchery(
      'script',
      'import',
      folder,
      scripts,
      file('c.yarn', 'title: C\n---\nHi\n===\n'),
      '--json',
    );
    expect(json).toMatchObject({ files: 3, added: 3, warnings: [] });
    const bad = write(scripts, 'more/bad.yarn', 'title: D\n---\n<<jump>>\n===\n');
    expect(hatchery('script', 'import', folder, scripts, '--json').json.error.problems).toMatchObject([
      { file: bad, line: 3 },
    ]);
    expect(hatchery('script', 'import', folder, tempFolder(), '--json').json.error.code).toBe('no_scripts');
  });

  test('the sample of an open world has no finding, and its quests are proved', () => {
    const folder = join(tempFolder(), 'train');
    hatchery('init', folder, '--sample', '--world', 'open');
    expect(hatchery('check', folder).stdout).toContain('0 errors, 0 warnings');
    expect(hatchery('prove', folder).status).toBe(0);
  });

  test('one scene is exported, and an edited line is one change', () => {
    const [folder, out] = [copyFixture('village'), join(tempFolder(), 'a.yarn')];
    expect(hatchery('script', 'export', folder, out, '--scene', 'odile_asks', '--json').json).toEqual({ scenes: 1 });
    hatchery('script', 'import', folder, file('a.yarn', text(out).replace('Not my trouble.', 'No.')));
    expect(hatchery('status', folder, '--json').json.changes).toMatchObject([
      { at: 'story_scenes.odile_asks.steps.2.options.2.text.en', before: 'Not my trouble.', after: 'No.' },
    ]);
    expect(hatchery('script', 'export', folder, join(folder, 'data/game_data_master.json')).status).toBe(2);
  });
});

describe('strings', () => {
  const small = () =>
    projectWith({
      schema_version: 93,
      facts: { gold: { name: 'Internal', type: 'int' } },
      characters: { ann: { name: 'Ann' } },
      story_scenes: {
        s: {
          name: 'Gate',
          steps: [
            { type: 'line', id: 'a', speaker: 'ann', text: 'You have {fact.gold}, "friend".\nGo.', comment: 'sly' },
            { type: 'line', text: '=Hello' },
          ],
        },
      },
    });
  const exported = (folder, name) => {
    const out = join(tempFolder(), name);
    expect(hatchery('strings', 'export', folder, out, '--language', 'de').status).toBe(0);
    return text(out);
  };
  const translated = (po, words) => po.replace(/(Go\."\nmsgstr )""/, `$1"${words}"`);

  test('gettext: only what a player sees, a preview, then a mark once the source changes', () => {
    const folder = small();
    const po = exported(folder, 'de.po');
    expect(po).toContain('#. Speaker: Ann\n#. Scenes › Gate; sly\nmsgctxt "line:a"');
    expect(po).not.toMatch(/msgid "(Internal|Gate)"/);
    const [done, before] = [file('de.po', translated(po, 'Du hast {fact.gold}.')), hashes(folder)];
    expect(hatchery('strings', 'import', folder, done, '--preview', '--json').json.changed).toBe(1);
    expect(hashes(folder)).toEqual(before);
    hatchery('strings', 'import', folder, done);
    expect(draftGame(folder).story_scenes.s.steps[0].text.de).toBe('Du hast {fact.gold}.');
    expect(readJson(folder, 'hatchery.json').languages).toEqual(['en', 'de']);

    hatchery('set', folder, 'story_scenes.s.steps.0.text.en', '"Only {fact.gold}."');
    hatchery('publish', folder);
    const marked = exported(folder, 'de.po');
    expect(marked).toContain('#, fuzzy\nmsgctxt "line:a"');
    const progress = () => hatchery('strings', 'status', folder, '--json').json.languages[0];
    hatchery('strings', 'import', folder, file('de.po', marked));
    expect(progress()).toEqual({ language: 'de', total: 3, done: 0, outdated: 1, missing: 2 });
    hatchery('strings', 'import', folder, file('de.po', marked.replace('#, fuzzy\n', '')));
    expect(progress()).toMatchObject({ done: 1, outdated: 0 });
  });

  test('a translation that drops a value is refused by its line', () => {
    const folder = small();
    const po = translated(exported(folder, 'de.po'), 'Nichts.');
    const { status, json } = hatchery('strings', 'import', folder, file('de.po', po), '--json');
    const line = po.split('\n').indexOf('msgstr "Nichts."') + 1;
    expect([status, json.error.problems]).toEqual([
      1,
      [{ line, message: 'The translation of line:a drops {fact.gold}.' }],
    ]);
    expect(existsSync(join(folder, 'hatchery.json'))).toBe(false);
  });

  test('a sheet runs no formula, and a line with no id finds its translation after it has moved', () => {
    const folder = small();
    const sheet = exported(folder, 'de.csv').replace("'=Hello,", "'=Hello,'=Hallo");
    hatchery('set', folder, 'story_scenes.s.steps', '[{"type":"line","text":"=Hello"},{"type":"line","text":"New"}]');
    hatchery('strings', 'import', folder, file('de.csv', sheet));
    expect(draftGame(folder).story_scenes.s.steps.map((step) => step.text)).toEqual([
      { en: '=Hello', de: '=Hallo' },
      'New',
    ]);
  });

  test('a sheet reads the same with capitals in its header and spaces after its commas', () => {
    const sheet = file('de.csv', 'Key, Source, DE\ncharacters.ann.name, Ann, Anna\n');
    expect(hatchery('strings', 'import', small(), sheet, '--json').json).toMatchObject({
      language: 'de',
      changes: [{ after: 'Anna' }],
      warnings: [],
    });
  });

  test('words are counted by character and scene', () => {
    expect(hatchery('strings', 'words', small(), '--json').json).toMatchObject({
      total: [7],
      characters: [
        { id: 'ann', words: [5] },
        { id: '', words: [1] },
      ],
      scenes: [{ id: 's', words: [6] }],
    });
  });
});

test('a take is no clip, and its line is listed once rewritten, until it is recorded again', () => {
  const [folder, take] = [copyFixture('village'), 'assets/audio/voice/en/odile_asks_3.mp3'];
  const record = (name) => write(folder, take, readFileSync(join(ROOT, 'fixtures/encodings', name)));
  const coverage = () => hatchery('voice', 'coverage', folder, '--json').json;
  const before = hashes(folder);
  const { lines } = coverage();
  expect(hashes(folder)).toEqual(before);
  record('constant.mp3');
  write(folder, 'assets/audio/voice/en/typo.ogg', '');
  expect(hatchery('audio', 'sync', folder, '--json').stdout).not.toContain('voice/');
  expect(coverage()).toMatchObject({
    recorded: 1,
    missing: { length: lines - 1 },
    strays: ['res://assets/audio/voice/en/typo.ogg'],
  });
  hatchery('set', folder, 'story_scenes.odile_asks.steps.2.options.0.steps.0.text.en', '"Nothing."');
  expect(coverage().rewritten).toMatchObject([
    { id: 'odile_asks_3', text: 'Nothing.', recorded: expect.stringMatching(/^Garrick/) },
  ]);
  const sheets = tempFolder();
  hatchery('voice', 'export', folder, sheets);
  expect(read(sheets, 'odile.en.csv')).toContain(
    'odile_asks_3.ogg,Empty sacks,(the player),What does the miller say?,Nothing.,,rewritten',
  );
  record('variable.mp3');
  expect(coverage().rewritten).toEqual([]);
});

test('lines with no id are given one for their recordings', () => {
  const folder = copyFixture('bob');
  expect(hatchery('voice', 'ids', folder, '--json').json.changed).toBeGreaterThan(0);
  expect(hatchery('voice', 'coverage', folder, '--json').json.missing.filter(({ id }) => !id)).toEqual([]);
  expect(hatchery('check', folder, '--draft').status).toBe(0);
});

test('only images inside the project are served, and to reviewers only those of the published game', async () => {
  const folder = projectWith({ characters: { ann: { portrait: 'res://art/ann.png' } } });
  for (const name of ['art/ann.png', 'art/next.png']) write(folder, name, name);
  const outside = `res://../${join(file('far.png', 'far')).split(/[\\/]/).slice(-2).join('/')}`;
  for (const [flags, statuses] of [
    [[], [200, 200, 404, 403]],
    [['--read-only'], [200, 404, 404, 404]],
  ]) {
    const server = await startServer(folder, ...flags);
    try {
      const entry = await fetch(server.url, { redirect: 'manual' });
      const headers = { cookie: entry.headers.get('set-cookie')?.split(';')[0] ?? '' };
      const statusOf = async (path) =>
        (await fetch(new URL(`/api/image?${new URLSearchParams({ path })}`, server.url), { headers })).status;
      expect(
        await Promise.all(
          ['res://art/ann.png', 'res://art/next.png', 'res://data/game_data_master.json', outside].map(statusOf),
        ),
      ).toEqual(statuses);
    } finally {
      await server.stop();
    }
  }
});
