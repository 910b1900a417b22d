import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { mergeFiles } from '../../../src-main/data/git';
import { masterOf } from '../../../src-main/data/master';
import { documentEndpoints } from '../../../src-main/hosts/document-endpoints';
import { Project } from '../../../src-main/project/project';
import { SyncedDocument } from '../../../src-renderer/project/synced-document';
import { getAt, setAt } from '../../../src-shared/change/path';
import { mergeGames } from '../../../src-shared/data/merge/merge-games';
import { renameLog } from '../../../src-shared/data/renames';
import { renameRecord } from '../../../src-shared/data/uses';
import { runsFollowing, seenIn } from '../../../src-shared/play/follow-runs';
import { readBack } from '../../../src-shared/script/line-sources';
import { nameBookOf } from '../../../src-shared/script/names';
import { readScript } from '../../../src-shared/script/read-script';
import { expectMeant, gestures, itemOf, KINDS, meant, played, reordersBoth } from '../../shared/change/items';
import { DRAFT, MASTER, projectWith, read, readJson, tempFolder, write } from '../../support/project';
import { runs } from '../../support/runs';

// Real windows on a real project. Only the wire is stood in for, and all that crosses it is copied as text.
const wire = vi.hoisted(() => ({ project: undefined, endpoints: [] }));
const copied = (value) => JSON.parse(JSON.stringify(value));
vi.mock('../../../src-renderer/project/transport', () => ({
  async call(endpoint, input) {
    const { run } = wire.endpoints.find((one) => one.name === endpoint.name);
    return endpoint.output.parse(copied(await run({ project: wire.project }, copied(input))));
  },
}));
vi.mock('../../../src-renderer/project/route', () => ({ useRoute: { getState: () => ({}) } }));
vi.mock('../../../src-renderer/ui/toast', () => ({
  toastFailure(error) {
    throw error;
  },
}));
vi.mock('../../../src-renderer/project/recovery', () => ({
  WINDOW_ID: 'test',
  BrowserCopies: class {
    keep = () => false;
    find = () => new Map();
  },
}));
beforeEach(() => {
  wire.endpoints = documentEndpoints;
});

/** As when Hatchery is started again: nothing but the files is left. */
function restart(folder) {
  const next = tempFolder();
  for (const file of [MASTER, DRAFT]) if (existsSync(join(folder, file))) write(next, file, read(folder, file));
  wire.project = Project.open(next);
  return next;
}

async function openWindow() {
  const window = new SyncedDocument('draft');
  window.merging = { ...window.merging, merge: (...sides) => mergeGames(...sides.slice(0, 3)) };
  await window.open('test', copied(masterOf(wire.project).data));
  return window;
}

const LIST = ['things', 'one', 'list'];
const start = (items, write) =>
  restart(projectWith({ schema_version: 93, things: { one: { list: items.map(write) } } }));
const play = (window, base, list, kind, side) =>
  played(base, list, kind, side, (change) => window.edit((data) => change(data, LIST)));
const cases = [fc.constantFrom(...Object.values(KINDS)), fc.integer({ min: 1, max: 5 }), gestures, gestures];

function expectExact({ value, conflicts }, [write, traits], sides) {
  if (conflicts.length === 0) expectMeant(getAt(value, LIST), write, sides);
  else if (traits.length > 0) expect(!meant(...sides) || reordersBoth(...sides), 'a needless conflict').toBe(true);
}

test('two windows that edit one list get what they meant, and are asked only where they disagree', async () => {
  await fc.assert(
    fc.asyncProperty(...cases, async (kind, length, first, second) => {
      const base = Array.from({ length }, (_, who) => itemOf(who));
      start(base, kind[0]);
      const [one, other] = [await openWindow(), await openWindow()];
      const theirs = play(other, base, second, kind, 2);
      await other.sync();
      const ours = play(one, base, first, kind, 1);
      await one.refresh();
      expectExact(one.use.getState(), kind, [base, ours, theirs]);
    }),
    { numRuns: runs(25) },
  );
});

test('so do two drafts that git merges', async () => {
  await fc.assert(
    fc.asyncProperty(...cases, async (kind, length, first, second) => {
      const base = Array.from({ length }, (_, who) => itemOf(who));
      const branch = async (list, side) => {
        const folder = start(base, kind[0]);
        const window = await openWindow();
        window.edit((data) => setAt(data, ['things', 'other'], {}));
        await window.sync();
        const ancestor = write(tempFolder(), 'ancestor.json', read(folder, DRAFT));
        const items = play(window, base, list, kind, side);
        await window.sync();
        return { folder, ancestor, items, file: join(folder, DRAFT) };
      };
      const [ours, theirs] = [await branch(first, 1), await branch(second, 2)];
      const conflicts = await mergeFiles(ours.ancestor, ours.file, theirs.file);
      expectExact({ value: readJson(ours.folder, DRAFT), conflicts }, kind, [base, ours.items, theirs.items]);
    }),
    { numRuns: runs(10) },
  );
});

