import { asObject, type JsonObject, keysOf, own } from '../../../src-shared/change/json';
import { memoize } from '../../../src-shared/change/memo';
import { fold } from '../../../src-shared/data/names';
import { searchableText, searchWords } from '../../../src-shared/data/search-text';
import { type Column, cellValue, cellWords, type TableSource } from './columns';
import type { Sort } from './Table';

const textOf = memoize((record: JsonObject) => searchableText('', record).body);

/** The ids to show: those in which every word of the filter is found, sorted as asked, with empty cells last. */
export function rowsOf(
  source: TableSource,
  columns: readonly Column[],
  filter: string,
  sort: Sort | undefined,
): readonly string[] {
  const records = asObject(own(source.data, source.collection));
  const words = searchWords(filter);
  const named = columns.filter(
    ({ field }) => field.kind === 'reference' || field.kind === 'choice' || field.kind === 'number',
  );
  const isFound = (id: string): boolean => {
    const text = `${id} ${textOf(asObject(own(records, id)))} ${fold(named.map((column) => cellWords(source, id, column)).join(' '))}`;
    return words.every((word) => text.includes(word));
  };
  const ids = words.length === 0 ? keysOf(records) : keysOf(records).filter(isFound);
  const column = columns.find(({ key }) => key === sort?.key);
  if (!column) return ids;
  const { compare } = new Intl.Collator(source.t.language, { numeric: true });
  const direction = sort?.descending ? -1 : 1;
  return ids
    .map((id) => ({ id, value: cellValue(source, id, column), words: cellWords(source, id, column) }))
    .sort(
      (a, b) =>
        Number(a.words === '') - Number(b.words === '') ||
        direction *
          (typeof a.value === 'number' && typeof b.value === 'number' ? a.value - b.value : compare(a.words, b.words)),
    )
    .map(({ id }) => id);
}
