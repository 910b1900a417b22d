import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SearchIndex } from '../../../src-main/data/search';
import { scanner, search } from '../../../src-shared/data/search-text';

const words = fc.array(fc.constantFrom('Été', 'ete', 'port', 'porte', 'l’œuf', '7', '"', 'AND', '*'), {
  minLength: 1,
  maxLength: 3,
});
const text = words.map((list) => list.join(' '));

it('finds on a static site what the index finds, in the same order', () => {
  let hits = 0;
  fc.assert(
    fc.property(
      fc.array(fc.record({ name: text, note: text }), { maxLength: 60, size: 'max' }),
      text,
      (records, query) => {
        const data = { facts: Object.fromEntries(records.map((record, rank) => [`f${rank}`, record])) };
        const index = new SearchIndex();
        const found = index.search(data, query);
        index.close();
        expect(search(data, query, scanner(data))).toEqual(found);
        hits += found.length;
      },
    ),
  );
  expect(hits).toBeGreaterThan(100);
});

it('puts a name before a text, and a phrase before scattered words', () => {
  const data = {
    facts: {
      a: { note: 'door, red' },
      b: { note: 'red door' },
      c: { name: 'Doorway in red' },
      d: { name: 'Red door' },
    },
  };
  expect(search(data, 'red door', scanner(data)).map(({ id }) => id)).toEqual(['d', 'c', 'b', 'a']);
});

it('quotes the first text that holds the most words of the query, and nothing where only the id matches', () => {
  const data = { facts: { cellar: { a: 'A door', b: 'The red doorway', c: 'Red door' } } };
  const excerpts = (query) => search(data, query, scanner(data)).map(({ excerpt }) => excerpt);
  expect(excerpts('red door')).toEqual(['The red doorway']);
  expect(excerpts('cellar')).toEqual(['']);
});