const wave = (enemy) => ({ enemies: [enemy] });
const ARENA = {
  schema_version: 93,
  enemies: { rat: { name: 'Rat' }, bat: { name: 'Bat' }, toad: { name: 'Toad' } },
  rooms: { pit: { name: 'Pit', waves: [wave('rat'), wave('rat'), wave('bat')] } },
};
const WAVES = ['rooms', 'pit', 'waves'];
const withWaves = (change) => (data) => setAt(data, WAVES, change(getAt(data, WAVES)));

async function placesOnceDone(edit, meddle = (_folder) => {}) {
  const folder = restart(projectWith(ARENA));
  const window = await openWindow();
  await edit(async (change) => {
    if (typeof change === 'string') window.step(change);
    else window.edit(change);
    await window.sync();
  });
  meddle(folder);
  restart(folder);
  expect((await draftOf(wire.project).publish()).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return Object.values(renameLog(masterOf(wire.project).data)).find(({ list }) => list === 'waves')?.places;
}

test('players’ saves are told where each wave went, after a restart too', async () => {
  const rewrite = (rank) => (data) => setAt(data, [...WAVES, rank, 'enemies'], ['toad']);
  expect(await placesOnceDone((edit) => edit(withWaves((waves) => waves.slice(1))))).toEqual([-1, 0, 1]);
  const moved = async (edit) => {
    await edit(rewrite(2));
    await edit(withWaves(([a, b, c]) => [c, a, b]));
    await edit((data) => renameRecord(data, {}, { collection: 'rooms', id: 'pit' }, 'hole'));
  };
  expect(await placesOnceDone(moved)).toEqual([1, 2, 0]);
  const replaced = async (edit) => {
    await edit(withWaves((waves) => waves.slice(0, 2)));
    await edit(withWaves((waves) => [...waves, wave('toad')]));
  };
  expect(await placesOnceDone(replaced)).toEqual([0, 1, -1]);
  const broughtBack = async (edit) => {
    await edit(rewrite(0));
    await edit(withWaves((waves) => waves.slice(0, 2)));
    await edit('undo');
    await edit(rewrite(2));
  };
  expect(await placesOnceDone(broughtBack)).toBeUndefined();
});

test('a wave that only a rename has touched is still known after a restart', async () => {
  const folder = restart(projectWith(ARENA));
  await draftOf(wire.project).update((data) => renameRecord(data, {}, { collection: 'enemies', id: 'bat' }, 'owl'));
  expect(readJson(folder, DRAFT).$draft.items).toBeUndefined();
  restart(folder);
  const draft = draftOf(wire.project);
  await draft.update((data) => setAt(data, [...WAVES, 2, 'enemies'], ['toad']));
  await draft.update(withWaves(([a, b, c]) => [c, a, b]));
  await draft.publish();
  expect(Object.values(renameLog(masterOf(wire.project).data)).at(-1).places).toEqual([1, 2, 0]);
});

test('what a draft says of a list is dropped once a text editor has changed that list', async () => {
  const meddle = (folder) => write(folder, DRAFT, withWaves(([a, b, c]) => [b, a, c])(readJson(folder, DRAFT)));
  const places = await placesOnceDone((edit) => edit(withWaves(([a, b, c]) => [c, a, b])), meddle);
  expect(places).toEqual([0, 2, 1]);
});

test('a saved run keeps to an option with no id that the script editor wholly rewords, and moves', async () => {
  const options = [{ text: 'Stay here' }, { text: 'Run away' }];
  const master = {
    schema_version: 94,
    world: { open: true },
    story_scenes: { ask: { started_by_game: {}, steps: [{ type: 'choice', options }] } },
  };
  const folder = restart(projectWith(master));
  const window = await openWindow();
  window.edit((data) => {
    const previous = data.story_scenes.ask.steps;
    const { sources } = readBack(nameBookOf(data, 'en'), previous);
    const context = { data, language: 'en', languages: ['en'] };
    const { steps } = readScript('-> Flee\n-> Wait', context, { previous, sourceAt: (line) => sources.get(3 - line) });
    return setAt(data, ['story_scenes', 'ask', 'steps'], steps);
  });
  await window.sync();
  restart(folder);
  const away = { name: 'Away', actions: ['start ask', 'choose 1'], ends_with: [] };
  const plan = { runs: { away, drafted: { ...away, on_draft: true, seen: copied(seenIn(master, away)) } } };
  const followed = runsFollowing(plan, masterOf(wire.project).data, draftOf(wire.project).read().value);
  expect(followed.map(([, { actions }]) => actions[1])).toEqual(['choose 0', 'choose 0']);
});
