import { expect, test } from 'vitest';
import { defineFields } from '../../../src-shared/data/define-fields';
import { pathText, resolvePath } from '../../../src-shared/data/dotted-path';
import { fieldFromJsonSchema } from '../../../src-shared/data/fields';
import { exportSheet } from '../../../src-shared/data/sheet/export';
import { readSheet } from '../../../src-shared/data/sheet/grid';
import { importSheet } from '../../../src-shared/data/sheet/import';
import { teamFieldOf } from '../../../src-shared/data/team-fields';

test('a record of a top-level list is named by its id, both ways', () => {
  const data = {
    foes: [
      { id: 1, hp: 3 },
      { id: 2, hp: 4 },
      { id: 70, hp: 5 },
    ],
  };
  const paths = ['foes.1.hp', 'foes.2.hp', 'foes.70.hp'];
  expect(paths.map((text) => resolvePath(text, data, {})[1])).toEqual([0, 1, 2]);
  expect([0, 1, 2].map((index) => pathText(data, ['foes', index, 'hp']))).toEqual(paths);
  expect(resolvePath('foes.0.hp', data, {})).toEqual(['foes', 0, 'hp']);
});

test.each([
  [{ type: 'number' }, ['12', '0,5', 'many', '', [3], [1, 2]], [12, 0.5, undefined, undefined, 3, undefined], 2],
  [
    { type: 'string' },
    [1.234, true, { en: 'One' }, { en: 'A', fr: 'B' }, '=1'],
    ['1.234', 'true', 'One', undefined, '=1'],
    1,
  ],
  [{ type: 'array', items: { type: 'number' } }, [1.234, ['1', '2'], ['x']], [[1.234], [1, 2], undefined], 1],
  [{ type: 'string', enum: ['Red'] }, ['red', 'blue'], ['Red', undefined], 1],
  [{ type: 'string', 'x-reference': 'rooms' }, ['The pier', 'Nowhere'], ['pier', undefined], 1],
])('values are converted to %j, and those that do not fit are listed', (type, values, expected, lost) => {
  const boats = Object.fromEntries(values.map((size, i) => [`b${i}`, { size }]));
  const [was, fields] = [{}, type].map((schema) => [teamFieldOf('size', 'Size', fieldFromJsonSchema(schema))]);
  const definition = { collection: 'boats', title: 'Boats', fields, was, language: 'en' };
  const { data, misfits } = defineFields({ rooms: { pier: { name: 'The pier' } }, boats }, {}, definition);
  expect([Object.values(data.boats).map(({ size }) => size), misfits.length]).toEqual([expected, lost]);
});

test('a French export has semicolons and decimal commas, and reads back the same', () => {
  const data = { boats: { a: { name: 'A; 1.5', size: 1.234 }, b: { name: 'B', size: 1200 } } };
  const text = exportSheet(data.boats, 'fr');
  expect(text).toBe('\ufeffid;name;size\r\na;"A; 1.5";"1,234"\r\nb;B;1200\r\n');
  expect(importSheet(data, {}, { text, file: 'boats.csv', collection: 'boats', languages: [] }).data).toEqual(data);
});

test('a file that a spreadsheet read as one column is refused for that', () => {
  expect(() => readSheet('"id,name"\r\n"a,Boat"\r\n', 'id', 'boats.csv')).toThrow(
    /line 1: the whole row is in one cell/,
  );
});
