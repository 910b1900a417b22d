import type { Point } from '../../../src-shared/narrative/board/layers';
import type { Cell } from './layout';

export const ROOM = { width: 150, height: 52 } as const;
export const CELL = { x: 200, y: 110 } as const;
/** A line keeps this far from a room. */
const GAP = 3;
/** Exits that share a gap mostly keep to different lanes of it, this far apart. */
const LANE = 5;

function centreOf({ column, row }: Cell): Point {
  return { x: column * CELL.x + ROOM.width / 2, y: row * CELL.y + ROOM.height / 2 };
}

function isBlocked(from: Cell, to: Cell, isTaken: (cell: Cell) => boolean): boolean {
  const columns = to.column - from.column;
  const rows = to.row - from.row;
  const samples = Math.ceil(Math.hypot(columns * CELL.x, rows * CELL.y) / GAP);
  for (let sample = 1; sample < samples; sample++) {
    const x = from.column + (columns * sample) / samples;
    const y = from.row + (rows * sample) / samples;
    const cell = { column: Math.round(x), row: Math.round(y) };
    const isInside =
      Math.abs(x - cell.column) * CELL.x < ROOM.width / 2 + GAP &&
      Math.abs(y - cell.row) * CELL.y < ROOM.height / 2 + GAP;
    if (isInside && ![from, to].some(({ column, row }) => column === cell.column && row === cell.row) && isTaken(cell))
      return true;
  }
  return false;
}

/** The corners of an exit that follows the gaps between rows and columns. Undefined where a straight line is clear. */
export function detourOf(from: Cell, to: Cell, isTaken: (cell: Cell) => boolean): Point[] | undefined {
  if (!isBlocked(from, to, isTaken)) return undefined;
  const start = centreOf(from);
  const end = centreOf(to);
  const down = Math.sign(to.row - from.row) || -1;
  const right = Math.sign(to.column - from.column) || -1;
  // It leaves and arrives off centre, clear of the straight exits of the same rooms.
  const shift = ((Math.abs(from.column + 2 * from.row + 3 * to.column + to.row) % 5) - 2) * LANE;
  const x = start.x + (right * ROOM.width) / 4 + shift;
  const y = start.y + (down * CELL.y) / 2 + shift;
  const edge = down * (ROOM.height / 2 + GAP);
  const leaving = [
    { x, y: start.y + edge },
    { x, y },
  ];
  if (Math.abs(to.row - from.row) <= 1) {
    const last = end.x - (right * ROOM.width) / 4 + shift;
    return [...leaving, { x: last, y }, { x: last, y: end.y + (to.row === from.row ? edge : -edge) }];
  }
  const side = to.column === from.column ? right : -right;
  const lane = end.x + (side * CELL.x) / 2 + shift;
  const level = end.y - (down * ROOM.height) / 4;
  return [...leaving, { x: lane, y }, { x: lane, y: level }, { x: end.x + side * (ROOM.width / 2 + GAP), y: level }];
}
