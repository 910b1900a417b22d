import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemMapOf, withEditNoted, withItemMap } from '../../../src-shared/change/item-map';
import { merge } from '../../../src-shared/change/merge';
import { apply, diff } from '../../../src-shared/change/patch';
import { setAt } from '../../../src-shared/change/path';
import { UndoStack } from '../../../src-shared/change/undo';
import { runs } from '../../support/runs';
import { edited, expectMeant, gestures, itemOf, KINDS, meant, played, reordersBoth } from './items';

test.each(Object.entries(KINDS))(
  'a merge of files edited elsewhere gives what the two sides meant, or a conflict: %s',
  (_name, [write, traits]) => {
    const counts = { agreed: 0, asked: 0 };
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 7 }), gestures, gestures, (length, first, second) => {
        const base = Array.from({ length }, (_, who) => itemOf(who));
        const ours = edited(base, first, traits, 1);
        const theirs = edited(base, second, traits, 2);
        const { value, conflicts } = merge(...[base, ours, theirs].map((items) => ({ list: items.map(write) })));
        const items = meant(base, ours, theirs);
        if (items) counts[conflicts.length > 0 ? 'asked' : 'agreed']++;
        if (conflicts.length > 0) return;
        expectMeant(value.list, write, [base, ours, theirs]);
      }),
      { numRuns: runs(300) },
    );
    // Asking every time would pass too.
    expect(counts.agreed).toBeGreaterThan(2 * counts.asked);
  },
);

const LIST = ['list'];
const copied = (value) => JSON.parse(JSON.stringify(value));

function worked(start, base, list, kind, side) {
  let value = start;
  const items = played(base, list, kind, side, (change) => {
    value = withEditNoted(value, change(value, LIST));
  });
  return { items, value };
}

test.each(Object.entries(KINDS).filter(([, [, traits]]) => traits.length > 0))(
  'edits made in Hatchery merge into what was meant, and ask only where they disagree: %s',
  (_name, kind) => {
    const [write] = kind;
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 7 }), gestures, gestures, (length, first, second) => {
        const base = Array.from({ length }, (_, who) => itemOf(who));
        const start = { list: base.map(write) };
        const ours = worked(start, base, first, kind, 1);
        // Theirs comes from another process, as a patch and its map.
        const there = copied(start);
        const theirs = worked(there, base, second, kind, 2);
        const [patch, map] = copied([diff(there, theirs.value), itemMapOf(there, theirs.value)]);
        const arrived = withItemMap(start, apply(start, patch), map);
        expect(arrived).toEqual(theirs.value);
        const { value, conflicts } = merge(start, ours.value, arrived);
        const sides = [base, ours.items, theirs.items];
        expect(conflicts.length > 0).toBe(!meant(...sides) || reordersBoth(...sides));
        if (conflicts.length === 0) expectMeant(value.list, write, sides);
      }),
      { numRuns: runs(150) },
    );
  },
);

test('undo finds its item after another hand has rewritten and moved it', () => {
  const start = { list: [{ text: 'Yes' }, { text: 'Yes' }] };
  const steps = new UndoStack();
  const mine = withEditNoted(start, setAt(start, ['list', 1, 'mood'], 'sad'));
  steps.record(start, mine, undefined, 0);
  const { list } = setAt(setAt(mine, ['list', 1, 'text'], 'Never'), ['list', 0, 'mood'], 'sad');
  expect(steps.step('undo', { list: list.toReversed() }).list).toEqual([
    { text: 'Never' },
    { text: 'Yes', mood: 'sad' },
  ]);
});

test('a copy of an item is another item, and one that names something else takes no edit made to what it was', () => {
  const start = { list: [{ address: 'fact.coins', op: 'add', value: 1 }] };
  const raised = setAt(start, ['list', 0, 'value'], 3);
  const doubled = withEditNoted(start, { list: [...start.list, ...start.list] });
  const both = merge(start, setAt(doubled, ['list', 0, 'note'], 'first'), raised);
  expect(both).toEqual({ value: { list: [{ ...raised.list[0], note: 'first' }, start.list[0]] }, conflicts: [] });
  expect(merge(start, setAt(start, ['list', 0, 'op'], 'set'), raised).conflicts).toMatchObject([{ path: ['list', 0] }]);
});

test('a size or a colour only ever holds, at each position, a number that a side wrote there', () => {
  const numbers = fc.array(fc.constantFrom(0, 1, 16, 32), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(numbers, numbers, numbers, (base, ours, theirs) => {
      const { value, conflicts } = merge({ size: base }, { size: ours }, { size: theirs });
      const changes = base.map((was, index) => [...new Set([ours[index], theirs[index]].filter((now) => now !== was))]);
      const isClash = changes.some((values) => values.length > 1);
      expect(conflicts).toEqual(isClash ? [{ path: ['size'], ours, theirs }] : []);
      expect(value.size).toEqual(isClash ? ours : changes.map(([now], index) => now ?? base[index]));
    }),
    { numRuns: runs(500) },
  );
});

test('a list of numeric ids takes what each side added or removed', () => {
  expect(merge({ ids: [4, 7] }, { ids: [4, 7, 9] }, { ids: [7] })).toEqual({ value: { ids: [7, 9] }, conflicts: [] });
});

test('a calculation is never made of half of each side’s', () => {
  const step = (op, amount) => ({ to: { op, args: [{ address: 'fact.gold' }, amount] } });
  expect(merge(step('+', 1), step('*', 1), step('+', 50))).toMatchObject({
    value: step('*', 1),
    conflicts: [{ path: ['to'] }],
  });
});
