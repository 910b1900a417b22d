import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { filesUnder } from '../../src-main/project/disk';
import { godotTest, runGodot } from '../support/godot';
import { halfPublish } from '../support/half-published';
import { BASE, hatchery, MASTER, PLAN, ROOT, read, readJson, tempFolder, write } from '../support/project';
import { SEED } from '../support/runs';
import { gameWith, PRESET, probe } from './probe';

const SECRET = 'the butler did it';

/** Frames follow one another at once, so that a walk takes no time. */
const QUICKLY = { flags: ['--fixed-fps', '60'] };

const play = (game, input, options) => probe(game, 'sample', { ...input, seed: SEED }, options);

function sample(world) {
  const folder = tempFolder();
  expect(hatchery('init', folder, '--sample', '--world', world).status).toBe(0);
  return folder;
}

function exported(folder, preset = PRESET) {
  const pack = join(tempFolder(), 'game.pck');
  write(folder, 'export_presets.cfg', preset);
  const { stderr } = runGodot(['--path', folder, '--export-pack', 'Game', pack]);
  const [before, after] = stderr.split(/WARNING: Hatchery: a publishing has not finished.*(?:\n +.*)*/);
  expect(after !== undefined).toBe(existsSync(join(folder, '.hatchery/journal.json')));
  expect(before + (after ?? '')).not.toMatch(/SCRIPT ERROR|addons\/hatchery/);
  return pack;
}

const privateAmong = (files) => files.filter((file) => /draft|plan|review|sheet/.test(file));

godotTest('the exported dungeon plays a quest with its sounds, and holds no draft, plan, site or sheet @wide', () => {
  const folder = sample('dungeon');
  // As in a project from before the addon: nothing is hidden, and no plugin looks after the export.
  rmSync(join(folder, dirname(PLAN), '.gdignore'));
  write(folder, 'project.godot', read(folder, 'project.godot').replace(/\[editor_plugins\].*/s, ''));
  hatchery('set', folder, 'characters.bob.name', JSON.stringify(SECRET));
  write(folder, BASE, read(folder, MASTER));
  hatchery('site', folder, join(folder, 'review'), '--with-plan');
  hatchery('export', folder, 'characters', join(folder, 'sheet.csv'));
  for (const file of ['sheet_fr.csv', 'sheet_fr.po'])
    expect(hatchery('strings', 'export', folder, join(folder, file), '--language', 'fr').status).toBe(0);
  expect(hatchery('voice', 'export', folder, join(folder, 'sheets')).status).toBe(0);
  const pack = exported(folder);
  expect(readFileSync(pack).includes(SECRET)).toBe(false);

  const actions = [
    'force enter pantry',
    'fight',
    'force enter el_tuna_lair',
    'leave',
    'seat bob_guest',
    'serve bob_guest',
    'enter',
  ];
  const found = play(pack, { actions });
  expect(found.journal).toMatchObject([{ name: 'Hungry as a horse', state: 2, entries: [{ index: 1 }] }]);
  expect(found.said).toContain('Table for one. Do not ask about the long face.');
  expect(found.clips).toEqual(
    expect.arrayContaining(['bistro_waltz', 'cellar_drips', 'deflate', 'bob_at_table', 'coins']),
  );
  expect(found.peak).toBeGreaterThan(0.01);
  expect(found.stderr).not.toMatch(/leaked|still in use/);
  expect(found.files).toContain(`res://${MASTER}`);
  expect(privateAmong(found.files)).toEqual([]);
});

godotTest(
  'the exported village plays a quest, and the plugin leaves out a draft that lies beside the master @wide',
  async () => {
    const folder = sample('map');
    write(folder, 'hatchery.json', {
      ...readJson(folder, 'hatchery.json'),
      paths: { draft: 'data/draft.json', plan: 'plan.json' },
    });
    hatchery('set', folder, 'characters.odile.name', JSON.stringify(SECRET));
    write(folder, 'plan.json', { plan_version: 1 });
    write(folder, 'data/draft.base.json', read(folder, MASTER));
    write(folder, 'sheet.name.translation', '');
    write(folder, 'sheet.csv.import', '[remap]\n\nimporter="skip"\n');
    // Downloaded with the studio closed, so that nothing has hidden them.
    write(folder, 'sheet of records.csv', `\ufeffid,name,name.en,hp\r\nodile,${SECRET},${SECRET},1\r\n`);
    write(folder, 'sheet_fr.csv', `\ufeffkey,speaker,context,status,source,fr\r\nk,,,,${SECRET},${SECRET}\r\n`);
    write(folder, 'words.csv', '\ufeffid,en,notes\r\nhello,Hello,\r\n');
    await halfPublish(folder, { [MASTER]: { name: SECRET }, 'hatchery.json': {} });
    const pack = exported(folder);
    expect(readFileSync(pack).includes(SECRET)).toBe(false);

    const { witness } = hatchery('prove', folder, '--quest', 'flour', '--json').json.quests.flour;
    const found = play(pack, { actions: witness }, QUICKLY);
    expect(found.missing).toBeUndefined();
    expect(found.journal.map(({ state }) => state)).toEqual([2]);
    expect(found.clips).toEqual(expect.arrayContaining(['village_waltz', 'step', 'fanfare']));
    expect(found.files).toContain('res://words.en.translation');
    expect(found.peak).toBeGreaterThan(0.01);
    expect(privateAmong(found.files)).toEqual([]);
  },
);

