import type { Cell, Material } from '../data/schema/layout';

/** What stands on a cell. The three materials follow `BARE`, in the order of `MATERIALS`. */
export const BARE = 0;
export const WALL = 4;
export const POINT = 5;
export const ENTRANCE = 6;
export const MATERIALS: readonly Material[] = ['dirt', 'gravel', 'pavers'];

/** Bit 0 of a mask is N, then E, S and W. */
export const SIDES = [
  { name: 'N', x: 0, y: -1 },
  { name: 'E', x: 1, y: 0 },
  { name: 'S', x: 0, y: 1 },
  { name: 'W', x: -1, y: 0 },
] as const;

/** A room's cells, row by row. A cell is named by its index here. */
export interface Floor {
  readonly width: number;
  readonly height: number;
  readonly kinds: Uint8Array;
}

export function isTile(kind: number | undefined): boolean {
  return kind !== undefined && kind > BARE && kind < WALL;
}

export function isWalkway(kind: number | undefined): boolean {
  return kind === ENTRANCE || isTile(kind);
}

export function kindOf(material: unknown): number {
  return material === 'pavers' ? 3 : material === 'gravel' ? 2 : 1;
}

export function materialOf(kind: number | undefined): Material {
  return MATERIALS[(kind ?? 0) - 1] ?? 'dirt';
}

/** -1 off the grid. */
export function indexAt({ width, height }: Pick<Floor, 'width' | 'height'>, x: number, y: number): number {
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}

export function cellAt({ width }: Floor, index: number): Cell {
  return { x: index % width, y: Math.floor(index / width) };
}

/** The next cell on a side from 0 to 3; -1 past the edge. */
export function beside({ width, kinds }: Floor, index: number, side: number): number {
  if (side === 0) return index >= width ? index - width : -1;
  if (side === 2) return index + width < kinds.length ? index + width : -1;
  if (side === 1) return (index + 1) % width > 0 ? index + 1 : -1;
  return index % width > 0 ? index - 1 : -1;
}

export function neighboursOf(floor: Floor, index: number): number[] {
  return [0, 1, 2, 3].map((side) => beside(floor, index, side)).filter((next) => next >= 0);
}

export function maskAt(floor: Floor, index: number): number {
  let mask = 0;
  for (let side = 0; side < 4; side++) if (isTile(floor.kinds[beside(floor, index, side)])) mask |= 1 << side;
  return mask;
}

export function sidesOf(mask: number): string[] {
  return SIDES.filter((_, side) => mask & (1 << side)).map(({ name }) => name);
}

export function isoOf({ x, y }: Cell): Cell {
  return { x: (x - y) * 32, y: (x + y) * 16 };
}

/** The inverse of `isoOf`, not rounded. */
export function fromIso({ x, y }: Cell): Cell {
  return { x: x / 64 + y / 32, y: y / 32 - x / 64 };
}

export function cellText({ x, y }: Cell): string {
  return `${x},${y}`;
}

/** The cells after `from` up to `to`, each sharing a side with the one before, so that they can be walked. */
export function lineBetween(from: Cell, to: Cell): Cell[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const cells: Cell[] = [];
  for (let [i, j] = [0, 0]; i < across || j < down; ) {
    if ((1 + 2 * i) * down < (1 + 2 * j) * across) i++;
    else j++;
    cells.push({ x: from.x + i * Math.sign(to.x - from.x), y: from.y + j * Math.sign(to.y - from.y) });
  }
  return cells;
}
