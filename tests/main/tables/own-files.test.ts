import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { masterOf } from '../../../src-main/data/master';
import { projectContextOf } from '../../../src-main/data/project-context';
import { Project } from '../../../src-main/project/project';
import { watchProject } from '../../../src-main/project/watch';
import { adopt } from '../../../src-main/tables/adopt';
import { offerIn } from '../../../src-main/tables/offer';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { reportOf } from '../../../src-shared/data/finding';
import { changedLines, commitAll, git, godotGame, TABLES } from '../../support/own-tables';
import { CLI, DRAFT, hashes, hatchery, MASTER, ROOT, read, readJson, tempFolder, write } from '../../support/project';

const [ITEMS, ENEMIES, WAVES] = Object.keys(TABLES);

async function adopted(files) {
  const folder = godotGame(files);
  await adopt(folder, offerIn(folder).tables);
  return folder;
}

function opened(folder, options) {
  const project = Project.open(folder, options);
  onTestFinished(() => project.close());
  return project;
}

const set = (project, path, value) => draftOf(project).update((data) => setAt(data, path.split('.'), value));
const findings = (project) =>
  validate(draftOf(project).read().value, projectContextOf(project))
    .map(reportOf)
    .map(({ level, at }) => `${level} ${at}`);
const edit = (folder, file, from, to) => write(folder, file, read(folder, file).replace(from, to));

describe('hatchery adopt', () => {
  test('takes every table, writes only its own files, and takes nothing twice', () => {
    const list = [{ id: 'a' }];
    const hidden = { 'addons/x/a.json': list, 'old/.gdignore': '', 'old/a.json': list, '.godot/a.json': list };
    const folder = godotGame({ ...TABLES, ...hidden, 'bad.json': '[{"a": 1 "b": 2}]' });
    const before = hashes(folder);
    expect(hatchery('adopt', folder, '--dry-run').stdout).toContain('enemy_id refers to team_enemies');
    expect(readdirSync(folder)).not.toContain('.hatchery');
    const { status, json } = hatchery('adopt', folder, '--json');
    expect(status).toBe(0);
    expect(json).toEqual({
      collections: [
        { name: 'team_enemies', file: ENEMIES },
        { name: 'items', file: ITEMS },
        { name: 'waves', file: WAVES },
      ],
      skipped: [expect.stringMatching(/^bad.json, line 1, column 10/)],
    });
    const after = hashes(folder);
    expect(after).toMatchObject(before);
    expect(
      Object.keys(after)
        .filter((file) => !before[file])
        .sort(),
    ).toEqual([MASTER, 'data/schemas/team_enemies.schema.json', 'data/schemas/waves.schema.json', 'hatchery.json']);
    expect(hatchery('adopt', folder, '--json').json).toEqual(json);
    expect(hashes(folder)).toEqual(after);
  });

  test('a folder with no table is refused, and left as it is', () => {
    const folder = godotGame({ 'settings.json': { volume: 1 } });
    expect(hatchery('adopt', folder).status).toBe(1);
    expect(readdirSync(folder)).toEqual(['project.godot', 'settings.json']);
  });

  test('a project that has a draft gains a table, and keeps its settings', async () => {
    const folder = godotGame({ ...TABLES, [MASTER]: { facts: { a: {} } }, 'hatchery.json': '{ "name": "Mine" }' });
    const project = opened(folder);
    await set(project, 'facts.b', {});
    await expect(adopt(folder, [{ name: 'facts', file: ITEMS }])).rejects.toThrow('already has a "facts"');
    await adopt(folder, [{ name: 'items', file: ITEMS }]);
    expect(readJson(folder, 'hatchery.json')).toEqual({ name: 'Mine', collections: [{ name: 'items', file: ITEMS }] });
    expect((await draftOf(project).publish()).published).toBe(true);
    expect([readJson(folder, MASTER), read(folder, ITEMS)]).toEqual([{ facts: { a: {}, b: {} } }, TABLES[ITEMS]]);
  });
});

test('get, set, uses, rename, import and publish reach a table by its ids, and change only those lines', async () => {
  const folder = await adopted();
  commitAll(folder);
  expect(hatchery('get', folder, 'team_enemies.7', '--json').json).toEqual(JSON.parse(TABLES[ENEMIES])[2]);
  hatchery('set', folder, 'team_enemies.2.hp', '9');
  expect(hatchery('uses', folder, 'team_enemies:7', '--json').json.uses).toEqual([{ at: 'waves.1.enemy_id' }]);
  expect(hatchery('rename', folder, 'team_enemies:7', 'boss')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('whole numbers'),
  });
  hatchery('rename', folder, 'team_enemies:7', '8');
  hatchery('import', folder, 'waves', write(tempFolder(), 'waves.csv', 'id,enemy_id\n0,2\n'));
  expect(changedLines(folder)).toEqual([]);
  expect(hatchery('publish', folder).status).toBe(0);
  expect(changedLines(folder).filter((line) => line.startsWith('+'))).toEqual([
    `+++ b/${ENEMIES}`,
    '+  {"name": "Caf\\u00e9 ghost", "no": 2, "hp": 9, "drop": ""},\r',
    '+  {"name": "Knight", "no": 8, "hp": 30, "drop": "Iron-Sword"}\r',
    '+++ b/data/game_data_master.json',
    '+  },',
    '+  "$renames": [',
    '+    {',
    expect.stringContaining('"id"'),
    '+      "collection": "team_enemies",',
    '+      "from": "7",',
    '+      "to": "8"',
    '+    }',
    '+  ]',
    `+++ b/${WAVES}`,
    '+            "enemy_id": 2',
    '+            "enemy_id": 8',
  ]);
  expect(existsSync(join(folder, DRAFT))).toBe(false);
});

