import { expect } from 'vitest';
import { step } from '../shared/play/games';
import { godotTest } from '../support/godot';
import { read, write } from '../support/project';
import { gameWith, probe } from './probe';
import { raw, sceneText } from './scene-text';

const line = (text) => ({ type: 'line', text });
const gain = (address, value = 1) => step({ address, op: 'add', value });
const KEY = 'items.key.owned';

/** Each step is an expression, with the result that it must have if there is one. */
function play(folder, scene, steps) {
  const input = { ...(scene && { scene }), steps: steps.map((each) => [each].flat()[0]) };
  const found = probe(folder, 'nodes', input, { flags: ['--fixed-fps', '60'] });
  const results = steps.map((each, rank) => (Array.isArray(each) ? [each[0], found.results[rank]] : each));
  expect(results).toEqual(steps);
  expect(found.results.filter((result) => String(result).startsWith('FAILED'))).toEqual([]);
  return found;
}

const area = (name, x, type = 'Area3D', more = {}) => [
  [name, type, { position: raw(`Vector3(${x}, 0, 0)`), ...more }],
  [`${name}/Shape`, 'CollisionShape3D', { shape: raw('SubResource("ball")') }],
];
const player = [
  ...area('Player', 0, 'CharacterBody3D', { group: 'player', script: 'player.gd' }),
  ['Camera', 'Camera3D'],
];

const MAP = {
  schema_version: 93,
  world: { start: 'yard', inventory: ['items'] },
  $renames: [{ id: 'r1', collection: 'characters', from: 'blacksmith', to: 'smith' }],
  items: { key: {} },
  characters: { smith: { name: 'The smith', dialogues: [{ scene: 'bye' }] } },
  enemies: { rat: {} },
  story_scenes: {
    bye: { steps: [line('Farewell.')] },
    key: { steps: [gain(KEY), line('A key.')] },
    cold: { steps: [line('It is cold.')] },
  },
  room_elements: {
    smith: { character: 'smith', vanish_conditions: [{ address: 'characters.smith.times_talked', op: '>', value: 0 }] },
    key: { scene: 'key', once: true },
    draught: { scene: 'cold', once: true },
    rat: { enemy: 'rat', once: true },
  },
  rooms: {
    yard: {
      godot_scene: 'res://yard.tscn',
      elements: ['smith', 'key'],
      exits: [{ room: 'cellar', conditions: [{ address: KEY, op: '>', value: 0 }] }],
    },
    cellar: { godot_scene: 'res://cellar.tscn', elements: ['draught', 'rat'], exits: [{ room: 'yard' }] },
  },
};

async function levels() {
  const folder = await gameWith(MAP);
  write(folder, 'player.gd', 'extends Node3D\n\nfunc _physics_process(_delta):\n\tpass\n');
  const yard = sceneText(
    ['Yard', 'Node3D'],
    ['Room', 'room', { room: 'yard' }],
    ...player,
    ...area('Smith', 5),
    ['Smith/It', 'element', { character: 'blacksmith' }],
    ...area('Key', 10),
    ['Key/It', 'element', { kind: 'pick_up', element: 'key', activation: 'touch' }],
    ...area('Door', 15),
    ['Door/Leaf', 'Node3D'],
    ['Door/It', 'exit', { to_room: 'cellar', barrier: raw('NodePath("../Leaf")'), arrival: raw('NodePath("..")') }],
  );
  const cellar = sceneText(
    ['Cellar', 'Node3D'],
    ['Room', 'room', { room: 'cellar' }],
    ['Opening', 'scene', { scene: 'cold', activation: 'load' }],
    ...player,
    ...area('Stairs', 30),
    ['Stairs/It', 'exit', { to_room: 'yard', activation: 'touch', arrival: raw('NodePath("..")') }],
    ['Rat', 'Node3D'],
    ['Rat/It', 'element', { kind: 'fight', element: 'rat', activation: 'call' }],
  );
  write(folder, 'yard.tscn', yard);
  write(folder, 'cellar.tscn', cellar);
  return folder;
}

