import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  BASE,
  CLI,
  copyFixture,
  DRAFT,
  draftGame,
  hashes,
  hatchery,
  MASTER,
  projectWith,
  read,
  readJson,
  tempFolder,
  write,
} from '../../support/project';

describe('reading', () => {
  test('check, get, status and uses tell the truth, and touch no file', () => {
    const folder = copyFixture('lighthouse');
    const before = hashes(folder);
    expect(hatchery('check', folder, '--json')).toMatchObject({
      status: 0,
      json: {
        findings: [
          { level: 'warning', code: 'masked_line', at: 'characters.maelle.dialogues.4' },
          { level: 'warning', code: 'unreachable_point', at: 'rooms.jetty.layout.points.1' },
        ],
      },
    });
    expect(hatchery('get', folder, 'enemies.king_crab.attacks.1.damage', '--json').json).toBe(9);
    expect(hatchery('get', folder, 'enemies.constructor', '--json')).toMatchObject({
      status: 1,
      json: { error: { code: 'not_found' } },
    });
    expect(hatchery('status', folder, '--json').json.changes).toEqual([]);
    expect(hatchery('uses', folder, 'facts:tide_low', '--json').json.uses).toEqual([
      { at: 'rooms.crab_cave.conditions.0.address' },
    ]);
    expect(hashes(folder)).toEqual(before);
  });

  test.each([
    ['no project', () => tempFolder(), 'not_a_project', 'it has no data/game_data_master.json'],
    ['broken JSON', () => projectWith('{\n  "a": }'), 'broken_json', 'data/game_data_master.json, line 2, column 8'],
    ['a list at the top', () => projectWith('[1]'), 'broken_json', 'expected an object'],
  ])('%s is status 2, with its cause', (_name, make, code, message) => {
    const folder = make();
    const before = hashes(folder);
    for (const args of [
      ['check', folder],
      ['set', folder, 'a', '1'],
      ['publish', folder],
    ]) {
      expect(hatchery(...args, '--json')).toMatchObject({
        status: 2,
        json: { error: { code, message: expect.stringContaining(message) } },
      });
    }
    expect(hashes(folder)).toEqual(before);
  });

  test('wrong usage is status 2, and --help is 0', () => {
    expect(hatchery('get', '--json')).toMatchObject({ status: 2, json: { error: { code: 'usage' } } });
    expect(hatchery('set', projectWith({}), 'a', 'bare', '--json').json.error.message).toContain('own quotes');
    expect(hatchery('set', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--if-version') });
  });

  test('a file past the limits is refused under a 512 MB cap', () => {
    const [huge, deep] = [projectWith('{}'), projectWith(`{"a":${'['.repeat(20_000_000)}`)];
    truncateSync(join(huge, MASTER), 257 * 1024 * 1024);
    // The data limit counts buffers too, which the heap's own limit does not.
    const check = (folder) =>
      spawnSync('sh', ['-c', 'ulimit -d 524288; exec "$@"', 'sh', process.execPath, CLI, 'check', folder], {
        encoding: 'utf8',
      });
    expect(check(huge)).toMatchObject({ status: 2, stderr: expect.stringContaining('256 MB') });
    expect(check(deep)).toMatchObject({ status: 2, stderr: expect.stringContaining('100 levels') });
  });
});

test.each([
  ['a small heap', 'exec "$0" --max-old-space-size=64 "$@"', 200_000],
  ['a limit on memory', 'ulimit -d 262144; exec "$0" "$@"', 600_000],
])('a legal file too large for %s gets a message', (_name, script, count) => {
  const records = Array.from({ length: count }, (_, n) => `"e${n}":{"name":"E","health":3}`);
  const folder = projectWith(`{"enemies":{${records.join(',')}}}`);
  const run = (project) =>
    spawnSync('sh', ['-c', script, process.execPath, CLI, 'check', project], { encoding: 'utf8' });
  expect(run(folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/master.json is too large for the memory/),
  });
  expect(run(projectWith({ notes: { long: { text: 'x'.repeat(3e6) } } })).status).toBe(0);
});

describe('the draft', () => {
  test('set, status and publish go round', () => {
    const folder = copyFixture('lighthouse');
    const master = read(folder, MASTER);
    const { version } = hatchery('status', folder, '--json').json;
    const set = hatchery('set', folder, 'enemies.gull.health', '5', '--if-version', version, '--json');
    expect(hatchery('set', folder, 'enemies.gull.health', '6', '--if-version', version, '--json')).toMatchObject({
      status: 1,
      json: { error: { code: 'version_conflict' } },
    });
    expect(hatchery('status', folder, '--json').json).toMatchObject({
      version: set.json.version,
      changes: [{ at: 'enemies.gull.health', before: 4, after: 5 }],
    });
    expect(read(folder, MASTER)).toBe(master);
    expect(hatchery('publish', folder, '--json')).toMatchObject({ status: 0, json: { published: true } });
    expect(read(folder, MASTER)).toBe(master.replace('"health": 4,', '"health": 5,'));
    expect([DRAFT, BASE].filter((file) => existsSync(join(folder, file)))).toEqual([]);
    expect(read(folder, '.hatchery/.gitignore')).toBe('*\n!/journal.json\n');
  });

  test('an error blocks publishing, never saving', () => {
    const folder = copyFixture('lighthouse');
    expect(hatchery('set', folder, 'enemies.gull.health', '-1').status).toBe(0);
    const before = hashes(folder);
    expect(hatchery('check', folder, '--draft').status).toBe(1);
    expect(hatchery('publish', folder, '--json')).toMatchObject({ status: 1, json: { published: false } });
    expect(hashes(folder)).toEqual(before);
  });

  test('set makes missing parents as the schema wants them, and refuses a way through a plain value', () => {
    const folder = projectWith({ enemies: [], facts: { f: { name: 'F' } } });
    hatchery('set', folder, 'enemies.7.attacks.0.damage', '2');
    hatchery('set', folder, 'facts.__proto__.name', '"P"');
    expect(readJson(folder, DRAFT).enemies).toEqual({ 7: { attacks: [{ damage: 2 }] } });
    expect(hatchery('get', folder, 'facts.__proto__.name', '--draft', '--json').json).toBe('P');
    for (const path of ['facts.f.name.en', 'enemies.7.attacks.5.damage'])
      expect(hatchery('set', folder, path, '1', '--json').json.error.code).toBe('invalid_path');
  });

  const PHP =
    '{\n    "facts": [],\n    "enemies": {\n        "12": {\n            "name": "\\u00c9p\\u00e9e a\\/b",\n            "sounds": [],\n            "health": 4\n        },\n        "3": {\n            "seed": 9007199254740993\n        }\n    }\n}';
  const GODOT =
    '{\n\t"enemies": [\n\t\t{\n\t\t\t"health": 4,\n\t\t\t"id": "12",\n\t\t\t"speed": 1.0\n\t\t}\n\t],\n\t"schema_version": 92.0\n}';
  const WINDOWS = '{\r\n  "enemies":  {\r\n    "12":  { "name":  "Épée’s", "health": 4 }\r\n  }\r\n}\r\n';
  test.each([
    ['PHP', PHP, (text) => Buffer.from(text)],
    ['Godot, as a list', GODOT, (text) => Buffer.from(text)],
    ['Notepad, with a BOM', WINDOWS, (text) => Buffer.from(`\ufeff${text}`)],
    ['PowerShell, in UTF-16', WINDOWS, (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['an editor in Windows-1252', WINDOWS, (text) => Buffer.from(text.replace('’', '\x92'), 'latin1')],
  ])('one edit changes one line of a file written by %s', (_name, text, encode) => {
    const folder = projectWith(encode(text));
    hatchery('set', folder, 'enemies.12.health', '5');
    expect(hatchery('publish', folder).status).toBe(0);
    expect(readFileSync(join(folder, MASTER))).toEqual(encode(text.replace('"health": 4', '"health": 5')));
  });

  test('a list of records stays a list through adding and renaming', () => {
    const folder = projectWith({ biomes: [{ id: 'a', name: 'A' }], rooms: [{ biome: 'a', id: 'r' }] });
    hatchery('set', folder, 'biomes.b.name', '"B"');
    expect(hatchery('rename', folder, 'biomes:a', 'z', '--json').json).toEqual({ changed: 2 });
    expect(draftGame(folder)).toEqual({
      $renames: [{ id: expect.any(String), collection: 'biomes', from: 'a', to: 'z' }],
      biomes: [
        { id: 'z', name: 'A' },
        { id: 'b', name: 'B' },
      ],
      rooms: [{ biome: 'z', id: 'r' }],
    });
    expect(hatchery('get', folder, 'biomes.z', '--draft', '--json').json).toEqual({ id: 'z', name: 'A' });
  });

  test('schema 91 is migrated when read, and on disk with a backup at the first write', () => {
    const folder = copyFixture('released/schema-91');
    const old = read(folder, MASTER);
    expect(hatchery('get', folder, 'story_triggers.greeting.dialogue', '--json').json).toBe('keeper');
    expect(read(folder, MASTER)).toBe(old);
    hatchery('set', folder, 'characters.keeper.name', '"Keeper"');
    expect(hatchery('status', folder, '--json').json.changes).toHaveLength(1);
    hatchery('publish', folder);
    expect(readJson(folder, MASTER)).toMatchObject({
      schema_version: 92,
      story_triggers: { greeting: { dialogue: 'keeper' } },
    });
    expect(readJson(folder, MASTER).story_triggers.bell).toEqual({ character: 'keeper', scene: 'hello' });
    const backups = readdirSync(join(folder, '.hatchery/backups')).filter((name) => name.includes('schema-91'));
    expect(read(folder, `.hatchery/backups/${backups[0]}`)).toBe(old);
  });

  test('a draft that could not be opened again is never written', () => {
    const folder = projectWith({});
    const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
    expect(hatchery('set', folder, 'schema_version', '95').status).toBe(1);
    expect(hatchery('set', folder, 'a.b', nested(99))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('100 levels'),
    });
    expect(Object.keys(hashes(folder))).toEqual([MASTER]);
    expect(hatchery('set', folder, 'a.b', nested(98)).status).toBe(0);
    expect(hatchery('check', folder, '--draft').status).toBe(0);
  });

  test('a later schema is read, never written, and says why', () => {
    const folder = projectWith({ schema_version: 95, facts: { f: { name: 'F' } } });
    expect(hatchery('get', folder, 'facts.f.name')).toMatchObject({
      status: 0,
      stdout: '"F"\n',
      stderr: expect.stringContaining('schema 95'),
    });
    expect(hatchery('set', folder, 'facts.f.name', '"G"', '--json')).toMatchObject({
      status: 2,
      json: { error: { code: 'later_schema' } },
    });
    expect(Object.keys(hashes(folder))).toEqual([MASTER]);
  });

  test('a master that changed under the draft is kept, and a true clash is asked', () => {
    const folder = projectWith({ enemies: { a: { health: 1 }, b: { health: 1 } } });
    hatchery('set', folder, 'enemies.a.health', '2');
    write(folder, MASTER, { enemies: { a: { health: 1 }, b: { health: 9 } } });
    hatchery('publish', folder);
    expect(readJson(folder, MASTER).enemies).toEqual({ a: { health: 2 }, b: { health: 9 } });

    hatchery('set', folder, 'enemies.a.health', '3');
    write(folder, MASTER, { enemies: { a: { health: 4 }, b: { health: 8 } } });
    hatchery('set', folder, 'enemies.a.name', '"A"');
    expect(hatchery('publish', folder, '--json')).toMatchObject({
      status: 1,
      json: { error: { code: 'conflict', conflicts: [{ at: 'enemies.a.health' }] } },
    });
    hatchery('publish', folder, '--keep', 'master');
    expect(readJson(folder, MASTER).enemies).toEqual({ a: { health: 4, name: 'A' }, b: { health: 8 } });
  });

  test('a sync tool’s copy and a broken side file are pointed out', () => {
    const folder = projectWith({});
    write(folder, 'data/game_data_master (1).json', {});
    write(folder, 'data/audio_contract.json', '{');
    expect(hatchery('check', folder, '--json').json.notices).toEqual([
      expect.stringContaining('game_data_master (1).json'),
      expect.stringContaining('audio_contract.json, line 1'),
    ]);
  });
});

describe('spreadsheets', () => {
  test.each([
    ['UTF-16', Buffer.from('\ufeffid\tname\r\ngull\tGoéland’s\r\n', 'utf16le')],
    ['Windows-1252', Buffer.from('id;name\r\ngull;Go\xe9land\x92s\r\n', 'latin1')],
  ])('a file in %s goes into the draft and comes out again', (_name, bytes) => {
    const folder = copyFixture('lighthouse');
    const file = write(tempFolder(), 'in.csv', bytes);
    expect(hatchery('import', folder, 'enemies', file, '--json').json).toEqual({ added: 0, changed: 1 });
    expect(readJson(folder, DRAFT).enemies.gull.name).toBe('Goéland’s');
    hatchery('export', folder, 'enemies', file);
    expect(hatchery('import', folder, 'enemies', file, '--json').json).toEqual({ added: 0, changed: 0 });
  });

  test('a bad row writes nothing', () => {
    const folder = copyFixture('lighthouse');
    expect(
      hatchery('import', folder, 'enemies', write(tempFolder(), 'in.csv', 'id,health\ngull,9\ncrab,x')),
    ).toMatchObject({ status: 1, stderr: expect.stringContaining('line 3') });
    expect(existsSync(join(folder, DRAFT))).toBe(false);
  });
});

describe('merging', () => {
  test('a conflict is status 1, and OURS keeps its own side with the rest merged', () => {
    const folder = tempFolder();
    const files = [
      { a: 1, b: 1 },
      { a: 2, b: 1 },
      { a: 3, b: 5 },
    ].map((fact, index) => write(folder, `${index}`, { facts: { f: fact } }));
    expect(hatchery('merge', ...files, '--json')).toMatchObject({
      status: 1,
      json: { conflicts: [{ at: 'facts.f.a' }] },
    });
    expect(readJson(folder, '1')).toEqual({ facts: { f: { a: 2, b: 5 } } });
  });

  test('after git-setup, git merges two branches that each added a record at the same place', () => {
    const folder = projectWith({ facts: { a: {} } });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
        cwd: folder,
        stdio: 'pipe',
      });
    const commit = (facts) => {
      write(folder, MASTER, { facts });
      git('add', '-A');
      git('commit', '-m', 'Change');
    };
    git('init', '-b', 'one');
    expect(hatchery('git-setup', folder).status).toBe(0);
    commit({ a: {} });
    git('branch', 'two');
    commit({ a: {}, b: {} });
    git('checkout', 'two');
    commit({ a: {}, c: {} });
    git('merge', 'one');
    expect(Object.keys(readJson(folder, MASTER).facts)).toEqual(['a', 'c', 'b']);
  });
});

test('init makes a valid project or the sample, and overwrites nothing', () => {
  for (const flags of [[], ['--sample']]) {
    const folder = join(tempFolder(), 'new game');
    expect(hatchery('init', folder, ...flags).status).toBe(0);
    expect(hatchery('check', folder, '--json').json.findings).toEqual([]);
    const before = hashes(folder);
    expect(hatchery('init', folder, '--sample', '--json')).toMatchObject({
      status: 2,
      json: { error: { code: 'already_exists' } },
    });
    expect(hashes(folder)).toEqual(before);
  }
});
