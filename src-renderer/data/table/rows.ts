import { useState } from 'react';
import { asObject, type JsonObject, keysOf, own } from '../../../src-shared/change/json';
import { memoize } from '../../../src-shared/change/memo';
import { fold } from '../../../src-shared/data/names';
import { searchableText, searchWords } from '../../../src-shared/data/search-text';
import { followAll, useRecordMoves } from '../../project/record-moves';
import { type Column, cellValue, cellWords, type TableSource } from './columns';
import { rowOf } from './selection';

export interface Sort {
  readonly key: string;
  readonly descending: boolean;
}

const textOf = memoize((record: JsonObject) => searchableText('', record).body);

/** The ids to show: those in which every word of the filter is found, sorted as asked, with empty cells last. */
function rowsOf(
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

interface Arrangement {
  readonly filter: string;
  readonly sort: Sort | undefined;
  /** Every record that there was. */
  readonly all: readonly string[];
  readonly ids: readonly string[];
}

export interface Rows {
  readonly ids: readonly string[];
  /** Defined once edits have left rows that the sort or the filter would now place otherwise. */
  readonly rearrange: (() => void) | undefined;
  /** Shows these records whatever the filter. */
  reveal(ids: readonly string[]): void;
}

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a === b || (a.length === b.length && a.every((id, rank) => id === b[rank]));
}

/** The rows once records came or went. New ones are shown whatever the filter, and last under a sort. */
function updated(held: Arrangement, all: readonly string[], extra: readonly string[]): readonly string[] {
  const isShown = (id: string): boolean => rowOf(held.ids, id) >= 0;
  const arrives = (id: string): boolean => !isShown(id) && (rowOf(held.all, id) < 0 || rowOf(extra, id) >= 0);
  return held.sort
    ? [...held.ids.filter((id) => rowOf(all, id) >= 0), ...all.filter(arrives)]
    : all.filter((id) => isShown(id) || arrives(id));
}

/** As in a spreadsheet, rows are sorted and filtered when that is asked for: no edit moves or hides one. */
export function useRows(source: TableSource, columns: readonly Column[], filter: string, sort: Sort | undefined): Rows {
  const all = keysOf(asObject(own(source.data, source.collection)));
  const fresh: Arrangement = { filter, sort, all, ids: rowsOf(source, columns, filter, sort) };
  const [kept, hold] = useState(fresh);
  const follow = useRecordMoves(source.collection);
  const stored = follow ? { ...kept, all: followAll(kept.all, follow), ids: followAll(kept.ids, follow) } : kept;
  const held =
    stored.filter !== filter || stored.sort !== sort
      ? fresh
      : isSameList(stored.all, all)
        ? stored
        : { ...fresh, ids: updated(stored, all, []) };
  if (held !== kept) hold(held);
  const isAsked = sort !== undefined || filter !== '';
  return {
    ids: held.ids,
    rearrange: !isAsked || isSameList(held.ids, fresh.ids) ? undefined : () => hold(fresh),
    reveal: (ids) => hold((latest) => ({ ...latest, ids: updated(latest, latest.all, ids) })),
  };
}
