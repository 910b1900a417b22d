import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { historyOf } from '../../../src-main/data/history';
import { findStore } from '../../../src-main/project/machine-store';
import { planOf } from '../../../src-main/project/plan';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { bundle } from '../../support/bundle';
import {
  BASE,
  CLI,
  copyFixture,
  DRAFT,
  hashes,
  hatchery,
  MASTER,
  projectWith,
  ROOT,
  read,
  readJson,
  tempFolder,
  write,
} from '../../support/project';
import { runs } from '../../support/runs';

const health = (value) => (data) => setAt(data, ['enemies', 'gull', 'health'], value);
const refusal = (code) => Object.assign(new Error(code), { code });
afterEach(() => vi.restoreAllMocks());

describe('other processes', () => {
  const KILLS = runs(50, { quick: 15 });
  let writer: string;
  beforeAll(async () => {
    writer = await bundle(join(import.meta.dirname, 'writer.ts'));
  });
  const startWriter = (acknowledged, ...args) => {
    const child = spawn(process.execPath, [writer, ...args.map(String)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    child.stdout.on('data', (chunk) => acknowledged.push(...String(chunk).trim().split('\n')));
    return child;
  };
  const lost = (folder, acknowledged) => {
    const { facts } = draftOf(Project.open(folder)).read().value;
    return acknowledged.filter((id) => !facts[id]);
  };

  test(`killed ${KILLS} times while saving and publishing, it loses no acknowledged edit and leaves no half file`, {
    timeout: 600_000,
  }, async () => {
    const [folder, acknowledged] = [copyFixture('lighthouse'), []];
    for (const [round, delay] of fc.sample(fc.noBias(fc.integer({ min: 0, max: 70 })), KILLS).entries()) {
      const child = startWriter(acknowledged, folder, `r${round}`, 1e6, 2);
      await once(child.stdout, 'data');
      await sleep(delay);
      child.kill('SIGKILL');
      expect((await once(child, 'close'))[1]).toBe('SIGKILL');
      for (const file of [MASTER, DRAFT, BASE])
        if (existsSync(join(folder, file))) expect(readJson(folder, file).schema_version).toBe(92);
      expect(lost(folder, acknowledged)).toEqual([]);
    }
    expect(hatchery('publish', folder).status).toBe(0);
    expect(Object.keys(readJson(folder, MASTER).facts)).toEqual(expect.arrayContaining(acknowledged));
    expect(Object.keys(hashes(folder)).filter((file) => file.includes('tmp'))).toEqual([]);
  });

  test('eight processes write to one draft, and every edit is there @wide', async () => {
    const [folder, acknowledged] = [copyFixture('lighthouse'), []];
    const statuses = await Promise.all(
      [...'abcdefgh'].map(async (name) => (await once(startWriter(acknowledged, folder, name, 15, 7), 'close'))[0]),
    );
    expect(statuses).toEqual(Array(8).fill(0));
    expect(acknowledged).toHaveLength(120);
    expect(lost(folder, acknowledged)).toEqual([]);
  });
});

describe('a disk that refuses', () => {
  const withDraft = () => {
    const folder = copyFixture('lighthouse');
    hatchery('set', folder, 'enemies.gull.health', '5');
    return { folder, before: hashes(folder) };
  };

  test('a short write, under a limit on file size, is reported and leaves the old file', () => {
    const { folder, before } = withDraft();
    for (const args of [
      ['set', folder, 'enemies.gull.health', '6'],
      ['publish', folder],
    ]) {
      const { status, stderr } = spawnSync(
        'sh',
        ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI, ...args],
        { encoding: 'utf8' },
      );
      expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/Cannot write .*\.json/) });
    }
    expect(hashes(folder)).toEqual(before);
  });

  /** Runs a script on a small disk of its own, mounted where only this process sees it. */
  const onOwnDisk = (folder, script) =>
    spawnSync(
      'unshare',
      [
        '--mount',
        '--map-root-user',
        'sh',
        '-c',
        `mount -t tmpfs -o size=1m none "$DISK" && cp -r "$FROM/." "$DISK" && ${script}`,
      ],
      {
        encoding: 'utf8',
        env: { ...process.env, DISK: tempFolder(), FROM: folder, NODE: process.execPath, CLI },
      },
    );
  const canMount = onOwnDisk(tempFolder(), 'true').status === 0;
  const SET = '"$NODE" "$CLI" set "$DISK" enemies.gull.health 6';
  const UNCHANGED = 'diff -r -x .hatchery -x filler "$FROM" "$DISK" && echo unchanged';

  test.runIf(canMount)('a full disk is reported, leaves the old file, and the save works once there is room', () => {
    const { stdout, stderr } = onOwnDisk(
      withDraft().folder,
      `{ cat /dev/zero > "$DISK/filler"; ${SET}; ${UNCHANGED}; rm "$DISK/filler"; ${SET}; }`,
    );
    expect(stderr).toContain('the disk is full');
    expect(stdout).toMatch(/^unchanged\nSaved to the draft/);
  });

  test.runIf(canMount)('a read-only disk is reported, and can still be read', () => {
    const { stdout, stderr } = onOwnDisk(
      withDraft().folder,
      `mount -o remount,ro "$DISK" && { ${SET}; ${UNCHANGED}; "$NODE" "$CLI" get "$DISK" enemies.gull.health --draft; }`,
    );
    expect(stderr).toContain('the disk is read-only');
    expect(stdout).toBe('unchanged\n5\n');
  });

  test('a folder that this user may not write to is reported', () => {
    const { folder, before } = withDraft();
    // Root may write anywhere, so the command runs as nobody, from a copy that nobody may read.
    const copy = tempFolder();
    cpSync(join(ROOT, 'dist/main'), join(copy, 'main'), { recursive: true });
    write(copy, 'package.json', { type: 'module' });
    for (const path of [dirname(folder), folder, copy]) chmodSync(path, 0o755);
    chmodSync(join(folder, dirname(DRAFT)), 0o555);
    const user = process.getuid() === 0 ? { uid: 65534 } : {};
    const result = spawnSync(process.execPath, [join(copy, 'main/cli.js'), 'set', folder, 'enemies.gull.health', '6'], {
      encoding: 'utf8',
      cwd: copy,
      ...user,
    });
    chmodSync(join(folder, dirname(DRAFT)), 0o755);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('permission is denied') });
    expect(hashes(folder)).toEqual(before);
  });

  test('a rename refused for a while is retried; refused for good, the old file stands', async () => {
    const { folder } = withDraft();
    const draft = draftOf(Project.open(folder));
    const rename = vi.spyOn(fs, 'rename');
    for (const code of ['EPERM', 'EBUSY', 'EACCES']) rename.mockRejectedValueOnce(refusal(code));
    await draft.update(health(6));
    expect(readJson(folder, DRAFT).enemies.gull.health).toBe(6);

    const before = hashes(folder);
    rename.mockRejectedValue(refusal('EBUSY'));
    await expect(draft.update(health(7))).rejects.toMatchObject({
      code: 'write_failed',
      message: expect.stringContaining('another program holds it'),
    });
    expect(hashes(folder)).toEqual(before);
  });

  test('a locked plan keeps its bytes, and the refusal names it', async () => {
    const folder = copyFixture('bob');
    const before = hashes(folder);
    vi.spyOn(fs, 'rename').mockRejectedValue(refusal('EPERM'));
    const saving = planOf(Project.open(folder)).update((plan) => setAt(plan, ['stories', 'new'], { title: 'New' }));
    await expect(saving).rejects.toMatchObject({
      code: 'write_failed',
      message: expect.stringContaining('narrative_plan.json'),
    });
    expect(hashes(folder)).toEqual(before);
  });

  test('a master replaced during a publishing is not overwritten, and the next publishing keeps both', async () => {
    const { folder } = withDraft();
    const theirs = read(folder, MASTER).replace('"health": 60', '"health": 61');
    const open = fs.open;
    vi.spyOn(fs, 'open').mockImplementation((path, ...rest) => {
      if (dirname(path) === join(folder, 'data')) write(folder, MASTER, theirs);
      return open(path, ...rest);
    });
    await expect(draftOf(Project.open(folder)).publish()).rejects.toMatchObject({ code: 'version_conflict' });
    expect(read(folder, MASTER)).toBe(theirs);
    hatchery('publish', folder);
    expect(readJson(folder, MASTER).enemies).toMatchObject({ gull: { health: 5 }, king_crab: { health: 61 } });
  });

  test('a folder removed while open is reported, and not made again', async () => {
    const { folder } = withDraft();
    const draft = draftOf(Project.open(folder));
    rmSync(folder, { recursive: true });
    await expect(draft.update(health(6))).rejects.toMatchObject({ code: 'write_failed' });
    expect(existsSync(folder)).toBe(false);
  });
});

