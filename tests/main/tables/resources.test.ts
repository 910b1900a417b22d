import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { masterOf, publishedOf, writesToPublish } from '../../../src-main/data/master';
import { projectContextOf } from '../../../src-main/data/project-context';
import { soundPath } from '../../../src-main/hosts/files';
import { Project } from '../../../src-main/project/project';
import { watchProject } from '../../../src-main/project/watch';
import { adopt } from '../../../src-main/tables/adopt';
import { offerIn } from '../../../src-main/tables/offer';
import { recordMentions } from '../../../src-main/tables/record-mentions';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { reportOf } from '../../../src-shared/data/finding';
import { asOfToday } from '../../../src-shared/data/past-state';
import { createRecord, duplicateRecord } from '../../../src-shared/data/records';
import { renameRecord } from '../../../src-shared/data/uses';
import { changedLines, commitAll, git, godotGame } from '../../support/own-tables';
import { copyFixture, hashes, hatchery, MASTER, ROOT, read, readJson, tempFolder, write } from '../../support/project';

const POTION = 'data/items/potion.tres';
const SWORD = 'data/items/sword.tres';
const TROLL = 'data/monsters/cave/boss.tres';

async function opened(files = {}, folder = copyFixture('resources')) {
  for (const [path, content] of Object.entries(files)) write(folder, path, content);
  await adopt(
    folder,
    offerIn(folder).tables.filter(({ doubt }) => !doubt),
  );
  commitAll(folder);
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  const change = (edit) => draftOf(project).update((data) => edit(data, projectContextOf(project).schemas));
  return {
    folder,
    project,
    change,
    data: () => masterOf(project).data,
    set: (path, value) =>
      change((data) =>
        setAt(
          data,
          path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step)),
          value,
        ),
      ),
    rename: (collection, id, to) => change((data, schemas) => renameRecord(data, schemas, { collection, id }, to)),
    publish: () => draftOf(project).publish(),
    edit: (file, from, to) => write(folder, file, read(folder, file).replace(from, to)),
  };
}

