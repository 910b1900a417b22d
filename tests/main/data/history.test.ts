import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { publishedSchemas } from '../../../src-main/data/project-context';
import { restoreDoubts } from '../../../src-main/data/restore-doubts';
import { planOf } from '../../../src-main/project/plan';
import { Project } from '../../../src-main/project/project';
import { adopt } from '../../../src-main/tables/adopt';
import { setAt } from '../../../src-shared/change/path';
import { withComments } from '../../../src-shared/comments/comments';
import { withSchema } from '../../../src-shared/data/draft/schemas';
import { followId, isReplaced, renamesSince } from '../../../src-shared/data/renames';
import { fromStored } from '../../../src-shared/data/stored';
import { renameRecord } from '../../../src-shared/data/uses';
import { MASTER, projectWith, readJson, write } from '../../support/project';

function studio(master) {
  const folder = projectWith(master);
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  const [draft, history] = [draftOf(project), historyOf(project)];
  const publish = async () => expect(await draft.publish()).toMatchObject({ published: true });
  return {
    folder,
    project,
    draft,
    publish,
    set: (path, value) => draft.update((data) => setAt(data, path, value)),
    define: (name, schema) => draft.update((data) => withSchema(data, publishedSchemas(project), name, schema)),
    last: () => history.list()[0].id,
    doubts: (entry) => restoreDoubts(project, entry).map(({ collection, id }) => `${collection}:${id}`),
    async restore(id) {
      await draft.update((present) => history.stateAt(id, present));
      await publish();
    },
  };
}

const speedAs = (type) => ({ type: 'object', properties: { speed: { type } } });

test('a state from before a table was adopted leaves that table as it is, unpublished edits included', async () => {
  const { folder, set, last, restore } = studio({ facts: {} });
  await set(['facts', 'early'], {});
  const early = last();
  write(folder, 'bows.json', [{ id: 'yew', far: 1 }]);
  await adopt(folder, [{ name: 'bows', file: 'bows.json', id: 'id' }]);
  await set(['bows', 'yew', 'far'], 2);
  await set(['facts', 'late'], {});
  await restore(early);
  expect(readJson(folder, 'bows.json')).toEqual([{ id: 'yew', far: 2 }]);
  expect(readJson(folder, MASTER).facts).toEqual({ early: {} });
});

test('a state from when a file was a table does not copy it into the master', async () => {
  const { folder, set, last, restore, publish } = studio({ facts: {} });
  write(folder, 'bows.json', [{ id: 'yew', far: 1 }]);
  await adopt(folder, [{ name: 'bows', file: 'bows.json', id: 'id' }]);
  await set(['facts', 'early'], {});
  await publish();
  const early = last();
  write(folder, 'hatchery.json', {});
  await restore(early);
  expect(readJson(folder, MASTER)).toEqual({ facts: { early: {} } });
});

test('each state comes back with the field definitions that it had, and can be published', async () => {
  const { folder, project, set, define, last, restore, publish } = studio({ boats: { skiff: { speed: true } } });
  const states = [];
  const mark = (speed, schema) => states.push({ id: last(), speed, schema });
  await set(['boats', 'skiff', 'speed'], false);
  mark(false, { type: 'object', properties: {} });
  await publish();
  for (const speed of [3, 'fast']) {
    await set(['boats', 'skiff', 'speed'], speed);
    await define('boats', speedAs(typeof speed));
    mark(speed, speedAs(typeof speed));
    await publish();
    mark(speed, speedAs(typeof speed));
  }
  for (const { id, speed, schema } of states) {
    await restore(id);
    expect([readJson(folder, MASTER).boats.skiff.speed, publishedSchemas(project).boats]).toEqual([speed, schema]);
  }
});

test('a state from before a published rename brings the old id back, and saves follow it there', async () => {
  const { folder, draft, set, last, restore, publish } = studio({ facts: { lit: {} } });
  await set(['facts', 'early'], {});
  const early = last();
  await draft.update((data) => renameRecord(data, {}, { collection: 'facts', id: 'lit' }, 'burning'));
  await publish();
  await restore(early);
  const master = fromStored(readJson(folder, MASTER));
  expect(master.facts).toEqual({ lit: {}, early: {} });
  expect(followId(renamesSince(master), 'facts', 'burning')).toBe('lit');
});

test('a state from before two alike records swapped their ids swaps them back for saves', async () => {
  const { folder, draft, set, last, restore, publish } = studio({ facts: { left: {}, right: {} } });
  await set(['items', 'rope'], {});
  const early = last();
  const rename = (data, [id, to]) => renameRecord(data, {}, { collection: 'facts', id }, to);
  await draft.update((data) =>
    ['left spare', 'right left', 'spare right'].map((ids) => ids.split(' ')).reduce(rename, data),
  );
  await publish();
  const idOfLeft = () => followId(renamesSince(fromStored(readJson(folder, MASTER))), 'facts', 'left');
  expect(idOfLeft()).toBe('right');
  await restore(early);
  expect(idOfLeft()).toBe('left');
});

