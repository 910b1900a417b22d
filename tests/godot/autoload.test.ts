import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { add, is, set, step } from '../shared/play/games';
import { godot, godotTest } from '../support/godot';
import { MASTER, read, write } from '../support/project';
import { SEED } from '../support/runs';
import { gameWith, probe } from './probe';

const line = (text, more) => ({ type: 'line', text, ...more });
const command = (name, ...args) => ({ type: 'command', name, args });
const option = (text, ...steps) => ({ text, steps });
const choice = (...options) => ({ type: 'choice', options });
const question = choice(option('Yes', line('Good.')), { text: 'Never', conditions: [is('fact.n', 9)] }, option('No'));

const GAME = {
  schema_version: 93,
  world: { start: 'hall' },
  facts: { n: { type: 'int' }, old: { default: true }, paid: {} },
  quests: { q: { name: 'Errand', stages: [{ text: 'Asked at {fact.n}.' }, { id: 'end', text: 'Done.' }] } },
  characters: { ann: { dialogues: [{ scene: 'ask' }] } },
  room_elements: { ann: { character: 'ann' } },
  enemies: { rat: { on_killed: [add('fact.n', 10)] }, bat: {} },
  rooms: {
    hall: { elements: ['ann'], exits: [{ room: 'yard' }] },
    yard: { waves: [{ enemies: ['rat'] }, { enemies: ['bat'] }] },
  },
  story_triggers: { rich: { conditions: [is('player.coins', 6)], on_fired: [set('fact.paid')] } },
  story_scenes: {
    ask: {
      steps: [
        line('At {fact.n}.'),
        step(add('fact.n')),
        step(set('quests.q.state')),
        step(set('quests.q.stage')),
        command('wait', 2, 0.5),
        line('Now {fact.n}.'),
        question,
      ],
    },
    shop: { steps: [command('pay', 3), command('pay', 3), choice(option('Bye'))] },
    hello: { steps: [line({ en: 'Hi {hero}.', fr: 'Salut {hero}, \\{hero} {fact.n} {who}.' })] },
    dice: {
      steps: [
        {
          type: 'random',
          options: [3, 1, 0].map((weight) => ({ weight, steps: [line(`weight ${weight}`)] })),
        },
      ],
    },
    spin: {
      steps: [
        { type: 'random', options: [{}] },
        { type: 'goto', scene: 'spin' },
      ],
    },
    loop: { steps: [{ type: 'goto', scene: 'loop' }] },
  },
};
const DUNGEON = {
  rooms: {
    a: { level: 1 },
    b: { level: 1 },
    rare: { replaces: { level: 1, chance: 0.2 } },
    never: { replaces: { level: 1, chance: 0 } },
  },
};

const withAsk = (...steps) => ({ ...GAME, story_scenes: { ...GAME.story_scenes, ask: { steps } } });
const begin = [['publish', GAME], ['start'], ['forget']];
const toChoice = [...begin, ['talk', 'ann'], ['advance'], ['release'], ['advance'], ['keep'], ['forget']];
const later = (master) => [['start'], ['publish', master], ['forget'], ['go_back']];
const dice = Array.from({ length: 60 }, () => [['play_scene', 'dice'], ['advance']]).flat();

