import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { documentEndpoints } from '../../../src-main/hosts/document-endpoints';
import { userPath } from '../../../src-main/project/installation';
import { Project } from '../../../src-main/project/project';
import { versionOf } from '../../../src-main/project/tracked-file';
import { cannotSave, RETRY_AFTER_MS, SyncedDocument } from '../../../src-renderer/project/synced-document';
import { setAt } from '../../../src-shared/change/path';
import { Failure } from '../../../src-shared/messages/failure';
import { phrase } from '../../../src-shared/messages/language';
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
