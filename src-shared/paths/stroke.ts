import type { Cell } from '../data/schema/layout';
import { BARE, ENTRANCE, indexAt, isTile, lineBetween, POINT, WALL } from './cells';
import type { Grid } from './grid';

export interface Brush {
  /** What it leaves on a cell; `BARE` erases tiles and walls. */
  readonly kind: number;
  readonly size: number;
}

export interface Refusal {
  readonly code: 'CELL_OCCUPIED' | 'CANNOT_REMOVE_BLOCKING';
  readonly cell: number;
  /** The points that would have been cut off. */
  readonly points: readonly number[];
}

export interface CellChange {
  readonly was: number;
  readonly kind: number;
}

/** One gesture of a brush. It works on the grid itself, which `lift` puts back as it was. */
export class Stroke {
  readonly changes = new Map<number, CellChange>();
  readonly refusals = new Map<number, Refusal>();
  /** Where the brush has been. */
  readonly trail: Cell[] = [];

  constructor(
    readonly grid: Grid,
    readonly brush: Brush,
  ) {}

  /** Goes to a cell through every cell on the way, however far it is. */
  moveTo(cell: Cell): void {
    const last = this.trail.at(-1);
    if (last && this.brush.kind >= POINT) return;
    for (const step of last ? lineBetween(last, cell) : [cell]) {
      this.trail.push(step);
      for (const covered of this.footprint(step)) this.touch(covered);
    }
  }

  footprint({ x, y }: Cell): number[] {
    const size = this.brush.kind >= POINT ? 1 : this.brush.size;
    const back = (size - 1) >> 1;
    return Array.from({ length: size * size }, (_, i) =>
      indexAt(this.grid, x - back + (i % size), y - back + Math.floor(i / size)),
    ).filter((cell) => cell >= 0);
  }

  lift(): void {
    for (const [cell, { was }] of [...this.changes].reverse()) this.grid.set(cell, was);
  }

  private touch(cell: number): void {
    const { grid, brush } = this;
    const was = grid.kinds[cell] ?? BARE;
    if (this.refusals.has(cell) || (was === brush.kind && was !== POINT)) return;
    if (brush.kind === BARE) {
      if (was > WALL) return;
      const points = grid.protectsAccess ? grid.reach.pointsBehind(cell) : [];
      if (points.length > 0) this.refusals.set(cell, { code: 'CANNOT_REMOVE_BLOCKING', cell, points });
      else this.change(cell, BARE);
    } else if (was === BARE || (isTile(was) && isTile(brush.kind))) {
      if (brush.kind === ENTRANCE && grid.entrance >= 0) this.change(grid.entrance, BARE);
      this.change(cell, brush.kind);
    } else this.refusals.set(cell, { code: 'CELL_OCCUPIED', cell, points: [] });
  }

  private change(cell: number, kind: number): void {
    this.changes.set(cell, { was: this.grid.kinds[cell] ?? BARE, kind });
    this.grid.set(cell, kind);
  }
}

/** What a click would do, found by doing it and taking it back. */
export function rehearse(grid: Grid, brush: Brush, cell: Cell): Stroke {
  const stroke = new Stroke(grid, brush);
  stroke.moveTo(cell);
  stroke.lift();
  return stroke;
}
