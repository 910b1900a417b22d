import { expect, test } from 'vitest';
import { setAt, updateAt } from '../../../src-shared/change/path';
import { renameEntry } from '../../../src-shared/data/journal-ids';
import { renameRecord } from '../../../src-shared/data/uses';
import { runsFollowing, runToStore, withRunsFollowing } from '../../../src-shared/play/follow-runs';

const say = (text) => ({ type: 'line', text });
const option = (text, more = {}) => ({ text, ...more });
const INNER = { type: 'choice', options: [option('Coins'), option('Thanks')] };
const DICE = { type: 'random', options: [{ steps: [say('Rain')] }, { steps: [say('Sun')] }] };
const GAME = {
  schema_version: 93,
  world: { kind: 'map', start: 'quay' },
  rooms: { quay: { name: 'Quay', exits: [{ room: 'Old Inn' }] }, 'Old Inn': { name: 'Inn' } },
  facts: { tide: { name: 'Tide', type: 'bool', set_by_game: true } },
  quests: {
    ferry: {
      name: 'Ferry',
      stages: [
        { id: 'asked', text: 'Asked' },
        { id: 'paid', text: 'Paid' },
      ],
    },
  },
  story_triggers: { start: { scene: 'hello', once: true } },
  story_scenes: {
    hello: {
      steps: [{ type: 'choice', options: [option('No'), option('Yes', { steps: [INNER] }), option('Later')] }, DICE],
    },
  },
};
const RUN = {
  name: 'Run',
  actions: ['choose 1', 'choose 0', 'roll 1', 'game fact.tide true', 'enter Old Inn'],
  ends_with: [],
};
const STEPS = ['story_scenes', 'hello', 'steps'];
const OUTER = [...STEPS, 0, 'options'];
const edit = (game, path, change) => updateAt(game, path, change);
const turned = (list) => [...list.slice(1), list[0]];
const followed = (draft, run = RUN) => runsFollowing({ runs: { run } }, GAME, draft)[0][1];

test('a run keeps its options as they move, at any depth, under new lines and in a renamed scene', () => {
  let draft = [[...OUTER, 1, 'steps', 0, 'options'], OUTER, [...STEPS, 1, 'options']].reduce(
    (game, path) => edit(game, path, turned),
    GAME,
  );
  draft = edit(draft, STEPS, (steps) => [say('Ahoy'), ...steps]);
  draft = renameRecord(draft, {}, { collection: 'story_scenes', id: 'hello' }, 'ahoy');
  expect(followed(draft).actions.slice(0, 3)).toEqual(['choose 0', 'choose 1', 'roll 0']);
});

test('a reworded option is the same one, and a deleted one is not replaced by its neighbour', () => {
  const reworded = edit(setAt(GAME, [...OUTER, 1, 'text'], 'Aye'), OUTER, turned);
  expect(followed(reworded).actions[0]).toBe('choose 0');
  expect(followed(setAt(GAME, [...OUTER, 1], undefined)).actions[0]).toBe('choose 2');
});

test('actions and endings follow renamed ids and moved journal entries', () => {
  const renames = [
    ['rooms', 'Old Inn', 'inn'],
    ['facts', 'tide', 'ebb'],
    ['quests', 'ferry', 'boat'],
  ];
  let draft = renames.reduce((game, [collection, id, to]) => renameRecord(game, {}, { collection, id }, to), GAME);
  draft = setAt(draft, ['rooms', 'inn', 'name'], 'The Gull');
  draft = edit(renameEntry(draft, {}, 'boat', 'asked', 'begged'), ['quests', 'boat', 'stages'], turned);
  const is = (address, value) => ({ address, op: '==', value });
  const run = followed(draft, {
    ...RUN,
    ends_with: [is('fact.tide', true), is('quests.ferry.stage', 0), is('quests.ferry.reached.asked', 0)],
  });
  expect(run.actions.slice(3)).toEqual(['game fact.ebb 1', 'enter inn']);
  expect(run.ends_with).toEqual([
    is('fact.ebb', true),
    is('quests.boat.stage', 0),
    is('quests.boat.reached.begged', 0),
  ]);
  expect(followed(draft, { ...RUN, ends_with: [is('quests.ferry.stage', 2)] }).ends_with).toEqual([
    is('quests.boat.stage', 1),
  ]);
});

