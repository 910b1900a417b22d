import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { projectContextOf } from '../../../src-main/data/project-context';
import { documentEndpoints } from '../../../src-main/hosts/document-endpoints';
import { userPath } from '../../../src-main/project/installation';
import { Project } from '../../../src-main/project/project';
import { versionOf } from '../../../src-main/project/tracked-file';
import { cannotSave, RETRY_AFTER_MS, SyncedDocument } from '../../../src-renderer/project/synced-document';
import { setAt } from '../../../src-shared/change/path';
import { Failure } from '../../../src-shared/messages/failure';
import { phrase } from '../../../src-shared/messages/language';
import { draftMerging } from '../../../src-shared/tables/draft-merging';
import { projectWith, write } from '../../support/project';

// A real project behind a wire that can lose a request, or its answer.
const wire = vi.hoisted(() => ({ call: undefined, toasts: [] }));
vi.mock('../../../src-renderer/project/transport', () => ({ call: (...given) => wire.call(...given) }));
vi.mock('../../../src-renderer/project/route', () => ({ useRoute: { getState: () => ({}) } }));
vi.mock('../../../src-renderer/ui/toast', () => ({ toastFailure: ({ code }) => wire.toasts.push(code) }));

const copied = (value) => JSON.parse(JSON.stringify(value));
const ANN = { name: 'Ann', notes: [] };
let [project, loses, patches] = [];

