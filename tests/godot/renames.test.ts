import { beforeAll, expect } from 'vitest';
import { draftOf } from '../../src-main/data/draft';
import { mergeFiles } from '../../src-main/data/git';
import { Project } from '../../src-main/project/project';
import { setAt, updateAt } from '../../src-shared/change/path';
import { renumberStages } from '../../src-shared/data/journal';
import { renameEntry } from '../../src-shared/data/journal-ids';
import { NO_SCHEMAS } from '../../src-shared/data/project-context';
import { renameRecord } from '../../src-shared/data/uses';
import { add, is, set, step } from '../shared/play/games';
import { godot, godotTest } from '../support/godot';
import { MASTER, ROOT, readJson, tempFolder, write } from '../support/project';
import { gameWith, probe } from './probe';

const line = (text) => ({ type: 'line', speaker: 'ann', text });
const menu = (...texts) => ({ type: 'choice', options: texts.map((text) => ({ text })) });
const guarded = (choice) => ({ type: 'if', branches: [{ conditions: [is('fact.n', 9)], steps: [choice] }] });
const effects = [add('fact.n', 3), set('fact.m', 7), set('quests.q.stage', 2), set('quests.q.reached.end')];

const GAME = {
  schema_version: 93,
  world: { start: 'hall' },
  facts: { n: { type: 'int' }, m: { type: 'int' } },
  quests: { q: { stages: [{ text: 'Asked.' }, { text: 'Went.' }, { id: 'end', text: 'Done.' }] } },
  characters: { ann: { dialogues: [{ scene: 'ask' }] } },
  room_elements: { ann: { character: 'ann' } },
  rooms: { hall: { exits: [{ room: 'yard' }] }, yard: { elements: ['ann'] } },
  story_scenes: {
    ask: {
      steps: [
        line('Well?'),
        ...effects.map((each) => step(each)),
        menu('Buy', 'Goodbye'),
        guarded(menu('Steal', 'Goodbye')),
      ],
    },
  },
};

const rename = (collection, id, to) => (game) => renameRecord(game, NO_SCHEMAS, { collection, id }, to);
const together =
  (...edits) =>
  (game) =>
    edits.reduce((data, edit) => edit(data), game);
const STEPS = ['story_scenes', 'ask', 'steps'];

/** The master's file after each edit was published in turn. */
async function published(...edits) {
  const folder = await gameWith(GAME);
  const draft = draftOf(Project.open(folder));
  for (const edit of edits) {
    await draft.update(edit);
    expect(await draft.publish()).toMatchObject({ published: true });
  }
  return readJson(folder, MASTER);
}

const toLine = (master) => [['publish', master], ['start'], ['enter', 'yard'], ['talk', 'ann']];
const saveIn = (master) => [...toLine(master), ['advance'], ['keep']];
const loadIn = (master) => [
  ['start'],
  ['publish', master],
  ['forget'],
  ['go_back'],
  ['ask', 'values'],
  ['ask', 'notes'],
];

/** What the addon of release 0.1 wrote after `saveIn(GAME)`. */
const FIRST_RELEASE_SAVE = readJson(ROOT, 'fixtures/released/save-at-menu.json');

