import { describe, expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { overlap } from '../../../src-shared/narrative/board/boxes';
import { layOut } from '../../../src-shared/narrative/board/layers';
import { storyOf } from '../../../src-shared/narrative/graph/story';
import { storyReport } from '../../../src-shared/narrative/story-report';
import { SEED } from '../../support/runs';
import { add, bob, is, lighthouse, set, step, when } from '../play/games';
import { randomGame } from '../play/random-game';
import { BOB, LAMP, t, writing } from './author';

function read(data, subject = { collection: 'quests', id: 'q' }) {
  const game = readGame(data);
  const story = storyOf(game, subject);
  const { cards, arrows } = storyReport(game, story, t);
  const card = (id) => cards.find((one) => one.id === id);
  const into = (id, kind) =>
    arrows
      .filter((arrow) => arrow.to === id && (kind ?? arrow.kind) === arrow.kind)
      .map(({ from }) => from)
      .sort();
  const needs = (id) =>
    story.cards
      .find((one) => one.id === id)
      .needs.map(({ comparisons }) => comparisons.map(({ address }) => address).join('|'));
  return { story, cards, arrows, card, into, needs, ids: cards.map(({ id }) => id) };
}

const [STATE, STAGE] = ['quests.q.state', 'quests.q.stage'];
const rule = (conditions, on_fired = [], more = {}) => ({ conditions, on_fired, ...more });
const quest = (triggers, rest = {}) => ({
  quests: { q: { stages: [{}, {}, {}] } },
  facts: { a: {}, b: {}, c: {} },
  ...rest,
  story_triggers: { start: rule([is(STATE, 0)], [set(STATE, 1)]), ...triggers },
});

describe('Bob', () => {
  const { cards, card, into, arrows } = read(bob(), BOB);

  test('starts at El Tuna, and nothing is off the plot', () => {
    expect(cards.filter(({ id }) => into(id).length === 0).map(({ id }) => id)).toEqual(['enter:el_tuna_lair']);
    expect(cards.filter(({ stage }) => stage === 'off_plot')).toEqual([]);
    expect(arrows.filter(({ from, to }) => card(from).column >= card(to).column)).toEqual([]);
  });

  test('reads from left to right as it is played', () => {
    const told = [
      'trigger:el_tuna_first_meeting',
      'seated:bob_guest',
      'trigger:bob_arrives',
      'served:bob_guest',
      'trigger:bob_gives_launcher',
      'defeated:el_tuna',
      'enter:bob_challenge',
      'trigger:bob_duel_won',
      'trigger:bob_break_ends',
    ];
    const columns = told.map((id) => card(id).column);
    expect(columns).toEqual([...new Set(columns)].sort((a, b) => a - b));
    expect(card('trigger:bob_gives_launcher').column).toBeLessThan(card('line:bob:1').column);
  });

  test('what becomes possible is an opening, not a card', () => {
    expect(card('trigger:bob_arrives')).toMatchObject({
      opens: ['rooms:bob_hideout', 'recipes:wild_ride'],
      closes: ['customer_profiles:bob_guest'],
    });
    expect(card('trigger:el_tuna_first_meeting').opens).toEqual(['customer_profiles:bob_guest']);
    expect(card('line:bob:3').closes).toEqual(['room_elements:bob_npc']);
    expect(card('trigger:bob_duel_won').opens).toContain('employees:bob_the_horse');
    expect(card('hired:bob_the_horse')).toBeUndefined();
    expect(card('defeated:bob_the_horse')).toBeUndefined();
  });

  test('an effect that makes a condition false blocks, and is no arrow', () => {
    expect(card('trigger:el_tuna_first_meeting').blocked_by).toEqual(['trigger:bob_gives_launcher']);
    expect(into('trigger:el_tuna_first_meeting', 'enables')).toEqual([]);
  });

  test('what the hideout requires is folded on all that happens there', () => {
    expect(into('enter:bob_hideout')).toEqual(['trigger:bob_arrives']);
    expect(into('trigger:bob_hideout_greeting')).toEqual(['enter:bob_hideout']);
    expect(into('cleared:bob_hideout', 'then')).toEqual(['enter:bob_hideout', 'wave:bob_hideout:0']);
  });

  test('the greeting leads to the lines that fit its room, and a meal at table leads to the thanks', () => {
    expect(arrows.filter(({ from }) => from === 'trigger:bob_hideout_greeting').map(({ to }) => to)).toEqual([
      'line:bob:2',
      'line:bob:3',
    ]);
    expect(into('line:bob:1')).toEqual(['line:bob:2', 'served:bob_guest']);
  });

  test('his own board uses his quest', () => {
    expect(read(bob(), { collection: 'characters', id: 'bob' }).cards).toEqual(cards);
  });
});

test('the lighthouse reads from Maëlle’s request to her meal', () => {
  const { card, into } = read(lighthouse(), LAMP);
  const told = [
    ['line:maelle:2', 'before'],
    ['set_aside:dark_lamp', 1],
    ['line:maelle:1', 1],
    ['defeated:king_crab', 2],
    ['trigger:oil_found', 2],
    ['trigger:light_lamp', 3],
    ['seated:maelle_guest', 'succeeded'],
  ];
  told.forEach(([id, stage], i) => {
    expect(card(id).stage).toBe(stage);
    if (i === 0) return;
    expect(into(id, 'enables')).toContain(told[i - 1][0]);
    expect(card(id).column).toBeGreaterThan(card(told[i - 1][0]).column);
  });
  expect(card('line:maelle:2')).toMatchObject({
    title: 'Maëlle asks for help',
    opens: ['rooms:lamp_room', 'recipes:chowder'],
    closes: [],
  });
  expect(card('trigger:light_lamp').blocked_by).toEqual(['line:pedlar:0']);
  expect(card('trigger:oil_found').opens).toEqual([]);
  expect(card('seated:pedlar_guest').stage).toBe('off_plot');
  expect(into('line:maelle:0', 'then')).toEqual(['trigger:maelle_greets']);
  expect(into('line:maelle:2')).toEqual([]);
});

describe('arrows', () => {
  test('none where the cause already requires the condition', () => {
    const { into } = read(quest({ one: rule([is(STATE), is('fact.a')], [set('fact.a')]), two: rule([is('fact.a')]) }));
    expect(into('trigger:two')).toEqual([]);
  });

  test('moving the quest towards a card does not block it; moving past does', () => {
    const { card } = read(
      quest({
        one: rule([is(STATE)], [set(STAGE, 1)]),
        two: rule([is(STAGE, 1)], [add(STAGE, 1)]),
        three: rule([is(STAGE, 2)]),
        skip: rule([is(STATE)], [set(STAGE, 3)]),
      }),
    );
    expect(card('trigger:three')).toMatchObject({ stage: 2, blocked_by: ['trigger:skip'] });
  });

  test('none back to an earlier stage', () => {
    const { into, card } = read(
      quest({
        early: rule([is(STATE)], [set('fact.a')]),
        use: rule([is('fact.a')], [set(STAGE, 2)]),
        late: rule([is(STAGE, 2)], [set('fact.a')]),
      }),
    );
    expect(card('trigger:use').stage).toBe(0);
    expect(into('trigger:use')).toEqual(['trigger:early']);
  });

  test('a parent folds what it requires, unless it makes that false itself', () => {
    const chain = (effects) =>
      quest({
        arm: rule([is(STATE)], [set('fact.a')]),
        middle: rule([is('fact.a')], effects),
        last: rule([is('fact.a'), is('fact.b')]),
      });
    expect(read(chain([set('fact.b')])).into('trigger:last')).toEqual(['trigger:middle']);
    expect(read(chain([set('fact.b'), set('fact.a', 0)])).into('trigger:last')).toEqual([
      'trigger:arm',
      'trigger:middle',
    ]);
  });

  test('a closed room is not crossed', () => {
    const data = bob();
    delete data.customer_profiles.bob_guest.character;
    expect(read(data, BOB).into('line:bob:1')).toEqual(['enter:bob_hideout', 'line:bob:2']);
  });
});

describe('places', () => {
  const room = (conditions) => ({ level: 1, conditions, waves: [{ enemies: ['rat'] }] });

  test('a defeat inherits only what all its rooms share', () => {
    const { needs, into } = read(
      quest(
        {},
        {
          rooms: { r: room([is(STATE), is('fact.a')]), s: room([is(STATE), is('fact.b')]) },
          enemies: { rat: { on_killed: [set(STATE, 2)] } },
        },
      ),
    );
    expect(needs('defeated:rat')).toEqual([STATE]);
    expect(into('defeated:rat')).toEqual(['enter:r', 'enter:s']);
  });

  test('a condition made false on the way is not inherited', () => {
    const triggers = {
      open: rule([is(STATE)], [set('fact.a')]),
      shut: rule([is('rooms.r.current')], [set('fact.a', 0), set('fact.b')]),
      next: rule([is('rooms.r.current'), is('fact.b')]),
    };
    const { needs } = read(quest(triggers, { rooms: { r: room([is('fact.a')]) } }));
    expect(needs('trigger:shut')).toContain('fact.a');
    expect(needs('trigger:next')).not.toContain('fact.a');
  });

  test('any weapon that hurts is a way to a defeat', () => {
    const weapons = { bow: { damage_types: ['pierce'] }, pike: { damage_types: ['pierce'] } };
    const triggers = {
      bow: rule([is(STAGE, 1)], [set('weapons.bow.owned')]),
      pike: rule([is(STAGE, 3)], [set('weapons.pike.owned')]),
    };
    const { card, into } = read(
      quest(triggers, {
        weapons,
        rooms: { r: room([]) },
        enemies: { rat: { resistances: { direct: 0.1 }, on_killed: [set(STATE, 2)] } },
      }),
    );
    expect(card('defeated:rat').stage).toBe(1);
    expect(into('defeated:rat', 'enables')).toEqual(['trigger:bow']);
  });
});

describe('order', () => {
  test('a cycle starts at the card that can happen first', () => {
    const { card, into } = read(
      quest({
        back: rule([is('fact.b')], [set('fact.a'), set('fact.b', 0)]),
        forth: rule([is('fact.a')], [set('fact.b'), set('fact.a', 0)]),
        arm: rule([is(STATE)], [set('fact.a')]),
      }),
    );
    expect(card('trigger:forth').column).toBeLessThan(card('trigger:back').column);
    expect(into('trigger:forth')).toEqual(['trigger:arm', 'trigger:back']);
  });

  test('a choice leaves the stage of its own branch', () => {
    const steps = [
      { type: 'choice', options: [{ goto: 'yes' }, {}] },
      step(set('fact.b')),
      { type: 'end' },
      { type: 'label', name: 'yes' },
      step(set(STAGE, 2)),
      step(set('fact.a')),
      { type: 'end' },
      step(set('fact.c')),
    ];
    const { card } = read(
      quest(
        {
          ask: rule([is(STATE)], [], { scene: 's' }),
          yes: rule([is('fact.a')]),
          no: rule([is('fact.b')]),
          never: rule([is('fact.c')]),
        },
        { story_scenes: { s: { steps } } },
      ),
    );
    expect([card('trigger:yes').stage, card('trigger:no').stage, card('trigger:never')]).toEqual([2, 0, undefined]);
  });

  test('failure comes after success, and a board with no quest has no stage', () => {
    const { cards } = read(quest({ lost: rule([is(STATE, 3)]), won: rule([is(STATE, 2)]) }));
    expect(cards.map(({ stage }) => stage)).toEqual(['before', 'succeeded', 'failed']);
    expect(
      read(
        { characters: { constructor: { dialogues: [{ scene: 's' }] } } },
        { collection: 'characters', id: 'constructor' },
      ).cards,
    ).toMatchObject([{ id: 'line:constructor:0', stage: null }]);
  });
});

test('the search follows neither coins nor another quest', () => {
  const triggers = {
    pay: rule([is(STATE)], [add('player.coins', 5), set(STATE, 2)]),
    shop: rule([when('player.coins', '>=', 5)]),
    sequel: rule([is(STATE, 2)], [set('quests.r.state'), set('fact.a')]),
    far: rule([is('fact.a'), is('quests.r.state')]),
  };
  const { ids, story } = read(quest(triggers, { quests: { q: {}, r: {} } }));
  expect(ids).toEqual(['trigger:start', 'trigger:pay', 'trigger:sequel']);
  expect(story.linkedQuests).toEqual(['r']);
  expect(() => read(quest({}), { collection: 'rooms', id: 'q' })).toThrow(/not a quest or a character/);
});

test('on any game, stages never go back along the columns and no two cards overlap', () => {
  let seen = 0;
  for (let seed = SEED * 1000; seed < SEED * 1000 + 150; seed++) {
    const data = randomGame(seed, true);
    for (const id of Object.keys(data.quests ?? {})) {
      const { cards, arrows, card } = read(data, { collection: 'quests', id });
      const rank = ({ stage }) => ({ before: -1, succeeded: 100, failed: 101, off_plot: 102 })[stage] ?? stage;
      expect(cards.map(rank)).toEqual(cards.map(rank).sort((a, b) => a - b));
      for (const { from, to, kind } of arrows) {
        if (kind === 'enables' && card(from).stage !== 'off_plot')
          expect(rank(card(from))).toBeLessThanOrEqual(rank(card(to)));
      }
      const boxes = [...writing(data, { collection: 'quests', id }).board().cards.values()].map(({ box }) => box);
      expect(boxes.filter((box, i) => boxes.slice(0, i).some((other) => overlap(box, other)))).toEqual([]);
      seen += cards.length;
    }
  }
  expect(seen).toBeGreaterThan(500);
});

test('the layout uncrosses arrows, and takes a long one round the card in its way', () => {
  const cards = ['a0', 'b0', 'c1', 'd1', 'e2'].map((id) => ({ id, column: Number(id[1]), height: 100 }));
  const { corners, lanes } = layOut(
    cards,
    ['a0d1', 'b0c1', 'a0e2', 'd1e2'].map((ends) => ({ from: ends.slice(0, 2), to: ends.slice(2) })),
  );
  const y = (id) => corners.get(id).y;
  expect(Math.sign(y('a0') - y('b0'))).toBe(Math.sign(y('d1') - y('c1')));
  const [lane] = lanes.get('a0>e2');
  for (const id of ['c1', 'd1']) expect(lane.y < y(id) || lane.y > y(id) + 100).toBe(true);
});
