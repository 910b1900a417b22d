import { expect, test } from 'vitest';
import { readGameRun } from '../../src-shared/levels/game-run';
import { playableRules } from '../../src-shared/play/playable';
import { playThrough } from '../../src-shared/play/playthrough';
import { is, set, step } from '../shared/play/games';
import { godotTest } from '../support/godot';
import { copyFixture, draftGame, hashes, hatchery, projectWith, read, write } from '../support/project';
import { gameWith, probe } from './probe';
import { sceneText } from './scene-text';

function game(master, files) {
  const folder = projectWith(master);
  write(folder, 'project.godot', 'config_version=5\n\n[autoload]\n\nBag="*res://bag.gd"\n');
  for (const [path, text] of Object.entries(files)) write(folder, path, text);
  return folder;
}

const GAME_CODES = /unknown_id|renamed|unhandled|outside|offered|not_in_story|autoload|not_set|unreadable/;
const warnings = (folder) =>
  hatchery('check', folder, '--json')
    .json.findings.filter(({ code }) => GAME_CODES.test(code))
    .map(({ code, at }) => `${code} ${at}`);

const EMPTY = {
  schema_version: 93,
  world: { start: 'yard', inventory: ['items'] },
  rooms: { yard: {} },
  items: { key: {} },
};
const LEVELS = {
  'npc.gd': 'class_name Npc extends HatcheryElement\n',
  'guard.gd': '@tool\nextends Npc\n',
  'npc.tscn': sceneText(['Npc', 'Area2D'], ['It', 'Node', { script: 'guard.gd', character: 'nobody' }]),
  'hut.tscn': sceneText(['Hut', 'Node2D'], ['OldSmith', 'npc.tscn'], ['OldSmith/It', '', { character: 'smith' }]),
  'yard.tscn': sceneText(
    ['Yard', 'Node2D'],
    ['Room', 'room', { room: 'yard' }],
    ['Hut', 'hut.tscn'],
    ['Key', 'Area2D'],
    ['Key/It', 'element', { kind: 'pick_up', element: 'key', item: 'items.key.owned' }],
    ['Door', 'exit', { to_room: 'cellar' }],
  ),
  'cellar.tscn': `\ufeff${sceneText(
    ['DeepCellar', 'Node3D'],
    ['Room', 'room', { room: 'cellar' }],
    ['Rat', 'Node3D'],
    ['Rat/It', 'element', { kind: 'fight', element: 'rat' }],
    ['Opening', 'scene', { scene: 'cold', activation: 'load' }],
    ['Stairs', 'exit', { to_room: 'yard' }],
  ).replaceAll('\n', '\r\n')}`,
  'old/.gdignore': '',
  'old/attic.tscn': sceneText(['Attic', 'Node'], ['Room', 'room', { room: 'attic' }]),
};

test('sync offers what the levels hold, through instances and scripts that extend a node, and only once', () => {
  const folder = game(EMPTY, LEVELS);
  const before = hashes(folder);
  expect(hatchery('godot', 'sync', folder, '--preview', '--json').json.changes).not.toEqual([]);
  expect(hashes(folder)).toEqual(before);
  expect(hatchery('godot', 'sync', folder).status).toBe(0);
  const draft = draftGame(folder);
  expect(draft.rooms).toEqual({
    yard: { elements: ['smith', 'key'], exits: [{ room: 'cellar' }], godot_scene: 'res://yard.tscn' },
    cellar: {
      name: 'Deep cellar',
      elements: ['rat', 'cold'],
      exits: [{ room: 'yard' }],
      godot_scene: 'res://cellar.tscn',
    },
  });
  expect(draft.characters).toEqual({ smith: { name: 'Old smith', dialogues: [{ scene: 'smith' }] } });
  expect(draft.room_elements).toMatchObject({ rat: { enemy: 'rat', once: true }, cold: { scene: 'cold', once: true } });
  expect(draft.story_scenes.key.steps).toEqual([step({ address: 'items.key.owned', op: 'add', value: 1 })]);
  expect(hatchery('publish', folder).status).toBe(0);
  hatchery('rename', folder, 'rooms:cellar', 'vault');
  expect(hatchery('godot', 'sync', folder, '--json').json.changes).toEqual([]);
});

