import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Batch } from '../../../src-shared/change/batch';
import { equal, stringifyJson } from '../../../src-shared/change/json';
import { merge } from '../../../src-shared/change/merge';
import { parseJson } from '../../../src-shared/change/parse';
import { apply, compose, diff, invert, patchSchema } from '../../../src-shared/change/patch';
import { setAt } from '../../../src-shared/change/path';
import { sharing } from '../../../src-shared/change/sharing';
import { UndoStack } from '../../../src-shared/change/undo';
import { packUnsaved, unpackUnsaved } from '../../../src-shared/project/unsaved';
import { jsonObject, jsonValue, someEdits } from '../../support/json-values';

const same = (a, b) => expect(stringifyJson(a)).toBe(stringifyJson(b));
const RUNS = { numRuns: 1500 };

describe('patches', () => {
  test('every difference applies, inverts, composes and survives JSON, key order included', () => {
    fc.assert(
      fc.property(jsonObject, someEdits, someEdits, (a, first, second) => {
        const b = first(a);
        const c = second(b);
        const patch = patchSchema.parse(parseJson(stringifyJson(diff(a, b))));
        same(apply(a, patch), b);
        same(apply(b, invert(patch)), a);
        const both = compose(patch, diff(b, c));
        same(apply(a, both), c);
        same(apply(c, invert(both)), a);
      }),
      RUNS,
    );
  });

  test('one changed value is one change, even below an inserted item', () => {
    const before = { steps: [{ text: 'a long first line', n: 1 }] };
    const after = { steps: [{ text: 'new' }, { text: 'a long first line', n: 2 }] };
    expect(diff(before, after)).toEqual([
      { path: ['steps', 0], after: { text: 'new' } },
      { path: ['steps', 1, 'n'], before: 1, after: 2 },
    ]);
  });

  test('a value read again is the same value, made of the objects already held', () => {
    fc.assert(
      fc.property(jsonObject, jsonObject, someEdits, (kept, edited, edit) => {
        const latest = parseJson(stringifyJson({ kept, edited: edit(edited) }));
        const result = sharing({ kept, edited }, latest);
        same(result, latest);
        expect(result.kept).toBe(kept);
      }),
    );
  });

  test('a stale change is refused', () => {
    expect(() => apply({ a: 3 }, diff({ a: 1 }, { a: 2 }))).toThrow('a has changed since');
    expect(() => apply({ a: 3 }, diff({}, { a: 2 }))).toThrow('a has changed since');
  });

  test('typing is one undo step, and a step that someone wrote over is refused', () => {
    const steps = new UndoStack();
    const typed = [{ a: '' }, { a: 'h' }, { a: 'hi' }, { a: 'hi', c: 'x' }, { a: 'hi' }];
    // What was typed in `c` and erased again leaves no step.
    for (const [i, group] of [...'aacc'].entries()) steps.record(typed[i], typed[i + 1], group, i * 100);
    expect(steps.step('undo', { a: 'hi', b: 1 })).toEqual({ a: '', b: 1 });
    expect(steps.canUndo).toBe(false);
    expect(() => steps.step('redo', { a: 'theirs' })).toThrow('changed since');
  });
});

