// biome-ignore-all lint/a11y/useSemanticElements: a virtualised grid cannot be laid out as a table
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import { cellOf, guardFormula, unguardFormula } from '../../../src-shared/data/sheet/cells';
import { sectionName } from '../../../src-shared/data/words';
import { draftDocument } from '../../project/documents';
import { Slot } from '../../project/features';
import { openRecord } from '../../project/route';
import { useCanEdit } from '../edit';
import { CellEditor } from './CellEditor';
import { cellValue, cellWords, isEditableInPlace, widthOf, withCell } from './columns';
import { type Block, blockOf, copyBlock, fillBlock, type Grid, pastedRows, type Selection } from './selection';

export interface Sort {
  readonly key: string;
  readonly descending: boolean;
}

interface TableProps {
  readonly grid: Grid;
  readonly selection: Selection | undefined;
  readonly sort: Sort | undefined;
  /** The worst finding of each record that has one. */
  readonly levels: ReadonlyMap<string, 'error' | 'warning'>;
  onSelect(selection: Selection, by: 'pointer' | 'keys'): void;
  onSort(sort: Sort | undefined): void;
}

const ROW_HEIGHT = 30;
const MOVES = new Map<string, readonly [number, number]>([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
  ['PageUp', [-15, 0]],
  ['PageDown', [15, 0]],
  ['Home', [-Infinity, 0]],
  ['End', [Infinity, 0]],
]);

