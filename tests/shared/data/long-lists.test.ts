import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conform } from '../../../src-shared/data/conform';
import { checkLayout } from '../../../src-shared/data/layout-rules';
import { layout } from '../../../src-shared/data/schema/layout';

test('a long list has the faults that judging every item gives', () => {
  const odd = fc.constantFrom(undefined, null, 1.5, 3, '3', 'dirt', 'path', [], {});
  const harm = fc.tuple(fc.nat(299), fc.constantFrom('x', 'y', 'type', 'material', 'other', 'whole'), odd);
  const counts = new Set();
  fc.assert(
    fc.property(fc.array(harm, { maxLength: 2 }), (harms) => {
      const paths = Array.from({ length: 300 }, (_, cell) => ({ x: cell % 20, y: Math.floor(cell / 20) }));
      for (const [index, key, value] of harms)
        paths[index] = key === 'whole' ? value : { ...paths[index], [key]: value };
      const room = JSON.parse(JSON.stringify({ width: 20, height: 20, paths }));
      const wanted = layout.safeParse(room).error?.issues.map(({ path }) => path[1]) ?? [];
      const { value, faults } = conform(layout, room);
      expect([...new Set(faults.map(({ path }) => path[1]))]).toEqual([...new Set(wanted)]);
      expect(value === room).toBe(wanted.length === 0);
      counts.add(new Set(wanted).size);
    }),
  );
  expect([...counts].sort()).toEqual([0, 1, 2]);
});

test('an edit of a valid long list is judged too, and a wrong one does not vouch for the next', () => {
  const paths = Array.from({ length: 300 }, (_, cell) => ({ x: cell % 20, y: Math.floor(cell / 20) }));
  const faultsWith = (list) => conform(layout, { width: 20, height: 20, paths: list }).faults.map(({ path }) => path);
  const wrong = paths.with(150, { x: 'a', y: 7 });
  expect(faultsWith(paths)).toEqual([]);
  expect(faultsWith(wrong)).toEqual([['paths', 150, 'x']]);
  expect(faultsWith(wrong.toSpliced(10, 1))).toEqual([['paths', 149, 'x']]);
  expect(faultsWith(paths.toSpliced(10, 1))).toEqual([]);
});

test('a layout that is edited again and again has the faults of one that is checked afresh', () => {
  const cell = fc.record({ x: fc.integer({ min: -1, max: 20 }), y: fc.integer({ min: 14, max: 20 }) });
  const edit = fc.tuple(fc.constantFrom('paths', 'blocked'), fc.nat(310), fc.nat(2), fc.array(cell, { maxLength: 2 }));
  const counts = new Set();
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 6 }), (edits) => {
      const paths = Array.from({ length: 300 }, (_, cell) => ({ x: cell % 20, y: Math.floor(cell / 20) }));
      const versions = [{ width: 20, height: 20, entrance: { x: 0, y: 15 }, blocked: [], paths }];
      for (const [part, at, count, added] of edits)
        versions.push({ ...versions.at(-1), [part]: versions.at(-1)[part].toSpliced(at, count, ...added) });
      const followed = versions.map((layout) => checkLayout({ layout }, []));
      expect(followed).toEqual(versions.map((layout) => checkLayout({ layout: structuredClone(layout) }, [])));
      counts.add(Math.min(1, followed.at(-1).length));
    }),
  );
  expect(counts.size).toBe(2);
});
