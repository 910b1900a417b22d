import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entriesOf, keysOf, objectOf, withKey } from '../../../src-shared/change/json';
import { JsonText } from '../../../src-shared/change/json-text';
import { setAt } from '../../../src-shared/change/path';
import { applyDraft } from '../../../src-shared/data/draft/changes';
import { mergeTableFile } from '../../../src-shared/tables/merge-file';
import { realign } from '../../../src-shared/tables/realign';
import { readTable, storedWith } from '../../../src-shared/tables/table';

const id = fc.constantFrom('a', 'B', 'a~2', '', '1', 1, 2, 30, null, undefined);
const item = fc.record({ hp: fc.nat(2), key: id, tags: fc.array(fc.nat(1), { maxLength: 2 }) });
const items = fc.array(fc.oneof({ arbitrary: item, weight: 5 }, fc.constant(null)), { minLength: 1, maxLength: 7 });
const shapes = fc.record({ items, isKeyed: fc.boolean(), idField: fc.constantFrom('key', undefined) });

function fileOf({ items: list, isKeyed, idField }) {
  const value = isKeyed ? Object.fromEntries(list.map((each, index) => [each?.key ?? `k${index}`, each])) : list;
  const text = JsonText.parse(JSON.stringify(value, null, '\t').replace(/"hp": (\d)/g, '"hp": $1.0'));
  return { text, table: readTable(text.value, idField) };
}

test('in a table of any shape, every record is shown, and one value changes one line', () => {
  fc.assert(
    fc.property(shapes, fc.nat(), fc.nat(3), (shape, pick, hp) => {
      const { text, table } = fileOf(shape);
      const keys = keysOf(table.records);
      expect(keys).toHaveLength(Object.values(text.value).filter(Boolean).length);
      const key = keys[pick % keys.length];
      fc.pre(key !== undefined && table.records[key].hp !== hp);
      const records = setAt(table.records, [key, 'hp'], hp);
      const after = text.with(storedWith(table, records));
      const [was, now] = [text.text.split('\n'), after.text.split('\n')];
      expect(now.filter((line, index) => line !== was[index])).toEqual([`\t\t"hp": ${hp}.0,`]);
      expect(readTable(JsonText.parse(after.text).value, shape.idField).records).toEqual(records);
    }),
    { numRuns: 1500 },
  );
});

test('a new id is written as the others are, where they are, and what is no record stays', () => {
  const list = readTable([null, { name: 'A', no: 1, hp: 1 }], 'no');
  expect(JSON.stringify(storedWith(list, withKey(list.records, '12', { name: 'B', hp: 2 })))).toBe(
    '[null,{"name":"A","no":1,"hp":1},{"name":"B","no":12,"hp":2}]',
  );
  const keyed = readTable({ _note: 'x', a: { code: 'a', hp: 1 } }, 'code');
  expect(JSON.stringify(storedWith(keyed, { b: keyed.records.a }))).toBe('{"_note":"x","b":{"code":"b","hp":1}}');
  const repeated = readTable([{ id: 'a' }, { id: 'a', hp: 1 }], 'id');
  expect(storedWith(repeated, { 'a~2': { hp: 2 } })).toEqual([{ id: 'a', hp: 2 }]);
  expect(storedWith(repeated, { a: {}, b: { hp: 1 } })).toEqual([{ id: 'a' }, { id: 'b', hp: 1 }]);
});

/** What the author sees once the file has gone from `base` to `now` under a draft. */
function drafted(idField, base, edit, now) {
  const [was, is] = [readTable(base, idField), readTable(now, idField)];
  const changes = { base: { t: was.records }, value: { t: edit(was.records) } };
  const published = { t: is.records };
  const { value, conflicts } = applyDraft(realign(changes, published, new Map([['t', is]])), published);
  return { list: storedWith(is, value.t), conflicts: conflicts.length };
}