test('checks know references, and what a file could not hold; the ids that it has are no error', async () => {
  const project = opened(
    await adopted({
      ...TABLES,
      'perks.json': [{ id: 'a.b', item: 'Potion' }, { id: 'c' }, { id: 'c' }, { id: 'd' }],
    }),
  );
  expect(findings(project)).toEqual(['warning perks.c~2']);
  await set(project, 'waves.0.enemy_id', 99);
  await set(project, 'team_enemies.boss', {});
  await set(project, 'items.Key', 3);
  await set(project, 'perks', undefined);
  expect(findings(project).sort()).toEqual(
    ['items.Key', 'perks', 'team_enemies.boss', 'waves.0.enemy_id'].map((at) => `error ${at}`),
  );
  expect((await draftOf(project).publish()).published).toBe(false);
});

test('two tables of one file are published together, and reviewers and the history see both', async () => {
  const folder = await adopted({ 'all.json': { swords: [{ id: 1, cut: 1 }], bows: { Yew: { far: 1 } } } });
  const project = opened(folder);
  await set(project, 'swords.1.cut', 2);
  await set(project, 'bows.Yew.far', 2);
  const reviewer = opened(folder, { readOnly: true });
  expect(masterOf(reviewer).data.swords).toEqual({ 1: { cut: 1 } });
  await draftOf(project).publish();
  expect(readJson(folder, 'all.json')).toEqual({ swords: [{ id: 1, cut: 2 }], bows: { Yew: { far: 2 } } });
  const { data, version } = masterOf(reviewer);
  expect(data.bows).toEqual({ Yew: { far: 2 } });
  expect(historyOf(project).masterBefore(version).bows).toEqual({ Yew: { far: 1 } });
});

test('what stays in the draft of a list with no id keeps to its record when a removal is published', async () => {
  const folder = await adopted();
  const project = opened(folder);
  await set(project, 'waves.0', undefined);
  await set(project, 'waves.2.delay', 8);
  await draftOf(project).publish(undefined, ['waves:0']);
  expect(readJson(folder, WAVES).waves.map(({ delay }) => delay)).toEqual([5, 2]);
  await draftOf(project).publish();
  expect(readJson(folder, WAVES).waves).toEqual([
    { delay: 5, enemy_id: 7 },
    { delay: 8, enemy_id: 1 },
  ]);
});

