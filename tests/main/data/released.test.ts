import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { Project } from '../../../src-main/project/project';
import { BASE, copyFixture, hashes, hatchery, MASTER, readJson, write } from '../../support/project';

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

const changesOf = (folder) => hatchery('status', folder, '--json').json.changes.map(({ at, kind }) => `${kind} ${at}`);

test.each([
  ['with its base', () => undefined, ['changed enemies.moth.health']],
  [
    'with no base',
    (folder) => rmSync(join(folder, BASE)),
    ['changed enemies.moth.name', 'changed enemies.moth.health'],
  ],
])(
  'a draft of release 0.1 %s keeps its changes through its first save, and then stands alone',
  (_name, prepare, changes) => {
    const folder = copyFixture('released/schema-92');
    prepare(folder);
    expect(changesOf(folder)).toEqual(changes);
    hatchery('set', folder, 'facts.lit', '{}');
    expect(hashes(folder)[BASE]).toBeUndefined();
    write(folder, MASTER, { ...readJson(folder, MASTER), boats: { skiff: {} } });
    expect(changesOf(folder)).toEqual([...changes, 'added facts.lit']);
  },
);

test('a draft of format 1 opens on a master that has moved', () => {
  const folder = copyFixture('released/draft-1');
  expect(hatchery('publish', folder).status).toBe(0);
  expect(readJson(folder, MASTER)).toEqual({
    schema_version: 92,
    enemies: {
      moth: { name: 'Great moth', health: 3 },
      toad: { name: 'Toad', health: 7 },
      hornet: { name: 'Wasp', health: 2 },
    },
  });
});
