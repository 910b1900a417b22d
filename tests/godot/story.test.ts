import { expect } from 'vitest';
import { shippedAddon } from '../../src-main/godot/addon';
import { disagreement, pausesOf, studioSteps } from '../../src-main/godot/agreement';
import { replayInGodot } from '../../src-main/godot/replay';
import { fromStored } from '../../src-shared/data/stored';
import { chance } from '../shared/play/chance';
import { add, bob, ferry, is, lighthouse, played, rulesOf, step } from '../shared/play/games';
import { randomGame } from '../shared/play/random-game';
import { randomGame93 } from '../shared/play/random-game-93';
import { randomGame94 } from '../shared/play/random-game-94';
import { randomWalk } from '../shared/play/random-walk';
import { godot, godotTest } from '../support/godot';
import { MASTER, projectWith, ROOT, readJson } from '../support/project';
import { runs } from '../support/runs';
import { playUntilTallied } from '../support/until-tallied';

/** Raise it for a longer search after a change to the rules. */
const GAMES = runs(20);
const WRONG = [
  'continue',
  'answer 1',
  'answer "a"',
  'start s1',
  'leave',
  'fight',
  'next_dimension',
  'choose 0',
  'roll 0',
  'choose 01',
  'game fact.a 1',
  'game player.coins x',
];
const NAMED = [
  'enter a0',
  'enter b1',
  'talk a',
  'use a thing',
  'fight b thing',
  'seat a',
  'serve b',
  'set_aside a',
  'hire b',
];

/** Walks that end with an action which may not be possible, since a refusal must agree too. */
function walks(stored, seed, count, length) {
  const data = fromStored(stored);
  const { pick } = chance(seed);
  return Array.from({ length: count }, (_, rank) => [
    ...randomWalk(data, seed * 10 + rank, length, (actions) => played(data, actions)),
    pick(...WRONG, ...NAMED),
  ]);
}

/** Expects every step of every play to agree, and gives those steps. */
function agreedSteps(games) {
  const folders = games.map(({ master, plays }) => ({
    folder: projectWith(master),
    plays,
    pauses: pausesOf(rulesOf(fromStored(master))),
  }));
  const replays = replayInGodot(godot, shippedAddon(), folders, 100 + games.length);
  const results = games.flatMap(({ name, master, plays }, index) =>
    plays.map((actions, rank) => {
      const steps = studioSteps(rulesOf(fromStored(master)), actions, '');
      const fault = disagreement(steps, replays[index][rank], actions);
      return { steps, fault: fault && `${name}: ${fault}` };
    }),
  );
  expect(results.flatMap(({ fault }) => fault ?? []).slice(0, 5)).toEqual([]);
  return results.flatMap(({ steps }) => steps);
}

const seeded = (make, first) =>
  Array.from({ length: GAMES }, (_, rank) => {
    const seed = ((100_000 * first) % 2 ** 27) + rank;
    const master = make(seed, seed % 2 === 1);
    return { name: `seed ${seed}`, master, plays: walks(master, seed, 2, 20) };
  });

/** Plays rounds of games until their steps hold all that `expectMet` asks. */
function agreeUntil(gamesFrom, expectMet) {
  const steps = [];
  return playUntilTallied(
    (seed) => {
      for (const each of agreedSteps(gamesFrom(seed))) steps.push(each);
    },
    () => expectMet(steps),
  );
}

const verbsIn = (steps) => new Set(steps.flatMap(({ available = [] }) => available.map((text) => text.split(' ')[0])));

godotTest('random games of schema 92 play as in the studio, also across a save at every step', () =>
  agreeUntil(
    (seed) => seeded(randomGame, seed),
    (steps) => {
      expect(verbsIn(steps).size).toBe(11);
      expect(new Set(steps.map(({ stopped }) => stopped))).toEqual(new Set([undefined, 'refused', 'runaway']));
    },
  ),
);

godotTest('random games of schema 93 play as in the studio, also across a save at every step', () =>
  agreeUntil(
    (seed) => seeded(randomGame93, seed),
    (steps) => {
      expect([...verbsIn(steps)]).toEqual(expect.arrayContaining(['use', 'roll', 'choose', 'fight', 'leave']));
      for (const key of ['said', 'commands', 'options']) expect(steps.some((each) => each[key]?.length > 0)).toBe(true);
    },
  ),
);

godotTest('random games of schema 94 play as in the studio, also across a save at every step', () =>
  agreeUntil(
    // A few have a type error, and so could not be published.
    (seed) => seeded(randomGame94, seed).filter(({ master }) => rulesOf(fromStored(master)).mistakes.length === 0),
    (steps) => {
      expect([...verbsIn(steps)]).toEqual(
        expect.arrayContaining(['start', 'answer', 'continue', 'roll', 'choose', 'talk']),
      );
      const said = steps.flatMap((each) => each.said ?? []);
      for (const key of ['markup', 'name', 'tags']) expect(said.some((line) => line[key])).toBe(true);
      expect(steps.some(({ stopped }) => stopped === 'runaway')).toBe(true);
    },
  ),
);

godotTest('the fixtures play as in the studio, however their master is stored', () => {
  const asLists = Object.fromEntries(
    Object.entries(ferry()).map(([name, value]) => [
      name,
      name === 'world' || typeof value !== 'object'
        ? value
        : Object.entries(value).map(([id, one]) => ({ id, ...one })),
    ]),
  );
  const masters = {
    bob: bob(),
    village: readJson(ROOT, `fixtures/village/${MASTER}`),
    lighthouse: lighthouse(),
    ferry: ferry(),
    'ferry as lists': asLists,
    'schema 91': readJson(ROOT, `fixtures/released/schema-91/${MASTER}`),
  };
  const games = Object.entries(masters).map(([name, master]) => ({ name, master, plays: walks(master, 1, 3, 60) }));
  const later = {
    facts: { n: { type: 'int', min: -3 } },
    story_triggers: { go: { scene: 's' } },
    story_scenes: {
      s: {
        steps: [
          { type: 'label', name: 'top' },
          { type: 'line', id: 'l', once: true, text: '\\{ {fact.n}', conditions: [is('fact.n', 9)] },
          step(add('fact.n', -1)),
          { type: 'choice', options: [{ id: 'o', once: true, goto: 'top', steps: [step(add('fact.n', 5))] }] },
        ],
      },
    },
  };
  agreedSteps([
    ...games,
    {
      name: 'fields of 93 in a 92 file',
      master: later,
      plays: [['choose 0', ' choose  0 ', 'game player.coins true']],
    },
    {
      name: 'an empty game',
      master: { rooms: [], facts: [] },
      plays: [['game player.coins 9007199254740991', 'leave']],
    },
  ]);
});
