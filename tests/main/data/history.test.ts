import { expect, onTestFinished, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { publishedSchemas } from '../../../src-main/data/project-context';
import { Project } from '../../../src-main/project/project';
import { adopt } from '../../../src-main/tables/adopt';
import { setAt } from '../../../src-shared/change/path';
import { withSchema } from '../../../src-shared/data/draft/schemas';
import { followId, renamesSince } from '../../../src-shared/data/renames';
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
