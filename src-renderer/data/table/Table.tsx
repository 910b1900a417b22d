// biome-ignore-all lint/a11y/useSemanticElements: a virtualised grid cannot be laid out as a table
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell

import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { own } from '../../../src-shared/change/json';
import { sectionName } from '../../../src-shared/data/words';
import { likelyImage } from '../../../src-shared/images/images';
import { Portrait } from '../../images/Portrait';
import { ValueImages } from '../../images/ValueImages';
import { draftDocument } from '../../project/documents';
import { Outlet } from '../../project/features';
import { matchesKeys } from '../../project/keys';
import { openRecord } from '../../project/route';
import { useProjectContext } from '../../project/session';
import { toast, toastFailure } from '../../ui/toast';
import { useCanEdit } from '../edit';
import { CellField } from './CellField';
import { CellPicker } from './CellPicker';
import { cellValue, cellWords, isEditableInPlace, widthOf, withCell } from './columns';
import { commitFill } from './commit-fill';
import { fillOf, withEachRecord } from './fill';
import { pasteFill } from './paste';
import type { Sort } from './rows';
import { blockOf, type Cell, copyBlock, type Grid, rowOf, type Selection, selectionOf } from './selection';
import { useCellEdit } from './use-cell-edit';
import { usePress } from './use-press';

