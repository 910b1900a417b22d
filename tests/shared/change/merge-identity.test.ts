import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical } from '../../../src-shared/change/json';
import { merge } from '../../../src-shared/change/merge';
import { runs } from '../../support/runs';

/** An item as its authors know it: `who` is its true identity, which the merge is never shown. */
const itemOf = (who) => ({ who, amount: 0, guard: 0, wording: 0 });

/** Wording 1 and 2 touch up a sentence; 3 and 4 write it afresh. */
function sentence({ who, wording }) {
  const words = (stem) => ['a', 'b', 'c', 'd'].map((end) => `${stem}${end}`).join(' ');
  return wording < 3
    ? `The ${words(`w${who}`)}${['.', ' now.', ' then.'][wording]}`
    : `The ${words(`x${who}v${wording}`)}.`;
}

const guardOf = ({ guard }) => guard > 0 && { conditions: [{ address: 'fact.won', op: '==', value: guard }] };
const line = (item) => ({ type: 'line', speaker: 'bob', text: sentence(item), ...guardOf(item) });
const effect = (item) => ({ address: `fact.f${item.who}`, op: 'add', value: item.amount });

/** How each kind of list writes an item, and which of the item's traits it shows. */
const KINDS = {
  'lines with ids': [(item) => ({ ...line(item), id: `l${item.who}` }), ['wording', 'guard']],
  'lines with none': [line, ['wording', 'guard']],
  'options with none': [(item) => ({ text: { en: sentence(item) }, ...guardOf(item) }), ['wording', 'guard']],
  'journal entries': [(item) => ({ text: sentence(item) }), ['wording']],
  effects: [effect, ['amount']],
  'conditions on one address': [
    ({ who, amount }) => ({ address: `fact.f${who >> 1}`, op: who % 2 ? '<' : '>', value: amount }),
    ['amount'],
  ],
  'steps of several kinds': [
    (item) =>
      item.who % 2 ? { ...line(item), n: item.amount } : { type: 'set_value', ...effect(item), ...guardOf(item) },
    ['amount', 'guard'],
  ],
  exits: [(item) => ({ room: `Room ${item.who}`, ...guardOf(item) }), ['guard']],
  'ifs around a line with an id': [
    (item) => ({
      type: 'if',
      branches: [{ ...guardOf(item), steps: [{ type: 'line', id: `l${item.who}`, text: sentence(item) }] }],
    }),
    ['wording', 'guard'],
  ],
  'ifs with no id inside': [
    (item) => ({ type: 'if', branches: [{ ...guardOf(item), steps: [{ type: 'set_value', ...effect(item) }] }] }),
    ['amount', 'guard'],
  ],
  waves: [(item) => ({ enemies: [`rat${item.who}`, `bat${item.who}`], ...guardOf(item) }), ['guard']],
  'a team’s drops': [
    ({ who, amount, guard }) => ({ item: `i${who}`, count: amount, chance: guard }),
    ['amount', 'guard'],
  ],
  'drops by number': [({ who, amount, guard }) => ({ itemId: who, count: amount, chance: guard }), ['amount', 'guard']],
  cells: [({ who, amount }) => ({ x: who, y: 0, material: `m${amount}` }), ['amount']],
  names: [({ who }) => `name${who}`, []],
};

const gesture = fc.record({
  verb: fc.constantFrom('insert', 'insert', 'edit', 'edit', 'edit', 'delete', 'replace', 'move'),
  at: fc.nat(99),
  other: fc.nat(99),
});
const gestures = fc.array(gesture, { minLength: 1, maxLength: 3 });

function edited(base, list, traits, side) {
  const items = [...base];
  for (const [count, { verb, at, other }] of list.entries()) {
    const index = at % Math.max(1, items.length);
    const fresh = itemOf(100 * side + 2 * count + (other % 2));
    const trait = traits[other % traits.length];
    if (verb === 'insert' || items.length === 0) items.splice(at % (items.length + 1), 0, fresh);
    else if (verb === 'delete') items.splice(index, 1);
    else if (verb === 'replace') items.splice(index, 1, fresh);
    else if (verb === 'move') items.splice(other % items.length, 0, ...items.splice(index, 1));
    else if (trait) items[index] = { ...items[index], [trait]: side + (trait === 'wording' && at % 2 ? 2 : 0) };
  }
  return items;
}

/** The items that the two sides mean, by identity. Undefined where they contradict each other. */
function meant(base, ours, theirs) {
  const find = (list, who) => list.find((item) => item.who === who);
  const items = [...ours, ...theirs].filter(({ who }) => !find(base, who));
  for (const was of base) {
    const sides = [find(ours, was.who), find(theirs, was.who)];
    if (sides.includes(undefined)) {
      if (sides.some((item) => item && canonical(item) !== canonical(was))) return undefined;
      continue;
    }
    const item = { ...was };
    for (const trait of Object.keys(was)) {
      const values = new Set(sides.map((side) => side[trait]).filter((value) => value !== was[trait]));
      if (values.size > 1) return undefined;
      item[trait] = [...values][0] ?? was[trait];
    }
    items.push(item);
  }
  return items;
}

/** The pairs that a side put in an order of its own, or kept in the base's while the other side moved nothing. */
function orderedPairs(base, side, other) {
  const ranks = (list) => list.flatMap(({ who }) => (who < 100 ? who : []));
  const isStill = (list) => ranks(list).every((who, index, all) => index === 0 || all[index - 1] < who);
  const pairs = side.flatMap((first, index) => side.slice(index + 1).map((second) => [first.who, second.who]));
  return isStill(other) ? pairs : pairs.filter(([first, second]) => first < base.length && second < first);
}

test.each(Object.entries(KINDS))(
  'a merge gives what the two sides meant, or a conflict: %s',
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
        expect(items, 'a contradiction went unnoticed').toBeDefined();
        const written = value.list.map(canonical);
        expect(written.toSorted()).toEqual(items.map((item) => canonical(write(item))).sort());
        const places = new Map(items.map((item) => [item.who, written.indexOf(canonical(write(item)))]));
        for (const [above, below] of [...orderedPairs(base, ours, theirs), ...orderedPairs(base, theirs, ours)])
          if (places.has(above) && places.has(below)) expect(places.get(above)).toBeLessThan(places.get(below));
      }),
      { numRuns: runs(300) },
    );
    // Asking every time would pass too.
    expect(counts.agreed).toBeGreaterThan(2 * counts.asked);
  },
);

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
