import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { contentWith } from '../../../src-main/project/json-file';
import { Project } from '../../../src-main/project/project';
import { replaceFiles } from '../../../src-main/project/replace-files';
import { bundle } from '../../support/bundle';
import { hashes, projectWith, ROOT, readJson, write } from '../../support/project';

const OLD = { 'a.json': { n: 1 }, 'data/gone.json': { n: 1 }, 'new/made.json': null, 'data/z.json': { n: 1 } };
const NEW = { 'a.json': { n: 2 }, 'data/gone.json': null, 'new/made.json': { n: 2 }, 'data/z.json': { n: 2 } };

const each = (read) => Object.fromEntries(Object.keys(OLD).map((label) => [label, read(label) ?? null]));
const onDisk = (folder) => each((label) => (existsSync(join(folder, label)) ? readJson(folder, label) : null));
const seenBy = (project) => each((label) => project.fileAt(label).read()?.value);

function oldProject() {
  const folder = projectWith({});
  for (const [label, value] of Object.entries(OLD)) if (value) write(folder, label, value);
  return folder;
}

function writesOf(project) {
  return Object.entries(NEW).map(([label, value]) => {
    const [file, expected] = [project.fileAt(label), project.fileAt(label).read()];
    return { file, expected, content: value ? contentWith(expected, value) : undefined };
  });
}

let writer: string;
beforeAll(async () => {
  writer = await bundle(join(import.meta.dirname, 'several-writer.ts'));
});
afterEach(() => vi.restoreAllMocks());

function wasKilledAt(step, folder, values) {
  const args = ['--import', join(ROOT, 'tests/support/kill-at.mjs'), writer, folder, JSON.stringify(values)];
  const { signal, stderr } = spawnSync(process.execPath, args, { env: { ...process.env, KILL_AT: String(step) } });
  expect(String(stderr)).toBe('');
  return signal === 'SIGKILL';
}

test('killed at every step, it leaves all of the old files or all of the new, to readers at once and on disk at the next opening', async () => {
  const outcomes = [];
  let halfway = 0;
  for (let step = 1, isKilled = true; isKilled; step++) {
    const folder = oldProject();
    const before = hashes(folder);
    isKilled = wasKilledAt(step, folder, NEW);
    const left = hashes(folder);
    const seen = seenBy(Project.open(folder, { readOnly: true }));
    expect([OLD, NEW]).toContainEqual(seen);
    expect(hashes(folder)).toEqual(left);
    if (JSON.stringify(onDisk(folder)) !== JSON.stringify(seen)) halfway++;
    await Project.open(folder).close();
    expect(onDisk(folder)).toEqual(seen);
    if (seen['a.json'].n === 1) expect(hashes(folder)).toEqual(before);
    outcomes.push(seen['a.json'].n);
  }
  expect(outcomes.join('')).toMatch(/^1+2+$/);
  expect(halfway).toBeGreaterThanOrEqual(4);
});

/** A project where a killed process has replaced the first two files, and no other. */
function halfWritten() {
  const folder = oldProject();
  expect(wasKilledAt(9, folder, NEW)).toBe(true);
  expect(onDisk(folder)).toEqual({ ...OLD, 'a.json': { n: 2 }, 'data/gone.json': null });
  return folder;
}

test('killed again at every step of the undoing, it still comes back to the old files', async () => {
  const folder = halfWritten();
  for (let step = 1; wasKilledAt(step, folder, {}); step++)
    expect(seenBy(Project.open(folder, { readOnly: true }))).toEqual(OLD);
  expect(onDisk(folder)).toEqual(OLD);
});

test('a file edited by hand after the kill keeps that edit', async () => {
  const folder = halfWritten();
  write(folder, 'a.json', { n: 3 });
  await Project.open(folder).close();
  expect(onDisk(folder)).toEqual({ ...OLD, 'a.json': { n: 3 } });
});

test('a file that changed since it was read stops them all', async () => {
  const folder = oldProject();
  const project = Project.open(folder);
  const writes = writesOf(project);
  write(folder, 'data/z.json', { n: 3 });
  const before = hashes(folder);
  await expect(project.exclusively('data', () => replaceFiles(project.journal, writes))).rejects.toMatchObject({
    code: 'version_conflict',
    message: expect.stringContaining('data/z.json'),
  });
  expect(hashes(folder)).toEqual(before);
});

test('a last file that cannot be replaced puts the others back, and no reader saw them', async () => {
  const folder = oldProject();
  const [project, before, rename] = [Project.open(folder), hashes(folder), fs.rename];
  let meanwhile: unknown;
  vi.spyOn(fs, 'rename').mockImplementation((from, to) => {
    if (!String(to).endsWith('z.json')) return rename(from, to);
    meanwhile = seenBy(project);
    return Promise.reject(Object.assign(new Error('EROFS'), { code: 'EROFS' }));
  });
  await expect(project.exclusively('data', () => replaceFiles(project.journal, writesOf(project)))).rejects.toThrow(
    'Cannot write data/z.json',
  );
  expect(meanwhile).toEqual(OLD);
  expect(hashes(folder)).toEqual(before);
  expect(seenBy(project)).toEqual(OLD);
});