let heard = {};
beforeAll(async () => {
  if (!godot) return;
  const reuse = together(rename('facts', 'n', 'k'), (game) => setAt(game, ['facts', 'n'], { type: 'int' }));
  const all = await published(
    together(reuse, rename('rooms', 'yard', 'court'), rename('story_scenes', 'ask', 'chat')),
    together(rename('facts', 'k', 'count'), rename('characters', 'ann', 'anna'), rename('quests', 'q', 'tale')),
    (game) => renameEntry(game, NO_SCHEMAS, 'tale', 'end', 'last'),
  );
  const reused = await published(reuse, (game) => setAt(game, [...STEPS, 2, 'address'], 'fact.n'));
  const undone = await published(rename('facts', 'n', 'k'), () => GAME);
  const replaced = await published((game) =>
    rename('facts', 'n', 'm')(setAt(setAt(game, [...STEPS, 2], undefined), ['facts', 'm'], undefined)),
  );
  const recreated = await published(
    (game) => setAt(setAt(game, [...STEPS, 2], undefined), ['facts', 'm'], undefined),
    (game) => setAt(game, ['facts', 'm'], { type: 'int', name: 'Mice' }),
  );
  const rewritten = await published((game) => {
    const [first, , last] = game.quests.q.stages;
    const stages = [{ text: 'Heard of it.' }, first, { text: 'Packed.' }, { text: 'Set off at dawn.' }, last];
    return renumberStages(setAt(game, ['quests', 'q', 'stages'], stages), NO_SCHEMAS, 'q', [2, 4, 5]);
  });
  const through = together(rename('facts', 'n', 'x'), rename('facts', 'x', 'count'));
  const ours = await published(rename('facts', 'm', 'x'));
  const sides = [GAME, ours, await published(through)].map((game, rank) => write(tempFolder(), `${rank}.json`, game));
  expect(await mergeFiles(...sides)).toEqual([]);
  const merged = readJson(sides[1], '');
  // One branch creates `x`, and another `m`. The other's renames pass through `x`.
  const creating = (id, value) => (game) =>
    updateAt(setAt(game, ['facts', id], { type: 'int' }), STEPS, (steps) => [
      steps[0],
      step(set(`fact.${id}`, value)),
      ...steps.slice(1),
    ]);
  const makers = [
    await published(rename('facts', 'm', 'k'), creating('m', 4), creating('x', 5)),
    await published(through, (game) => setAt(game, ['facts', 'n'], { type: 'int', default: 1 })),
  ];
  const files = [GAME, ...makers].map((game, rank) => write(tempFolder(), `${rank}.json`, game));
  expect(await mergeFiles(...files)).toEqual([]);
  // Both branches create `x`, and the second renames its own: at once, or in a later publishing.
  const kept = await published(creating('x', 5));
  const [made, moved] = [creating('x', 6), rename('facts', 'x', 'y')];
  const namesakes = {};
  for (const [when, other] of [
    ['soon', await published(together(made, moved))],
    ['late', await published(made, moved)],
  ]) {
    for (const [way, branches] of Object.entries({ in: [kept, other], out: [other, kept] })) {
      const copies = [GAME, ...branches].map((game, rank) => write(tempFolder(), `${rank}.json`, game));
      expect(await mergeFiles(...copies)).toEqual([]);
      for (const [side, game] of Object.entries({ kept, moved: other }))
        namesakes[`${side} ${when} ${way}`] = [...saveIn(game), ...loadIn(readJson(copies[1], ''))];
    }
  }
  const swapMenu =
    (...others) =>
    (game) =>
      updateAt(game, STEPS, (steps) => steps.toSpliced(5, 1, ...others));
  heard = probe(await gameWith(GAME), 'autoload', {
    ...namesakes,
    all: [...saveIn(GAME), ...loadIn(all)],
    undated: [['publish', GAME], ['take', FIRST_RELEASE_SAVE], ...loadIn(all)],
    midLine: [...toLine(GAME), ['keep'], ['publish', all], ['go_back'], ['forget'], ['advance']],
    reused: [...saveIn(reused), ...loadIn(reused)],
    undone: [...saveIn(await published(rename('facts', 'n', 'k'))), ...loadIn(undone)],
    replaced: [...saveIn(GAME), ...loadIn(replaced)],
    recreated: [...saveIn(GAME), ...loadIn(recreated)],
    recreatedUndated: [['publish', GAME], ['take', FIRST_RELEASE_SAVE], ...loadIn(recreated)],
    branched: [...saveIn(ours), ...loadIn(merged)],
    created: [...saveIn(makers[0]), ...loadIn(readJson(files[1], ''))],
    createdThere: [...saveIn(makers[1]), ...loadIn(readJson(files[1], ''))],
    rewritten: [...saveIn(GAME), ...loadIn(rewritten)],
    menuGone: [...saveIn(GAME), ...loadIn(await published(swapMenu()))],
    menuGoneByHand: [...saveIn(GAME), ...loadIn(swapMenu()(GAME))],
    menuReplaced: [...saveIn(GAME), ...loadIn(await published(swapMenu(guarded(menu('Bribe', 'Goodbye')))))],
    menuMoved: [
      ...saveIn(GAME),
      ...loadIn(await published(swapMenu(menu('Buy it', 'Haggle'), menu('Buy', 'Goodbye now')))),
    ],
    stranded: [
      ...saveIn(GAME),
      ['block', 'user://held.json', true],
      ['save_game', 'user://held.json'],
      ['block', 'user://held.json', false],
      ['start'],
      ['forget'],
      ['load_game', 'user://held.json'],
      ['save_game', 'user://held.json'],
    ],
  });
}, 60_000);

const valuesIn = (script) => heard[script].at(-2);