describe('resources', () => {
  test('adopt takes each class, names the project, says what it cannot read, and writes none of the game’s files', () => {
    const folder = copyFixture('resources');
    write(folder, 'data/items/torn.tres', read(folder, SWORD).replace('"Sword"', '"Sword'));
    write(folder, 'addons/other/sword.tres', read(folder, SWORD));
    const before = hashes(folder);
    expect(hatchery('adopt', folder, '--json').json).toEqual({
      collections: ['items', 'monsters'].map((name) => ({ name, file: 'data/**/*.tres' })),
      skipped: [expect.stringMatching(/^data\/items\/torn.tres, line 1\d/)],
    });
    expect(hashes(folder)).toMatchObject(before);
    expect(readJson(folder, 'hatchery.json').name).toBe('Cellar Keep');
    const { status, stdout, stderr } = hatchery('check', folder);
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining('Left out of "items"')]);
  });

  test('fields and defaults come from the scripts', async () => {
    const { data, project } = await opened();
    expect(Object.keys(data().monsters)).toEqual(['cave/boss', 'swamp/boss']);
    expect(data().items.elixir).toMatchObject({
      name: 'Élixir',
      price: 12,
      element: -1,
      slots: 5,
      grip: { x: 1, y: -2 },
    });
    expect(data().items.sword.pose).toEqual({ $godot: 'Transform2D(0, 1, -1, 0, 4, 4)' });
    expect(data().monsters['cave/boss']).toMatchObject({
      drops: { potion: 0.5 },
      bite: { $class: 'Effect', amount: 3, gives: 'potion' },
    });
    expect(projectContextOf(project).schemas.items.properties).toMatchObject({
      price: { minimum: 0, maximum: 999, description: 'In gold. See weight.' },
      element: { enum: [-1, 0, 4, 5] },
      upgrade: { 'x-reference': 'items' },
    });
  });

  test.each([
    ['items.potion.price', 30, ['-price = 25', '+price = 30']],
    ['items.potion.price', 12, ['-price = 25']],
    ['items.potion.weight', 2, ['+weight = 2.0']],
    ['items.potion.effects.0.extra', 3, ['-extra = 2.0', '+extra = 3.0']],
    ['items.potion.tint.g', 0.5, ['-tint = Color(1, 0.25, 0.25, 1)', '+tint = Color(1, 0.5, 0.25, 1)']],
    ['items.sword.verb', "it's", ['-verb = &"swing"', '+verb = &"it\\\'s"']],
    ['monsters.cave/boss.stats.speed', 45, ['-"speed": 40.0', '+"speed": 45.0']],
    ['monsters.cave/boss.stats.mood', 'calm', ['-"mood": &"angry",', '+"mood": &"calm",']],
    [
      'items.sword.icon',
      'res://art/flask.svg',
      [
        '-[ext_resource type="Texture2D" path="res://art/blade.svg" id="2_blade"]',
        '+[ext_resource type="Texture2D" path="res://art/flask.svg" id="2_blade"]',
      ],
    ],
  ])('setting %s to %s changes one line', async (path, value, lines) => {
    const { set, publish, folder } = await opened();
    await set(path, value);
    expect(changedLines(folder)).toEqual([]);
    await publish();
    expect(changedLines(folder).slice(1)).toEqual(lines);
  });

  test('what an edit leaves unused goes, and a sub-resource that two values share becomes two', async () => {
    const { set, publish, folder, edit, data } = await opened();
    edit(POTION, '[SubResource("Resource_heal")]', '[SubResource("Resource_heal"), SubResource("Resource_heal")]');
    await set('items.potion.effects.1.amount', 7);
    await publish();
    expect(data().items.potion.effects.map(({ amount }) => amount)).toEqual([20, 7]);
    expect(read(folder, POTION).match(/extra = 2.0/g)).toHaveLength(2);
    await set('items.potion.effects', []);
    await publish();
    expect(read(folder, POTION)).not.toMatch(/effect|sub_resource|\n\n\n/);
    expect(read(folder, POTION)).toContain('load_steps=4');
  });

  test('a copy and a new record get a file and a UID of their own', async () => {
    const { change, publish, folder } = await opened();
    await change((data) => duplicateRecord(data, { collection: 'monsters', id: 'cave/boss' }, 'twin', ''));
    await change((data, schemas) => createRecord(data, schemas, { collection: 'items', id: 'rope' }, { name: 'Rope' }));
    await publish();
    const twin = read(folder, 'data/monsters/cave/twin.tres');
    expect(twin).not.toContain('uid://bcave1');
    expect(twin.replace(/uid:\/\/\w+/, 'uid://bcave1')).toBe(read(folder, TROLL));
    expect(read(folder, 'data/items/rope.tres')).toMatch(
      /item.gd" id="1_item"\]\n\n\[resource\]\nscript = ExtResource\("1_item"\)\nname = "Rope"\n$/,
    );
  });

  test('a rename moves the file, keeps its UID, and mends the resources that link to it', async () => {
    const scene =
      '[gd_scene format=3]\n\n[ext_resource type="Resource" uid="uid://bpotion1" path="res://data/items/potion.tres" id="1"]\n';
    const { rename, publish, folder, project, data } = await opened({ 'shop.tscn': scene });
    const before = read(folder, POTION);
    await rename('items', 'potion', 'tonic');
    expect(recordMentions(project, 'items', ['tonic'])).toContainEqual({
      target: POTION,
      file: 'shop.tscn',
      line: 3,
      followsRename: true,
    });
    await publish();
    expect([existsSync(join(folder, POTION)), read(folder, 'data/items/tonic.tres')]).toEqual([false, before]);
    expect(changedLines(folder, TROLL).slice(2)).toEqual([
      expect.stringContaining('uid="uid://bpotion1" path="res://data/items/tonic.tres"'),
    ]);
    expect(data().monsters['cave/boss'].bite.gives).toBe('tonic');
  });

  test('a file that a script names is neither renamed nor deleted until that line changes', async () => {
    const script = 'extends Node\n# "res://data/items/sword.tres"\nvar first = preload("../data/items/sword.tres")\n';
    const { set, publish, folder, edit } = await opened({ 'scripts/start.gd': script });
    expect(hatchery('rename', folder, 'items:sword', 'sabre').stdout).toContain(
      'scripts/start.gd:3 names its file by its path',
    );
    await expect(publish()).rejects.toThrow(`scripts/start.gd:3 → ${SWORD}`);
    await set('items.sabre', undefined);
    await expect(publish()).rejects.toThrow('scripts/start.gd:3');
    expect(changedLines(folder)).toEqual([]);
    edit('scripts/start.gd', /var.*/, '');
    await publish();
    expect(existsSync(join(folder, SWORD))).toBe(false);
  });

  test('an id that loses its folder, as its namesake goes, is followed by the story', async () => {
    const { set, publish, data, folder } = await opened();
    await set('world.inventory', ['monsters']);
    await set('story_triggers', { won: { conditions: [{ address: 'monsters.cave/boss.owned', op: '>=', value: 1 }] } });
    await set('monsters.swamp/boss', undefined);
    expect((await publish()).findings.map(reportOf).filter(({ level }) => level === 'error')).toEqual([]);
    expect(Object.keys(data().monsters)).toEqual(['boss']);
    expect(read(folder, MASTER)).toContain('monsters.boss.owned');
  });

  test('Godot’s own edits merge with the draft: a value, a default, and a file that moved', async () => {
    const { set, publish, folder, edit, project, data } = await opened();
    await watchProject(project);
    const topics = [];
    project.subscribe(({ topic }) => topics.push(topic));
    await set('items.potion.price', 30);
    edit(POTION, 'amount = 20', 'amount = 21');
    await vi.waitFor(() => expect(topics).toContain('master'), 5000);
    edit('scripts/rules.gd', '2 * 5', '40');
    renameSync(join(folder, 'data/items/rare/elixir.tres'), join(folder, 'data/items/elixir.tres'));
    await publish();
    expect(data().items).toMatchObject({
      potion: { price: 30, effects: [{ amount: 21 }], upgrade: 'elixir' },
      sword: { price: 42 },
    });
    expect(read(folder, SWORD)).not.toContain('price');
  });

  test('an edit under a name that the script has since lost is pointed out, and is not published', async () => {
    const { set, publish, folder, edit, project } = await opened();
    const ignored = () =>
      validate(draftOf(project).read().value, projectContextOf(project))
        .map(reportOf)
        .flatMap(({ code, at }) => (code === 'unread_field' ? at : []));
    await set('items.potion.price', 30);
    await set('items.potion.resource_name', 'Red');
    expect(ignored()).toEqual([]);
    edit('scripts/item.gd', 'var price', 'var cost');
    edit('scripts/effect.gd', 'var amount', 'var strength');
    expect(ignored()).toEqual(expect.arrayContaining(['items.potion.price', 'items.potion.effects.0.amount']));
    await expect(publish()).rejects.toThrow(`${POTION}, price: the script has no such variable`);
    await set('items.potion.price', undefined);
    await set('items.potion.cost', 30);
    await publish();
    expect(read(folder, POTION)).toContain('cost = 30');
    expect(read(folder, POTION)).not.toContain('price');

    const script = read(folder, 'scripts/effect.gd');
    for (const taker of ['var amount', 'func _set(_name, _value):\n\treturn true']) {
      write(folder, 'scripts/effect.gd', `${script}\n${taker}\n`);
      expect(ignored()).not.toContain('items.potion.effects.0.amount');
    }
  });

  test('what Godot could not load is refused, and a value past its range is a warning', async () => {
    const { set, publish, folder, change } = await opened();
    await set('items.sword.price', 1.5);
    await set('items.potion.price', 5000);
    expect((await publish()).findings.map(reportOf).map(({ code, at }) => `${code} ${at}`)).toEqual([
      'invalid_value items.sword.price',
      'unusual_value items.potion.price',
    ]);
    await set('items.sword.price', 1);
    await set('items.sword.icon', 'res://art/gone.png');
    await expect(publish()).rejects.toThrow(`${SWORD}, icon: there is no resource res://art/gone.png`);
    await set('items.sword.icon', undefined);
    await change((data) => duplicateRecord(data, { collection: 'items', id: 'sword' }, 'Sword', ''));
    await expect(publish()).rejects.toThrow('that name is taken');
    expect(changedLines(folder)).toEqual([]);
  });

  test.each([
    [
      'items.elixir.upgrade',
      'potion',
      'circle: data/items/rare/elixir.tres → data/items/potion.tres → data/items/rare',
    ],
    ['items.sword.effects', [{ $class: 'Effect', gives: 'sword' }], `circle: ${SWORD} → ${SWORD}.`],
    ['items.potion.effects.0.extra', { $class: 'Effect', gives: 'res://shop.tscn' }, 'expects Item here'],
    ['items.sword.scene', 'res://shop.tscn', `circle: ${SWORD} → shop.tscn → ${SWORD}.`],
    ['items.sword.icon', `res://${POTION}`, 'expects Texture2D here'],
    ['items.sword.upgrade', `res://${TROLL}`, 'expects Item here'],
    ['monsters.cave/boss.cry', 'res://art/flask.svg', 'expects AudioStream here'],
    ['monsters.cave/boss.bite', { $class: 'Efect' }, 'expects Effect here'],
    ['monsters.boss', { name: 'New' }, 'data/monsters/swamp/boss.tres, and that name is taken'],
  ])('setting %s to %j is refused, since the game would lose something', async (path, value, why) => {
    const { set, publish, folder } = await opened({
      'scripts/thing.gd': `${read(ROOT, 'fixtures/resources/scripts/thing.gd')}@export var scene: PackedScene\n`,
      'shop.tscn': `[gd_scene format=3]\n\n[ext_resource type="Resource" path="res://${SWORD}" id="1"]\n`,
    });
    await set(path, value);
    await expect(publish()).rejects.toThrow(why);
    expect(changedLines(folder)).toEqual([]);
  });

  test('a script that is built into a scene names a file too', async () => {
    const source = `script/source = "extends Node\nvar first = preload(\\"res://${SWORD}\\")\n"`;
    const { rename, publish } = await opened({ 'shop.tscn': `[sub_resource type="GDScript" id="a"]\n${source}\n` });
    await rename('items', 'sword', 'sabre');
    await expect(publish()).rejects.toThrow(`shop.tscn:3 → ${SWORD}`);
  });

  test('unpublished edits follow a file that Godot renames, and an id that gains or loses its folder', async () => {
    const { set, publish, folder, data } = await opened();
    await set('items.sword.price', 77);
    await set('items.elixir.upgrade', 'sword');
    await set('monsters.cave/boss.health', 5);
    renameSync(join(folder, SWORD), join(folder, 'data/items/blade.tres'));
    renameSync(join(folder, 'data/monsters/swamp/boss.tres'), join(folder, 'data/monsters/swamp/hag.tres'));
    await set('items.blade.weight', 4);
    write(folder, 'data/items/rare/blade.tres', read(folder, 'data/items/rare/elixir.tres').replace('belixir1', 'b2'));
    expect(await publish()).toMatchObject({ published: true });
    expect(Object.keys(data().items)).toEqual(['items/blade', 'potion', 'rare/blade', 'elixir']);
    expect(data()).toMatchObject({
      items: { 'items/blade': { price: 77, weight: 4 }, elixir: { upgrade: 'items/blade' } },
      monsters: { boss: { health: 5 } },
    });
    expect(read(folder, 'data/items/blade.tres')).toContain('uid://bsword1');
  });

  test('deleted records come back as the files that they were, and a renamed one does not lend its UID', async () => {
    const { set, change, rename, publish, folder, data } = await opened();
    const past = data();
    for (const path of ['items.sword', 'items.potion', 'monsters.cave/boss']) await set(path, undefined);
    await publish();
    await change(() => past);
    await publish();
    expect(git(folder, 'status', '--short', '*.tres')).toBe('');
    await rename('items', 'sword', 'sabre');
    await publish();
    await set('items.sword', past.items.sword);
    await publish();
    expect(git(folder, 'grep', '--untracked', '-l', 'bsword1', '*.tres')).toBe('data/items/sabre.tres\n');
  });

  test('a dictionary with a key that is no record is kept as text, and stops no publishing', async () => {
    const { set, publish, edit, folder } = await opened();
    edit(TROLL, 'ExtResource("3_potion"): 0.5', 'null: 0.5');
    await set('monsters.cave/boss.health', 5);
    expect(await publish()).toMatchObject({ published: true, findings: [] });
    expect(read(folder, TROLL)).toContain('null: 0.5');
  });

  test('a past state comes back though the script has changed since', async () => {
    const { project, data, edit } = await opened();
    const definitions = () => ({ schemas: projectContextOf(project).schemas, tables: ['items', 'monsters'] });
    const past = data();
    const then = definitions();
    edit('scripts/item.gd', '@export var stacks', '@export var glows := false\n@export var stacks');
    expect(data().items.sword.glows).toBe(false);
    expect(asOfToday(past, then, data(), definitions())).toEqual(past);
  });

  test('an emptied file is named, and the rest can be edited', async () => {
    const { folder, project, set, publish } = await opened();
    write(folder, SWORD, '');
    expect(projectContextOf(project).notices.map(({ en }) => en)).toEqual([
      expect.stringContaining(`${SWORD}, line 1`),
    ]);
    await set('items.potion.price', 30);
    expect(await publish()).toMatchObject({ published: true });
    expect(read(folder, SWORD)).toBe('');
  });

  test('a rename that is cut short has not happened', async () => {
    const { folder, project, data, rename } = await opened();
    const before = data();
    await rename('items', 'potion', 'tonic');
    const writes = writesToPublish(project, publishedOf(project), draftOf(project).read().value, {});
    await project.journal.begin(writes);
    for (const { file, content, expected } of writes) await file.write(content, expected);
    expect(existsSync(join(folder, POTION))).toBe(false);
    expect(masterOf(Project.open(folder, { readOnly: true })).data).toEqual(before);
  });

  test('a spreadsheet comes back with only its change', async () => {
    const { folder, publish } = await opened();
    const sheets = tempFolder();
    for (const name of ['items', 'monsters']) {
      hatchery('export', folder, name, join(sheets, 'a.csv'));
      write(sheets, 'a.csv', read(sheets, 'a.csv').replace('Troll', 'Ogre'));
      expect(hatchery('import', folder, name, join(sheets, 'a.csv')).stderr).toBe('');
    }
    await publish();
    expect(changedLines(folder).slice(1)).toEqual(['-name = "Troll"', '+name = "Ogre"']);
  });

  test('reviewers hear a sound once a published resource links to it', async () => {
    const { set, publish, folder, project } = await opened({ 'art/cry.wav': 'RIFF' });
    const reviewers = Project.open(folder, { readOnly: true });
    await set('monsters.cave/boss.cry', 'res://art/cry.wav');
    expect(soundPath(project, 'res://art/cry.wav')).toMatch(/cry.wav$/);
    expect(() => soundPath(reviewers, 'res://art/cry.wav')).toThrow();
    await publish();
    expect(soundPath(reviewers, 'res://art/cry.wav')).toMatch(/cry.wav$/);
  });
});

