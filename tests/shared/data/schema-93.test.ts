import { describe, expect, it } from 'vitest';
import { merge } from '../../../src-shared/change/merge';
import { getAt, setAt } from '../../../src-shared/change/path';
import { previewUpgrade } from '../../../src-shared/checks/upgrade';
import { validate } from '../../../src-shared/checks/validate';
import { renameEntry } from '../../../src-shared/data/journal-ids';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { duplicateRecord, freeId } from '../../../src-shared/data/records';
import { renameRecord, usesOf } from '../../../src-shared/data/uses';
import { valueWords } from '../../../src-shared/data/words';
import { translators } from '../../../src-shared/messages/language';
import { storyErrors } from '../../../src-shared/play/playable';
import { ferry, is, played, set, step } from '../play/games';

const findings = (data) =>
  validate(data, EMPTY_CONTEXT).map(({ level, code, path }) => `${level} ${code} ${path.join('.')}`);
const pathOf = (text) => text.split('.').map((word) => (/^\d+$/.test(word) ? Number(word) : word));
const changed = (at, value) => setAt(ferry(), pathOf(at), value);
const BOAT = 'story_scenes.at_the_boat.steps';
const PAID = `${BOAT}.2.options.1.steps`;

describe('findings', () => {
  it('are none on the ferry', () => expect(findings(ferry())).toEqual([]));

  it.each([
    [`${PAID}.2.scene`, 'nowhere', 'error missing_reference'],
    [`${PAID}.2.label`, 'nowhere', 'error missing_reference'],
    [`${BOAT}.2.options.0.goto`, 'nowhere', 'error missing_reference'],
    [`${PAID}.1.address`, 'quests.crossing.reached.swam', 'error missing_reference'],
    [`${BOAT}.3.text`, 'You owe {items.Gold.owned}.', 'error missing_reference'],
    [`${BOAT}.0.branches.1.conditions.0.any.1.0.address`, 'fact.day', 'error missing_reference'],
    [`${BOAT}.0.branches.1.conditions.0.any.1.0.op`, '=', 'error invalid_value'],
    [`${BOAT}.0.branches.1.conditions.0.any`, [], 'warning never_holds'],
    [`${PAID}.0.address`, 'boats.skiff.owned', 'error invalid_address'],
    [`${PAID}.0.address`, 'story_scenes.the_well.times_played', 'error read_only_address'],
    ['story_scenes.rowing_back.steps.0.id', 'o1', 'error invalid_value'],
    ['story_scenes.rowing_back.steps.1.room', 'nowhere', 'error missing_reference'],
    ['story_scenes.the_crossing.steps.1.options.0.weight', 0, 'warning never_holds'],
    ['rooms.quay.exits.0.room', 'nowhere', 'error missing_reference'],
    ['rooms.quay.exits.1', { room: 'square' }, 'warning repeated_exit'],
    ['rooms.quay.level', 1, 'warning unread_field'],
    ['facts.night.scope', 'run', 'warning unread_field'],
    ['facts.favour.default', -3, 'error invalid_value'],
    ['quests.crossing.stages.0.id', 'a.b', 'error invalid_value'],
    ['world.start', 'nowhere', 'error missing_reference'],
    ['dimensions', { deep: { order: 1 } }, 'warning unread_field'],
  ])('name %s set to %j', (at, value, expected) => expect(findings(changed(at, value))).toContain(`${expected} ${at}`));

  it.each([
    [`${BOAT}.3.id`, undefined, `error invalid_value ${BOAT}.3.once`],
    [`${PAID}.0`, { type: 'label', name: 'ask' }, `error invalid_value ${PAID}.0.name`],
    [`${PAID}.2.scene`, undefined, `error invalid_value ${PAID}.2.label`],
    ['facts.favour.min', 1, 'error invalid_value facts.favour.min'],
    ['items. Coin', {}, 'error invalid_value items. Coin'],
    ['world.start', undefined, 'warning unread_field rooms.quay.exits'],
  ])('point beside %s', (at, value, expected) => expect(findings(changed(at, value))).toContain(expected));

  it('name a scene that jumps to itself for ever, and so does its runaway', () => {
    const data = changed('story_scenes.the_well.steps', [{ type: 'goto', scene: 'the_well' }]);
    expect(findings(data)).toEqual(['warning endless_loop story_scenes.the_well.steps.0']);
    expect(played(data, ['enter square', 'use well']).runaway).toEqual(['scene:the_well']);
  });

  it.each(['random', 'choice'])('name once a scene that every way of a %s leads back into', (type) => {
    const back = { steps: [{ type: 'goto', scene: 'the_well' }] };
    const loops = (options) =>
      findings(changed('story_scenes.the_well.steps', [{ type, options }])).filter((found) => /endless/.test(found));
    expect(loops([back, back])).toEqual([
      expect.stringContaining('warning endless_loop story_scenes.the_well.steps.0'),
    ]);
    expect(loops([back, { conditions: [{ address: 'fact.favour', op: '>', value: 0 }] }])).toEqual([]);
  });

  it('stop play only where play reads', () => {
    const stops = (at, value) => storyErrors(changed(at, value)).length > 0;
    expect([
      stops(`${PAID}.2.scene`, 'x'),
      stops('world.start', 'x'),
      stops('items.Silver Coin.set_by_game', 1),
    ]).toEqual([true, true, true]);
    expect([
      stops(`${BOAT}.3.speaker`, 'x'),
      stops(`${BOAT}.3.text`, 5),
      stops('rooms.quay.level', 'x'),
      stops('enemies.wolf.health', 'x'),
    ]).toEqual([false, false, false, false]);
  });
});

