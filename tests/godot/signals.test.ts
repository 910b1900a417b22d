import { beforeAll, describe, expect } from 'vitest';
import { chance } from '../shared/play/chance';
import { add, is, step } from '../shared/play/games';
import { godot, godotTest } from '../support/godot';
import { runs, SEED } from '../support/runs';
import { gameWith, probe } from './probe';

const line = (text) => ({ type: 'line', text });
const command = (name, ...args) => ({ type: 'command', name, args });
const menu = { type: 'choice', options: [{ text: 'Go', steps: [command('shake'), step(add('fact.n'))] }] };

const GAME = {
  world: { start: 'hall' },
  facts: { n: { type: 'int' }, told: { type: 'int', max: 3, set_by_game: true } },
  characters: { ann: { dialogues: [{ scene: 'ask' }] } },
  room_elements: { ann: { character: 'ann' } },
  enemies: { rat: { on_killed: [add('fact.n', 10)] } },
  rooms: {
    hall: { elements: ['ann'], exits: [{ room: 'yard' }] },
    yard: { waves: [{ enemies: ['rat'] }], exits: [{ room: 'hall' }] },
  },
  story_triggers: {
    opening: { once: true, scene: 'opening' },
    rich: { conditions: [is('fact.told', 2)], scene: 'menu' },
  },
  story_scenes: {
    opening: { steps: [line('Welcome.')] },
    ask: { steps: [command('look'), line('At {fact.told}.'), step(add('fact.n')), menu, line('Bye.')] },
    menu: { steps: [menu] },
    pause: { steps: [command('wait', 0.5), line('Awake.')] },
  },
};

const MOVES = [
  ['advance'],
  ['advance'],
  ['choose', 0],
  ['talk', 'ann'],
  ['enter', 'yard'],
  ['fight'],
  ['enter', 'hall'],
];
const CALLS = [
  ...MOVES.slice(1),
  ['set_value', 'fact.told', 2],
  ['add_value', 'player.coins', 1],
  ['play_scene', 'ask'],
  ['speak', 'ann'],
  ['report_kill', 'rat'],
  ['move_to', 'yard'],
  ['start', 2],
  ['restore'],
  ['save'],
  ['reload'],
];
const SIGNALS = [
  'line_said',
  'choice_offered',
  'command_issued',
  'value_changed',
  'room_entered',
  'enemy_defeated',
  'scene_started',
  'scene_ended',
  'idle',
  'restarted',
];
/** It meets every signal. */
const TOUR = [0, 3, 0, 2, 0, 4, 5, 6].map((rank) => MOVES[rank]);

const { below, pick, upTo } = chance(SEED);
const everyPair = SIGNALS.flatMap((signal) => CALLS.map((call) => ({ signal, call, skipped: 0, walk: TOUR })));
const atRandom = Array.from({ length: runs(100) }, () => ({
  signal: pick(...SIGNALS),
  call: pick(...CALLS),
  skipped: below(3),
  walk: [...upTo(6, () => pick(...MOVES, ...CALLS)), ...TOUR],
}));
const cases = [...everyPair, ...atRandom];

describe.each([93, 94])('in schema %d', (schema_version) => {
  let found = {};
  beforeAll(async () => {
    if (godot) found = probe(await gameWith({ schema_version, ...GAME }), 'signals', { cases }, { seconds: 300 });
  }, 300_000);

  godotTest('every call from every signal does what it does from outside', () => {
    for (const [rank, [inside, outside]] of found.cases.entries())
      expect(inside, JSON.stringify(cases[rank])).toEqual(outside);
    expect(found.cases.slice(0, everyPair.length).every(([{ was_made }]) => was_made)).toBe(true);
  });

  godotTest('a value set as the game restarts does not lose the opening scene', () => {
    const [{ heard }] =
      found.cases[cases.findIndex(({ signal, call }) => signal === 'restarted' && call[0] === 'set_value')];
    expect(heard.find(([signal]) => signal === 'line_said')[1].text).toBe('Welcome.');
  });

  godotTest('a hold ends when its node is freed, and not when another listener is', () => {
    expect(found).toMatchObject({ freed_holder: [true, false, false], freed_bystander: [true, true, false] });
  });

  godotTest('setting a value to what it is does not grow the save', () => {
    expect(found.save_growth).toBe(0);
  });
});
