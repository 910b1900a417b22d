import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { packUnsaved, unpackUnsaved } from '../../../src-shared/project/unsaved';
import { draftMerging } from '../../../src-shared/tables/draft-merging';
import { movedRows } from '../../../src-shared/tables/realign';
import { runs } from '../../support/runs';

const wave = (note) => ({ enemy: 'rat', count: 3, note });
const boss = { enemy: 'king', count: 1, note: 'Last' };
const moves = (before, after) => Object.fromEntries(movedRows({ ...before }, { ...after }, 'place'));

test('an open row that was edited elsewhere is followed, unless a new one is as like it', () => {
  expect(moves([wave('Easy'), boss], [wave('Fair'), boss])).toEqual({});
  expect(moves([boss, wave('Easy')], [{ enemy: 'bat' }, boss, wave('Fair')])).toEqual({ 0: '1', 1: '2' });
  const [few, many] = [2, 7].map((count) => ({ ...wave('Easy'), count }));
  expect(moves([wave('Easy'), boss], [few, many, boss])).toStrictEqual({ 0: undefined, 1: '2' });
});

/** What the author's note on row `key` comes to, once the file holds `after`. */
function withNote(before, after, key) {
  const game = (rows) => ({ waves: { ...rows } });
  const { merge } = draftMerging(() => ({ schemas: {}, tables: { waves: { idKind: 'place' } } }));
  const { value, conflicts } = merge(
    game(before),
    game(before.with(key, { ...before[key], mine: true })),
    game(structuredClone(after)),
  );
  const noted = Object.keys(value.waves).filter((each) => value.waves[each].mine);
  expect(noted).toHaveLength(1);
  return conflicts.length > 0 ? 'asks' : noted[0];
}

test('work on a row is asked about where a near twin could as well be that row', () => {
  const [three, four, five] = [3, 4, 5].map((count) => ({ ...wave('Easy'), count }));
  // Both counts were raised, or the first wave went and another came.
  expect(withNote([three, four], [four, five], 1)).toBe('asks');
  expect(withNote([three], [four, { ...three, note: 'Fair' }], 0)).toBe('asks');
  expect(withNote([three], [three, three], 0)).toBe('asks');
  expect(withNote([three, boss], [four, three, boss], 0)).toBe('1');
  expect(withNote([three, boss], [{ enemy: 'bat' }, four, boss], 0)).toBe('1');
  expect(withNote([three, four, boss], [four, three, boss], 0)).toBe('1');
});

test('a column that was changed in every row leaves each row its place', () => {
  const rows = (hp) => Array.from({ length: 40 }, (_, rank) => ({ ...wave('Easy'), count: rank, hp }));
  expect(moves(rows(1), rows(2))).toEqual({});
  expect(withNote(rows(1), rows(2), 7)).toBe('7');
});

test('among near twins, the caret and the work stay on their row, unless one edit or a new order gives the same file', () => {
  const row = fc.record(
    { enemy: fc.constantFrom('rat', 'bat'), count: fc.nat(3), delay: fc.nat(2), hp: fc.nat(1) },
    { noNullPrototype: true },
  );
  const edit = fc.tuple(fc.constantFrom('edit', 'twin', 'delete', 'move'), fc.nat(), fc.nat(), fc.nat(3));
  const differing = (a, b) => Object.keys(a).filter((field) => a[field] !== b[field]).length;
  const apply = (rows, [verb, first, second, amount]) => {
    const [at, to] = [first % rows.length, second % rows.length];
    const changed = { ...rows[at].values, [second % 2 ? 'count' : 'delay']: amount };
    if (verb === 'edit') return rows.with(at, { ...rows[at], values: changed });
    if (verb === 'twin') return rows.toSpliced(to, 0, { values: changed });
    return rows.toSpliced(at, 1).toSpliced(to, 0, ...(verb === 'move' ? [rows[at]] : []));
  };
  const lessOne = (rows) => [rows, ...rows.map((_, at) => rows.toSpliced(at, 1))].map((each) => JSON.stringify(each));
  let [followed, all] = [0, 0];
  fc.assert(
    fc.property(fc.array(row, { minLength: 3, maxLength: 6 }), edit, edit, (before, ...edits) => {
      const start = before.map((values, key) => ({ key, values }));
      const truth = edits.reduce(apply, start);
      const after = truth.map(({ values }) => values);
      fc.pre(!lessOne(before).some((rows) => lessOne(after).includes(rows)));
      const sorted = (rows) => String(rows.map((each) => JSON.stringify(each)).sort());
      fc.pre(sorted(before) !== sorted(after));
      const moved = moves(before, after);
      for (const { key } of start) {
        const caret = key in moved ? moved[key] : after[key] && String(key);
        const work = withNote(before, after, key);
        const right = truth.find((each) => each.key === key)?.values;
        // Two rows that are the same to the letter, before and after, cannot be told apart and need not be.
        const isRight = (found) =>
          truth[found].key === key ||
          (differing(after[found], before[key]) === 0 && right && differing(right, before[key]) === 0);
        expect([caret === undefined || isRight(caret), work === 'asks' || isRight(work)], `row ${key}`).toEqual([
          true,
          true,
        ]);
        if (right) [followed, all] = [followed + Number(work !== 'asks'), all + 1];
      }
    }),
    { numRuns: runs(300) },
  );
  expect(followed / all).toBeGreaterThan(0.6);
});

test('recovered work on a row that is gone does not go to the near twin that stood beside it', () => {
  const { follow, merge } = draftMerging(() => ({ schemas: {}, tables: { waves: { idKind: 'place' } } }));
  const [mine, twin] = [wave('Easy'), { ...wave('Easy'), count: 9 }];
  const start = { waves: { 0: mine, 1: twin, 2: boss } };
  const work = packUnsaved(start, setAt(start, ['waves', '0', 'delay'], 5));
  const recovered = (...rows) => {
    const latest = { waves: { ...rows } };
    const { base, value } = unpackUnsaved(follow(work, latest), latest);
    return merge(base, value, latest);
  };
  expect(recovered(twin, boss).conflicts).toHaveLength(1);
  expect(recovered(twin, boss, mine)).toEqual({
    value: { waves: { 0: twin, 1: boss, 2: { ...mine, delay: 5 } } },
    conflicts: [],
  });
});

test('recovered work on a row that has an exact twin is asked about, once the table has changed', () => {
  const { pack, follow, merge } = draftMerging(() => ({ schemas: {}, tables: { waves: { idKind: 'place' } } }));
  const rat = wave('Easy');
  const recovered = (before, key, after) => {
    const [start, latest] = [before, after].map((rows) => ({ waves: { ...structuredClone(rows) } }));
    const work = structuredClone(pack(start, setAt(start, ['waves', key, 'delay'], 5)));
    const { base, value } = unpackUnsaved(follow(work, latest), latest);
    const merged = merge(base, value, latest);
    return merged.conflicts.length > 0 ? 'asks' : merged.value;
  };
  expect(recovered([rat, boss, rat], '0', [boss, rat])).toBe('asks');
  expect(recovered([rat, rat], '1', [boss, rat, rat])).toBe('asks');
  expect(recovered([rat], '0', [rat, rat])).toBe('asks');
  expect(recovered([rat, rat], '1', [rat, rat])).toEqual({ waves: { 0: rat, 1: { ...rat, delay: 5 } } });
  expect(recovered([boss, rat, rat], '0', [boss, rat])).toEqual({ waves: { 0: { ...boss, delay: 5 }, 1: rat } });
});
