import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { trapStory } from '../../../src-shared/prover/traps/trap-words';
import { byLostStep, newlyBroken, reliesOn, standingOf } from '../../../src-shared/prover/verdict';
import { isLongRun, runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { chance } from './chance';
import { checkVerdict } from './check-verdict';
import { add, countedProof, is, rulesOf, set, step, when } from './games';
import { plainSearch } from './plain-search';

const LISTING = ['explicit'];
const LARGE = ['planning', 'projection'];
const state = (quest) => `quests.${quest}.state`;
const menu = (...options) => ({ type: 'choice', options: options.map((steps) => ({ text: 'So.', steps })) });
const loop = (exit) => [
  { type: 'label', name: 'top' },
  { type: 'choice', options: [{ goto: 'top' }, ...exit] },
];

/** Each room has a thing for each list of steps. `bell` starts in the hall and ends in the yard. */
function world(exits, things, more = {}) {
  const all = { hall: [[{ ...step(set(state('bell'))), conditions: [is(state('bell'), 0)] }]], ...things };
  const game = { schema_version: 93, world: { start: 'hall' }, rooms: {}, room_elements: {}, story_scenes: {} };
  for (const [room, ways] of Object.entries(exits)) {
    const elements = (all[room] ?? []).map((steps, rank) => {
      const id = `${room}${rank}`;
      game.room_elements[id] = { scene: id };
      game.story_scenes[id] = { steps };
      return id;
    });
    game.rooms[room] = { elements, exits: ways.map((way) => (way.room ? way : { room: way })) };
  }
  return { ...game, quests: { bell: {}, crown: {} }, facts: { key: {}, oil: { default: true } }, ...more };
}
const ends = (quest, ...conditions) => [
  { ...step(set(state(quest), 2)), conditions: [is(state(quest)), ...conditions] },
];
const starts = (quest) => [{ ...step(set(state(quest))), conditions: [is(state(quest), 0)] }];
const answers = ({ quests }, id) => [quests.get(id).dead_end, quests.get(id).own_dead_end];
const placesOf = ({ traps, undecided_traps }) => [traps.map(({ place }) => place), undecided_traps];

describe.each([
  ['by listing', LISTING],
  ['as in a large game', LARGE],
])('traps, %s', (_, methods) => {
  const proof = (data) => countedProof(data, { methods });

  it('tells a pit once, and judges the quest for a player who keeps out', () => {
    const data = world({ hall: ['yard', 'pit'], yard: ['hall'], pit: [] }, { yard: [ends('bell')] });
    const verdict = proof(data);
    expect(placesOf(verdict)).toEqual([[{ rooms: ['pit'] }], []]);
    expect(verdict.traps[0].witness).toEqual(['enter pit']);
    expect(
      trapStory({ game: readGame(data), rules: rulesOf(data), t: translators.en }, verdict.traps[0]),
    ).toMatchObject({
      text: 'Enter “pit”, and there is no way back.',
      at: ['rooms', 'hall', 'exits', 1],
    });
    expect([answers(verdict, 'bell'), standingOf(verdict, 'bell')]).toEqual([['yes', 'no'], 'proved_outside']);
  });

  it('finds a quest’s own dead end beside a nearer trap', () => {
    const yard = [ends('bell', is('fact.oil')), [menu([], [menu([], [step(set('fact.oil', 0))])])]];
    const verdict = proof(world({ hall: ['yard', 'pit'], yard: ['hall'], pit: [] }, { yard }));
    expect(answers(verdict, 'bell')).toEqual(['yes', 'yes']);
    expect(verdict.quests.get('bell').own_dead_end_witness).not.toContain('enter pit');
  });

  it('does not excuse a scene trap that the quest ends behind', () => {
    const locked = [
      { type: 'label', name: 'top' },
      { type: 'choice', options: [{ goto: 'top' }, { conditions: [is('fact.key')] }] },
    ];
    const things = [[step(set('fact.key'))], [...locked, ...ends('bell')], [...locked], ends('crown'), starts('crown')];
    const verdict = proof(world({ hall: ['yard'], yard: ['hall'] }, { yard: things }));
    expect(verdict.quests.get('bell').own_dead_end).toBe(methods === LISTING ? 'yes' : 'unknown');
    expect(verdict.quests.get('crown').own_dead_end).toBe('no');
  });

  it('does not excuse two scene traps, where the quest ends behind either', () => {
    const door = [...loop([{ conditions: [is('fact.key')] }]), ...ends('bell')];
    const verdict = proof(world({ hall: ['yard'], yard: ['hall'] }, { yard: [[step(set('fact.key'))], door, door] }));
    expect(verdict.quests.get('bell').own_dead_end).toBe(methods === LISTING ? 'yes' : 'unknown');
  });

  it('does not excuse a room trap and a scene trap, where the quest ends behind either', () => {
    const door = [...loop([{ conditions: [is('fact.key')] }]), ...ends('bell')];
    const things = { yard: [[step(set('fact.key'))], door], pit: [ends('bell', is('fact.key'))] };
    const verdict = proof(world({ hall: ['yard'], yard: ['hall', 'pit'], pit: [] }, things));
    expect(verdict.quests.get('bell').own_dead_end).toBe(methods === LISTING ? 'yes' : 'unknown');
  });

  it.each([
    ['holds the player', loop([])],
    [
      'runs away',
      [
        { type: 'label', name: 'top' },
        { type: 'goto', label: 'top' },
      ],
    ],
  ])('does not excuse a menu that the quest needs, where the trigger that follows it %s', (_, steps) => {
    const door = [menu([step(set('fact.oil', 0)), ...ends('bell', is('fact.key'))])];
    const yard = [[step(set('fact.key'))], door, starts('crown'), [menu(ends('crown'))]];
    const data = world({ hall: ['yard', 'pit'], yard: ['hall'], pit: [] }, { yard });
    data.story_scenes.jail = { steps };
    data.story_triggers = { jail: { conditions: [is('fact.oil', 0), is('fact.key', 0)], scene: 'jail' } };
    const verdict = proof(data);
    expect(answers(verdict, 'bell')).toEqual(['yes', methods === LISTING ? 'yes' : 'unknown']);
    expect(answers(verdict, 'crown')).toEqual(['yes', 'no']);
  });

  it('does not blame a quest that ends in endless credits for an endless chat', () => {
    const credits = [step(set(state('bell'), 2)), ...loop([])];
    const verdict = proof(world({ hall: ['yard'], yard: ['hall'] }, { yard: [credits, loop([])] }));
    expect(answers(verdict, 'bell')).toEqual(['yes', methods === LISTING ? 'no' : 'unknown']);
  });

  it('finds a dead end on the way to credits that every play ends in', () => {
    const then = (scene) => ({ type: 'goto', scene });
    const data = world({ hall: [] }, {});
    data.story_scenes.hall0.steps = [step(set(state('bell'))), menu([...ends('bell'), then('won')], [then('lost')])];
    for (const id of ['won', 'lost']) data.story_scenes[id] = { steps: [menu([]), then('credits')] };
    data.story_scenes.credits = { steps: loop([]) };
    expect(answers(proof(data), 'bell')).toEqual(['yes', methods === LISTING ? 'yes' : 'unknown']);
  });

  it('tells a scene that never ends, and one that only holds a player with no key', () => {
    const yard = [
      ends('bell'),
      loop([]),
      loop([{ conditions: [is('fact.key')] }]),
      loop([{ conditions: [is('fact.oil')] }]),
    ];
    const verdict = proof(world({ hall: ['yard'], yard: ['hall'] }, { yard }));
    expect(verdict.traps.map(({ place }) => place.scene).sort()).toEqual(['yard1', 'yard2']);
    expect([verdict.undecided_traps, answers(verdict, 'bell')]).toEqual([[], ['yes', 'no']]);
  });

  it('lets a quest of the second chapter enter it, and keeps it out of the pit there', () => {
    const exits = { hall: ['yard', 'keep'], yard: ['hall'], keep: ['tower', 'pit'], tower: ['keep'], pit: [] };
    const things = { yard: [ends('bell')], keep: [starts('crown')], tower: [ends('crown', is('fact.oil'))] };
    const verdict = proof(world(exits, things));
    expect(verdict.traps.map(({ place }) => place.rooms.toSorted()).sort()).toEqual([['keep', 'tower'], ['pit']]);
    expect(['bell', 'crown'].map((id) => answers(verdict, id)[1])).toEqual(['no', 'no']);
    things.tower.push([step(set('fact.oil', 0))]);
    expect(answers(proof(world(exits, things)), 'crown')).toEqual(['yes', 'yes']);
  });

  it('does not take a pit nearer to home for the way out of a chapter', () => {
    const exits = { hall: ['pit', 'yard'], yard: ['hall', 'keep'], keep: ['pit'], pit: [] };
    const things = { yard: [ends('bell')], keep: [starts('crown'), ends('crown', is('fact.oil'))] };
    things.keep.push([step(set('fact.oil', 0))]);
    const verdict = proof(world(exits, things));
    expect(verdict.traps.map(({ place }) => place.rooms).sort()).toEqual([['keep'], ['pit']]);
    expect(['bell', 'crown'].map((id) => answers(verdict, id)[1])).toEqual(['no', 'yes']);
  });

  it('finds a dead end in a room whose way home lies through a trap', () => {
    const cell = [{ room: 'hall', conditions: [is('fact.key', 0)] }];
    const exits = { hall: ['cell', 'yard'], yard: ['hall', 'keep'], keep: ['cell'], cell };
    const keep = [starts('crown'), ends('crown', is('fact.oil')), [step(set('fact.oil', 0))]];
    const verdict = proof(world(exits, { keep, cell: [[step(set('fact.key'))]] }));
    expect(placesOf(verdict)).toEqual([[{ rooms: ['cell'] }], []]);
    expect(answers(verdict, 'crown')).toEqual(['yes', 'yes']);
  });

  it('does not take a locked room of the second chapter for another trap', () => {
    const exits = { hall: ['keep'], keep: [{ room: 'vault', conditions: [is('fact.oil')] }], vault: ['keep'] };
    expect(placesOf(proof(world(exits, { vault: [ends('bell')] })))).toEqual([[{ rooms: ['keep'] }], []]);
  });

  it('does not take a locked room, or a way that closes behind, for a trap', () => {
    const locked = { room: 'vault', conditions: [is('fact.oil')] };
    const things = { yard: [ends('bell')], vault: [[step(set('fact.oil', 0))]] };
    const verdict = proof(world({ hall: ['yard', locked], yard: ['hall'], vault: ['hall'] }, things));
    expect([placesOf(verdict), standingOf(verdict, 'bell')]).toEqual([[[], []], 'proved']);
  });

  it('finds the room that a trigger keeps putting the player back in', () => {
    const data = world(
      { hall: ['yard'], yard: ['hall', { room: 'cell', conditions: [is('fact.oil')] }], cell: ['yard'] },
      { yard: [ends('bell')], cell: [[step(set('fact.key'))]] },
    );
    data.story_scenes.back = { steps: [{ type: 'move', room: 'cell' }] };
    data.story_triggers = { back: { conditions: [is('rooms.yard.current'), is('fact.key')], scene: 'back' } };
    expect(placesOf(proof(data))).toEqual([[{ rooms: ['cell'] }], []]);
  });
});

describe('what the game gives', () => {
  const facts = { key: {}, oil: { default: true }, pass: { set_by_game: true } };
  const byPass = ends('bell', is('fact.pass'));
  const judged = (verdict) => [standingOf(verdict, 'bell'), reliesOn(verdict, 'bell')];
  /** The keep is far, so the shortest success takes the pass. */
  const withKeep = (keep, yard = [byPass]) => {
    const exits = { hall: ['yard', 'a', 'pit'], yard: ['hall'], a: ['hall', 'b'], b: ['a', 'keep'], keep: [], pit: [] };
    return world(exits, { yard, keep }, { facts });
  };
  const risky = [ends('bell', is('fact.oil')), [step(set('fact.oil', 0))]];

  it.each([[LISTING], [['planning', 'symbolic']]])('is named if only it spares the quest a trap, by %s', (methods) => {
    expect(judged(countedProof(withKeep(risky), { methods }))).toEqual(['proved_if', ['fact.pass']]);
    const door = [...loop([{ conditions: [is('fact.key')] }]), ...ends('bell')];
    const key = [menu([menu([menu([step(set('fact.key'))])])])];
    expect(judged(countedProof(withKeep([], [byPass, key, door]), { methods }))).toEqual(['proved_if', ['fact.pass']]);
    const slowly = [menu([menu([menu([menu(ends('bell'))])])])];
    expect(judged(countedProof(withKeep(risky, [byPass, slowly]), { methods }))).toEqual(['proved_outside', []]);
  });

  it('is not named if the quest is as safe in that trap', () => {
    expect(judged(countedProof(withKeep([ends('bell')]), { methods: LISTING }))).toEqual(['proved_outside', []]);
  });

  it('is named if only it makes a room no trap, though the quest was proved while that was in doubt', () => {
    const cell = [{ room: 'hall', conditions: [is('fact.pass')] }];
    const data = world(
      { hall: ['yard', 'cell', 'pit'], yard: ['hall'], cell, pit: [] },
      { yard: [ends('bell')] },
      { facts },
    );
    const earlier = countedProof(data, { methods: LARGE });
    expect([...judged(earlier), earlier.undecided_traps.length]).toEqual(['proved_outside', [], 1]);
    const listed = countedProof(data, { earlier });
    expect([...judged(listed), listed.undecided_traps.length]).toEqual(['proved_if', ['fact.pass'], 0]);
  });
});

it('ends the witness of a room at rest there, and not in the talk that shuts its door', () => {
  const exits = { hall: ['cell'], cell: [{ room: 'hall', conditions: [is('fact.oil')] }] };
  const data = world(exits, { cell: [[step(set('fact.oil', 0)), menu([])]] });
  expect(countedProof(data, { methods: ['projection'] }).traps).toMatchObject([
    { place: { rooms: ['cell'] }, witness: ['enter cell', 'use cell0', 'choose 0'] },
  ]);
});

it('keeps a quest that needs either of two chapters out of neither', () => {
  const chapter = [ends('bell', is('fact.oil')), [step(set('fact.oil', 0))]];
  const verdict = countedProof(
    world({ hall: ['east', 'west'], east: [], west: [] }, { east: chapter, west: [ends('bell')] }),
  );
  expect(answers(verdict, 'bell')).toEqual(['yes', 'yes']);
});

it('keeps such a quest out of a pit all the same', () => {
  const exits = { hall: ['east', 'west', 'pit'], east: [], west: [], pit: [] };
  const things = { east: [ends('bell')], west: [ends('bell')] };
  expect(answers(countedProof(world(exits, things)), 'bell')).toEqual(['yes', 'no']);
});

it('does not blame a trap on there being no way into the first room', () => {
  const { traps } = countedProof(world({ hall: ['keep'], keep: ['pit'], pit: [] }, {}));
  expect(traps.find(({ place }) => place.rooms.includes('pit')).mends).toEqual([
    { kind: 'exit', at: ['rooms', 'pit', 'exits'], to: 'keep' },
  ]);
});

it('makes one entry of the quests that one step loses, and tells a review of a new trap', () => {
  const yard = [
    ends('bell', is('fact.oil')),
    starts('crown'),
    ends('crown', is('fact.oil')),
    [step(set('fact.oil', 0))],
  ];
  const before = countedProof(world({ hall: ['yard'], yard: ['hall'] }, { yard }));
  expect(byLostStep(before, ['bell', 'crown'])).toEqual([['bell', 'crown']]);
  const after = countedProof(world({ hall: ['yard', 'pit'], yard: ['hall'], pit: [] }, { yard }));
  expect(newlyBroken(before, after)).toMatchObject({ deadEnds: [], traps: [{ place: { rooms: ['pit'] } }] });
  expect(newlyBroken(after, after).traps).toEqual([]);
});

/** A map of chapters, pits and ferries, with menus that may hold the player. */
function randomMap(seed) {
  const { pick, below, random, maybe, upTo } = chance(seed);
  const rooms = ['hall', 'yard', 'keep', 'tower', 'pit'];
  const condition = () =>
    pick(is('fact.key', below(2)), is('fact.oil', below(2)), when('fact.coins', '>=', 1 + below(2)));
  const effect = () =>
    pick(set('fact.key', pick(1, 1, 0)), set('fact.oil', pick(0, 0, 1)), add('fact.coins', pick(1, -1)));
  const thing = () =>
    pick(
      () => [step(effect())],
      () => [menu([], [step(effect())])],
      () => [{ type: 'move', room: pick(...rooms), conditions: maybe(0.4, () => [condition()]) }],
      () => [
        { type: 'label', name: 'top' },
        {
          type: 'choice',
          options: [{ goto: 'top', steps: upTo(1, () => step(effect())) }, { conditions: [condition()] }],
        },
        ...pick([], ends('bell'), [step(effect())]),
      ],
    )();
  const exits = Object.fromEntries(rooms.map((room) => [room, []]));
  const door = (from, room) => exits[from].push({ room, conditions: maybe(0.2, () => [condition()]) });
  for (const [rank, room] of [...rooms.entries()].slice(1)) {
    const from = rooms[below(rank)];
    door(from, room);
    if (random() < 0.6) door(room, pick(from, from, 'hall'));
    if (random() < 0.3) door(room, pick(...rooms.filter((other) => other !== room)));
  }
  const things = Object.fromEntries(rooms.map((room) => [room, upTo(1, thing)]));
  for (const quest of ['bell', 'crown']) {
    things[pick('hall', ...rooms)].push(starts(quest));
    for (const _ of [0, ...upTo(1, () => 0)]) things[pick(...rooms)].push(ends(quest, ...upTo(1, condition)));
  }
  const facts = { key: { set_by_game: random() < 0.1 }, oil: { default: true }, coins: { type: 'int', max: 2 } };
  const game = world(exits, things, { facts });
  if (random() < 0.3) {
    game.story_scenes.twist = { steps: thing() };
    game.story_triggers = {
      twist: { conditions: [is(`rooms.${pick(...rooms)}.current`), ...upTo(1, condition)], scene: 'twist' },
    };
  }
  return JSON.parse(JSON.stringify(game));
}

const GAMES = runs(40);

it('agrees with a plain search on random maps, by listing and without', { timeout: GAMES * 3000 }, async () => {
  const tally = new Map();
  await untilTallied(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const data = randomMap(seed);
      const rules = rulesOf(data);
      const plain = plainSearch(rules, Object.keys(data.quests), { limit: 5000 });
      fc.pre(plain !== undefined);
      checkVerdict(rules, plain, countedProof(data, { events: true }), { isExact: true, tally: new Map() });
      for (const methods of [LARGE, ['projection'], ['planning', 'symbolic']])
        checkVerdict(rules, plain, countedProof(data, { methods, seconds: 3 }), { tally });
    }),
    GAMES,
    () => {
      if (isLongRun) console.log([...tally].sort().join('\n'));
      const met = ['trap rooms', 'trap scene', 'own_dead_end no, dead_end yes', 'own_dead_end yes, dead_end yes'];
      expect([...tally.keys()]).toEqual(expect.arrayContaining(met));
    },
  );
});
