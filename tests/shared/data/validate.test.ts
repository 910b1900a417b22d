import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../../../src-shared/change/parse';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { addressIn, addressOf, parseAddress } from '../../../src-shared/data/address';
import { reportOf } from '../../../src-shared/data/finding';
import { BASE_FORMAT } from '../../../src-shared/data/format';
import { readGame } from '../../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { fromStored } from '../../../src-shared/data/stored';
import { jsonValue } from '../../support/json-values';
import { MASTER, ROOT, read } from '../../support/project';
import { runs } from '../../support/runs';

const projectContext = {
  ...EMPTY_CONTEXT,
  contract: { events: { hit: {} } },
  soundFiles: ['res://assets/audio/sfx/é.wav'],
};
const found = (data, schemas = {}) =>
  validate(fromStored(data), { ...projectContext, schemas })
    .map(reportOf)
    .map(({ code, at }) => `${code} ${at}`);
const is = (address) => ({ address, op: '==', value: 1 });
const set = (address) => ({ address, op: 'set', value: 1 });
const trigger = (fields, more = {}) => ({ story_triggers: { t: fields }, ...more });

describe('findings', () => {
  test.each([
    [{ enemies: { e: { health: 'much' } } }, 'invalid_value enemies.e.health'],
    [{ rooms: { r: { replaces: { chance: 1.5 } } } }, 'invalid_value rooms.r.replaces.chance'],
    [{ dimensions: { d: {} } }, 'invalid_value dimensions.d.order'],
    [{ facts: { 'Bad Id': {} } }, 'invalid_value facts.Bad Id'],
    [{ facts: { f: { type: 'int', max: 2, default: 3 } } }, 'invalid_value facts.f.default'],
    [{ facts: [{ id: 'a' }, { id: 'a' }] }, 'invalid_value facts.1'],
    [{ facts: 3 }, 'invalid_value facts'],
    [
      { rooms: { r: { layout: { width: 2, height: 2, paths: [{ x: 2, y: 0 }] } } } },
      'invalid_value rooms.r.layout.paths.0',
    ],
    [
      { rooms: { r: { layout: { width: 2, height: 2, blocked: [{ x: 1, y: 0 }], paths: [{ x: 1, y: 0 }] } } } },
      'invalid_value rooms.r.layout.paths.0',
    ],
    [trigger({ scene: 'constructor' }), 'missing_reference story_triggers.t.scene'],
    [trigger({ conditions: [is('fact.gone')] }), 'missing_reference story_triggers.t.conditions.0.address'],
    [{ recipes: { r: { ingredients: { salt: 1 } } } }, 'missing_reference recipes.r.ingredients.salt'],
    [
      { story_scenes: { s: { steps: [{ type: 'choice', options: [{ goto: 'x' }] }] } } },
      'missing_reference story_scenes.s.steps.0.options.0.goto',
    ],
    [
      { story_scenes: { s: { steps: [{ type: 'goto', label: 'x' }] } } },
      'missing_reference story_scenes.s.steps.0.label',
    ],
    [trigger({ conditions: [is('facts.x')] }), 'invalid_address story_triggers.t.conditions.0.address'],
    [
      trigger({ on_fired: [set('story_triggers.t.times_fired')] }),
      'read_only_address story_triggers.t.on_fired.0.address',
    ],
    [
      { story_scenes: { s: { steps: [{ type: 'set_value', ...set('player.dimension') }] } } },
      'read_only_address story_scenes.s.steps.0.address',
    ],
    [
      trigger({ scene: 's', dialogue: 'c' }, { story_scenes: { s: {} }, characters: { c: {} } }),
      'scene_and_dialogue story_triggers.t',
    ],
    [{ audio_defaults: { events: { hit: { mode: 'custom' } } } }, 'empty_custom_sound audio_defaults.events.hit'],
    [{ biomes: { b: { audio: { music: { mode: 'custom' } } } } }, 'empty_custom_sound biomes.b.audio.music'],
    [{ audio_clips: { c: { path: 'res://assets/audio/../../x.wav' } } }, 'path_outside_project audio_clips.c.path'],
    [{ attack_patterns: { p: { sounds: { hit: { mode: 'silent' } } } } }, 'misplaced_audio attack_patterns.p.sounds'],
    [{ enemies: { e: { levels: [{ level: 1, audio: { music: {} } }] } } }, 'misplaced_audio enemies.e.levels.0.audio'],
    [
      { enemies: { e: { attacks: [{ sounds: { boo: { mode: 'silent' } } }] } } },
      'unknown_sound_event enemies.e.attacks.0.sounds.boo',
    ],
    [{ audio_clips: { c: { path: 'res://assets/audio/sfx/É.wav' } } }, 'missing_audio_file audio_clips.c.path'],
    [
      trigger({ conditions: [is('fact.f')] }, { facts: { f: {} } }),
      'no_declared_producer story_triggers.t.conditions.0.address',
    ],
    [trigger({ on_fired: [set('fact.f')] }, { facts: { f: {} } }), 'never_read facts.f'],
    [
      trigger(
        { dialogue: 'c' },
        { story_scenes: { s: {} }, characters: { c: { dialogues: [{ scene: 's' }, { scene: 's' }] } } },
      ),
      'masked_line characters.c.dialogues.1',
    ],
    [{ story_scenes: { s: {} }, characters: { c: { dialogues: [{ scene: 's' }] } } }, 'no_incarnation characters.c'],
  ])('%j has exactly: %s', (data, finding) => {
    expect(found(data)).toEqual([finding]);
  });

  test.each([
    [
      'PHP’s empty objects',
      { facts: [], enemies: { e: { resistances: [], sounds: [], audio: [], name: [] }, f: [] }, audio_defaults: [] },
    ],
    [
      'unknown collections and fields',
      { weather: { 'Any Id': { rule: [is('no.address')] } }, facts: { f: { mine: [1] } }, note: 'x' },
    ],
    [
      'ids that are words of JavaScript',
      parseJson(
        '{"ingredients": {"__proto__": {}, "constructor": {}}, "recipes": {"r": {"ingredients": {"__proto__": 1}}}}',
      ),
    ],
    ['a decomposed accent', { audio_clips: { c: { path: 'res://assets/audio/sfx/e\u0301.wav' } } }],
    [
      'what the game or an action writes',
      trigger(
        {
          conditions: [
            'fact.f',
            'player.coins',
            'ingredients.i.owned',
            'weapons.w.owned',
            'employees.e.hired',
            'key_items.k.owned',
          ].map(is),
        },
        {
          facts: { f: { set_by_game: true } },
          ingredients: { i: {} },
          weapons: { w: { starting: true } },
          employees: { e: {} },
          key_items: { k: {} },
          recipes: { r: {} },
          quests: { q: { set_aside: { recipe: 'r', key_item: 'k' } } },
        },
      ),
    ],
  ])('none for %s', (_name, data) => {
    expect(found(data)).toEqual([]);
  });

  test('a team’s schema checks its records, and unknown fields stay allowed', () => {
    const pets = {
      type: 'object',
      additionalProperties: false,
      required: ['legs'],
      properties: { legs: { type: 'integer', maximum: 8 }, home: { $ref: '#/$defs/room' } },
      $defs: { room: { type: 'string', 'x-reference': 'rooms' } },
    };
    expect(found({ pets: { a: { legs: 9, home: 'gone', other: 1 }, b: {} } }, { pets })).toEqual([
      'invalid_value pets.a.legs',
      'invalid_value pets.b.legs',
      'missing_reference pets.a.home',
    ]);
  });

  test('any value anywhere gives findings and a readable game, never a crash', () => {
    const game = parseJson(read(ROOT, `fixtures/lighthouse/${MASTER}`));
    const paths = (value, path) => [
      path,
      ...(typeof value === 'object'
        ? Object.entries(value).flatMap(([key, inner]) =>
            paths(inner, [...path, Array.isArray(value) ? Number(key) : key]),
          )
        : []),
    ];
    fc.assert(
      fc.property(fc.constantFrom(...paths(game, []).slice(1)), jsonValue, (path, value) => {
        const data = fromStored(setAt(game, path, value));
        for (const { words } of validate(data, projectContext))
          expect(words.en + words.fr).not.toMatch(/undefined|\[object/);
        expect(readGame(data).rooms.size).toBeLessThanOrEqual(5);
      }),
      { numRuns: runs(375) },
    );
  });
});

test('any text is an address that reads back as itself, or none', () => {
  const word = fc.oneof(
    fc.constantFrom('fact', 'player', 'quests', 'state', 'coins', 'owned', '*', '$&', '__proto__', ''),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      const address = addressIn(BASE_FORMAT, words.join('.'));
      expect(address ? addressOf(address.form, address.id) : words.join('.')).toBe(words.join('.'));
    }),
    { numRuns: runs(750) },
  );
  expect(parseAddress('quests.a.state')).toMatchObject({ collection: 'quests', id: 'a', access: 'writable' });
});