describe('in a file of schema 92', () => {
  const old = {
    world: { start: 'hall' },
    facts: { n: { type: 'int', min: -5 } },
    rooms: { hall: { level: 1, exits: 'north', elements: ['box'] } },
    room_elements: { box: { scene: 'open' } },
    story_scenes: {
      open: {
        steps: [
          { type: 'line', id: 7, text: '{fact.n}', conditions: [is('player.coins', 5)] },
          { type: 'line', id: 'twice' },
          { type: 'line', id: 'twice' },
          step(set('fact.n', -2)),
        ],
      },
    },
    story_triggers: { go: { conditions: [is('fact.n', 0)], scene: 'open' } },
  };
  const newer = [
    'world',
    'facts.n.min',
    'rooms.hall.exits',
    'room_elements.box.scene',
    'story_scenes.open.steps.0.id',
    'story_scenes.open.steps.0.conditions',
  ];

  it('the fields of 93 mean nothing, and are warnings', () => {
    expect(findings(old).sort()).toEqual(
      [
        ...newer.map((at) => `warning needs_newer_schema ${at}`),
        'warning repeated_name story_scenes.open.steps.2.id',
      ].sort(),
    );
    const { available, said, values } = played(old, ['enter hall']);
    expect([available, said[0].text, values['fact.n'], values['story_scenes.open.times_played']]).toEqual([
      ['leave'],
      '{fact.n}',
      undefined,
      undefined,
    ]);
  });

  it('the upgrade lists them, with the errors that would appear', () => {
    const { gaining, newErrors, upgraded } = previewUpgrade(old, EMPTY_CONTEXT);
    expect(gaining.map((path) => path.join('.')).sort()).toEqual(
      [...newer.with(0, 'world.start'), 'story_scenes.open.steps.0.text'].sort(),
    );
    expect(newErrors.map(({ path }) => path.join('.'))).toEqual([
      'rooms.hall.exits',
      'story_scenes.open.steps.0.id',
      'story_scenes.open.steps.2.id',
    ]);
    expect(upgraded).toEqual({ ...old, schema_version: 93 });
  });

  it.each([
    [{ story_scenes: { s: { steps: [{ type: 'if', branches: [] }] } } }, 'invalid_value story_scenes.s.steps.0.type'],
    [{ story_scenes: { s: { steps: [{ type: 'goto', scene: 's' }] } } }, 'invalid_value story_scenes.s.steps.0.label'],
    [{ rooms: { a: { conditions: [{ any: [] }] } } }, 'invalid_value rooms.a.conditions.0.address'],
    [
      { rooms: { a: { conditions: [is('story_scenes.s.times_played')] } } },
      'invalid_address rooms.a.conditions.0.address',
    ],
    [{ facts: { n: { type: 'int', min: -5, default: -1 } } }, 'invalid_value facts.n.default'],
    [{ facts: { IronSword: {} } }, 'invalid_value facts.IronSword'],
  ])('what was an error stays one: %j', (data, expected) => expect(findings(data)).toContain(`error ${expected}`));
});