test('a record that is deleted is not taken for an unrelated new one, and an untouched plan stays the same value', () => {
  const plan = { runs: { run: RUN } };
  expect(withRunsFollowing(plan, GAME, setAt(GAME, ['facts'], { fog: { name: 'Fog', type: 'bool' } }))).toBe(plan);
});

test('a run saved on the draft is the same run after the publishing', () => {
  const draft = edit(GAME, OUTER, (options) => [option('Who are you?'), ...options]);
  for (const [first, stored] of [
    ['choose 1', { actions: ['choose 0'] }],
    ['choose 0', { actions: ['choose 0'], on_draft: true, seen: expect.anything() }],
  ]) {
    const played = { ...RUN, actions: [first] };
    const run = runToStore(played, GAME, draft);
    expect(run).toEqual({ ...RUN, ...stored });
    expect(withRunsFollowing({ runs: { run } }, GAME, draft).runs.run).toEqual(played);
  }
});

test('a run whose option was deleted breaks there, even with a new one in its place, and works once it is back', () => {
  const run = { ...RUN, actions: ['choose 2', 'roll 0'] };
  expect(followed(setAt(GAME, [...OUTER, 2, 'text'], 'Hand it over'), run).actions[0]).toBe('choose 2');
  const deleted = edit(GAME, OUTER, (options) => options.slice(0, 2));
  const draft = edit(deleted, OUTER, (options) => [...options, option('Hand it over')]);
  expect(followed(draft, run).actions[0]).toBe('choose 3');
  const plan = withRunsFollowing({ runs: { run } }, GAME, draft);
  expect(runsFollowing(plan, draft, draft)[0][1].actions[0]).toBe('choose 3');
  const mended = edit(draft, OUTER, (options) => [option('Later'), ...options]);
  expect(withRunsFollowing(plan, draft, mended).runs.run).toEqual({ ...run, actions: ['choose 0', 'roll 0'] });
});

test('a menu that comes before a run’s own does not take its answer', () => {
  const draft = edit(GAME, STEPS, (steps) => [{ type: 'choice', options: [option('Up'), option('Down')] }, ...steps]);
  expect(followed(draft).actions[0]).toBe('choose 2');
});

test('a run saved on the draft follows that draft’s later renames and moves, and a rename that is taken back', () => {
  const room = (game, id, to) => renameRecord(game, {}, { collection: 'rooms', id }, to);
  const asking = edit(GAME, OUTER, (options) => [option('Who are you?'), ...options]);
  const draft = room(asking, 'Old Inn', 'inn');
  const plan = { runs: { run: runToStore({ ...RUN, actions: ['choose 0', 'roll 0', 'enter inn'] }, GAME, draft) } };
  const actionsOn = (game) => runsFollowing(plan, GAME, game)[0][1].actions;
  const later = room(edit(draft, OUTER, turned), 'inn', 'tavern');
  expect(actionsOn(later)).toEqual(['choose 3', 'roll 0', 'enter tavern']);
  expect(withRunsFollowing(plan, GAME, later).runs.run).toEqual({ ...RUN, actions: actionsOn(later) });
  expect(actionsOn(asking)).toEqual(['choose 0', 'roll 0', 'enter Old Inn']);
  expect(withRunsFollowing(plan, GAME, { ...GAME }, draft)).toEqual(plan);
});

test('a run from another branch follows the renames that it missed, and a new record under the old id gets none', () => {
  const renamed = renameRecord(GAME, {}, { collection: 'rooms', id: 'Old Inn' }, 'inn');
  const master = edit(setAt(renamed, ['rooms', 'Old Inn'], {}), ['rooms', 'quay', 'exits'], (exits) => [
    ...exits,
    { room: 'Old Inn' },
  ]);
  const lastAction = (run) => runsFollowing({ runs: { run } }, master, master)[0][1].actions.at(-1);
  expect(lastAction(RUN)).toBe('enter inn');
  expect(lastAction(runToStore(RUN, master, master))).toBe('enter Old Inn');
});
