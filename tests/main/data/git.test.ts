import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { masterOf } from '../../../src-main/data/master';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { differences } from '../../../src-shared/data/review';
import {
  BASE,
  CLI,
  DRAFT,
  hatchery,
  MASTER,
  projectWith,
  read,
  readJson,
  tempFolder,
  write,
} from '../../support/project';
import { runs } from '../../support/runs';
import { startServer } from '../../support/server';
import { untilTallied } from '../../support/until-tallied';

const PRICES = { onion: 12, radish: 5, chilli: 3, leek: 4 };
const gameOf = (prices) => ({
  wares: Object.fromEntries(Object.entries(prices).map(([id, price]) => [id, { price }])),
});

/** A clone, worked in as its owner would. */
class Clone {
  constructor(folder) {
    this.folder = folder;
  }

  tryGit(...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'pull.rebase=false'];
    const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_EDITOR: 'true' };
    return spawnSync('git', [...identity, ...args], { cwd: this.folder, encoding: 'utf8', env });
  }

  git(...args) {
    const { status, stdout, stderr } = this.tryGit(...args);
    expect(status, `git ${args.join(' ')}: ${stdout}${stderr}`).toBe(0);
    return stdout.trim();
  }

  commit(what = '-A') {
    this.git('add', what);
    this.git('commit', '--allow-empty', '-m', 'Work');
  }

  async with(work) {
    const project = Project.open(this.folder);
    try {
      return await work(draftOf(project), project);
    } finally {
      await project.close();
    }
  }

  /** `undefined` deletes the record. */
  type(id, price) {
    return this.with((draft) => draft.update((data) => setAt(data, ['wares', id], price && { price })));
  }

  async publish() {
    expect((await this.with((draft) => draft.publish())).published).toBe(true);
  }

  status() {
    return this.with((draft, project) =>
      differences(masterOf(project).data, draft.read().value)
        .map(({ path, before, after }) => `${path[1]} ${before?.price ?? before} > ${after?.price ?? after}`)
        .sort(),
    );
  }

  published() {
    return Object.fromEntries(
      Object.entries(readJson(this.folder, MASTER).wares).map(([id, { price }]) => [id, price]),
    );
  }

  pull(from) {
    return this.tryGit('pull', from.folder, 'main');
  }
}

let driver = '';

function twoClones(prices = PRICES) {
  const [a, b] = [new Clone(projectWith(gameOf(prices))), new Clone(tempFolder())];
  a.git('init', '-b', 'main');
  expect(hatchery('git-setup', a.folder).status).toBe(0);
  driver = a.git('config', 'merge.hatchery.driver');
  a.commit();
  b.git('clone', '-c', `merge.hatchery.driver=${driver}`, a.folder, '.');
  return [a, b];
}

describe('git never reverts published work', () => {
  test('an edit made on an old branch brings nothing of that branch back', async () => {
    const [a] = twoClones();
    a.git('branch', 'old');
    await a.type('onion', 99);
    await a.type('radish', 8);
    await a.publish();
    a.commit();
    await a.type('radish', 9);
    a.git('checkout', 'old');
    await a.type('chilli', 6);
    a.git('checkout', 'main');
    expect(hatchery('status', a.folder, '--json').json).toMatchObject({
      changes: [
        { at: 'wares.radish.price', before: 8, after: 9 },
        { at: 'wares.chilli.price', before: 3, after: 6 },
      ],
      conflicts: [],
    });
    await a.publish();
    expect(a.published()).toEqual({ onion: 99, radish: 9, chilli: 6, leek: 4 });
  });

  test('a draft kept through a teammate’s publishing does not undo it', async () => {
    const [a, b] = twoClones();
    await a.type('radish', 7);
    a.commit();
    b.pull(a);
    await a.type('onion', 99);
    await a.publish();
    a.commit();
    await b.type('chilli', 6);
    b.commit();
    expect(b.pull(a).stdout).toContain('modify/delete');
    b.commit();
    expect(await b.status()).toEqual(['chilli 3 > 6']);
    await b.publish();
    expect(b.published()).toEqual({ onion: 99, radish: 7, chilli: 6, leek: 4 });
  });

  test('two first drafts merge by what each changed', async () => {
    const [a, b] = twoClones();
    await a.type('leek', undefined);
    await a.type('onion', 99);
    a.commit();
    await b.type('radish', 7);
    b.commit();
    expect(b.pull(a).status).toBe(0);
    expect(await b.status()).toEqual(['leek 4 > undefined', 'onion 12 > 99', 'radish 5 > 7']);
  });

  test('an edit outlives a visit to a branch where it is published', async () => {
    const [a] = twoClones();
    a.git('checkout', '-b', 'other');
    await a.type('radish', 7);
    await a.publish();
    a.commit();
    a.git('checkout', 'main');
    await a.type('radish', 7);
    a.git('checkout', 'other');
    await a.type('chilli', 6);
    expect(await a.status()).toEqual(['chilli 3 > 6']);
    a.git('checkout', 'main');
    expect(await a.status()).toEqual(['chilli 3 > 6', 'radish 5 > 7']);
  });

  test('a draft of the first release merges with one that has been saved since', async () => {
    const [a, b] = twoClones();
    write(a.folder, BASE, gameOf(PRICES));
    write(a.folder, DRAFT, gameOf({ ...PRICES, radish: 7 }));
    a.commit();
    b.pull(a);
    await a.type('onion', 99);
    a.commit();
    write(b.folder, DRAFT, gameOf({ ...PRICES, radish: 7, chilli: 6 }));
    b.commit();
    expect(b.pull(a).status).toBe(0);
    expect(await b.status()).toEqual(['chilli 3 > 6', 'onion 12 > 99', 'radish 5 > 7']);
  });
});

