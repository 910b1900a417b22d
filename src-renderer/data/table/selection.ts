import type { JsonObject } from '../../../src-shared/change/json';
import { nameOf } from '../../../src-shared/data/names';
import { freeId } from '../../../src-shared/data/records';
import { cellOf, readCell } from '../../../src-shared/data/sheet/cells';
import { joinRows, splitRows } from '../../../src-shared/data/sheet/grid';
import { decimalMarkOf } from '../../../src-shared/data/sheet/numbers';
import { Failure, toFailure } from '../../../src-shared/project/failure';
import { phrase } from '../../../src-shared/project/language';
import { withNamedRecord } from '../record-actions';
import { type Column, cellValue, type TableSource, withCell } from './columns';

/** The cells between two corners. Rows are named by id, so that a selection outlives sorting and edits. */
export interface Selection {
  readonly anchor: { readonly id: string; readonly column: number };
  readonly focus: { readonly id: string; readonly column: number };
}

export interface Block {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export function blockOf({ anchor, focus }: Selection, ids: readonly string[]): Block | undefined {
  const to = ids.indexOf(focus.id);
  if (to < 0) return undefined;
  const from = ids.includes(anchor.id) ? ids.indexOf(anchor.id) : to;
  return {
    top: Math.min(from, to),
    bottom: Math.max(from, to),
    left: Math.min(anchor.column, focus.column),
    right: Math.max(anchor.column, focus.column),
  };
}

export interface Grid {
  readonly source: TableSource;
  readonly ids: readonly string[];
  readonly columns: readonly Column[];
}

export function copyBlock({ source, ids, columns }: Grid, { top, bottom, left, right }: Block): string {
  return joinRows(
    ids
      .slice(top, bottom + 1)
      .map((id) => columns.slice(left, right + 1).map((column) => cellOf(cellValue(source, id, column)))),
    '\t',
  );
}

/** Writes cells from the block's corner on. One cell fills the whole block, and rows past the last become new records. */
export function fillBlock(
  { source, ids, columns }: Grid,
  block: Block,
  rows: readonly (readonly string[])[],
): JsonObject {
  const { collection, t } = source;
  const isSingle = rows.length === 1 && rows[0]?.length === 1;
  const table = isSingle
    ? Array.from({ length: block.bottom - block.top + 1 }, () =>
        new Array<string>(block.right - block.left + 1).fill(rows[0]?.[0] ?? ''),
      )
    : rows;
  const mark = decimalMarkOf(rows.flat(), '\t') ?? (t.language === 'fr' ? ',' : undefined);
  let { data } = source;
  for (const [offset, cells] of table.entries()) {
    let id = ids[block.top + offset];
    if (id === undefined) {
      id = freeId(data, collection, columns[block.left]?.key === 'name' ? (cells[0] ?? '') : '');
      data = withNamedRecord(data, { collection, id }, '');
    }
    for (const [index, cell] of cells.entries()) {
      const column = columns[block.left + index];
      if (!column || cell === cellOf(cellValue({ ...source, data }, id, column))) continue;
      try {
        data = withCell(source, data, id, column, readCell(cell, column.field, data, mark));
      } catch (error) {
        const [{ en, fr }, place] = [
          toFailure(error).words,
          `${nameOf(data, collection, id, t.language)} › ${column.label}`,
        ];
        throw new Failure(
          'invalid_value',
          phrase(`${place}: ${en}. Nothing was changed.`, `${place} : ${fr}. Rien n’a été modifié.`),
        );
      }
    }
  }
  return data;
}

export function pastedRows(text: string): (readonly string[])[] {
  const rows = splitRows(text.replace(/\r?\n$/, ''), '\t').map(({ cells }) => cells);
  return rows.length > 0 ? rows : [['']];
}