describe('merging', () => {
  test('one side alone, or the same on both, comes out whole', () => {
    fc.assert(
      fc.property(jsonObject, someEdits, (base, edit) => {
        const side = edit(base);
        for (const [ours, theirs] of [
          [side, base],
          [base, side],
          [side, side],
        ]) {
          const { value, conflicts } = merge(base, ours, theirs);
          same(value, side);
          expect(conflicts).toEqual([]);
        }
      }),
      RUNS,
    );
  });

  test('edits to different records never clash, and both are kept', () => {
    fc.assert(
      fc.property(jsonObject, jsonObject, someEdits, someEdits, (a, b, ours, theirs) => {
        const { value, conflicts } = merge({ a, b }, { a: ours(a), b }, { a, b: theirs(b) });
        same(value, { a: ours(a), b: theirs(b) });
        expect(conflicts).toEqual([]);
      }),
    );
  });

  test('whether there is a conflict does not depend on which side is ours', () => {
    fc.assert(
      fc.property(jsonObject, someEdits, someEdits, (base, a, b) => {
        // A merge notes lineages on the items that it is given, which the second one must not see.
        const asked = (ours, theirs) => merge(...structuredClone([base, ours(base), theirs(base)])).conflicts.length;
        expect(asked(a, b)).toBe(asked(b, a));
      }),
      RUNS,
    );
  });

  test('an item’s heir on one side settles nothing for the other', () => {
    const [base, a, b] = [[{}, {}], [{ a: [] }], [{ a: {} }, { a: null }]].map((list) => ({ list }));
    expect(merge(base, a, b).conflicts).toEqual([{ path: ['list'], ours: a.list, theirs: b.list }]);
    expect(merge(base, b, a).conflicts).toEqual([{ path: ['list'], ours: b.list, theirs: a.list }]);
  });

  const line = (text, more = {}) => ({ type: 'line', speaker: 'bob', text, ...more });
  const [one, two, three] = ['The first thing said', 'A second remark', 'The parting word'].map((text) => line(text));
  const tile = (x, material) => ({ x, y: 0, material });
  test.each([
    [
      'an insertion above an edit',
      [one, two],
      [three, one, two],
      [one, line('Reworded')],
      [three, one, line('Reworded')],
    ],
    [
      'a move and an edit of the moved item',
      [one, two, three],
      [three, one, two],
      [one, two, { ...three, speaker: 'al' }],
      [{ ...three, speaker: 'al' }, one, two],
    ],
    ['two additions at the end', [one], [one, two], [one, three], [one, two, three]],
    ['two different removals', [one, two, three], [two, three], [one, two], [two]],
    ['the same addition twice', [one], [one, two], [three, one, two], [three, one, two]],
    [
      'tiles, by cell',
      [tile(0, 'dirt')],
      [tile(1, 'dirt'), tile(0, 'dirt')],
      [tile(0, 'gravel'), tile(2, 'dirt')],
      [tile(1, 'dirt'), tile(0, 'gravel'), tile(2, 'dirt')],
    ],
  ])('lists merge by content: %s', (_name, base, ours, theirs, merged) => {
    expect(merge({ list: base }, { list: ours }, { list: theirs })).toEqual({ value: { list: merged }, conflicts: [] });
  });

  test.each([
    ['the same field', { a: { n: 1 } }, { a: { n: 2 } }, { a: { n: 3 } }, ['a', 'n']],
    ['a removal and an edit', { a: { n: 1 } }, {}, { a: { n: 3 } }, ['a']],
    ['one cell painted twice', { a: [] }, { a: [tile(0, 'dirt')] }, { a: [tile(0, 'gravel')] }, ['a', 0, 'material']],
    ['two orders', { a: [1, 2, 3] }, { a: [3, 1, 2] }, { a: [2, 1, 3] }, ['a']],
  ])('a true clash is listed, and either side can be kept: %s', (_name, base, ours, theirs, path) => {
    expect(merge(base, ours, theirs)).toMatchObject({ value: ours, conflicts: [{ path }] });
    expect(merge(base, ours, theirs, () => 'theirs').value).toEqual(theirs);
  });

  test('unsaved work comes back once, whether or not its save had landed', () => {
    const base = { rooms: { a: { waves: [1] }, b: {} } };
    const value = { rooms: { a: { waves: [1, 2] } }, facts: { f: {} } };
    for (const latest of [base, value]) {
      const work = unpackUnsaved(packUnsaved(base, value), latest);
      expect(equal(merge(work.base, work.value, latest).value, value)).toBe(true);
    }
  });
});

test('a batch gives what the same edits give one at a time, and leaves its start alone', () => {
  const path = fc.array(fc.constantFrom('a', 'b', '2', '__proto__', 0, 1), { minLength: 1, maxLength: 3 });
  const edits = fc.array(fc.tuple(path, fc.option(jsonValue, { nil: undefined })), { maxLength: 8 });
  fc.assert(
    fc.property(jsonObject, edits, (start, list) => {
      const [text, batch] = [stringifyJson(start), new Batch(start)];
      for (const [at, value] of list) batch.set(at, value);
      const oneByOne = list.reduce((result, [at, value]) => setAt(result, at, value), start);
      expect(stringifyJson(batch.result())).toBe(stringifyJson(oneByOne));
      expect(stringifyJson(start)).toBe(text);
    }),
    { numRuns: 2000 },
  );
});