describe('the driver', () => {
  const diverge = async (mine, yours) => {
    const [a, b] = twoClones();
    for (const [clone, wares] of [
      [a, yours],
      [b, mine],
    ]) {
      write(clone.folder, MASTER, { wares: { ...gameOf(PRICES).wares, ...wares } });
      clone.commit();
    }
    return [a, b];
  };

  test('one id made on two branches is a conflict, which git is told', async () => {
    const [a, b] = await diverge({ kale: { price: 1 } }, { kale: { name: 'Kale' }, onion: { price: 99 } });
    expect(b.pull(a)).toMatchObject({ status: 1, stdout: expect.stringContaining('conflict wares.kale') });
    expect(readJson(b.folder, MASTER).wares).toMatchObject({ onion: { price: 99 } });
    expect(readJson(b.folder, MASTER).wares.kale).toEqual({ price: 1 });
  });

  test.each([
    ['its script has moved', () => driver.replace(CLI, '/moved/dist/main/cli.js')],
    ['its runtime is gone', () => driver.replace(process.execPath, '/moved/node')],
  ])('where %s, both sides stand between markers, and opening the studio mends it', async (_name, broken) => {
    const [a, b] = await diverge({ radish: { price: 7 } }, { onion: { price: 99 } });
    b.git('config', 'merge.hatchery.driver', broken());
    expect(b.pull(a)).toMatchObject({ status: 1, stderr: expect.stringContaining('Hatchery could not merge') });
    expect(read(b.folder, MASTER)).toMatch(/^<{7} .*"price": 7.*\n={7}\n.*"price": 99.*\n>{7} theirs\n$/s);
    expect(hatchery('check', b.folder).stderr).toContain('conflict markers');
    await (await startServer(b.folder)).stop();
    b.git('checkout', '--merge', MASTER);
    expect(b.published()).toEqual({ ...PRICES, onion: 99, radish: 7 });
  });
});

/**
 * The model knows only what was typed: a draft is a set of typed edits, each to a record of its own, which git carries
 * about as it does any file. It never looks inside the draft's file.
 */
