import { useMemo, useRef, useState } from 'react';
import * as z from 'zod';
import { readLocal, writeLocal } from '../../project/local';
import { useProject } from '../../project/session';
import type { Passage } from './exits';
import { type Cell, layOutMap } from './layout';

const storedCells = z.array(z.tuple([z.string(), z.object({ column: z.number(), row: z.number() })]));

export interface Cells {
  readonly cells: ReadonlyMap<string, Cell>;
  /** Puts a room in a cell. A room that stood there takes its place. */
  move(room: string, to: Cell): void;
  tidy(): void;
}

/** Where each room is drawn. The game has no use for it, so an arrangement is kept in this browser and not in the data. */
export function useCells(rooms: readonly string[], passages: readonly Passage[]): Cells {
  const key = `map.${useProject()?.folder ?? ''}`;
  const [arranged, setArranged] = useState<ReadonlyMap<string, Cell>>(() => new Map(readLocal(key, storedCells)));
  const shown = useRef({ arranged, cells: arranged });
  const cells = useMemo(() => {
    const placed = shown.current.arranged === arranged ? shown.current.cells : arranged;
    shown.current = {
      arranged,
      cells: layOutMap(
        rooms,
        passages.map(({ from, to }) => [from, to]),
        placed,
      ),
    };
    return shown.current.cells;
  }, [rooms, passages, arranged]);
  const arrange = (next: ReadonlyMap<string, Cell>): void => {
    setArranged(next);
    writeLocal(key, next.size > 0 ? [...next] : undefined);
  };
  return {
    cells,
    move(room, to) {
      const [next, left] = [new Map(cells), cells.get(room)];
      for (const [other, { column, row }] of cells)
        if (left && column === to.column && row === to.row) next.set(other, left);
      arrange(next.set(room, to));
    },
    tidy: () => arrange(new Map()),
  };
}