test('an outside edit is announced and joins the draft, in a table adopted while the project is open too', async () => {
  const folder = await adopted();
  const project = opened(folder);
  const topics = [];
  project.subscribe(({ topic }) => topics.push(topic));
  await watchProject(project);
  const announced = (change) => {
    topics.length = 0;
    return vi.waitFor(
      () => {
        if (!topics.includes('master')) change();
        expect(topics).toContain('master');
      },
      { timeout: 10_000, interval: 200 },
    );
  };
  await set(project, 'team_enemies.1.hp', 5);
  await announced(() => edit(folder, ENEMIES, '"Rat"', '"Big rat"'));
  expect(draftOf(project).read().value.team_enemies[1]).toMatchObject({ name: 'Big rat', hp: 5 });
  write(folder, 'far/away/pets.json', [{ id: 'cat' }]);
  await announced(() => edit(folder, 'hatchery.json', /\[(?!\{)/, '[{"name": "pets", "file": "far/away/pets.json"},'));
  await announced(() => write(folder, 'far/away/pets.json', [{ id: 'dog' }]));
  expect(masterOf(project).data.pets).toEqual({ 0: { id: 'dog' } });
  edit(folder, ENEMIES, '"hp": 3,', '"hp": 6,');
  await expect(draftOf(project).publish()).rejects.toThrow('team_enemies.1.hp');
});

test('a table that is broken, gone or moved in its file is named, with its own backup', async () => {
  const folder = await adopted({ 'a/t.json': [{ id: 'a', n: 1 }], 'b/t.json': { list: [{ id: 'b', n: 1 }] } });
  const project = opened(folder);
  await draftOf(project).update((data) => setAt(setAt(data, ['t', 'a', 'n'], 2), ['b_t', 'b', 'n'], 2));
  await draftOf(project).publish();
  const failure = () => hatchery('check', folder, '--json').json.error;
  write(folder, 'b/t.json', { other: [] });
  expect(failure().message).toMatch(/^b\/t.json has no list or object at "list"/);
  write(folder, 'a/t.json', '[\n{"id": }]');
  expect(failure()).toMatchObject({ code: 'broken_json', file: 'a/t.json', line: 2 });
  rmSync(join(folder, 'a/t.json'));
  const { code, backup } = failure();
  expect([code, readJson(folder, backup)]).toEqual(['missing_table', [{ id: 'a', n: 2 }]]);
});

test.each([
  [{ name: 'x', file: '../x.json' }, 'leads outside'],
  [{ name: 'x', file: MASTER }, 'Hatchery’s own'],
  [{ name: 'x', file: 'hatchery.json' }, 'Hatchery’s own'],
  [{ name: 'world', file: WAVES }, 'cannot be named'],
  [{ name: 'items', file: WAVES }, 'repeats the name'],
  [{ name: 'x', file: `res://${ITEMS}`, under: ['Potion'] }, 'overlaps "items"'],
  [{ name: 'x' }, 'collections.1.file'],
])('hatchery.json may not list %j', (source, words) => {
  const folder = godotGame({
    [MASTER]: {},
    'hatchery.json': { collections: [{ name: 'items', file: ITEMS }, source] },
  });
  expect(() => Project.open(folder)).toThrow(words);
});

test('a publishing over two tables that is killed halfway shows neither, and loses nothing', async () => {
  const model = await adopted();
  const project = opened(model);
  await set(project, 'items.Potion.price', '20');
  await set(project, 'waves.0.delay', 6);
  const isNew = (folder) => [ITEMS, WAVES].map((file) => read(folder, file) !== TABLES[file]);
  const killedAt = (step) => {
    const folder = tempFolder();
    cpSync(model, folder, { recursive: true });
    const args = ['--import', join(ROOT, 'tests/support/kill-at.mjs'), CLI, 'publish', folder];
    spawnSync(process.execPath, args, { env: { ...process.env, KILL_AT: String(step) } });
    return folder;
  };
  // The step at which the first file is replaced and the second is not, found by halving.
  let [low, high] = [1, 32];
  let folder = model;
  for (let state = ''; state !== 'true,false' && low <= high; ) {
    const step = (low + high) >> 1;
    folder = killedAt(step);
    state = isNew(folder).join();
    if (state === 'true,true') high = step - 1;
    else low = step + 1;
  }
  expect(isNew(folder)).toEqual([true, false]);
  expect(masterOf(opened(folder, { readOnly: true })).data).toEqual(masterOf(project).data);
  await Project.open(folder).close();
  expect(isNew(folder)).toEqual([false, false]);
  await draftOf(opened(folder)).publish();
  expect(isNew(folder)).toEqual([true, true]);
});

describe('git', () => {
  let model: string;
  beforeAll(async () => {
    // The game is not at the root of its repository, and one file has a key that a master has too.
    model = tempFolder();
    const files = {
      ...TABLES,
      'my [old] pets.json': {
        schema_version: 1,
        pets: [
          { tag: 'cat', a: 1 },
          { tag: 'dog', a: 1 },
        ],
      },
    };
    cpSync(await adopted(files), join(model, 'game'), { recursive: true });
    commitAll(model);
    hatchery('git-setup', join(model, 'game'));
    commitAll(model);
  });

  function merged(ours, theirs) {
    const repository = tempFolder();
    cpSync(model, repository, { recursive: true });
    const folder = join(repository, 'game');
    for (const [args, edits] of [
      [['-b', 'other'], theirs],
      [['main'], ours],
    ]) {
      git(folder, 'checkout', ...args);
      for (const change of edits) edit(folder, ...change);
      git(folder, 'commit', '-am', 'Work');
    }
    return { folder, merge: () => git(folder, 'merge', 'other') };
  }

  test('merges two changes of one line, and two records added at one place', () => {
    const pets = 'my [old] pets.json';
    const { folder, merge } = merged(
      [
        [ENEMIES, '"hp": 3,', '"hp": 5,'],
        [pets, '[', '[{"tag": "owl"},'],
      ],
      [
        [ENEMIES, '"Rat"', '"Big rat"'],
        [pets, '[', '[{"tag": "eel"},'],
      ],
    );
    merge();
    expect(read(folder, ENEMIES)).toBe(TABLES[ENEMIES].replace('"hp": 3,', '"hp": 5,').replace('"Rat"', '"Big rat"'));
    expect(readJson(folder, pets)).toMatchObject({
      schema_version: 1,
      pets: ['owl', 'eel', 'cat', 'dog'].map((tag) => ({ tag })),
    });
  });

  test('stops on two records that were given one id', () => {
    const { merge } = merged([[ENEMIES, '[', '[{"no": 9, "hp": 1},']], [[ENEMIES, '[', '[{"no": 9, "name": "Imp"},']]);
    expect(merge).toThrow(expect.objectContaining({ stdout: expect.stringContaining('conflict 9:') }));
  });
});