describe('JSON as it is saved', () => {
  const spell = (id, cost) => `{\r\n\t"cost": ${cost}.0,\r\n\t"id": "${id}",\r\n\t"tags": [ "fire" ],\r\n}\r\n`;

  test('a folder of one file per record is a table, and a new file is like the others', async () => {
    const files = {
      'spells/spark.json': spell('spark', 1),
      'spells/sun.json': spell('sun', 9),
      'spells/order.json': '["sun"]',
    };
    const { folder, data, set, rename, publish } = await opened(files, godotGame({}));
    expect(data().spells).toEqual({ spark: { cost: 1, tags: ['fire'] }, sun: { cost: 9, tags: ['fire'] } });
    await set('spells.flame', { tags: ['fire'], cost: 4 });
    await rename('spells', 'sun', 'star');
    await publish();
    expect(read(folder, 'spells/flame.json')).toBe(spell('flame', 4));
    expect(read(folder, 'spells/star.json')).toBe(spell('star', 9));
    expect(git(folder, 'status', '--short', 'spells').split('\n').sort()).toEqual([
      '',
      ' D spells/sun.json',
      '?? spells/flame.json',
      '?? spells/star.json',
    ]);
  });

  test('a trailing comma stays, and a new record takes after its neighbours', async () => {
    const row = (id, hp) => `  { "hp": ${hp}, "id": "${id}",\n    "at": [0, 0] },\n`;
    const { folder, set, publish } = await opened(
      { 'foes.json': `[\n${row('rat', 1)}${row('bat', 2)}]\n` },
      godotGame({}),
    );
    await set('foes.owl', { at: [0, 0], hp: 3 });
    await publish();
    expect(read(folder, 'foes.json')).toBe(`[\n${row('rat', 1)}${row('bat', 2)}${row('owl', 3)}]\n`);
  });

  test('only plain tables are taken, and an empty one is never Hatchery’s', () => {
    const map = (id) => ({ id, tiles: Array(2000).fill(0), areas: [{ id: 'yard' }] });
    const folder = godotGame({
      'core/Quests.json': [],
      'Mods/Base/Items/Items.json': [{ id: 'a' }],
      'Mods/Main/Items/Items.json': [{ id: 'b' }, { id: 'c' }],
      'Mods/Main/Items/references.json': { b: { maps: ['x'] }, c: { maps: ['y'] } },
      'maps/x.json': map('x'),
      'maps/y.json': map('y'),
      'tsconfig.json': '{ // comment\n}',
      'tools/game-data-manager/data/voice_takes.json': { a: { text: 'x' }, b: { text: 'y' } },
    });
    const { collections, others, skipped } = hatchery('adopt', folder, '--also', 'team_quests', '--json').json;
    expect(collections.map(({ name }) => name)).toEqual(['base_items', 'items', 'team_quests']);
    expect(others.map(({ doubt }) => doubt)).toEqual(['index', 'part', 'part', 'level']);
    expect(skipped).toEqual([]);
  });
});
