import { expect, onTestFinished, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { projectWith, readJson, write } from '../../support/project';

const rats = (count, delay = 1) => ({ enemy: 'rat', count, delay });
const boss = { enemy: 'king', count: 1, delay: 9 };

/** The author sets a field of the first wave, then the file changes in another program. */
async function drafted(before, after, [field, value] = ['delay', 5]) {
  const folder = projectWith({ schema_version: 92 });
  write(folder, 'waves.json', before);
  write(folder, 'hatchery.json', { collections: [{ name: 'waves', file: 'waves.json' }] });
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  const draft = draftOf(project);
  await draft.update((data) => setAt(data, ['waves', '0', field], value));
  write(folder, 'waves.json', after);
  return {
    draft,
    asked: () => draft.read().clashes.map(({ path }) => path.join('.')),
    async published(side) {
      await draft.settle(() => side);
      await draft.publish();
      return readJson(folder, 'waves.json');
    },
  };
}

test.each([
  ['ours', 5],
  ['theirs', 1],
])('a row that was edited or replaced by a near twin is asked about, and keeps their edit: %s', async (side, delay) => {
  const { draft, asked, published } = await drafted([rats(3), boss], [rats(40), boss]);
  expect(asked()).toEqual(['waves.0.delay']);
  await draft.update((data) => setAt(data, ['waves', '1', 'count'], 2));
  expect(asked()).toEqual(['waves.0.delay']);
  expect(await published(side)).toEqual([rats(40, delay), { ...boss, count: 2 }]);
});

test('two near twins that changed places may have exchanged their values, and are asked about', async () => {
  const { asked, published } = await drafted([rats(3), rats(4), boss], [rats(4), rats(3), boss]);
  expect(asked()).toEqual(['waves.1.delay']);
  expect(await published('ours')).toEqual([rats(4), rats(3, 5), boss]);
});

test('an edit of a list in such a row is asked about with the whole row', async () => {
  const wave = (count, drops) => ({ ...rats(count), drops });
  const { asked } = await drafted([wave(3, ['bone'])], [wave(40, ['bone'])], ['drops', ['tail']]);
  expect(asked()).toEqual(['waves.0']);
});

test('a row that only moved, past another that is unlike it, is followed with no question', async () => {
  const { asked, published } = await drafted([rats(3), boss], [boss, rats(3)]);
  expect(asked()).toEqual([]);
  expect(await published('theirs')).toEqual([boss, rats(3, 5)]);
});
