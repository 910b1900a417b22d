import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equal, objectOf } from '../../../src-shared/change/json';
import { parseJson } from '../../../src-shared/change/parse';
import { exportSheet } from '../../../src-shared/data/sheet/export';
import { splitRows } from '../../../src-shared/data/sheet/grid';
import { importSheet } from '../../../src-shared/data/sheet/import';
import { Failure } from '../../../src-shared/messages/failure';
import { jsonObject } from '../../support/json-values';
import { MASTER, ROOT, read } from '../../support/project';

const data = {
  enemies: {
    gull: { name: { en: 'Gull', fr: 'Mouette' }, health: 4, resistances: { fire: 1 } },
    '007': { name: 'Spy', health: 7 },
  },
};
const load = (text, into = data, collection = 'enemies') =>
  importSheet(into, {}, { text, file: 'f.csv', collection, languages: ['en', 'fr'] });

describe('importing', () => {
  test.each([
    ['commas', 'id,health,resistances.fire\ngull,1200,0.55\n'],
    ['semicolons and a decimal comma', 'id;health;resistances.fire\r\ngull;1 200;0,55\r\n'],
    ['tabs and a BOM', '\ufeffid\thealth\tresistances.fire\ngull\t1200\t0,55'],
    ['a title and empty rows', 'Enemies, by id;;\n\nid;health;resistances.fire\n;;\ngull;1200;55 %\n\n'],
    ['headers in another case and order', 'Health , ID,Resistances.Fire\n"1,200", gull ,0.55'],
    ['French labels and old Mac line ends', 'sep=;\rid;Santé;Résistances.fire\rgull;1200;0,55\r'],
  ])('reads %s', (_name, text) => {
    const result = load(text);
    expect(result).toMatchObject({ added: 0, changed: 1 });
    expect(result.data.enemies).toEqual({
      ...data.enemies,
      gull: { ...data.enemies.gull, health: 1200, resistances: { fire: 0.55 } },
    });
  });

  test('ids and names stay text, an empty cell clears, and one language leaves the others', () => {
    const { data: after, added } = load(
      'id,name,name.fr,health,code\n0f,12,,1,007\n007,Spy,Espion,,\ngull,Seagull,Mouette,4,',
    );
    expect(added).toBe(1);
    expect(after.enemies['0f']).toEqual({ name: '12', health: 1, code: '007' });
    expect(after.enemies['007']).toEqual({ name: { en: 'Spy', fr: 'Espion' } });
    expect(after.enemies.gull.name).toEqual({ en: 'Seagull', fr: 'Mouette' });
  });

  test.each([
    ['id,name,health\ngull,"two\nlines",4\n\ncrab,Crab,lots', 'f.csv, line 5: health: "lots" is not a number'],
    ['id,health\ngull,-3', 'line 2: health: Expected at least 0'],
    ['id,health\ngull,"1,234"', 'line 2: health: "1,234" could be 1234'],
    ['id,health\ngull,1\ngull,2', 'line 3: the id "gull" is on line 2 too'],
    ['id,health\nBig Crab,1', 'line 2: the id "Big Crab"'],
    ['id,health\n7,1', '"7" looks like "007"'],
    ['id,health\ngull,0,55', 'line 2: cell 3 ("55") is under no heading'],
    ['id,name\ngull,"open\ncrab,x', 'line 2: a quote is not closed'],
    ['id,health,Health\ngull,1,2', 'stands twice'],
    ['name,health\nGull,1', 'a column named "id"'],
  ])('refuses %j', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  test('any text gives data or a clear error', () => {
    const piece = fc.constantFrom(
      'id',
      'gull',
      'name',
      'attacks',
      'health',
      '__proto__',
      '.',
      '0',
      '1',
      ',',
      ';',
      '\t',
      '\n',
      '"',
      '[',
      '{',
      "'",
      '=',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        try {
          expect(load(`id,${pieces.join('')}`).data.enemies.gull).toBeDefined();
        } catch (error) {
          expect(error).toBeInstanceOf(Failure);
          expect(error.message).toMatch(/^f\.csv, line \d+: (?!.*Unexpected error)/);
        }
      }),
      { numRuns: 2000 },
    );
  });
});

describe('the round trip', () => {
  test.each(['bob', 'lighthouse'])('changes nothing in %s, and rebuilds each collection from nothing', (name) => {
    const game = parseJson(read(ROOT, `fixtures/${name}/${MASTER}`));
    for (const collection of Object.keys(game).filter(
      (key) => !['schema_version', 'audio_defaults', 'path_settings'].includes(key),
    )) {
      const text = exportSheet(game[collection]);
      expect(load(text, game, collection).data).toBe(game);
      expect(load(text, { ...game, [collection]: {} }, collection).data[collection]).toEqual(game[collection]);
    }
  });

  test('changes nothing, whatever the records hold', () => {
    fc.assert(
      fc.property(fc.array(jsonObject, { minLength: 1, maxLength: 4 }), (records) => {
        const game = { things: objectOf(records.map((record, index) => [`r${index}`, record])) };
        expect(equal(load(exportSheet(game.things), game, 'things').data, game, true)).toBe(true);
      }),
      { numRuns: 1000 },
    );
  });

  test.each(['=1+1', '+1', '-x', '@SUM(A1)', "'=quoted", '\t=1', ' =1', "'plain"])(
    '%j never runs as a formula, and comes back',
    (name) => {
      const text = exportSheet({ a: { name, health: 1 } });
      expect(splitRows(text, ',')[1].cells[1]).toMatch(/^'/);
      expect(load(text, {}).data.enemies.a.name).toBe(name);
    },
  );
});
