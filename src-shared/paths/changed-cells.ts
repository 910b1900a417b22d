import { equal } from '../change/json';
import { BARE, cellAt, indexAt } from './cells';
import type { Grid } from './grid';

/** The cells of `grid` that hold something, and that `other` leaves bare or lacks, or fills with something else. */
export function cellsUnlike(grid: Grid, other: Grid | undefined): { alone: number[]; changed: number[] } {
  const [alone, changed]: [number[], number[]] = [[], []];
  for (const [cell, kind] of grid.kinds.entries()) {
    if (kind === BARE) continue;
    const { x, y } = cellAt(grid, cell);
    const there = other ? indexAt(other, x, y) : -1;
    const otherKind = other?.kinds[there] ?? BARE;
    if (otherKind === BARE) alone.push(cell);
    else if (otherKind !== kind || !equal(grid.points.get(cell), other?.points.get(there))) changed.push(cell);
  }
  return { alone, changed };
}
