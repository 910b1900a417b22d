import { expect, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { Project } from '../../../src-main/project/project';
import { copyFixture } from '../../support/project';

test('a project stored with schema 92 opens whole: its draft, the master that moved under it, and its history', async () => {
  const project = Project.open(copyFixture('released/schema-92'));
  expect(draftOf(project).read()).toMatchObject({
    value: { enemies: { moth: { name: 'Great moth', health: 3 } } },
    clashes: [],
  });
  const history = historyOf(project);
  expect(history.list().map(({ id, kind }) => `${kind} ${history.dataAt(id).enemies.moth.health}`)).toEqual([
    'save 3',
    'publish 2',
    'master 1',
    'save 2',
    'found 1',
  ]);
  await project.close();
});
