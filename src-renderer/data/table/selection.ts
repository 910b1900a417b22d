import { memoize } from '../../../src-shared/change/memo';
import { cellOf } from '../../../src-shared/data/sheet/cells';
import { joinCopied } from '../../../src-shared/data/sheet/clipboard';
import { type FollowRecord, followAll } from '../../project/record-moves';
import { type Column, cellValue, type TableSource } from './columns';

/** The rows and columns on screen, in their order. */
export interface Grid {
  readonly source: TableSource;
  readonly ids: readonly string[];
  readonly columns: readonly Column[];
}

/** A record's id and a column's key. */
export interface Cell {
  readonly id: string;
  readonly column: string;
}

/** It lists its rows and columns, so that no sort, filter or outside edit can bring another into it. */
export interface Selection {
  readonly anchor: Cell;
  readonly focus: Cell;
  readonly ids: readonly string[];
  readonly columns: readonly string[];
}

/** The part of a selection that is on screen, in the screen's order. Nothing else is ever written to. */
export type Block = Pick<Grid, 'ids' | 'columns'>;

const ranksOf = memoize((ids: readonly string[]) => new Map(ids.map((id, rank) => [id, rank])));

/** -1 where the row is not among them. */
export function rowOf(ids: readonly string[], id: string | undefined): number {
  return id === undefined ? -1 : (ranksOf(ids).get(id) ?? -1);
}

function between(all: readonly string[], from: string, to: string): string[] {
  const end = all.indexOf(to);
  const start = all.includes(from) ? all.indexOf(from) : end;
  return all.slice(Math.min(start, end), Math.max(start, end) + 1);
}

export function selectionOf({ ids, columns }: Block, focus: Cell, anchor = focus): Selection {
  if (anchor === focus) return { anchor, focus, ids: [focus.id], columns: [focus.column] };
  const keys = columns.map(({ key }) => key);
  return { anchor, focus, ids: between(ids, anchor.id, focus.id), columns: between(keys, anchor.column, focus.column) };
}

/** The same cells once records have other keys. There is none if the active row is gone. */
export function followSelection(selection: Selection, follow: FollowRecord): Selection | undefined {
  const id = follow(selection.focus.id);
  if (id === undefined) return undefined;
  const anchor = { ...selection.anchor, id: follow(selection.anchor.id) ?? id };
  return { ...selection, anchor, focus: { ...selection.focus, id }, ids: followAll(selection.ids, follow) };
}

export function blockOf({ ids, columns }: Block, selection: Selection | undefined): Block {
  return {
    ids: (selection?.ids ?? []).filter((id) => rowOf(ids, id) >= 0).sort((a, b) => rowOf(ids, a) - rowOf(ids, b)),
    columns: columns.filter(({ key }) => selection?.columns.includes(key)),
  };
}

export function copyBlock(source: TableSource, { ids, columns }: Block): string {
  return joinCopied(ids.map((id) => columns.map((column) => cellOf(cellValue(source, id, column)))));
}