test('after any run of edits, the findings are those of a fresh check', () => {
  const facts = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`f${n}`, { name: `Fact ${n}` }]));
  const start = {
    facts,
    ...trigger({ conditions: [is('fact.f1')], on_fired: [set('fact.f2')] }),
    characters: { c: {} },
    audio_clips: { a: {} },
  };
  const edit = fc.constantFrom(
    [['facts', 'f1', 'name'], 'Renamed'],
    [['facts', 'f1', 'name'], 3],
    [['facts', 'f1', 'set_by_game'], true],
    [['facts', 'f1', 'set_by_game'], false],
    [['facts', 'f1'], undefined],
    [['facts', 'f2'], undefined],
    [['story_triggers', 't', 'conditions', 0], is('fact.f2')],
    [['story_triggers', 't', 'dialogue'], 'c'],
    [['characters', 'c', 'dialogues'], [{ scene: 's' }]],
    [['audio_clips', 'a', 'path'], 'elsewhere'],
    [['schema_version'], 'x'],
    [['schema_version'], 92],
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      let data = start;
      for (const [path, value] of edits) {
        data = setAt(data, path, value);
        expect(validate(data, projectContext)).toEqual(
          validate(structuredClone(data), { ...projectContext, schemas: {} }),
        );
      }
    }),
  );
});
