import fs, { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { copyFixture, DRAFT, hatchery, MASTER, projectWith, readJson, tempFolder, write } from '../../support/project';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  syncBuiltinESMExports();
});

const setHealth = (folder, value) => hatchery('set', folder, 'enemies.moth.health', String(value));

async function healths(folder) {
  const project = Project.open(folder);
  const history = historyOf(project);
  const found = history.list().map(({ id }) => history.dataAt(id).enemies.moth.health);
  await project.close();
  return found;
}

test('a lock that cannot be removed fails no save, and holds up none', { timeout: 20_000 }, async () => {
  const folder = projectWith({ enemies: { moth: { health: 1 } } });
  const project = Project.open(folder);
  const remove = fs.rmSync;
  let refusals = 0;
  vi.spyOn(fs, 'rmSync').mockImplementation((path, options) => {
    if (!path.includes('locks')) return remove(path, options);
    refusals++;
    throw Object.assign(new Error('held'), { code: 'EBUSY' });
  });
  syncBuiltinESMExports();
  for (const value of [2, 3])
    await draftOf(project).update((data) => setAt(data, ['enemies', 'moth', 'health'], value));
  expect(refusals).toBeGreaterThan(1);
  expect(setHealth(folder, 4).status).toBe(0);
  expect(readJson(folder, DRAFT).enemies.moth.health).toBe(4);
  await project.close();
});

test('no live database and no lock is in the project', () => {
  const folder = copyFixture('lighthouse');
  hatchery('audio', 'sync', folder);
  expect(hatchery('set', folder, 'enemies.gull.health', '2').status).toBe(0);
  expect(readdirSync(folder, { recursive: true }).filter((path) => /sqlite|lock/.test(path))).toEqual([]);
});

test('the history of the first release is carried over on each machine, and its file is left alone', async () => {
  const folder = copyFixture('released/schema-92');
  const released = () => fs.readFileSync(join(folder, '.hatchery/history.sqlite'));
  const [bytes, before] = [released(), [3, 2, 1, 2, 1]];
  setHealth(folder, 7);
  const ours = await healths(folder);
  expect([ours[0], ours.slice(-5)]).toEqual([7, before]);
  vi.stubEnv('HATCHERY_HOME', tempFolder());
  expect(await healths(folder)).toEqual(before);
  expect(released()).toEqual(bytes);
});

test('history follows a project that is moved or copied, and is not left to the next one in its place', async () => {
  const folder = projectWith({ enemies: { moth: { health: 1 } } });
  const [moved, copy] = [join(tempFolder(), 'moved'), tempFolder()];
  setHealth(folder, 2);
  renameSync(folder, moved);
  expect(await healths(moved)).toEqual([2, 1]);
  cpSync(moved, copy, { recursive: true });
  hatchery('publish', copy);
  expect(await healths(copy)).toEqual([2, 1, 2, 1]);
  expect(await healths(moved)).toEqual([2, 1]);
  rmSync(moved, { recursive: true });
  write(moved, MASTER, { enemies: { moth: { health: 9 } } });
  expect(await healths(moved)).toEqual([]);
});

test('saving needs no folder of the user’s own', () => {
  const folder = projectWith({ enemies: { moth: { health: 1 } } });
  vi.stubEnv('HATCHERY_HOME', write(tempFolder(), 'a file', ''));
  expect(setHealth(folder, 2).status).toBe(0);
  expect(readJson(folder, DRAFT).enemies.moth.health).toBe(2);
});
