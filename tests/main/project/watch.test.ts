import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { describe, test, vi } from 'vitest';
import { libraryOf } from '../../../src-main/audio/library';
import { watchSounds } from '../../../src-main/audio/watch';
import { draftOf } from '../../../src-main/data/draft';
import { Project } from '../../../src-main/project/project';
import { watchProject } from '../../../src-main/project/watch';
import { wav } from '../../shared/audio/files';
import { copyFixture, DRAFT, MASTER, PLAN, read, write } from '../../support/project';

const backends = vi.hoisted(() => new Map());
vi.mock('chokidar', async (original) => {
  const { watch } = await original();
  return { watch: (folder, options) => watch(folder, { ...options, backend: backends.get(folder) }) };
});

const until = (check) => vi.waitFor(check, { timeout: 15_000 });

// chokidar watches each folder on Linux, and the whole project at once on Windows and macOS.
describe.each(['native', 'native-recursive'])('with the %s back end', (backend) => {
  function open(onTestFinished) {
    const project = Project.open(copyFixture('lighthouse'));
    backends.set(project.folder, backend);
    onTestFinished(() => project.close());
    return project;
  }

  test('sounds are followed, in new folders and in one that comes back', async ({ expect, onTestFinished }) => {
    const project = open(onTestFinished);
    const clips = () => draftOf(project).read().value.audio_clips;
    const put = (path, frames) => write(project.folder, `assets/audio/${path}`, wav({ frames }));

    const seconds = async () =>
      (await libraryOf(project).catalogue()).files.find(({ path }) => path.includes('new'))?.sound?.seconds;
    const watcher = await watchSounds(project);
    // Each change comes once the watcher has had its second look, so that only an event can reveal it.
    const rest = () => until(() => expect(watcher.isIdle()).toBe(true));
    await rest();
    put('sfx/copied.wav', 100);
    await until(() => expect(clips().copied).toBeDefined());
    await rest();
    put('sfx/a/b/new.wav', 200);
    await until(() => expect(clips().new).toBeDefined());
    await rest();
    put('sfx/a/b/new.wav', 8000);
    await until(async () => expect(await seconds()).toBe(1));
    await rest();
    rmSync(join(project.folder, 'assets/audio'), { recursive: true });
    await until(() => expect(watcher.isIdle()).toBe(false));
    await rest();
    put('music/back.wav', 300);
    await until(() => expect(clips().back).toBeDefined());
    await rest();
    put('music/more.wav', 400);
    await until(() => expect(clips().more).toBeDefined());
  });

  test('a change to each project file is told under its topic', async ({ expect, onTestFinished }) => {
    const project = open(onTestFinished);
    const { folder } = project;
    const topics = new Set();
    project.subscribe(({ topic }) => topics.add(topic));
    await watchProject(project);
    const replace = (path, text) => renameSync(write(folder, `${path}.new`, text), join(folder, path));
    for (const [topic, change] of [
      ['master', () => replace(MASTER, `${read(folder, MASTER)}\n`)],
      ['draft', () => write(folder, DRAFT, {})],
      ['plan', () => write(folder, PLAN, {})],
      ['surroundings', () => write(folder, 'data/audio_contract.json', { events: {} })],
    ]) {
      topics.clear();
      change();
      await until(() => expect(topics).toContain(topic));
    }
  });
});
