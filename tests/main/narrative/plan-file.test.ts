import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { decodeText } from '../../../src-main/project/encoding';
import { readGame } from '../../../src-shared/data/game';
import { boardOf } from '../../../src-shared/narrative/board/board';
import { parsePlan } from '../../../src-shared/narrative/import-plan';
import { canonicalPlan, planSchema } from '../../../src-shared/narrative/plan';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { addIdea } from '../../../src-shared/narrative/writing/edits';
import { mismatchesOf } from '../../../src-shared/narrative/writing/reconcile';
import { BOB, t } from '../../shared/narrative/author';
import { copyFixture, hashes, MASTER, PLAN, read, readJson, write } from '../../support/project';
import { startServer } from '../../support/server';

test.each(['released/plan-v1', 'bob'])('the plan of %s is valid, in order, and fits its game', (name) => {
  const folder = copyFixture(name);
  const data = readJson(folder, PLAN);
  expect(planSchema.safeParse(data).error).toBeUndefined();
  expect(canonicalPlan(data)).toBe(data);
  expect(mismatchesOf(readGame(readJson(folder, MASTER)), readPlan(data), 'en')).toEqual([]);
});

test('a released plan still shows its notes, positions and links', () => {
  const folder = copyFixture('released/plan-v1');
  const { cards, arrows } = boardOf(readGame(readJson(folder, MASTER)), readPlan(readJson(folder, PLAN)), BOB, t);
  expect(cards.get('line:bob:2').pin.note).toBe('He could cry a little.');
  expect(cards.get('wave:bob_hideout:0').box).toEqual({ x: 2900, y: -600, width: 360, height: 160 });
  expect(arrows.filter(({ kind }) => kind === 'proposed')).toMatchObject([{ from: 'line:bob:2', to: 'seconds' }]);
});

test('two branches that each add a card merge with plain git', () => {
  const folder = copyFixture('released/plan-v1');
  const [base, game] = [readJson(folder, PLAN), readGame(readJson(folder, MASTER))];
  const branch = (key) =>
    write(
      folder,
      `${key}.json`,
      canonicalPlan(
        addIdea(base, { game, subject: BOB, language: 'en', newKey: () => `${key}link` }, { key, after: ['seconds'] }),
      ),
    );
  const merged = JSON.parse(
    execFileSync('git', ['merge-file', '-p', branch('aaa'), write(folder, 'base.json', base), branch('zzz')], {
      encoding: 'utf8',
    }),
  );
  expect(Object.keys(merged.ideas)).toEqual(['aaa', ...Object.keys(base.ideas), 'zzz']);
  expect(Object.keys(merged.links)).toHaveLength(Object.keys(base.links).length + 2);
});

test('no parameter aims a write of the plan at another file, and an invalid one is not written', async () => {
  const folder = copyFixture('released/plan-v1');
  const { [PLAN]: plan, ...others } = hashes(folder);
  const server = await startServer(folder);
  const call = (name, body) => {
    const url = new URL(server.url);
    url.pathname = `/api/${name}`;
    url.searchParams.set('path', MASTER);
    return fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', origin: url.origin },
      body: JSON.stringify(body),
    });
  };
  try {
    const { version } = await (await call('document.read', { name: 'plan' })).json();
    const patch = [{ path: ['ideas', 'seconds', 'text'], after: 'More' }];
    for (const name of ['master', MASTER, '../plan'])
      expect((await call('document.patch', { name, version, window: 'a', patch })).ok).toBe(false);
    const invalid = await call('document.patch', {
      name: 'plan',
      version,
      window: 'a',
      patch: [{ ...patch[0], after: 3 }],
    });
    expect(await invalid.text()).toContain('ideas.seconds.text');
    expect(hashes(folder)[PLAN]).toBe(plan);
    expect(
      (await call('document.patch', { name: 'plan', version, window: 'a', patch, path: MASTER, file: MASTER })).ok,
    ).toBe(true);
  } finally {
    await server.stop();
  }
  expect(readJson(folder, PLAN).ideas.seconds.text).toBe('More');
  expect(hashes(folder)).toEqual({ ...others, [PLAN]: expect.any(String) });
});

const imported = (bytes) => parsePlan(decodeText(bytes).text, 'plan.json');

test('an imported plan reads the same however it was saved', () => {
  const text = read(copyFixture('released/plan-v1'), PLAN);
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const bytes of [Buffer.from(windows), Buffer.from(windows, 'utf16le')])
    expect(imported(bytes)).toEqual(JSON.parse(text));
  const php = '{"plan_version": 1, "ideas": [], "stories": {"s": {"title": "Été"}}}';
  expect(imported(Buffer.from(php, 'latin1'))).toEqual({
    plan_version: 1,
    ideas: {},
    stories: { s: { title: 'Été' } },
  });
});

test.each([
  ['{"plan_version": 1,\n  "ideas": {', /plan\.json.*line 2/],
  ['{"schema_version": 92}', /not a plan/],
  ['{"plan_version": 2}', /format 2/],
  ['{"plan_version": 1, "links": {"a": {"story": "s", "from": "x"}}}', /links\.a\.to/],
])('importing %s is refused with its cause', (text, cause) => {
  expect(() => imported(Buffer.from(text))).toThrow(cause);
});