godotTest('levels in 3D follow the story with no code, from scene to scene and across a load', async () => {
  const found = play(await levels(), 'res://yard.tscn', [
    'go(15)',
    ['prompt()', 'Locked'],
    'press()',
    'go(5)',
    ['prompt()', 'The smith'],
    'keep()',
    'set("reads", false)',
    'press()',
    ['[at("Smith").visible, at("Player").is_physics_processing(), prompt()]', [true, false, '']],
    'set("reads", true)',
    ['[at("Smith").visible, at("Player").is_physics_processing(), prompt()]', [false, true, '']],
    ['at("Door/Leaf").visible', true],
    'go(10)',
    ['[at("Key").visible, at("Door/Leaf").visible]', [false, false]],
    'go(15)',
    'press()',
    // The player lands on the stairs, and is not sent back by them.
    ['where()', ['Cellar', 'cellar', 30]],
    ['at("Rat/It").interact()', true],
    ['[at("Rat").visible, H.value("enemies.rat.times_killed")]', [false, 1]],
    'go(0)',
    'go(30)',
    ['where()', ['Yard', 'yard', 15]],
    ['[at("Smith").visible, at("Key").visible]', [false, false]],
    'press()',
    ['where()', ['Cellar', 'cellar', 30]],
    'H.restore(kept)',
    ['[where(), at("Smith").visible]', [['Yard', 'yard', 0], true]],
  ]);
  expect(found.said).toEqual(['Farewell.', 'A key.', 'It is cold.']);
  expect(found.heard.slice(0, 4)).toEqual(['Door refused', 'Smith activated', 'Smith vanished', 'Smith finished']);
  expect(found.heard).toContain('Door opened');
  expect(found).toMatchObject({ failures: [], warnings: [], stderr: '' });
});

godotTest('when the game’s own box is freed in mid-line, the addon’s takes over', async () => {
  play(await levels(), 'res://yard.tscn', [
    'set("reads", false)',
    'get_tree().root.set_size(Vector2i(1152, 648))',
    'add_box()',
    'at("Smith/It").interact()',
    ['boxes()', ['Own']],
    'get_node("Own").queue_free()',
    ['boxes()', ['DialogueBox']],
    'press()',
    ['H.is_busy()', false],
  ]);
});

godotTest('a level that is run alone is tried where it is, and a mistyped id is told with its node', async () => {
  const folder = await levels();
  write(folder, 'cellar.tscn', read(folder, 'cellar.tscn').replace('"rat"', '"rta"'));
  const found = play(folder, 'res://cellar.tscn', [
    ['where()', ['Cellar', 'cellar', 30]],
    [
      'Array(at("Rat/It")._get_configuration_warnings())',
      [expect.stringContaining('There is no "rta" in room_elements')],
    ],
    ['Array(at("Stairs/It")._get_configuration_warnings())', []],
  ]);
  expect(found.said).toEqual(['It is cold.']);
  expect(found.failures).toEqual(['/root/Cellar/Rat/It: there is no "rta" in room_elements. Is it published?']);
});

godotTest('a level that a title screen opens after a load gives way to that of the saved room', async () => {
  play(await levels(), undefined, [
    'H.start()',
    'H.move_to("cellar")',
    'get_tree().change_scene_to_file("res://yard.tscn")',
    ['where()', ['Cellar', 'cellar', 0]],
  ]);
});

godotTest('in an open world, a button starts a scene, takes its name, and is disabled once it is spent', async () => {
  const folder = await gameWith({
    schema_version: 94,
    world: { open: true },
    story_scenes: { intro: { name: 'Begin', started_by_game: { once: true }, steps: [line('Once.')] } },
  });
  write(folder, 'menu.tscn', sceneText(['Menu', 'Control'], ['Go', 'Button'], ['Go/It', 'scene', { scene: 'intro' }]));
  const found = play(folder, 'res://menu.tscn', [
    ['[at("Go").text, at("Go").disabled]', ['Begin', false]],
    'at("Go").emit_signal("pressed")',
    ['at("Go").disabled', true],
  ]);
  expect(found.said).toEqual(['Once.']);
});

const BAG = `extends Node
var gold := 7
var counts := {}
var things: Array[String] = []
var hero: Dictionary = {"name": "Sam"}
var pet: Node
`;

