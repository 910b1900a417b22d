import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { openStore } from '../../../src-main/project/machine-store';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { copyFixture, DRAFT, readJson } from '../../support/project';

function restore() {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
}
afterEach(restore);

/** Runs `rival`, as another process might, just before the first `mkdir` of a path that matches. */
function beforeMkdir(pattern, rival) {
  const [mkdir, spy] = [fs.mkdirSync, vi.fn(rival)];
  vi.spyOn(fs, 'mkdirSync').mockImplementation((path, options) => {
    if (pattern.test(String(path))) {
      restore();
      spy();
    }
    return mkdir(path, options);
  });
  syncBuiltinESMExports();
  return spy;
}

test('a first save goes through though another process makes .hatchery at that moment', async () => {
  const folder = copyFixture('lighthouse');
  const project = Project.open(folder);
  const rival = beforeMkdir(/\.hatchery$/, () => Project.open(folder).home());
  await draftOf(project).update((data) => setAt(data, ['enemies', 'gull', 'health'], 7));
  await project.close();
  expect(rival).toHaveBeenCalledOnce();
  expect(readJson(folder, DRAFT).enemies.gull.health).toBe(7);
});

test('a store that another process makes at that moment is used, and not replaced', () => {
  const folder = copyFixture('lighthouse');
  const rival = beforeMkdir(new RegExp(`\\.${process.pid}$`), () =>
    fs.writeFileSync(join(openStore(Project.open(folder)), 'history.sqlite'), 'theirs'),
  );
  const store = openStore(Project.open(folder));
  expect(rival).toHaveBeenCalledOnce();
  expect(fs.readFileSync(join(store, 'history.sqlite'), 'utf8')).toBe('theirs');
});