beforeEach(() => {
  project = Project.open(projectWith({ schema_version: 92, people: { ann: ANN, bo: { name: 'Bo' } } }));
  [loses, patches, wire.toasts] = [undefined, 0, []];
  wire.call = async (endpoint, input) => {
    const lost = new Failure('unreachable', phrase('Gone', 'Parti'));
    if (loses === 'requests') throw lost;
    if (endpoint.name === 'document.patch') patches++;
    const answer = await documentEndpoints.find(({ name }) => name === endpoint.name).run({ project }, copied(input));
    if (loses === 'answers') throw lost;
    return endpoint.output.parse(copied(answer));
  };
  const stored = Object.create({
    getItem: (key) => stored[key] ?? null,
    setItem: (key, value) => Object.assign(stored, { [key]: value }),
    removeItem: (key) => delete stored[key],
  });
  vi.stubGlobal('localStorage', stored);
  vi.stubGlobal('location', { protocol: 'app:' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function openWindow() {
  const window = new SyncedDocument('draft');
  await window.open('project');
  return window;
}
const name = (window, id, text) => window.edit((game) => setAt(game, ['people', id, 'name'], text));
const note = (window, text) =>
  window.edit((game) => setAt(game, ['people', 'ann', 'notes'], [...game.people.ann.notes, text]));
const onDisk = () => draftOf(project).read().value.people;
const view = (window) => window.use.getState();

test('edits show at once, and are saved together a moment later', async () => {
  const window = await openWindow();
  for (const text of ['A', 'An', 'Anna']) name(window, 'ann', text);
  expect([window.value.people.ann.name, view(window).unsaved, onDisk().ann.name]).toEqual(['Anna', true, 'Ann']);
  await vi.waitFor(() => expect(view(window).unsaved).toBe(false));
  expect([onDisk().ann.name, patches, Object.keys(localStorage)]).toEqual(['Anna', 1, []]);
});

test('two windows merge, and undo takes back only its own window’s edit', async () => {
  const [one, two] = [await openWindow(), await openWindow()];
  name(one, 'ann', 'Anna');
  name(two, 'bo', 'Bob');
  await one.sync();
  await two.sync();
  await one.refresh();
  expect(one.value.people).toEqual({ ann: { ...ANN, name: 'Anna' }, bo: { name: 'Bob' } });
  one.step('undo');
  await one.sync();
  expect(onDisk()).toEqual({ ann: ANN, bo: { name: 'Bob' } });
});

test.each([
  ['ours', 'Annie'],
  ['theirs', 'Anna'],
])('a conflict saves nothing until it is answered with %s', async (side, kept) => {
  const [one, two] = [await openWindow(), await openWindow()];
  name(one, 'ann', 'Anna');
  await one.sync();
  name(two, 'ann', 'Annie');
  name(two, 'bo', 'Bob');
  await two.sync();
  expect([cannotSave(view(two)), view(two).conflicts.length, onDisk().bo.name]).toEqual([true, 1, 'Bo']);
  two.resolve(() => side);
  await two.sync();
  expect([onDisk().ann.name, onDisk().bo.name, view(two).unsaved]).toEqual([kept, 'Bob', false]);
});

test.each(['requests', 'answers'])('a save is made once, when %s were lost', async (what) => {
  const window = await openWindow();
  loses = what;
  note(window, 'first');
  await window.sync();
  note(window, 'second');
  expect(view(window)).toMatchObject({ unsaved: true, hasCopy: true, failure: { code: 'unreachable' } });
  loses = undefined;
  vi.advanceTimersByTime(RETRY_AFTER_MS);
  await vi.waitFor(() => expect(view(window)).toMatchObject({ unsaved: false, hasCopy: false, failure: undefined }));
  expect(onDisk().ann.notes).toEqual(['first', 'second']);
});

test.each(['requests', 'answers'])(
  'the next window takes in, once, what was unsaved when %s were lost',
  async (what) => {
    const closed = await openWindow();
    loses = what;
    note(closed, 'first');
    await closed.sync();
    note(closed, 'second');
    vi.clearAllTimers();
    loses = undefined;
    await (await openWindow()).sync();
    await (await openWindow()).sync();
    expect([onDisk().ann.notes, Object.keys(localStorage)]).toEqual([['first', 'second'], []]);
  },
);

test('the one recovery copy of the first release is taken in, once', async () => {
  const work = { base: { people: { bo: { name: 'Bo' } } }, value: { people: { bo: { name: 'Bob' } } } };
  write(userPath('recovery'), `${versionOf(project.folder)}.draft.json`, work);
  const window = await openWindow();
  await window.sync();
  expect(onDisk().bo.name).toBe('Bob');
  name(window, 'bo', 'Bo');
  await window.sync();
  await (await openWindow()).sync();
  expect(onDisk().bo.name).toBe('Bo');
});

test('an edit is not reverted over a later edit to the same value', async () => {
  const window = await openWindow();
  name(window, 'ann', 'Anna');
  const revert = window.revertOfLastEdit();
  name(window, 'ann', 'Annie');
  revert();
  expect([window.value.people.ann.name, wire.toasts]).toEqual(['Annie', ['stale_change']]);
});

describe('a value being typed in a row with no id', () => {
  const [RAT, BOSS] = [
    { enemy: 'rat', lane: 'left', count: 3, delay: 5 },
    { enemy: 'boss', lane: 'mid', count: 1, delay: 60 },
  ];
  const TWIN = { ...RAT, delay: 16 };
  const file = (...rows) => write(project.folder, 'waves.json', rows);
  const type = (window, field, value) => window.edit((game) => setAt(game, ['waves', '0', field], value));
  const asked = (list) => list.map(({ path }) => path.join('.'));
  const saved = () => draftOf(project).read();
  async function typingWindow() {
    const window = await openWindow();
    window.merging = draftMerging(() => projectContextOf(project));
    type(window, 'count', 9);
    return window;
  }
  beforeEach(() => {
    file(RAT, BOSS);
    write(project.folder, 'hatchery.json', { collections: [{ name: 'waves', file: 'waves.json' }] });
    project = Project.open(project.folder);
  });

  test.each([
    ['ours', 9],
    ['theirs', 3],
  ])('is asked about once, if another program puts a near twin there: %s', async (side, count) => {
    const window = await typingWindow();
    file(TWIN, BOSS);
    await window.sync();
    // The question outlasts a later change from elsewhere.
    await draftOf(project).update((game) => setAt(game, ['people', 'bo', 'name'], 'Bob'));
    await window.refresh();
    expect([asked(view(window).conflicts), saved().value.waves[0]]).toEqual([['waves.0.count'], TWIN]);
    window.resolve(() => side);
    await window.sync();
    expect([saved().value.waves[0], saved().clashes, view(window).unsaved]).toEqual([{ ...TWIN, count }, [], false]);
  });

  test('is asked about by the draft alone, if its first digit was saved', async () => {
    const window = await typingWindow();
    await window.sync();
    type(window, 'count', 95);
    file(TWIN, BOSS);
    await window.sync();
    expect([view(window).conflicts, saved().clashes]).toMatchObject([[], [{ ours: 95, theirs: 3 }]]);
  });

  test('is asked about, if another window deletes the row and adds a near twin', async () => {
    const [window, other] = [await typingWindow(), await openWindow()];
    other.edit((game) => setAt(setAt(game, ['waves', '0'], undefined), ['waves', '2'], TWIN));
    await other.sync();
    await window.sync();
    expect([view(window).conflicts.length, saved().value.waves[2]]).toEqual([1, TWIN]);
  });

  test('follows its row unasked, if another program changes other rows', async () => {
    const window = await typingWindow();
    file({ ...BOSS, count: 2 }, BOSS, RAT);
    await window.sync();
    expect([view(window).conflicts, saved().value.waves[2]]).toEqual([[], { ...RAT, count: 9 }]);
  });

  test.each(['saves', 'publishes'])('is merged unasked, if another window %s another field of it', async (verb) => {
    const [window, other] = [await typingWindow(), await openWindow()];
    type(other, 'delay', 16);
    await other.sync();
    if (verb === 'publishes') expect((await draftOf(project).publish()).published).toBe(true);
    await window.sync();
    expect([view(window).conflicts, saved().value.waves[0]]).toEqual([[], { ...TWIN, count: 9 }]);
  });
});