godotTest('a save follows every rename, across publishings, and an id used again inherits nothing', () => {
  const values = {
    'fact.count': 3,
    'fact.m': 7,
    'quests.tale.stage': 2,
    'quests.tale.reached.last': 1,
    'characters.anna.times_talked': 1,
    'rooms.court.current': 1,
  };
  for (const script of ['all', 'undated']) {
    expect(heard[script]).toEqual(['choice Buy|Goodbye', expect.objectContaining(values), []]);
    expect(valuesIn(script)).not.toHaveProperty(['fact.n']);
  }
  expect(heard.midLine).toContain('fact.count 0>3');
  expect(valuesIn('replaced')).toMatchObject({ 'fact.m': 3 });
  for (const script of ['recreated', 'recreatedUndated']) {
    expect(valuesIn(script)).toMatchObject({ 'fact.n': 3 });
    expect(valuesIn(script)).not.toHaveProperty(['fact.m']);
  }
});

godotTest('a save made on one branch keeps its values when the renames of both pass through one id', () => {
  expect(valuesIn('branched')).toMatchObject({ 'fact.count': 3, 'fact.x': 7 });
  expect(valuesIn('created')).toMatchObject({ 'fact.count': 3, 'fact.k': 7, 'fact.m': 4, 'fact.x': 5 });
  expect(valuesIn('createdThere')).toMatchObject({ 'fact.count': 3, 'fact.k': 7 });
});

godotTest('where two branches create one id, a save gives its value to its own record, or to neither', () => {
  const held = (script) => ['fact.x', 'fact.y'].map((address) => valuesIn(script)[address] ?? 0);
  for (const way of ['in', 'out']) {
    const scripts = ['kept soon', 'moved soon', 'kept late', 'moved late'].map((name) => `${name} ${way}`);
    expect(scripts.map(held).join(' ')).toBe('5,0 0,6 0,0 0,6');
  }
});

godotTest('a save made after a rename does not follow it again, and follows one that was taken back', () => {
  expect(valuesIn('reused')).toMatchObject({ 'fact.k': 3, 'fact.n': 7 });
  expect(valuesIn('undone')).toMatchObject({ 'fact.n': 3 });
});

godotTest('a save stays on its journal entry when that is moved and written afresh', () => {
  expect(valuesIn('rewritten')).toMatchObject({ 'quests.q.stage': 4 });
});

godotTest('a save made at a menu that is gone does not resume in another that shares a Goodbye', () => {
  const notes = ['The choice that waited in the scene "ask" no longer exists.'];
  for (const script of ['menuGone', 'menuGoneByHand', 'menuReplaced'])
    expect(heard[script]).toEqual(['idle', expect.anything(), notes]);
  expect(heard.menuMoved[0]).toBe('choice Buy|Goodbye now');
});

godotTest('a save that could not be moved into place is kept, and loads', () => {
  expect(heard.stranded).toEqual(['choice Buy|Goodbye']);
});

godotTest('a save follows a renamed case, and a renamed scene that one of its texts names', async () => {
  const game = {
    ...GAME,
    schema_version: 94,
    story_enums: { Food: { cases: [{ id: 'Fig' }, { id: 'Pear' }] } },
    facts: { food: { type: 'enum', enum: 'Food' }, next: { type: 'string' }, word: { type: 'string' } },
    story_scenes: {
      bye: {},
      ask: {
        steps: [
          { type: 'assign', address: 'fact.food', to: { enum: 'Food', case: 'Pear' } },
          ...['fact.next', 'fact.word'].map((address) => ({ type: 'assign', address, to: 'bye' })),
          line('Well?'),
          menu('Go'),
          { type: 'goto', scene_named: { address: 'fact.next' } },
        ],
      },
    },
  };
  const later = together(
    (data) => renameEntry(data, NO_SCHEMAS, 'Food', 'Pear', 'Quince', 'story_enums'),
    rename('story_scenes', 'bye', 'farewell'),
    rename('story_enums', 'Food', 'Meal'),
    rename('facts', 'food', 'dish'),
  )(game);
  const { loaded } = probe(await gameWith(game), 'autoload', { loaded: [...saveIn(game), ...loadIn(later)] });
  expect(JSON.stringify(loaded.at(-1))).not.toContain('no longer');
  expect(JSON.stringify(loaded.at(-2))).toMatch(/"fact.dish":1/);
  expect(JSON.stringify(loaded.at(-2))).toMatch(/"fact.next":"farewell".*"fact.word":"bye"/);
});