const [A, B, C, X] = ['Ann', 'Bob', 'Cy', 'Xan'].map((who) => ({ who, says: `${who} speaks`, hp: 1 }));
const hurt = (key) => (records) => setAt(records, [key, 'hp'], 9);
const add = (records) => withKey(records, String(keysOf(records).length), X);

test.each([
  ['a record put before it', hurt('1'), [X, A, B, C], [X, A, { ...B, hp: 9 }, C], 0],
  ['a record removed before it', hurt('1'), [B, C], [{ ...B, hp: 9 }, C], 0],
  ['a new order', hurt('0'), [C, B, A], [C, B, { ...A, hp: 9 }], 0],
  ['its own record removed', hurt('1'), [A, C], [A, { ...B, hp: 9 }, C], 1],
  ['another record added at the same place', add, [A, B, C, { ...A, who: 'Di' }], [A, B, C, X, { ...A, who: 'Di' }], 0],
  ['its own addition, already published', add, [A, B, C, X], [A, B, C, X], 0],
  ['its own removal, already published', (all) => objectOf(entriesOf(all).slice(1)), [B, C], [B, C], 0],
])('a change to a list with no id stays with its record, after %s', (_what, edit, now, list, conflicts) => {
  expect(drafted(undefined, [A, B, C], edit, now)).toEqual({ list, conflicts });
});

test('so does a change to the second record of an id, once the first is gone', () => {
  const [first, second] = [A, B].map((record) => ({ id: 'r', ...record }));
  expect(drafted('id', [first, second], hurt('r~2'), [second])).toEqual({ list: [{ ...second, hp: 9 }], conflicts: 0 });
});

test('two versions of a file merge by record and field, and one id given twice is a conflict', () => {
  const file = (...foes) => ({ v: 1, foes: [null, ...foes] });
  const merged = (ours, theirs) =>
    mergeTableFile([file({ no: 1, a: 1, b: 1 }), ours, theirs], [{ under: ['foes'], id: 'no' }]);
  expect(merged(file({ no: 1, a: 2, b: 1 }, { no: 2 }), file({ no: 1, a: 1, b: 2 }, { no: 3 }))).toEqual({
    value: file({ no: 1, a: 2, b: 2 }, { no: 2 }, { no: 3 }),
    conflicts: [],
  });
  expect(merged(file({ no: 2, a: 1 }), file({ no: 2, b: 1 })).conflicts).toMatchObject([{ path: ['foes', '2'] }]);
  expect(mergeTableFile([{}, { rat: { a: 1 } }, { rat: { b: 1 } }], [{}]).conflicts).toMatchObject([{ path: ['rat'] }]);
});

test('no record crosses a comment or a null when another is deleted', () => {
  const without = (table, key) => JSON.stringify(storedWith(table, withKey(table.records, key, undefined)));
  const keyed = readTable({ rat: {}, bat: {}, _bosses: 'Below', ogre: {}, troll: {} }, undefined);
  expect(without(keyed, 'rat')).toBe('{"bat":{},"_bosses":"Below","ogre":{},"troll":{}}');
  expect(without(keyed, 'ogre')).toBe('{"rat":{},"bat":{},"_bosses":"Below","troll":{}}');
  const list = readTable([null, { no: 1 }, null, { no: 3 }, null], 'no');
  expect(without(list, '1')).toBe('[null,null,{"no":3},null]');
  expect(without(list, '3')).toBe('[null,{"no":1},null,null]');
});

test('two edits of one row with no id are not joined, since one may be a near twin in its place', () => {
  const rats = (count, delay) => ({ enemy: 'rat', count, delay });
  const merged = (...sides) => mergeTableFile(sides, [{}]);
  const king = { enemy: 'king', count: 1 };
  expect(merged([rats(3, 1)], [rats(3, 5)], [rats(40, 1)])).toEqual({
    value: [rats(3, 5)],
    conflicts: [{ path: [0], ours: rats(3, 5), theirs: rats(40, 1) }],
  });
  expect(merged([rats(3, 1)], [rats(3, 5)], [king, rats(3, 1)])).toEqual({ value: [king, rats(3, 5)], conflicts: [] });
});
