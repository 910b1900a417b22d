import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { METHODS } from '../../../src-shared/prover/prove';
import { doubtsOf, reliesOn } from '../../../src-shared/prover/verdict';
import { runs } from '../../support/runs';
import { chance } from './chance';
import { checkVerdict } from './check-verdict';
import { add, countedProof, is, played, rulesOf, set, step, when } from './games';
import { plainSearch } from './plain-search';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';
import { randomGame94 } from './random-game-94';

const KEY = 'items.key.owned';

/** Tom wants a key that only the game gives. A door takes one. */
function errand(supply = {}, { door = true, chest = false } = {}) {
  const data = JSON.parse(readFileSync(new URL('../../../fixtures/game-gives-key.json', import.meta.url), 'utf8'));
  Object.assign(data.items.key, supply);
  const place = (id, conditions, effect) => {
    data.story_scenes[id] = { steps: [step(effect)] };
    data.room_elements[id] = { scene: id, conditions };
    data.rooms.town.elements.push(id);
  };
  if (door) place('door', [when(KEY, '>=', 1)], add(KEY, -1));
  if (chest) place('chest', [], add(KEY));
  return data;
}

describe.each([[['explicit']], [['planning', 'projection']], [['planning', 'symbolic']]])('by %s', (methods) => {
  const ask = (data) => {
    const verdict = countedProof(data, { methods });
    const { completable, dead_end } = verdict.quests.get('errand');
    return [completable, dead_end, reliesOn(verdict, 'errand'), doubtsOf(verdict, 'errand')];
  };

  it('a proof says that it counts on the key, and is in doubt until the author has spoken', () => {
    expect(ask(errand())).toEqual(['yes', 'no', [KEY], [KEY]]);
    expect(ask(errand({ game_always_gives: true }))).toEqual(['yes', 'no', [KEY], []]);
  });

  it('a key that a chest also gives is not counted on', () => {
    expect(ask(errand({}, { chest: true }))).toEqual(['yes', 'no', [], []]);
  });

  it('the only key can be spent on the door, or taken back by the game', () => {
    const once = { game_gives_at_most: 1, game_never_takes: true };
    expect(ask(errand(once)).slice(0, 2)).toEqual(['yes', 'yes']);
    expect(ask(errand(once, { door: false }))).toEqual(['yes', 'no', [KEY], []]);
    expect(ask(errand({ game_gives_at_most: 1 }, { door: false })).slice(0, 2)).toEqual(['yes', 'yes']);
    expect(ask(errand({ game_gives_at_most: 0 })).slice(0, 2)).toEqual(['no', 'yes']);
  });

  it('a function is counted on only where its answer matters', () => {
    const asking = (conditions, more) => {
      const data = { ...errand({ game_always_gives: true }), schema_version: 94, story_functions: { likes: more } };
      const holds = [{ holds: { function: 'likes', args: [] } }];
      data.story_scenes.thank.steps = [
        { type: 'line', text: 'Friend!', conditions: holds },
        { ...step(set('quests.errand.state', 2)), conditions: conditions && holds },
      ];
      return ask(data).slice(2);
    };
    expect(asking(undefined, {})).toEqual([[KEY], []]);
    expect(asking(true, {})).toEqual([[KEY, 'likes'], ['likes']]);
    expect(asking(true, { game_always_gives: true })).toEqual([[KEY, 'likes'], []]);
  });
});

it('what the game gives only once is given again when its scope is reset', () => {
  const key = { type: 'int', max: 1, scope: 'run', set_by_game: true, game_gives_at_most: 1, game_never_takes: true };
  const [state, hasKey] = ['quests.errand.state', when('fact.key', '>=', 1)];
  const data = {
    schema_version: 93,
    quests: { errand: {} },
    facts: { key },
    rooms: { hall: { level: 1, elements: ['ask', 'door', 'thank'] } },
    room_elements: {
      ask: { scene: 'ask', conditions: [when(state, '==', 0)] },
      door: { scene: 'door', conditions: [hasKey] },
      thank: { scene: 'thank', conditions: [when(state, '==', 1), hasKey] },
    },
    story_scenes: {
      ask: { steps: [step(set(state, 1))] },
      door: { steps: [step(add('fact.key', -1))] },
      thank: { steps: [step(set(state, 2))] },
    },
  };
  const deadEnd = (methods) => countedProof(structuredClone(data), { methods }).quests.get('errand').dead_end;
  expect([deadEnd(['planning']), deadEnd(['planning', 'symbolic'])]).toEqual(['unknown', 'no']);
  key.scope = 'meta';
  expect(deadEnd(['planning'])).toBe('yes');
});

it('the playtest keeps to what the game gives and takes', () => {
  const refused = (supply, ...values) =>
    played(
      errand(supply),
      values.map((value) => (value === 'door' ? 'use door' : `game ${KEY} ${value}`)),
    ).refused;
  expect(refused({ game_gives_at_most: 2 }, 3)).toBe(0);
  expect(refused({ game_gives_at_most: 2 }, 1, 'door', 1, 0, 1)).toBe(4);
  expect(refused({ game_never_takes: true }, 5, 9, 8)).toBe(2);
});