const SCRIPTS = {
  early: [['talk', 'ann']],
  pace: [
    ...begin,
    ['talk', 'ann'],
    ['talk', 'ann'],
    ['journal'],
    ['advance'],
    ['advance'],
    ['available'],
    ['release'],
    ['advance'],
    ['choose', 1],
    ['choose', 0],
    ['advance'],
    ['journal'],
  ],
  reports: [
    ...begin,
    ['play_scene', 'shop'],
    ['report_kill', 'rat'],
    ['keep'],
    ['forget'],
    ['go_back'],
    ['choose', 0],
    ['set_value', 'fact.n', 1],
    ['speak', 'nobody'],
  ],
  locale: [...begin, ['speak_in', 'fr_CA', { hero: '{fact.n}' }], ['play_scene', 'hello'], ['speak_in', 'en', {}]],
  weights: [...begin, ['tally', SEED, 1000, 'play_scene', ['dice']]],
  rolls: [...begin, ['start', SEED], ['keep'], ['forget'], ...dice],
  rollsAgain: [['start', SEED + 1], ['go_back'], ['forget'], ...dice],
  spin: [...begin, ['play_scene', 'spin'], ['start'], ['play_scene', 'loop'], ['talk', 'ann'], ['start']],
  midLine: [...begin, ['talk', 'ann'], ['save_game'], ['start'], ['forget'], ['load_game'], ['advance']],
  moved: [
    ...toChoice,
    ...later(
      withAsk(choice(option('Other')), {
        type: 'if',
        branches: [{ steps: [choice(option('New'), option('No'), option('Yes', line('Better.')))] }],
      }),
    ),
    ['choose', 2],
  ],
  reworded: [...toChoice, ...later(withAsk(line('Hm.'), choice(option('Aye'), option('Nay'))))],
  closed: [...toChoice, ...later(withAsk(choice({ text: 'Yes', conditions: [is('fact.n', 9)] }), line('After.')))],
  removed: [...toChoice, ...later(withAsk(line('No more.'))), ['ask', 'notes']],
  records: [
    ...toChoice,
    ['choose', 2],
    ['enter', 'yard'],
    ['fight'],
    ['keep'],
    ...later({
      ...GAME,
      facts: { fresh: { default: true }, n: { type: 'int', max: 5 } },
      quests: { q: { stages: [{ text: 'First.' }, ...GAME.quests.q.stages] } },
      rooms: { yard: { waves: GAME.rooms.yard.waves.toReversed() }, hall: {} },
      enemies: { rat: {}, bat: {} },
      characters: {},
    }),
    ['ask', 'values'],
    ['place'],
  ],
  roomGone: [...later({ ...GAME, rooms: { hall: {} } }), ['ask', 'notes']],
  damage: [
    ...begin,
    ['enter', 'yard'],
    ['fight'],
    ['speak', 'ann'],
    ['add_value', 'player.coins', 1],
    ['keep'],
    ['damage'],
  ],
  refusals: [
    ...toChoice,
    ['go_back', { format: 3 }],
    ['go_back', { values: { 'fact.n': 'many' } }],
    ['restore', null],
    ['put', 'user://cut.json', '{\n"format": 1,\n"val'],
    ['load_game', 'user://cut.json'],
    ['load_game', 'user://none.json'],
    ['choose', 0],
  ],
  reload: [
    ...toChoice,
    ['publish', '{"facts": '],
    ['publish', { schema_version: 95 }],
    ['publish_and_wait', withAsk(choice(option('Yes', line('Fresh.'))))],
    ['publish_and_wait', withAsk(choice(option('Yes', line('Fresn.'))))],
    ['choose', 0],
    ['value', 'fact.n'],
  ],
  rooms: [
    ['publish', DUNGEON],
    ['tally', SEED, 1000, 'descend', []],
  ],
};

let heard = {};
beforeAll(async () => {
  if (godot) heard = probe(await gameWith(GAME), 'autoload', SCRIPTS);
}, 100_000);
const failure = (pattern) => expect.stringMatching(new RegExp(`^failed .*${pattern}`));

godotTest('signals come in order, and wait for the reader, a hold and a choice', () => {
  expect(heard.pace).toEqual([
    'line At 0.',
    false,
    [],
    'fact.n 0>1',
    'quest q 1',
    'quest q 1',
    'command wait [2, 0.5]',
    [],
    'line Now 1.',
    'choice Yes|Never|No',
    false,
    'line Good.',
    'idle',
    [{ quest: 'q', name: 'Errand', state: 1, entries: [{ index: 0, text: 'Asked at 1.' }] }],
  ]);
  expect(heard.early).toEqual([failure('call start'), false]);
});

godotTest('what the game reports while a choice waits is kept, saved, and applied after the scene', () => {
  expect(heard.reports).toEqual([
    'choice Bye',
    'player.coins 0>3',
    'player.coins 3>6',
    'fact.paid 0>1',
    'fact.n 0>10',
    'idle',
    failure('may not set "fact.n"'),
    false,
    failure('no "nobody" in characters'),
    false,
  ]);
});