function Header({ grid, sort, onSort }: Pick<TableProps, 'grid' | 'sort' | 'onSort'>): ReactNode {
  return (
    <div role="row" className="table-row table-head" aria-rowindex={1}>
      {grid.columns.map((column) => {
        const sorted = sort?.key === column.key ? sort : undefined;
        return (
          <div
            key={column.key}
            role="columnheader"
            aria-sort={sorted ? (sorted.descending ? 'descending' : 'ascending') : 'none'}
            style={{ width: widthOf(column) }}
          >
            <button
              type="button"
              title={column.label}
              onClick={() =>
                onSort(sorted?.descending ? undefined : { key: column.key, descending: sorted !== undefined })
              }
            >
              <span className="truncate">{column.label}</span>
              {sorted && (sorted.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
            </button>
          </div>
        );
      })}
    </div>
  );
}

/** Works as a spreadsheet does: arrows and Shift select, typing edits every selected row, and blocks are copied and pasted. */
export function Table({ grid, selection, sort, levels, onSelect, onSort }: TableProps): ReactNode {
  const { source, ids, columns } = grid;
  const [canEdit, gridId, element] = [useCanEdit(), useId(), useRef<HTMLDivElement>(null)];
  const [editing, setEditing] = useState<{ text: string }>();
  const rows = useVirtualizer({
    count: ids.length,
    getScrollElement: () => element.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const block = selection && blockOf(selection, ids);
  const [row, columnIndex] = [
    selection ? ids.indexOf(selection.focus.id) : -1,
    Math.min(selection?.focus.column ?? 0, columns.length - 1),
  ];
  const [id, column] = [ids[row], columns[columnIndex]];
  const cellId = `${gridId}-${row}-${columnIndex}`;
  useEffect(() => {
    if (row >= 0) rows.scrollToIndex(row);
    document.getElementById(cellId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [rows, row, cellId]);

  const select = (toRow: number, toColumn: number, extend: boolean, by: 'pointer' | 'keys'): void => {
    const focus = {
      id: ids[Math.max(0, Math.min(ids.length - 1, toRow))] ?? '',
      column: Math.max(0, Math.min(columns.length - 1, toColumn)),
    };
    onSelect({ anchor: extend && selection ? selection.anchor : focus, focus }, by);
  };
  const fill = (target: Block | undefined, cells: readonly (readonly string[])[]): boolean =>
    canEdit &&
    target !== undefined &&
    draftDocument.edit((data) => fillBlock({ ...grid, source: { ...source, data } }, target, cells));
  const activeColumn = block && { ...block, left: columnIndex, right: columnIndex };
  const writeAll = (data: JsonObject, value: Json | undefined): JsonObject =>
    column && block
      ? ids
          .slice(block.top, block.bottom + 1)
          .reduce((result, each) => withCell(source, result, each, column, value), data)
      : data;
  const edit = (typed?: string): void => {
    if (id === undefined || !column) return;
    if (!canEdit || !isEditableInPlace(column)) openRecord(source.collection, id, column.path);
    else if (column.field.kind === 'boolean')
      draftDocument.edit((data) => writeAll(data, cellValue(source, id, column) !== true));
    else setEditing({ text: typed ?? unguardFormula(cellOf(cellValue(source, id, column))) });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey) return;
    const { key, shiftKey } = event;
    const [move, isCommand] = [MOVES.get(key), event.ctrlKey || event.metaKey];
    if (move) select(row + move[0], columnIndex + move[1], shiftKey, 'keys');
    else if (isCommand && key === 'a')
      onSelect(
        { anchor: { id: ids.at(-1) ?? '', column: columns.length - 1 }, focus: { id: ids[0] ?? '', column: 0 } },
        'keys',
      );
    else if (isCommand && key === 'Enter' && id !== undefined) openRecord(source.collection, id, column?.path);
    else if (key === 'Enter' || key === 'F2' || key === ' ') edit();
    else if ((key === 'Delete' || key === 'Backspace') && !shiftKey) fill(block, [['']]);
    else if (key.length === 1 && !isCommand && column?.field.kind !== 'boolean') edit(key);
    else return;
    event.preventDefault();
  };
  const onClipboard = (event: ClipboardEvent): void => {
    if (editing || !block) return;
    event.preventDefault();
    if (event.type === 'paste') fill(block, pastedRows(event.clipboardData.getData('text/plain')));
    else event.clipboardData.setData('text/plain', copyBlock(grid, block));
    if (event.type === 'cut') fill(block, [['']]);
  };
  const closeEditor = (move?: 'down' | 'right'): void => {
    setEditing(undefined);
    if (element.current?.contains(document.activeElement)) element.current.focus();
    if (move && block?.top === block?.bottom)
      select(row + Number(move === 'down'), columnIndex + Number(move === 'right'), false, 'keys');
  };

  const visible = rows.getVirtualItems();
  return (
    <div
      ref={element}
      role="grid"
      className="table"
      tabIndex={0}
      aria-label={sectionName(source, source.collection)}
      aria-rowcount={ids.length + 1}
      aria-multiselectable
      aria-activedescendant={visible.some(({ index }) => index === row) ? cellId : undefined}
      onKeyDown={onKeyDown}
      onCopy={onClipboard}
      onCut={onClipboard}
      onPaste={onClipboard}
    >
      <Header grid={grid} sort={sort} onSort={onSort} />
      <div role="rowgroup" className="table-body" style={{ height: rows.getTotalSize() }}>
        {visible.map(({ index, start }) => {
          const rowId = ids[index] ?? '';
          const isInBlock = block !== undefined && index >= block.top && index <= block.bottom;
          return (
            <div
              key={rowId}
              role="row"
              className="table-row"
              aria-rowindex={index + 2}
              aria-selected={isInBlock}
              data-level={levels.get(rowId)}
              style={{ top: start - ROW_HEIGHT }}
            >
              {columns.map((each, rank) => {
                const isActive = index === row && rank === columnIndex;
                return (
                  <div
                    key={each.key}
                    id={`${gridId}-${index}-${rank}`}
                    role="gridcell"
                    aria-selected={isInBlock && rank >= block.left && rank <= block.right}
                    data-active={isActive || undefined}
                    data-kind={each.field.kind}
                    style={{ width: widthOf(each) }}
                    onMouseDown={({ shiftKey }) => !(isActive && editing) && select(index, rank, shiftKey, 'pointer')}
                    onMouseMove={({ buttons }) =>
                      buttons === 1 &&
                      !editing &&
                      !isActive &&
                      document.activeElement === element.current &&
                      select(index, rank, true, 'keys')
                    }
                    onDoubleClick={() => !editing && edit()}
                  >
                    {rank === 0 && <Slot name="recordThumbnail" props={{ collection: source.collection, id: rowId }} />}
                    <span className="truncate">{cellWords(source, rowId, each)}</span>
                    {isActive && editing && (
                      <CellEditor
                        column={each}
                        value={cellValue(source, rowId, each)}
                        text={editing.text}
                        write={writeAll}
                        commit={(text) => fill(activeColumn, [[guardFormula(text)]])}
                        onClose={closeEditor}
                      />
                    )}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