test('a rename lists the nodes and the calls, and a rewrite changes only the ids of nodes', () => {
  const folder = game(EMPTY, { ...LEVELS, 'main.gd': 'extends Node\n\nfunc f():\n\tHatchery.enter("cellar")\n' });
  hatchery('godot', 'sync', folder);
  hatchery('publish', folder);
  const places = [
    { file: 'cellar.tscn', line: 14, kind: 'node' },
    { file: 'yard.tscn', line: 28, kind: 'node' },
    { file: 'main.gd', line: 4, kind: 'code' },
  ];
  expect(hatchery('uses', folder, 'rooms:cellar', '--json').json.in_game).toEqual(places);
  expect(hatchery('rename', folder, 'rooms:cellar', 'the "vault"', '--json').json.in_game).toEqual(places);
  expect(hatchery('godot', 'sync', folder, '--rewrite', '--json').json.rewritten).toEqual([]);
  hatchery('publish', folder);
  expect(warnings(folder)).toEqual(
    expect.arrayContaining(places.map(({ file, line }) => `renamed_id ${file}:${line}`)),
  );
  hatchery('godot', 'sync', folder, '--rewrite');
  expect(read(folder, 'cellar.tscn')).toBe(LEVELS['cellar.tscn'].replace('"cellar"', '"the \\"vault\\""'));
  expect(read(folder, 'main.gd')).toContain('"cellar"');
  hatchery('rename', folder, 'items:key', 'pass', '--nodes');
  expect(read(folder, 'yard.tscn')).toContain('element = "key"\nitem = "items.pass.owned"');
});

const QUEST = {
  schema_version: 94,
  world: { open: true },
  quests: { q: {} },
  facts: { met: {}, gold: { type: 'int', set_by_game: true, bound_to: 'Bga.gold' } },
  characters: { smith: { dialogues: [{ scene: 'win', conditions: [is('fact.met', true)] }] } },
  story_functions: { lucky: {}, strong: {}, rich: { member: 'Bag.is_rich' } },
  story_scenes: {
    meet: {
      started_by_game: {},
      steps: [step(set('fact.met')), { type: 'command', name: 'shake' }, { type: 'command', name: 'fade_out' }],
    },
    win: { steps: [step(set('quests.q.state', 2))] },
    chat: { steps: [{ type: 'line', text: 'Hm.' }] },
    ask: {
      steps: ['lucky', 'strong', 'rich'].map((name) => ({ type: 'call', expression: { function: name, args: [] } })),
    },
  },
};

test('check reads GDScript, C# and scenes, and gives the file and the line', () => {
  const folder = game(QUEST, {
    'main.gd': `extends Node
const MEETING := "meet"
@onready var tale := get_node("/root/Hatchery")
func _ready():
	Hatchery.start()
	Hatchery.command_issued.connect(_on_command)
	Hatchery.start_scene(MEETING)
	tale.talk("smiht")
	# Hatchery.talk("comment")
	print("Hatchery.talk('text')")
	Hatchery.play_scene("chat")
	Hatchery.play_scene("win")
	Hatchery.set_value("fact.met", true)
	Hatchery.value("fact.%s" % name)
	Hatchery.register_function("lucky", func(): return true)
func _on_fade_out(): pass
`,
    'Door.cs': `public partial class Door : Node {
	public override void _Ready() {
		var story = GetNode("/root/Hatchery");
		story.Call("get_value", "fact.glod"); // story.Call("talk", "comment");
	}
}`,
    'npc.tscn': sceneText(['Npc', 'Area2D'], ['It', 'scene', { scene: 'chat' }]),
  });
  const lacking = 'action_not_offered quests.q';
  expect(warnings(folder)).toEqual([
    'unknown_id Door.cs:4',
    'unknown_id main.gd:8',
    'not_in_story npc.tscn:11',
    'outside_proof main.gd:12',
    'not_set_by_game main.gd:13',
    'unknown_autoload facts.gold.bound_to',
    'unhandled_command story_scenes.meet.steps.1',
    expect.stringMatching(/^unhandled_function story_scenes.ask.steps.1/),
    lacking,
  ]);
  expect(hatchery('check', folder)).toMatchObject({ status: 0, stdout: expect.stringContaining('takes "talk smith"') });
  write(folder, 'npc.gd', 'extends Node\nfunc f(id):\n\tHatchery.act("talk " + id)\n');
  expect(warnings(folder)).not.toContain(lacking);
});

