import fc from 'fast-check';
import { expect } from 'vitest';
import { canonical } from '../../../src-shared/change/json';
import { getAt, setAt } from '../../../src-shared/change/path';

/** An item as its authors know it: `who` is its true identity, which the merge is never shown. */
export const itemOf = (who) => ({ who, amount: 0, guard: 0, wording: 0 });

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
export const KINDS = {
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
export const gestures = fc.array(gesture, { minLength: 1, maxLength: 3 });

export function edited(base, list, traits, side, onGesture = (_items) => {}) {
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
    onGesture([...items]);
  }
  return items;
}

/** Makes each gesture as a form does: an edit at the item's path, or a list of the very same items. */
export function played(base, list, [write, traits], side, edit) {
  let before = base;
  return edited(base, list, traits, side, (after) => {
    const rankOf = (item) => before.findIndex(({ who }) => who === item.who);
    const change = (keep) => edit((data, path) => setAt(data, path, keep(getAt(data, path))));
    const rank = after.findIndex((item) => rankOf(item) >= 0 && item !== before[rankOf(item)]);
    if (rank >= 0) edit((data, path) => withFields(data, [...path, rank], write(after[rank])));
    else {
      const staying = after.filter((item) => rankOf(item) >= 0);
      change((items) => staying.map((item) => items[rankOf(item)]));
      change((items) => after.map((item) => items[staying.indexOf(item)] ?? write(item)));
    }
    before = after;
  });
}

/** Sets each field that differs, by its own path. */
function withFields(data, path, value) {
  const was = getAt(data, path);
  if (typeof value !== 'object' || typeof was !== 'object') return setAt(data, path, value);
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return keys.reduce((result, key) => withFields(result, [...path, key], value[key]), data);
}

/** Each side has put the items that both kept in an order of its own. */
export function reordersBoth(...sides) {
  const isKept = ({ who }) => sides.every((side) => side.some((item) => item.who === who));
  return (
    new Set(
      sides.map((side) =>
        side
          .filter(isKept)
          .map(({ who }) => who)
          .join(),
      ),
    ).size === 3
  );
}

/** The items that the two sides mean, by identity. Undefined where they contradict each other. */
export function meant(base, ours, theirs) {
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
export function orderedPairs(base, side, other) {
  const ranks = (list) => list.flatMap(({ who }) => (who < 100 ? who : []));
  const isStill = (list) => ranks(list).every((who, index, all) => index === 0 || all[index - 1] < who);
  const pairs = side.flatMap((first, index) => side.slice(index + 1).map((second) => [first.who, second.who]));
  return isStill(other) ? pairs : pairs.filter(([first, second]) => first < base.length && second < first);
}

export function expectMeant(list, write, [base, ours, theirs]) {
  const items = meant(base, ours, theirs);
  expect(items, 'a contradiction went unnoticed').toBeDefined();
  const written = list.map(canonical);
  expect(written.toSorted()).toEqual(items.map((item) => canonical(write(item))).sort());
  const places = new Map(items.map((item) => [item.who, written.indexOf(canonical(write(item)))]));
  for (const [above, below] of [...orderedPairs(base, ours, theirs), ...orderedPairs(base, theirs, ours)])
    if (places.has(above) && places.has(below)) expect(places.get(above)).toBeLessThan(places.get(below));
}