godotTest(
  'the village is walked to its end with the keyboard, and a shut gate stops the player and says why @wide',
  () => {
    const folder = sample('map');
    runGodot(['--path', folder, '--import']);
    // A class with no base is missing from the editor's list of nodes.
    const classes = read(folder, '.godot/global_script_class_cache.cfg');
    expect(classes.match(/"base": .*/g)).toEqual(Array(6).fill('"base": &"Node",'));
    let actions = [];
    for (const quest of ['flour', 'swarm', 'bell']) {
      const from = write(tempFolder(), 'actions.json', actions);
      actions = hatchery('prove', folder, '--quest', quest, '--from', from, '--json').json.quests[quest].witness;
    }
    const detour = ['enter chapel', 'push Tower', 'enter square'];
    // What the ring gives is rolled.
    const steps = actions.flatMap((action) =>
      action.startsWith('roll') ? [] : action === 'use fairy_ring' ? `repeat ${action}` : action,
    );
    const found = play(folder, { actions: [...detour, ...steps], is_silent: true }, QUICKLY);
    expect(found.missing).toBeUndefined();
    expect(found.pushed).toEqual([['chapel', 'The tower is locked']]);
    expect(found.journal.map(({ state }) => state)).toEqual([2, 2, 2]);
    const file = write(tempFolder(), 'run.json', { hatchery_run: 1, ...found.run });
    expect(hatchery('play', folder, '--actions', file, '--json').json.values).toMatchObject({
      'quests.flour.state': 2,
      'quests.swarm.state': 2,
      'quests.bell.state': 2,
    });
    expect(found.stderr).not.toMatch(/WARNING|ERROR/);
  },
);

godotTest('the night train plays a quest, when only its own scene is selected for export @wide', () => {
  const folder = sample('open');
  const selected = 'export_filter="resources"\nexport_files=PackedStringArray("res://sample/main.tscn")';
  const pack = exported(folder, PRESET.replace('export_filter="all_resources"', selected));
  const { witness } = hatchery('prove', folder, '--quest', 'nightcap', '--json').json.quests.nightcap;
  const found = play(pack, {
    actions: witness.filter((action) => /^(start|talk|choose) /.test(action)),
    is_silent: true,
  });
  expect(found.journal).toContainEqual(expect.objectContaining({ quest: 'nightcap', state: 2 }));
});

// `npm run screenshots` sets this.
if (process.env.HATCHERY_PICTURES)
  godotTest('the README’s picture shows the village in mid-conversation', () => {
    const folder = sample('map');
    runGodot(['--path', folder, '--import']);
    const actions = ['enter bakery', 'talk odile', '', `picture ${join(ROOT, 'docs/images/godot.png')}`];
    const { missing, said } = play(folder, { actions }, { ...QUICKLY, window: true });
    expect(missing).toBeUndefined();
    expect(said.at(-1)).toContain('bring your own flour');
  });

godotTest('Godot has no warning on the addon’s scripts, untyped declarations included', async () => {
  const folder = await gameWith({});
  const settings = ['exclude_addons=false', 'directory_rules={}', 'untyped_declaration=1'];
  write(
    folder,
    'project.godot',
    `${read(folder, 'project.godot')}\n[debug]\n${settings.map((line) => `gdscript/warnings/${line}\n`).join('')}`,
  );
  write(folder, 'addons/hatchery/control.gd', 'extends Node\n\nfunc f() -> void:\n\tvar unused := 1\n');
  const scripts = filesUnder(join(ROOT, 'addons/hatchery')).filter((file) => file.endsWith('.gd'));
  const paths = [...scripts, 'control.gd'].map((file) => `res://addons/hatchery/${file}`);
  // Godot prints warnings only to a debugger.
  const { refused, stderr } = probe(folder, 'warnings', paths, { flags: ['--debug'] });
  expect(refused).toEqual([]);
  expect(stderr.match(/WARNING.*\n.*addons\/hatchery.*/g)).toEqual([expect.stringContaining('control.gd:4')]);
});
