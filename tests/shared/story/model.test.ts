import { describe, expect, it } from 'vitest';
import { validate } from '../../../src-shared/checks/validate';
import { readGame } from '../../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { translators } from '../../../src-shared/messages/language';
import { roomOdds } from '../../../src-shared/narrative/board/event-words';
import { storyOf } from '../../../src-shared/narrative/graph/story';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { rolled } from '../../../src-shared/play/roll';
import { walksFrom } from '../../../src-shared/play/walk';
import { whyNot } from '../../../src-shared/play/why-not';
import { prove } from '../../../src-shared/prover/prove';
import { add, ferry, is, played, rulesOf, set, step, when } from '../play/games';

const t = translators.en;
const STATE = 'quests.q.state';
const warnings = (data) => validate(data, EMPTY_CONTEXT).map(({ code, path }) => `${code} ${path.join('.')}`);
const card = (data, id) =>
  storyOf(readGame(data), { collection: 'quests', id: 'q' }).cards.find((each) => each.id === id);
const stateAfter = (data, actions) => lastMoment(playThrough(rulesOf(data), actions)).state;
const why = (data, event, ...actions) =>
  whyNot({ game: readGame(data), rules: rulesOf(data), t }, stateAfter(data, actions), event);
const verdict = (data) =>
  prove(rulesOf(data), { quests: ['q'], events: true, seconds: 20, now: () => performance.now() }).quests.get('q');

describe('checks, board, playtest and prover agree', () => {
  it('that a starting weapon which can be taken away is needed', () => {
    const data = {
      quests: { q: {} },
      weapons: { sword: { starting: true, damage_types: ['cut'] } },
      enemies: { vine: { resistances: { direct: 0 }, on_killed: [set(STATE, 2)] } },
      rooms: { garden: { level: 1, waves: [{ enemies: ['vine'] }] } },
      customer_profiles: { thief: { on_served: [set('weapons.sword.owned', 0)] } },
      story_triggers: { begin: { once: true, on_fired: [set(STATE)] } },
    };
    const { needs, blockedBy } = card(data, 'defeated:vine');
    expect([verdict(data).dead_end, needs.map(({ origin }) => origin), blockedBy.map(({ id }) => id)]).toEqual([
      'yes',
      ['weapon'],
      ['served:thief'],
    ]);
    expect(card({ ...data, customer_profiles: {} }, 'defeated:vine').needs).toEqual([]);
  });

  it('that adding 5 neither brings nor blocks a value of 3', () => {
    const game = (amount) => ({
      quests: { q: {} },
      facts: { n: { type: 'int' } },
      customer_profiles: { guest: { on_served: [add('fact.n', amount)] } },
      story_triggers: { win: { conditions: [is('fact.n', 3)], on_fired: [set(STATE, 2)] } },
    });
    expect(why(game(5), 'trigger:win')).toMatchObject([{ events: [], isFinal: true }]);
    expect([card(game(5), 'trigger:win').blockedBy, verdict(game(5)).completable]).toEqual([[], 'no']);
    expect(why(game(1), 'trigger:win')).toMatchObject([{ events: ['served:guest'] }]);
    expect(
      why(game(3), 'trigger:win', 'seat guest', 'serve guest', 'dismiss guest', 'seat guest', 'serve guest'),
    ).toMatchObject([{ isFinal: true }]);
  });

  it('that an effect after `end` is no producer', () => {
    const data = {
      quests: { q: {} },
      facts: { lit: {} },
      story_scenes: { s: { steps: [step(set(STATE)), { type: 'end' }, step(set('fact.lit'))] } },
      story_triggers: {
        begin: { once: true, scene: 's' },
        win: { conditions: [is('fact.lit')], on_fired: [set(STATE, 2)] },
      },
    };
    expect(warnings(data)).toEqual(['no_declared_producer story_triggers.win.conditions.0.address']);
    expect(why(data, 'trigger:win')).toMatchObject([{ events: [], isFinal: true }]);
    expect(card(data, 'trigger:begin').event.changes).not.toContainEqual(
      expect.objectContaining({ at: ['story_scenes', 's', 'steps', 2] }),
    );
  });

  it('that an element in no room is no incarnation', () => {
    const data = {
      characters: { bob: { dialogues: [{ scene: 's' }] } },
      story_scenes: { s: {} },
      room_elements: { bob: { character: 'bob' } },
    };
    expect([warnings(data), why(data, 'line:bob:0')[0].isFinal]).toEqual([['no_incarnation characters.bob'], true]);
    expect(warnings({ ...data, rooms: { hall: { elements: ['bob'] } } })).toEqual([]);
  });

  it('that of two dimensions with one order, the second is never entered', () => {
    const data = { dimensions: { first: { order: 1 }, twin: { order: 1 } } };
    expect([warnings(data), played(data, []).available]).toEqual([['shared_order dimensions.twin.order'], []]);
  });

  it('that a variant keeps the level that it does not restate', () => {
    const data = { rooms: { hall: { level: 1 }, vault: { level: 2, replaces: { chance: 0.5 } } } };
    expect([played(data, ['enter hall']).available, roomOdds(readGame(data), 'vault', t)]).toEqual([
      ['enter vault', 'leave'],
      'level 2, 50% chance',
    ]);
  });
});