async function shop(more = {}) {
  const bound = (member) => ({ set_by_game: true, bound_to: member });
  const scene = (...steps) => ({ started_by_game: {}, steps });
  const folder = await gameWith({
    schema_version: 94,
    world: { open: true, inventory: ['items'], coins: { bound_to: 'Bag.gold' } },
    items: { key: bound('Bag.counts.key'), rope: bound('Bag.things.rope'), gem: { set_by_game: true } },
    facts: {
      name: { type: 'string', ...bound('Bag.hero.name') },
      rank: { type: 'int', max: 5, ...bound('Bag.pet.process_priority') },
      ...more,
    },
    story_scenes: {
      buy: scene(
        line('Here, {fact.name}.'),
        gain('player.coins', -5),
        gain(KEY),
        gain('items.rope.owned', 2),
        line('Bye.'),
      ),
      train: scene(gain('fact.rank'), gain('items.gem.owned')),
    },
  });
  write(folder, 'bag.gd', BAG);
  write(folder, 'project.godot', read(folder, 'project.godot').replace(/^Hatchery=.*/m, '$&\nBag="*res://bag.gd"'));
  return folder;
}

godotTest('a bound value is the game’s own, and nothing is lost when both sides change it during a scene', async () => {
  const found = play(await shop(), undefined, [
    'H.start()',
    ['H.value("player.coins")', 7],
    'set("reads", false)',
    'H.start_scene("buy")',
    ['[Bag.gold, Bag.counts]', [7, {}]],
    'Bag.set("gold", 17)',
    'keep()',
    'set("reads", true)',
    ['[Bag.gold, H.value("player.coins"), Bag.counts, Bag.things]', [12, 12, { key: 1 }, ['rope', 'rope']]],
    'Bag.things.erase("rope")',
    ['H.value("items.rope.owned")', 1],
    'H.restore(kept)',
    ['[Bag.gold, H.value("player.coins"), Bag.counts, Bag.things]', [12, 12, { key: 1 }, ['rope', 'rope']]],
    ['bind_in_code("items.gem.owned")', true],
    // What the story gives waits for an object that is not there yet.
    'H.start_scene("train")',
    'Bag.set("pet", self)',
    ['[process_priority, kept.count]', [1, 1]],
    // The story's range does not cut the game's own value.
    'set("process_priority", 9)',
    ['[process_priority, H.value("fact.rank")]', [9, 5]],
  ]);
  expect(found).toMatchObject({ failures: [], said: expect.arrayContaining(['Here, Sam.']) });
});

godotTest('a member that is missing, or of another type, is told once', async () => {
  const facts = { a: 'Bga.gold', b: 'Bag.glod', c: 'Bag.hero.name' };
  const folder = await shop(
    Object.fromEntries(Object.entries(facts).map(([id, bound_to]) => [id, { set_by_game: true, bound_to }])),
  );
  expect(play(folder, undefined, ['H.start()', 'H.start_scene("buy")']).failures).toEqual([
    '"fact.a" is bound to Bga.gold, and the game has no autoload "Bga".',
    '"fact.b" is bound to Bag.glod, and Bag has no "glod".',
    '"fact.c" is bound to Bag.hero.name, which holds Sam (String).',
  ]);
});

godotTest('a debug build tells of a gift too many, across a save, and names the quests that depend on it', async () => {
  const win = (quest) => ({ steps: [step({ address: `quests.${quest}.state`, op: 'set', value: 2 })] });
  const folder = await gameWith({
    ...MAP,
    items: { key: { set_by_game: true, game_gives_at_most: 1, game_never_takes: true } },
    quests: { damp: { name: 'Damp' }, other: {} },
    story_scenes: { ...MAP.story_scenes, cold: win('damp'), bye: win('other'), chat: { steps: [line('Hm.')] } },
  });
  const found = play(folder, undefined, [
    'H.start()',
    `H.add_value("${KEY}", 1)`,
    'H.play_scene("chat")',
    'keep()',
    'H.start()',
    `H.add_value("${KEY}", 1)`,
    ['warnings', []],
    'H.restore(kept)',
    `H.add_value("${KEY}", 1)`,
    `H.add_value("${KEY}", 1)`,
    `H.set_value("${KEY}", 0)`,
    'H.play_scene("bye")',
  ]);
  const damp = 'The proof may not hold for "Damp".';
  expect(found.warnings).toEqual([
    [`The game gave more of ${KEY} than the 1 that it is said to give. ${damp}`, ['damp']],
    [`The game lowered ${KEY}, which it is said never to take. ${damp}`, ['damp']],
    [expect.stringContaining('called play_scene("bye")'), ['other']],
  ]);
  expect(found.file.actions.slice(0, 3)).toEqual([`game ${KEY} 1`, 'play_scene chat', `game ${KEY} 2`]);
});