it('an earlier proof is dropped once the author sets a limit', () => {
  const methods = ['planning', 'projection'];
  const earlier = countedProof(errand(), { methods });
  const again = (supply) => countedProof(errand(supply), { methods, earlier });
  expect(doubtsOf(again({}), 'errand')).toEqual([KEY]);
  expect(again({ game_gives_at_most: 3 }).quests.get('errand').dead_end).toBe('yes');
});

function withLimits(data, seed) {
  const { random, pick } = chance(seed);
  for (const fact of Object.values(data.facts)) {
    if (fact.computed || ['number', 'string'].includes(fact.type) || (!fact.set_by_game && random() < 0.7)) continue;
    Object.assign(fact, {
      set_by_game: true,
      game_always_gives: pick(undefined, true),
      game_gives_at_most: pick(undefined, undefined, 0, 1, 2),
      game_never_takes: pick(undefined, true),
      ...(fact.type === 'int' && { max: fact.max ?? 3 }),
    });
  }
  return data;
}

/** A few scenes and triggers around one value of the game's, which commands stand between the writes and readings of. */
function commandGame(seed) {
  const { pick, upTo, maybe } = chance(seed);
  const conditions = () => upTo(2, () => pick(is('fact.told'), is('fact.told'), is('fact.told', 0), is('fact.seen')));
  const effect = () =>
    pick(set('fact.told', 0), set('fact.told', 0), set('fact.seen'), set('quests.a.state'), set('quests.a.state', 2));
  const anyStep = () =>
    pick(
      { type: 'command', name: 'ask' },
      step(effect()),
      { ...step(effect()), conditions: conditions() },
      { type: 'if', branches: [{ conditions: conditions(), steps: [{ type: pick('goto', 'detour'), scene: 'far' }] }] },
    );
  const steps = () => [step(set('fact.told', 0)), ...upTo(4, anyStep)];
  const supply = pick({}, { game_gives_at_most: 1, game_never_takes: true });
  return {
    schema_version: 94,
    world: { open: true },
    quests: { a: {} },
    facts: { told: { set_by_game: true, ...supply }, seen: {} },
    story_scenes: {
      first: { started_by_game: { once: pick(true, false) }, steps: steps() },
      second: { started_by_game: maybe(0.5, () => ({ once: true })), steps: steps() },
      prompted: { steps: upTo(3, anyStep) },
      far: { steps: upTo(2, () => pick({ type: 'command', name: 'ask' }, step(effect()))) },
    },
    story_triggers: {
      next: {
        conditions: [pick(is('fact.seen'), is('story_scenes.first.times_played'))],
        once: true,
        scene: 'prompted',
      },
    },
  };
}

it('play that stops at some commands can do all that play can which stops at each, as in the game', {
  timeout: runs(120_000),
}, () => {
  let skipping = 0;
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const data = commandGame(seed);
      const rules = rulesOf(data);
      const isSkipped = (step) => step.kind === 'command' && !step.isInstant && step.does !== 'pause';
      const scenes = rules.scenes.map((scene) => ({
        ...scene,
        steps: scene.steps.map((step) => (isSkipped(step) ? { ...step, does: 'pause' } : step)),
      }));
      const [some, each] = [rules, { ...rules, scenes }].map((one) => plainSearch(one, ['a']));
      const methods = chance(seed).pick(['planning', 'projection'], ['symbolic'], ['explicit']);
      if (seed % 4 === 0)
        checkVerdict(rules, some, countedProof(data, { methods, events: true, seconds: 1 }), { tally: new Map() });
      skipping += Number(rules.scenes.some(({ steps }) => steps.some(isSkipped)));
      expect([...some.reached].sort()).toEqual([...each.reached].sort());
      if (some.quests.get('a').deadEnd === undefined) expect(each.quests.get('a').deadEnd).toBeUndefined();
    }),
    { numRuns: runs(600) },
  );
  expect(skipping).toBeGreaterThan(runs(600) / 5);
});

it.each([[undefined], ...METHODS.filter((method) => method !== 'late').map((method) => [[method]])])(
  'with limits on what the game does, %s agrees with a plain search',
  { timeout: runs(120_000) },
  (methods) => {
    const tally = new Map();
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
        const data = withLimits([randomGame, randomGame93, randomGame94][Math.abs(seed) % 3](seed, false), seed);
        const rules = rulesOf(data);
        const plain = plainSearch(rules, Object.keys(data.quests), { limit: 2500, horizon: 9 });
        fc.pre(plain !== undefined && rules.mistakes.length === 0);
        checkVerdict(rules, plain, countedProof(data, { methods, events: true, seconds: 3 }), { tally });
      }),
      { numRuns: runs(12) },
    );
    expect((tally.get('dead_end no') ?? 0) + (tally.get('dead_end yes') ?? 0)).toBeGreaterThan(runs(12) / 2);
  },
);
