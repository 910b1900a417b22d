import { appendFileSync, chmodSync, cpSync, existsSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { compareWithScripts } from '../../src-main/audio/contract';
import { ADDON, shippedAddon } from '../../src-main/godot/addon';
import { SIDE_FILES } from '../../src-main/godot/hide';
import { installAddon } from '../../src-main/godot/install';
import { withAddonEnabled } from '../../src-main/godot/settings';
import { Project } from '../../src-main/project/project';
import { godot, godotTest } from '../support/godot';
import {
  copyFixture,
  DRAFT,
  hashes,
  hatchery,
  PLAN,
  projectWith,
  ROOT,
  read,
  readJson,
  tempFolder,
  write,
} from '../support/project';

const AUTOLOAD = 'Hatchery="*res://addons/hatchery/hatchery.gd"';
const PLUGIN = '"res://addons/hatchery/plugin.cfg"';

afterEach(() => vi.unstubAllEnvs());

test.each([
  [
    'none of its sections',
    '[input]\n\nx={\n"events": [1]\n}',
    `[input]\n\nx={\n"events": [1]\n}\n\n[autoload]\n\n${AUTOLOAD}\n\n[editor_plugins]\n\nenabled=PackedStringArray(${PLUGIN})\n`,
  ],
  [
    'others of both kinds, and Windows line ends',
    '[autoload]\r\n\r\nOurs="*res://$&.gd"\r\n\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray("a")\r\n\r\n[x]\r\n',
    `[autoload]\r\n\r\n${AUTOLOAD}\r\nOurs="*res://$&.gd"\r\n\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray(${PLUGIN}, "a")\r\n\r\n[x]\r\n`,
  ],
  [
    'its own Hatchery, and no plugin on',
    '[autoload]\nHatchery="*uid://b"\n[editor_plugins]\nenabled=PackedStringArray()',
    `[autoload]\nHatchery="*uid://b"\n[editor_plugins]\nenabled=PackedStringArray(${PLUGIN})`,
  ],
])('the addon is turned on, once, in a project.godot with %s', (_, before, after) => {
  expect(withAddonEnabled(before)).toBe(after);
  expect(withAddonEnabled(after)).toBe(after);
});

test('an update replaces and removes what was not edited, and keeps what was', async () => {
  const [folder, older] = [projectWith({}), tempFolder()];
  const at = (name) => `${ADDON}/${name}`;
  cpSync(shippedAddon(), older, { recursive: true });
  for (const name of ['story.gd', 'game.gd', 'dropped.gd', 'adopted.gd']) write(older, name, 'old\n');
  await installAddon(folder, older);
  for (const name of ['game.gd', 'json.gd', 'adopted.gd', 'ours.gd']) write(folder, at(name), 'edited\n');
  write(folder, at('story.gd'), 'old\r\n');
  write(
    folder,
    at('ui/journal.tscn'),
    read(folder, at('ui/journal.tscn')).replace('format=3', 'format=3 uid="uid://c4x"'),
  );

  expect(hatchery('godot', 'install', folder, '--json').json).toEqual({
    written: [at('story.gd')],
    removed: [at('dropped.gd')],
    kept: ['game.gd', 'json.gd', 'adopted.gd'].map(at),
    to_merge: [at('game.gd.new')],
  });
  for (const name of ['game.gd', 'json.gd', 'adopted.gd', 'ours.gd']) expect(read(folder, at(name))).toBe('edited\n');
  expect(read(folder, at('story.gd'))).toBe(read(shippedAddon(), 'story.gd'));
  expect(read(folder, at('game.gd.new'))).toBe(read(shippedAddon(), 'game.gd'));
  const before = hashes(folder);
  expect(await installAddon(folder)).toMatchObject({ written: [], removed: [], to_merge: [] });
  expect(hashes(folder)).toEqual(before);
});

test('a folder that cannot take the addon is refused, and nothing is written', async () => {
  const [old, outer, linked, elsewhere] = [projectWith({}), tempFolder(), projectWith({}), tempFolder()];
  write(old, 'project.godot', 'config_version=4\n');
  write(outer, 'project.godot', 'config_version=5\n');
  hatchery('init', join(outer, 'inner'), '--sample');
  symlinkSync(elsewhere, join(linked, 'addons'));
  const cases = {
    godot_too_old: old,
    not_godot_root: join(outer, 'inner'),
    not_a_project: elsewhere,
    path_outside_project: linked,
  };
  for (const [code, folder] of Object.entries(cases)) {
    await expect(installAddon(folder)).rejects.toMatchObject({ code });
    expect(existsSync(join(folder, ADDON))).toBe(false);
  }
  expect(existsSync(join(outer, 'inner/project.godot'))).toBe(false);
});

test('the draft, sites and sheets that were there before are hidden, and nothing of the game’s', () => {
  const folder = copyFixture('ferry');
  hatchery('set', folder, 'facts.fresh', '{}');
  hatchery('site', folder, join(folder, 'docs/review'));
  for (const name of ['sheet', 'kept']) hatchery('export', folder, 'rooms', join(folder, `${name}.csv`));
  write(folder, 'kept.csv.import', '[remap]\nimporter="keep"\n');
  write(folder, 'words.csv', `id,en,fr\n${Object.keys(readJson(folder, DRAFT).rooms)[0]},Pier,Quai\n`);
  const before = hashes(folder);
  expect(Object.keys(before).filter((path) => path.endsWith('.gdignore'))).toEqual(['docs/review/.gdignore']);
  expect(hatchery('godot', 'install', folder).status).toBe(0);
  const changed = Object.entries(hashes(folder)).flatMap(([path, hash]) =>
    before[path] === hash || path.startsWith('addons') ? [] : path,
  );
  expect(changed.sort()).toEqual(['project.godot', 'sheet.csv.import', `${dirname(DRAFT)}/.gdignore`]);

  write(folder, 'hatchery.json', { paths: { draft: 'scenes/draft.json' } });
  write(folder, 'scenes/main.tscn', '');
  hatchery('set', folder, 'facts.other', '{}');
  expect([existsSync(join(folder, 'scenes/draft.json')), existsSync(join(folder, 'scenes/.gdignore'))]).toEqual([
    true,
    false,
  ]);
});

test('the plugin leaves out of exports every file that the studio keeps beside the draft', () => {
  const [, listed] = /const SIDE_FILES: PackedStringArray = (.*)/.exec(read(ROOT, `${ADDON}/export_plugin.gd`));
  expect(JSON.parse(listed)).toEqual(SIDE_FILES);
});

test('the addon’s own scripts do not make every sound event look played', async () => {
  const folder = copyFixture('bob');
  await installAddon(folder);
  const project = Project.open(folder);
  const { unplayed, unlisted } = compareWithScripts(project);
  await project.close();
  expect(unlisted).toEqual([]);
  expect(unplayed).toEqual(expect.arrayContaining(['dungeon_planks_broken', 'restaurant_cooking']));
  expect(unplayed).not.toContain('enemy_hurt');
});

test('godot test says how to get a Godot', () => {
  vi.stubEnv('HATCHERY_GODOT', join(tempFolder(), 'none'));
  expect(hatchery('godot', 'test', projectWith({}), '--json')).toMatchObject({
    status: 2,
    json: { error: { code: 'no_godot' } },
  });
});

godotTest(
  'godot test plays every saved run and witness, and finds a broken run or an addon that differs @wide',
  async () => {
    if (godot.args.length > 0) {
      const words = [godot.command, ...godot.args].map((word) => `'${word}'`).join(' ');
      const launcher = write(tempFolder(), 'godot', `#!/bin/sh\nexec ${words} "$@"\n`);
      chmodSync(launcher, 0o755);
      vi.stubEnv('HATCHERY_GODOT', launcher);
    }
    const kinds = new Set();
    for (const name of ['bob', 'village', 'lighthouse', 'ferry']) {
      const folder = copyFixture(name);
      const before = hashes(folder);
      const { status, json } = hatchery('godot', 'test', folder, '--json');
      expect({ status, faults: json.plays.flatMap(({ fault }) => fault ?? []) }).toEqual({ status: 0, faults: [] });
      expect(hashes(folder)).toEqual(before);
      for (const { kind } of json.plays) kinds.add(kind);
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['run', 'witness', 'dead_end']));

    const folder = copyFixture('bob');
    const run = () => hatchery('godot', 'test', folder, '--seconds', '0');
    await installAddon(folder);
    const plan = readJson(folder, PLAN);
    write(folder, PLAN, { ...plan, runs: { ...plan.runs, bad: { name: 'Bad', actions: ['leave'], ends_with: [] } } });
    const saves = `${ADDON}/story/saves.gd`;
    write(folder, saves, read(folder, saves).replace('"beaten": beaten', '"beaten": []'));
    const { status, stdout } = run();
    expect(status).toBe(1);
    expect(stdout).toContain('FAIL  the run "Bad". Step 1 is no longer possible');
    expect(stdout).toMatch(
      /After action 1, "fight", across a save: values\.rooms\.\w+\.cleared is 1 in the studio, and nothing in Godot/,
    );
    appendFileSync(join(folder, saves), 'broken(');
    expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('saves.gd') });
  },
);