describe('on a map', () => {
  it('a wave that cannot be hurt is a trap', () => {
    const data = {
      schema_version: 93,
      world: { start: 'a' },
      quests: { q: {} },
      enemies: { ghost: { resistances: { direct: 0 } } },
      rooms: {
        a: { exits: [{ room: 'pit' }, { room: 'goal' }] },
        pit: { exits: [{ room: 'a' }], waves: [{ enemies: ['ghost'] }] },
        goal: {},
      },
      story_triggers: {
        begin: { once: true, on_fired: [set(STATE)] },
        win: { conditions: [is('rooms.goal.current')], on_fired: [set(STATE, 2)] },
      },
    };
    expect([played(data, ['enter pit']).available, verdict(data)]).toMatchObject([
      [],
      { completable: 'yes', dead_end_witness: ['enter pit'] },
    ]);
  });

  it('"why not" names the exit, the scene that moves, and the element that is gone', () => {
    const texts = (...rest) => why(ferry(), ...rest).map(({ text, events }) => [text, ...events].join(' | '));
    expect(texts('enter:crypt')).toEqual(['No exit leads to it.']);
    expect(texts('enter:chapel', 'enter square', 'game fact.night 1')).toEqual([
      '“It is night” is false',
      'It is reached from another room. | enter:crypt',
    ]);
    expect(texts('enter:island')).toContain('A scene can take the player there. | line:oswin:1');
    expect(texts('used:alms_box', 'enter square', 'enter chapel', 'use alms_box')).toEqual([
      'It could be used or fought only once, and is gone.',
    ]);
  });

  it('a walk takes the shortest way that is open now', () => {
    const rules = rulesOf(ferry());
    const way = (room, ...actions) =>
      walksFrom(rules, stateAfter(ferry(), actions)).actionsTo(rules.rooms.findIndex(({ id }) => id === room));
    expect([way('chapel'), way('chapel', 'game fact.night 1'), way('square', 'talk oswin')]).toEqual([
      ['enter square', 'enter chapel'],
      undefined,
      undefined,
    ]);
  });

  it('a roll falls by the weights of the options that hold', () => {
    const options = [{ weight: 3 }, { weight: 0 }, { conditions: [when('player.coins', '>', 0)] }, {}];
    const data = {
      schema_version: 93,
      story_scenes: { s: { steps: [{ type: 'random', options }] } },
      story_triggers: { go: { scene: 's' } },
    };
    expect([0, 0.74, 0.76, 0.999].map((draw) => rolled(rulesOf(data), stateAfter(data, []), draw).text)).toEqual([
      'roll 0',
      'roll 0',
      'roll 3',
      'roll 3',
    ]);
  });
});