describe('editing', () => {
  const uses = (data, collection, id) => usesOf(data, {}, { collection, id }).map(({ path }) => path.join('.'));

  it('rename follows a record into ORs, bodies, texts, exits and the world', () => {
    const data = [
      ['facts', 'favour', 'Good Will'],
      ['items', 'Silver Coin', 'Penny: old'],
      ['rooms', 'quay', 'Quay'],
      ['story_scenes', 'the_crossing', '12'],
      ['quests', 'crossing', 'Crossing'],
    ].reduce((game, [collection, id, to]) => renameRecord(game, {}, { collection, id }, to), ferry());
    expect(findings(data)).toEqual([]);
    expect(uses(data, 'rooms', 'Quay')).toEqual([
      'world.start',
      'story_scenes.rowing_back.steps.1.room',
      'rooms.square.exits.0.room',
    ]);
    const { said, values } = played(data, ['enter square', 'enter chapel', 'use alms_box', 'talk abbess']);
    expect([said[0].text, values['items.Penny: old.owned']]).toEqual([
      'We sing for our friends, and you stand at -1.',
      1,
    ]);
  });

  it('a journal entry is renamed with the rules that name it', () => {
    const data = renameEntry(ferry(), {}, 'crossing', 'sang', 'Hymn');
    expect([findings(data), JSON.stringify(data).match(/reached\.Hymn/g).length]).toEqual([[], 2]);
  });

  it('a copied scene has line ids of its own', () => {
    expect(findings(duplicateRecord(ferry(), { collection: 'story_scenes', id: 'at_the_boat' }, 'copy', ''))).toEqual(
      [],
    );
  });

  it('two edits in different bodies merge', () => {
    const [one, other] = [pathOf(`${BOAT}.0.branches.0.steps.0.text`), pathOf(`${BOAT}.0.branches.2.steps.0.text`)];
    const { value, conflicts } = merge(ferry(), setAt(ferry(), one, 'Ours'), setAt(ferry(), other, 'Theirs'));
    expect([getAt(value, one), getAt(value, other), [...conflicts]]).toEqual(['Ours', 'Theirs', []]);
  });

  it.each([
    [['iron_axe', 'bow'], 'old_sword'],
    [['IronAxe', 'Bow'], 'OldSword'],
    [['ironAxe', 'bow'], 'oldSword'],
    [['Iron Axe', 'Old Sword'], 'Old Sword 2'],
    [['iron-axe', 'bow'], 'old-sword'],
    [['IRON_AXE'], 'OLD_SWORD'],
    [['3', '12'], '13'],
  ])('an id proposed among %j is %s', (ids, expected) => {
    expect(
      freeId({ schema_version: 93, items: Object.fromEntries(ids.map((id) => [id, {}])) }, 'items', 'Old sword'),
    ).toBe(expected);
  });

  it('an OR and a nested step read as sentences', () => {
    const words = (at) =>
      valueWords({ data: ferry(), schemas: {}, t: translators.en }, pathOf(at), getAt(ferry(), pathOf(at)));
    expect(words(`${BOAT}.0.branches.1.conditions`)).toBe('Favour with the village is below 0, or It is night');
    expect(words('story_scenes.the_well.steps.0')).toBe(
      'Choice: “Make a wish.” if The player has “Silver coin”: The player loses “Silver coin” / “Walk on.”',
    );
  });
});