interface TableProps {
  readonly grid: Grid;
  readonly selection: Selection | undefined;
  readonly sort: Sort | undefined;
  readonly isFiltered: boolean;
  /** The worst finding of each record that has one. */
  readonly levels: ReadonlyMap<string, 'error' | 'warning'>;
  onSelect(selection: Selection, by: 'pointer' | 'keys'): void;
  onSort(sort: Sort | undefined): void;
  /** Gives the records that a paste wrote to. */
  onPasted(ids: readonly string[]): void;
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
export function Table({
  grid,
  selection,
  sort,
  isFiltered,
  levels,
  onSelect,
  onSort,
  onPasted,
}: TableProps): ReactNode {
  const { source, ids, columns } = grid;
  const { collection, t } = source;
  const table = own(useProjectContext().tables, collection);
  const [canEdit, gridId] = [useCanEdit(), useId()];
  const [scroller, field] = [useRef<HTMLDivElement>(null), useRef<HTMLTextAreaElement>(null)];
  const rows = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const block = blockOf(grid, selection);
  const row = rowOf(ids, selection?.focus.id);
  const columnIndex = columns.findIndex(({ key }) => key === selection?.focus.column);
  const [id, column] = [ids[row], columns[columnIndex]];
  const target = id !== undefined && column ? { id, column, ids: block.ids } : undefined;
  const edit = useCellEdit(source, target);
  const cellId = `${gridId}-${row}-${columnIndex}`;
  useEffect(() => {
    if (row >= 0) rows.scrollToIndex(row);
    document.getElementById(cellId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [rows, row, cellId]);

  const cellAt = (toRow: number, toColumn: number): Cell => ({
    id: ids[Math.max(0, Math.min(ids.length - 1, toRow))] ?? '',
    column: columns[Math.max(0, Math.min(columns.length - 1, toColumn))]?.key ?? '',
  });
  const select = (cell: Cell, extend: boolean, by: 'pointer' | 'keys'): void =>
    onSelect(selectionOf(grid, cell, extend ? selection?.anchor : undefined), by);
  const goOn = (down: number, right: number): void => {
    if (block.ids.length === 1) select(cellAt(row + down, columnIndex + right), false, 'keys');
  };
  const focusField = (): void => field.current?.focus({ preventScroll: true });
  const openCell = (): void => {
    if (!target || edit.open) return;
    if (!canEdit || !isEditableInPlace(target.column)) openRecord(collection, target.id, target.column.path);
    else if (target.column.field.kind !== 'boolean') edit.begin();
    else {
      const value = cellValue(source, target.id, target.column) !== true;
      draftDocument.edit((data) =>
        withEachRecord(data, collection, block.ids, (alone, each) =>
          withCell(source, alone, each, target.column, value),
        ),
      );
    }
  };
  const press = usePress(openCell);
  const onType = (text: string, isComposing: boolean): void => {
    if (!target || target.column.field.kind === 'boolean') return;
    if (isEditableInPlace(target.column)) edit.type(text, isComposing);
    else toast(t('This cell is edited in the form: press Enter.', 'Cette cellule se modifie dans la fiche : Entrée.'));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey) return;
    const { key, shiftKey } = event;
    const move = MOVES.get(key);
    if (move) select(cellAt(row + move[0], columnIndex + move[1]), shiftKey, 'keys');
    else if (matchesKeys('Mod+A', event)) onSelect(selectionOf(grid, cellAt(0, 0), cellAt(Infinity, Infinity)), 'keys');
    else if (matchesKeys('Mod+Enter', event) && id !== undefined) openRecord(collection, id, column?.path);
    else if (key === 'Enter' || key === 'F2' || key === ' ') openCell();
    else if ((key === 'Delete' || key === 'Backspace') && !shiftKey && canEdit) commitFill(source, fillOf(block, ''));
    else return;
    event.preventDefault();
  };
  const paste = (text: string): void => {
    try {
      const fill = pasteFill(grid, block, text, isFiltered);
      commitFill(source, fill, () => onPasted(fill.rows.map((each) => each.id)));
    } catch (error) {
      toastFailure(error);
    }
  };
  const onClipboard = (event: ClipboardEvent): void => {
    const { type, clipboardData } = event;
    if (edit.open) return;
    event.preventDefault();
    if (block.ids.length === 0 || block.columns.length === 0) return;
    if (type !== 'paste') clipboardData.setData('text/plain', copyBlock(source, block));
    if (type === 'cut' && canEdit) commitFill(source, fillOf(block, ''));
    // A picture has no text, and must not empty the cells.
    if (type === 'paste' && canEdit && clipboardData.types.includes('text/plain'))
      paste(clipboardData.getData('text/plain'));
  };

  const visible = rows.getVirtualItems();
  const name = sectionName(source, collection);
  const keyboard = {
    'aria-activedescendant': target && visible.some(({ index }) => index === row) ? cellId : undefined,
    onKeyDown,
    onCopy: onClipboard,
    onCut: onClipboard,
    onPaste: onClipboard,
  };
  const widths = columns.map(widthOf);
  const widthBefore = (rank: number): number => widths.slice(0, rank).reduce((sum, width) => sum + width, 0);
  return (
    <div ref={scroller} className="table">
      <div
        id={gridId}
        role="grid"
        tabIndex={canEdit ? -1 : 0}
        aria-label={name}
        aria-rowcount={ids.length + 1}
        aria-multiselectable
        {...(!canEdit && keyboard)}
        onFocus={(event) => event.target === event.currentTarget && focusField()}
        onMouseDownCapture={(event) => {
          if (!field.current) return;
          event.preventDefault();
          // A blur ends the open cell, and any composition with it, before the selection moves.
          field.current.blur();
          focusField();
        }}
      >
        <Header grid={grid} sort={sort} onSort={onSort} />
        <div role="rowgroup" className="table-body" style={{ height: rows.getTotalSize() }}>
          {visible.map(({ index, start }) => {
            const rowId = ids[index] ?? '';
            const isInBlock = rowOf(block.ids, rowId) >= 0;
            return (
              <div
                key={rowId}
                role="row"
                className="table-row"
                aria-rowindex={index + 2}
                aria-selected={isInBlock}
                data-level={levels.get(rowId)}
                data-record={`${collection}.${rowId}`}
                style={{ top: start - ROW_HEIGHT }}
              >
                {columns.map((each, rank) => {
                  const isActive = index === row && rank === columnIndex;
                  return (
                    <div
                      key={each.key}
                      id={`${gridId}-${index}-${rank}`}
                      role="gridcell"
                      aria-selected={isInBlock && block.columns.includes(each)}
                      data-active={isActive || undefined}
                      data-kind={each.field.kind}
                      style={{ width: widths[rank] }}
                      onMouseDown={(event) => {
                        press.start(event);
                        select(cellAt(index, rank), event.shiftKey, 'pointer');
                      }}
                      onMouseMove={(event) =>
                        !isActive && !edit.open && press.isDragging(event) && select(cellAt(index, rank), true, 'keys')
                      }
                    >
                      {rank === 0 && <Outlet name="recordThumbnail" props={{ collection, id: rowId }} />}
                      <ValueImages value={cellValue(source, rowId, each)} size={24} />
                      {table && (
                        <Portrait path={likelyImage(cellValue(source, rowId, each), table.file)} size={24} isWhole />
                      )}
                      <span className="truncate" dir="auto">
                        {each.field.role === 'resource'
                          ? cellWords(source, rowId, each).replace(/^res:\/\/.*\//, '')
                          : cellWords(source, rowId, each)}
                      </span>
                    </div>
                  );
                })}
              </div>
            );
          })}
        </div>
      </div>
      {canEdit && (
        <div className="cell-layer" style={{ top: (row + 1) * ROW_HEIGHT, width: widthBefore(columns.length) }}>
          <div
            className="cell-place"
            data-first={columnIndex === 0 || undefined}
            data-kind={column?.field.kind}
            style={{ marginLeft: widthBefore(Math.max(0, columnIndex)), width: widths[columnIndex] }}
          >
            <CellField
              {...keyboard}
              ref={field}
              aria-label={edit.open?.column.label ?? t(`Cells of ${name}`, `Cellules : ${name}`)}
              aria-controls={gridId}
              edit={edit}
              onType={onType}
              onLeave={goOn}
            />
            {edit.open?.isPicking && (
              <CellPicker
                source={source}
                cell={edit.open}
                onClose={(hasPicked) => {
                  // Typing a name and Enter goes down the column, as typing a number does.
                  edit.finish(hasPicked && edit.open?.text ? () => goOn(1, 0) : undefined);
                  if (document.activeElement?.closest('.popover')) focusField();
                }}
              />
            )}
          </div>
        </div>
      )}
    </div>
  );
}