describe('history and backups', () => {
  test('every save and publishing can be read back', async () => {
    const project = Project.open(projectWith({ enemies: { gull: { health: 1 } } }));
    await draftOf(project).update(health(2));
    await draftOf(project).update((data) => setAt(data, ['facts', 'f'], {}));
    await draftOf(project).publish();
    const history = historyOf(project);
    expect(
      history
        .list()
        .map(({ id, kind }) => [kind, history.dataAt(id).enemies.gull.health, 'facts' in history.dataAt(id)]),
    ).toEqual([
      ['publish', 2, true],
      ['master', 1, false],
      ['save', 2, true],
      ['save', 2, false],
      ['found', 1, false],
    ]);
    await project.close();
  });

  test.each([
    ['lost', (folder) => rmSync(join(folder, '.hatchery'), { recursive: true })],
    ['damaged', (folder) => write(findStore(Project.open(folder)), 'history.sqlite', 'no database '.repeat(500))],
  ])('a %s database is made again, and no work goes with it', async (_name, harm) => {
    const folder = projectWith({ enemies: { gull: { health: 1 } } });
    hatchery('set', folder, 'enemies.gull.health', '2');
    harm(folder);
    const project = Project.open(folder);
    await draftOf(project).update(health(3));
    expect(
      historyOf(project)
        .list()
        .map(({ id }) => historyOf(project).dataAt(id).enemies.gull.health),
    ).toEqual([3, 2]);
    await project.close();
  });

  test('backups rotate, and a broken file names the last good one', async () => {
    const folder = projectWith({ enemies: { gull: { health: 0 } } });
    const project = Project.open(folder);
    for (let n = 1; n <= 15; n++)
      await draftOf(project)
        .update(health(n))
        .then(() => draftOf(project).publish());
    await project.close();
    expect(
      readdirSync(join(folder, '.hatchery/backups')).filter((name) => name.startsWith('game_data_master')).length,
    ).toBeLessThanOrEqual(20);
    write(folder, MASTER, '{"enemies": ');
    expect(readJson(folder, hatchery('check', folder, '--json').json.error.backup).enemies.gull.health).toBe(15);
  });
});