godotTest('a text follows the locale, and what the game fills in stays text', () => {
  expect(heard.locale).toEqual(['line Salut {fact.n}, {hero} 0 {who}.']);
});

godotTest('rolls and rooms fall by their chances, and the same way after a restore', () => {
  const near = (share) => expect.toSatisfy((count) => Math.abs(count / 1000 - share) < 0.06);
  expect(heard.weights).toEqual([{ 'line weight 3': near(0.75), 'line weight 1': near(0.25) }]);
  expect(heard.rooms).toEqual([{ 'room a': near(0.4), 'room b': near(0.4), 'room rare': near(0.2) }]);
  expect(heard.rollsAgain).toEqual(heard.rolls);
  expect(new Set(heard.rolls).size).toBe(3);
});

godotTest('a loop is an error that names it, and a new game goes on from there', () => {
  expect(heard.spin.filter((each) => /^failed/.test(each))).toEqual([
    failure('1000 rolls'),
    failure('scene "loop"'),
    failure('scene "loop"'),
  ]);
  expect(heard.spin.slice(-2)).toEqual(['room hall', 'idle']);
});

godotTest('a save in the middle of a scene loses no line and no command', () => {
  expect(heard.midLine).toEqual(['line At 0.', 'fact.n 0>1', 'quest q 1', 'quest q 1', 'command wait [2, 0.5]']);
});

godotTest('a waiting choice is found again in a later publishing, or the scene ends', () => {
  expect(heard.moved).toEqual(['choice New|No|Yes', 'line Better.']);
  expect(heard.reworded).toEqual(['choice Aye|Nay']);
  expect(heard.closed).toEqual(['line After.']);
  expect(heard.removed).toEqual(['idle', ['The choice that waited in the scene "ask" no longer exists.']]);
});

godotTest('a save follows records that were added, removed or reordered', () => {
  expect(heard.records.slice(1)).toEqual([
    {
      'fact.fresh': 1,
      'fact.n': 5,
      'quests.q.state': 1,
      'quests.q.stage': 2,
      'enemies.rat.times_killed': 1,
      'story_scenes.ask.times_played': 1,
      'rooms.yard.current': 1,
      'player.dimension': 1,
    },
    { room: 'yard', dimension: '', enemies: ['bat'], customers: [] },
  ]);
  expect(heard.roomGone).toEqual(['room hall', 'idle', ['The room "yard" no longer exists.']]);
});

godotTest('a damaged save is refused with its cause, and play goes on as it was', () => {
  expect(heard.damage).toEqual([{ refused: expect.toSatisfy((count) => count > 300), changed_play: 0 }]);
  expect(heard.refusals.filter(Boolean)).toEqual([
    failure('format 3'),
    failure('damaged: "values.fact.n"'),
    failure('damaged: "format"'),
    failure('cut.json is not valid JSON in UTF-8, at line 3'),
    failure('none.json is missing'),
    'line Good.',
  ]);
});

godotTest('a debug build takes in each publishing, and plays on past a broken one', () => {
  expect(heard.reload).toEqual([
    failure('game_data_master.json is not valid JSON'),
    failure('schema 95'),
    'choice Yes',
    'choice Yes',
    'line Fresn.',
    1,
  ]);
});

godotTest('a missing master is a clear error, and a moved one with a BOM is read', async () => {
  const folder = await gameWith(GAME);
  const text = read(folder, MASTER);
  rmSync(join(folder, MASTER));
  const calls = [
    ['start'],
    ['talk', 'ann'],
    ['journal'],
    ['record', 'rooms', 'hall'],
    ['play_event', 'x'],
    ['descend'],
  ];
  const missing = failure('res://data/game_data_master.json is missing');
  expect(probe(folder, 'autoload', { calls }).calls).toEqual([
    missing,
    false,
    missing,
    false,
    [],
    {},
    false,
    missing,
    false,
  ]);
  write(folder, 'hatchery.json', { paths: { master: 'res://story\\é.json' } });
  write(folder, 'story/é.json', `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(probe(folder, 'autoload', { calls: [['start']] }).calls).toEqual(['room hall', 'idle']);
});
