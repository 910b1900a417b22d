import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { writeSite } from '../../../src-main/hosts/site';
import { Studio } from '../../../src-main/hosts/studio';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { gameWith } from '../../godot/probe';
import { hatchery, MASTER, projectWith, ROOT, read, tempFolder, write } from '../../support/project';

afterEach(() => vi.unstubAllEnvs());

async function publish(folder, id, value) {
  const project = Project.open(folder);
  await draftOf(project).update((data) => setAt(data, ['facts', id], value));
  expect((await draftOf(project).publish()).published).toBe(true);
  await project.close();
}

async function siteData(folder, withChanges = false) {
  const out = tempFolder();
  await writeSite(Project.open(folder), out, { withPlan: false, withChanges });
  return read(out, 'site-data.js');
}

const dateOf = async (folder) => Number(/publishedAt\\":([\d.]+)/.exec(await siteData(folder))[1]);

function repository(folder) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: folder,
      stdio: 'pipe',
    });
  git('init', '-b', 'main');
  const commit = (...flags) => {
    git('add', '-A');
    git('commit', '--allow-empty', '-m', 'Publish', ...flags);
  };
  return { git, commit };
}

test('what was cut is in a site only on request, and the request lists it', async () => {
  const folder = projectWith({ facts: { secret_boss: { name: 'Kraken' } } });
  await publish(folder, 'secret_boss', undefined);
  expect(await siteData(folder)).not.toMatch(/secret_boss|Kraken/);
  const out = tempFolder();
  expect(hatchery('site', folder, out, '--with-changes').stdout).toContain(
    'removed facts.secret_boss, which was {"name":"Kraken"}',
  );
  expect(read(out, 'site-data.js')).toContain('Kraken');
});

test('a site with the plan does not tell the ids that were deleted', async () => {
  const folder = await gameWith({ facts: { secret_boss: {}, lit: {} } });
  await publish(folder, 'secret_boss', undefined);
  expect(read(folder, MASTER)).toContain('secret_boss');
  const out = tempFolder();
  await writeSite(Project.open(folder), out, { withPlan: true, withChanges: false });
  expect(read(out, 'site-data.js')).not.toContain('secret_boss');
});

test('a site does not tell the ids that a cut record had', async () => {
  const folder = projectWith({ facts: { secret_boss: {} } });
  hatchery('rename', folder, 'facts:secret_boss', 'secret_kraken');
  await publish(folder, 'lit', {});
  await publish(folder, 'secret_kraken', undefined);
  expect(read(folder, MASTER)).toContain('secret_boss');
  expect(await siteData(folder)).not.toContain('secret_');
});

test('a site and the installed app carry the notices of what they ship', async () => {
  const out = tempFolder();
  await writeSite(Project.open(projectWith({})), out, { withPlan: false });
  const notices = read(out, 'licenses.txt');
  for (const name of ['react', '@codemirror/view', 'tinyqueue', '@fontsource-variable/inter'])
    expect(notices).toContain(`## ${name} - `);
  expect(notices).toMatch(/SIL Open Font License/i);
  const bundled = notices + read(ROOT, 'dist/main/licenses-cli.txt') + read(ROOT, 'dist/main/licenses-desktop.txt');
  expect(bundled).not.toMatch(/^## .*GPL/m);
  const installed = read(ROOT, 'dist/main/licenses-installed.txt');
  // The notice explains how to replace this one. Another such package would need the same.
  expect(installed.match(/^## \S+(?= - .*GPL)/gm)).toEqual(['## codec-parser']);
  for (const title of ['GNU LESSER GENERAL PUBLIC LICENSE', 'GNU GENERAL PUBLIC LICENSE'])
    expect(installed).toContain(title);
});

test('a site never compares with what was published on another branch', async () => {
  const folder = projectWith({ facts: { old: {} } });
  const { git, commit } = repository(folder);
  await publish(folder, 'old', undefined);
  await publish(folder, 'shared', {});
  commit();
  git('checkout', '-b', 'boss');
  await publish(folder, 'secret_boss', {});
  commit();
  git('checkout', 'main');
  expect(await siteData(folder, true)).not.toContain('secret_boss');

  // The other branch now ends with the very bytes that this one has.
  const onMain = read(folder, MASTER);
  git('checkout', 'boss');
  await publish(folder, 'secret_boss', undefined);
  expect(read(folder, MASTER)).toBe(onMain);
  expect(await siteData(folder, true)).toContain('secret_boss');
  commit();
  git('checkout', 'main');
  expect(await siteData(folder, true)).not.toContain('secret_boss');
});

test('the date is that of the publishing after a checkout, and of its commit in a clone', async () => {
  const folder = projectWith({ facts: {} });
  const { git, commit } = repository(folder);
  await publish(folder, 'lit', {});
  const published = await dateOf(folder);
  commit('--date=2020-02-03T04:05:06Z');
  commit();
  rmSync(join(folder, MASTER));
  git('checkout', '.');
  expect(await dateOf(folder)).toBe(published);

  const clone = tempFolder();
  git('clone', '-c', 'core.autocrlf=true', '.', clone);
  expect(await dateOf(clone)).toBe(Date.parse('2020-02-03T04:05:06Z'));
  write(clone, MASTER, { facts: { edited: {} } });
  expect(await dateOf(clone)).toBeGreaterThan(published);
});

test.runIf(process.platform !== 'win32')('opening a project runs git only in a repository', async () => {
  const [folder, bin] = [projectWith({}), tempFolder()];
  chmodSync(write(bin, 'git', `#!/bin/sh\n: > '${bin}/ran'\n`), 0o755);
  vi.stubEnv('PATH', bin);
  const runsGit = async () => {
    const studio = new Studio({ host: 'browser' });
    await studio.open(folder);
    await studio.close();
    return existsSync(join(bin, 'ran'));
  };
  expect(await runsGit()).toBe(false);
  write(folder, '.git/HEAD', 'ref: refs/heads/main\n');
  expect(await runsGit()).toBe(true);
});

test('a site does not name what a sending from the workshop took out', async () => {
  const $sent = { s1: { rank: 1, records: ['story_scenes:cut_ending'], before: '' } };
  const data = await siteData(projectWith({ facts: { kept_fact: {} }, $sent }));
  expect([data.includes('kept_fact'), data.includes('cut_ending')]).toEqual([true, false]);
});