test('the village offers all that its quests need, until someone is taken out, or its scene is broken', () => {
  const folder = copyFixture('village');
  const level = read(folder, 'sample/main.tscn');
  expect(warnings(folder)).toEqual([]);
  expect(hatchery('godot', 'sync', folder, '--json').json).toMatchObject({ nodes: 40, changes: [] });
  write(folder, 'sample/main.tscn', level.replace('character = "wren"\n', ''));
  expect(warnings(folder)).toEqual(['action_not_offered quests.bell']);
  write(folder, 'sample/main.tscn', level.replace('room = "mill"', 'room = "mill'));
  expect(warnings(folder)).toEqual(['unreadable_source sample/main.tscn']);
  expect(hatchery('godot', 'sync', folder).status).toBe(1);
});

godotTest('a debug build’s run is replayed by the playtest, which waits at fewer commands', async () => {
  const command = (name) => ({ type: 'command', name });
  const master = {
    schema_version: 94,
    world: { open: true },
    facts: { won: { set_by_game: true }, done: {} },
    // The run came after this, so its "won" is the new one.
    $renames: [{ id: 'r1', collection: 'facts', from: 'won', to: 'done' }],
    story_scenes: {
      duel: {
        started_by_game: {},
        steps: [
          command('fight'),
          command('bow'),
          { ...step(set('fact.done')), conditions: [is('fact.won', true)] },
          command('end'),
        ],
      },
    },
  };
  const steps = ['H.start()', 'win_at("fight")', 'H.start_scene("duel")'];
  const { file } = probe(await gameWith(master), 'nodes', { steps }, { flags: ['--fixed-fps', '60'] });
  expect(file.actions).toHaveLength(5);
  const { actions } = readGameRun(file, 'run.json', master);
  expect(actions).toEqual(['start duel', 'game fact.won 1', 'continue']);
  expect(playThrough(playableRules(master), actions).refused).toBeUndefined();
  expect(() => readGameRun({ actions: [] }, 'save.json', master)).toThrow('save.json is not a run of the game');
});

const SHOW = {
  schema_version: 94,
  world: { open: true },
  story_scenes: {
    show: {
      started_by_game: {},
      steps: ['wait', 'shake', 'fade'].map((name) => ({ type: 'command', name, args: [1] })),
    },
  },
};

test('wait and a registered command are handled, and a text that only looks like one is not', () => {
  const script = 'func _ready():\n\tHatchery.register_command("shake", shake)\n\tHatchery.start()\n\tprint("fade")\n';
  expect(warnings(game(SHOW, { 'main.gd': script }))).toEqual(['unhandled_command story_scenes.show.steps.2']);
});

test('an action that is worked out is said to turn off the check of what is offered', () => {
  const folder = game(SHOW, { 'main.gd': 'func go(action):\n\tHatchery.start()\n\tHatchery.act(action)\n' });
  expect(hatchery('check', folder, '--json').json.notices).toEqual([expect.stringContaining('main.gd:3 may take any')]);
});

test('a level that another inherits is still synced, and an instanced scene that has moved is found by its uid', () => {
  const withUid = (text) => text.replace('path="res://hut.tscn"', 'uid="uid://hut" path="res://hut.tscn"');
  const { 'hut.tscn': hut, ...others } = LEVELS;
  const folder = game(EMPTY, {
    ...others,
    'moved/hut.tscn': hut.replace('format=3', 'format=3 uid="uid://hut"'),
    'yard.tscn': withUid(LEVELS['yard.tscn']),
    'crypt.tscn': sceneText(['Crypt', 'cellar.tscn'], ['Room', '', { room: 'crypt' }]),
  });
  hatchery('godot', 'sync', folder);
  expect(draftGame(folder).rooms).toMatchObject({
    yard: { elements: ['smith', 'key'] },
    cellar: { elements: ['rat', 'cold'], godot_scene: 'res://cellar.tscn' },
    crypt: { elements: ['rat', 'cold_2'], godot_scene: 'res://crypt.tscn' },
  });
});