describe('a restored record, where a teammate has since published one under its id', () => {
  const KEY = ['facts', 'key'];
  const theirs = { name: 'Has the cellar key' };
  const pull = ({ folder }) => write(folder, MASTER, { facts: { key: theirs } });
  const ENDINGS = {
    deleted: async (author) => {
      await author.set(KEY, undefined);
      pull(author);
    },
    'given up in the conflict': async (author) => {
      pull(author);
      await author.draft.settle(() => 'theirs');
    },
    'discarded in the conflict': async (author) => {
      pull(author);
      await author.set(KEY, theirs);
    },
    'deleted, brought back and published': async (author) => {
      await author.set(KEY, undefined);
      await author.set(KEY, { name: 'Key found' });
      await author.publish();
      pull(author);
    },
  };

  test.each(Object.keys(ENDINGS))('inherits only if it is the same one: %s', async (ending) => {
    const author = studio({ facts: {} });
    await author.set(KEY, { name: 'Key found' });
    const early = author.last();
    await ENDINGS[ending](author);
    await author.set(['facts', 'later'], {});
    await author.restore(early);
    const master = fromStored(readJson(author.folder, MASTER));
    expect(master.facts).toEqual({ key: { name: 'Key found' } });
    expect(isReplaced(renamesSince(master), 'facts', 'key')).toBe(!ending.endsWith('published'));
  });
});

describe('a restore asks whether a record is the published one of its id', () => {
  const KEY = ['facts', 'key'];
  const mine = { name: 'Key found' };
  const theirs = { name: 'Has the cellar key' };
  const git = ({ folder }, ...words) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...words], {
      cwd: folder,
      stdio: 'pipe',
    });
  const commit = (author, facts) => {
    if (facts) write(author.folder, MASTER, { facts });
    git(author, 'add', '-A');
    git(author, 'commit', '-m', 'Work');
  };
  const cloned = () => {
    const author = studio({ facts: {} });
    git(author, 'init', '-b', 'main');
    commit(author);
    return author;
  };

  test('where git took it out of the draft', async () => {
    const author = cloned();
    await author.set(KEY, mine);
    const early = author.last();
    git(author, 'stash', '--include-untracked');
    commit(author, { key: theirs });
    expect(author.doubts(early)).toEqual(['facts:key']);
  });

  test.each(['the author', 'a teammate'])('where %s published it on another branch', async (who) => {
    const author = cloned();
    git(author, 'switch', '-c', 'side');
    if (who === 'a teammate') commit(author, { key: mine });
    await author.set(who === 'a teammate' ? ['facts', 'other'] : KEY, mine);
    const drafted = author.last();
    await author.publish();
    const published = author.last();
    commit(author);
    git(author, 'switch', 'main');
    commit(author, { key: theirs });
    await author.set(['facts', 'later'], {});
    expect([drafted, published].map(author.doubts)).toEqual([['facts:key'], ['facts:key']]);
  });

  test('where a comment is on it, whatever its collection', async () => {
    const author = studio({ boats: {} });
    for (const id of ['skiff', 'raft']) await author.set(['boats', id], mine);
    const early = author.last();
    await author.set(['boats'], {});
    write(author.folder, MASTER, { boats: { skiff: theirs, raft: theirs } });
    const comment = { at: '#/data/boats/skiff', about: '', text: 'Slow' };
    await planOf(author.project).update((plan) => withComments(plan, { comment }));
    expect(author.doubts(early)).toEqual(['boats:skiff']);
  });

  test('but not where it was edited here, or only its values were changed elsewhere', async () => {
    const author = studio({ facts: { old: { name: 'Old' } } });
    await author.set(KEY, mine);
    await author.set(['facts', 'coins'], { name: 'Coins', default: 1 });
    await author.publish();
    const early = author.last();
    await author.set(KEY, theirs);
    await author.set(['facts', 'old', 'name'], 'Older');
    await author.publish();
    write(author.folder, MASTER, setAt(readJson(author.folder, MASTER), ['facts', 'coins', 'default'], 2));
    expect(author.doubts(early)).toEqual([]);
  });
});

test('a save of more changes than are listed comes back whole, and so do those around it', async () => {
  const notes = (text) => Object.fromEntries(Array.from({ length: 51_000 }, (_, rank) => [`n${rank}`, text]));
  const { project, set, last } = studio({ facts: {}, notes: notes('a') });
  await set(['facts', 'early'], {});
  const ids = [last()];
  await set(['notes'], notes('🕯\ud83d'));
  ids.push(last());
  await set(['facts', 'late'], {});
  const told = [...ids, last()].map((id) => historyOf(project).dataAt(id));
  expect(told.map(({ facts, notes }) => [Object.keys(facts), [...new Set(Object.values(notes))]])).toEqual([
    [['early'], ['a']],
    [['early'], ['🕯\ud83d']],
    [['early', 'late'], ['🕯\ud83d']],
  ]);
});