describe('after any mix of edits, publishings, checkouts, stashes and pulls', () => {
  const STEPS = 24;
  const START = Object.fromEntries(Array.from({ length: STEPS }, (_, n) => [`w${n}`, 1]));
  const verbs = [
    'type',
    'type',
    'type',
    'publish',
    'commit',
    'commit master',
    'checkout',
    'checkout',
    'stash',
    'pop',
    'pull',
    'pull',
  ];
  const steps = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...verbs), fc.nat(3)), {
    minLength: STEPS,
    maxLength: STEPS,
  });

  /** One side publishes the draft that the other goes on editing, which few random scripts do. */
  const publishedUnderAnEdit = [
    [0, 'type', 2],
    [1, 'pull', 1],
    [0, 'publish', 0],
    [1, 'type', 2],
    [1, 'pull', 1],
  ];

  test('status lists what was typed and is not published, and nothing else', { timeout: 600_000 }, async () => {
    const seen = new Set();
    const play = async (script) => {
      const clones = twoClones(START);
      for (const clone of clones) clone.git('branch', 'side');
      const [typed, editsByBlob] = [new Map(), new Map()];
      const blobOnDisk = (clone) => (existsSync(join(clone.folder, DRAFT)) ? clone.git('hash-object', DRAFT) : '');
      const editsOnDisk = (clone) => editsByBlob.get(blobOnDisk(clone)) ?? [];
      const editsAt = (clone, commit) => editsByBlob.get(clone.tryGit('rev-parse', `${commit}:${DRAFT}`).stdout.trim());
      const merged = (base, ours, theirs) => {
        if (!ours || !theirs) return ours ?? theirs;
        const isDropped = (id) => base?.includes(id) && !(ours.includes(id) && theirs.includes(id));
        return [...new Set([...ours, ...theirs])].filter((id) => !isDropped(id));
      };
      /** The only conflict allowed is git's own, where one side published the draft that the other edited: it is kept. */
      const finishMerge = (clone, { status, stdout, stderr }, edits) => {
        if (status !== 0) expect(stdout + stderr).toContain('modify/delete');
        expect(stdout).not.toMatch(/CONFLICT \((content|add)/);
        seen.add(status !== 0 ? 'kept' : stdout.includes(`Auto-merging ${DRAFT}`) ? 'driver' : 'plain');
        if (blobOnDisk(clone)) editsByBlob.set(blobOnDisk(clone), edits);
      };

      for (const [n, [who, verb, kind]] of script.entries()) {
        const [clone, other] = [clones[who], clones[1 - who]];
        if (verb === 'type') {
          const [id, price] = [
            [`w${n}`, undefined],
            [`new${n}`, 100 + n],
          ][kind] ?? [`w${n}`, 100 + n];
          const before = editsOnDisk(clone);
          await clone.type(id, price);
          typed.set(id, price);
          editsByBlob.set(blobOnDisk(clone), [...before, id]);
        } else if (verb === 'publish') {
          const expected = {
            ...clone.published(),
            ...Object.fromEntries(editsOnDisk(clone).map((id) => [id, typed.get(id)])),
          };
          await clone.publish();
          expect(clone.published()).toEqual(expected);
        } else if (verb === 'commit') clone.commit();
        else if (verb === 'commit master') clone.commit(MASTER);
        // Git refuses a checkout that would overwrite work, and then nothing changes.
        else if (verb === 'checkout')
          clone.tryGit('checkout', clone.git('branch', '--show-current') === 'main' ? 'side' : 'main');
        else if (verb === 'stash') clone.git('stash', '--include-untracked');
        else if (verb === 'pop' && clone.git('stash', 'list') !== '') {
          clone.commit();
          const untracked = editsAt(clone, 'stash^3');
          if (untracked && blobOnDisk(clone)) continue;
          const edits = untracked ?? merged(editsAt(clone, 'stash^1'), editsAt(clone, 'HEAD'), editsAt(clone, 'stash'));
          finishMerge(clone, clone.tryGit('stash', 'apply'), edits);
          clone.git('reset');
          clone.git('stash', 'drop');
        } else if (verb === 'pull') {
          if (kind > 0) other.commit();
          clone.commit();
          clone.git('fetch', other.folder, 'HEAD');
          const [base, ...more] = clone.git('merge-base', '--all', 'HEAD', 'FETCH_HEAD').split('\n');
          if (more.length > 0) continue;
          const edits = merged(...[base, 'HEAD', 'FETCH_HEAD'].map((commit) => editsAt(clone, commit)));
          finishMerge(clone, clone.tryGit('merge', 'FETCH_HEAD'), edits);
          clone.commit();
        }
        const published = clone.published();
        const waiting = editsOnDisk(clone).filter((id) => published[id] !== typed.get(id));
        expect(await clone.status()).toEqual(waiting.map((id) => `${id} ${published[id]} > ${typed.get(id)}`).sort());
        expect(await clone.with((draft) => draft.read().clashes)).toEqual([]);
      }
      for (const { folder } of clones) rmSync(folder, { recursive: true });
    };
    await play(publishedUnderAnEdit);
    const expectTally = () => expect([...seen].sort()).toEqual(['driver', 'kept', 'plain']);
    await untilTallied(fc.asyncProperty(fc.noBias(steps), play), runs(3), expectTally, { endOnFailure: true });
  });
});
