import { append } from '../../../src-shared/change/multimap';

/** A place on the grid of the map view. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** Side cells first, so that rooms line up where they can. */
function ring(radius: number): Cell[] {
  const span = Array.from({ length: 2 * radius + 1 }, (_, rank) => rank - radius);
  return span
    .flatMap((row) => span.map((column) => ({ column: -column, row })))
    .filter(({ column, row }) => Math.max(Math.abs(column), Math.abs(row)) === radius)
    .sort((a, b) => Math.hypot(a.column, a.row) - Math.hypot(b.column, b.row));
}

export const keyOf = ({ column, row }: Cell): string => `${column},${row}`;

function isBlocked(a: Cell, b: Cell, taken: ReadonlySet<string>): boolean {
  return taken.has(keyOf({ column: (a.column + b.column) / 2, row: (a.row + b.row) / 2 }));
}

/**
 * Gives each room a cell beside those that it is joined to, outwards from the first. Rooms that are already `placed`
 * stay where they are, so that drawing an exit moves nothing.
 */
export function layOutMap(
  rooms: readonly string[],
  exits: readonly (readonly [string, string])[],
  placed: ReadonlyMap<string, Cell>,
): Map<string, Cell> {
  const neighbours = new Map<string, string[]>();
  for (const [from, to] of exits) {
    append(neighbours, from, to);
    append(neighbours, to, from);
  }
  const listed = new Set(rooms);
  const cells = new Map([...placed].filter(([room]) => listed.has(room)));
  const taken = new Set([...cells.values()].map(keyOf));
  const place = (room: string, fallback: Cell): void => {
    const near = (neighbours.get(room) ?? []).flatMap((other) => cells.get(other) ?? []);
    const centre = near[0] ?? fallback;
    // A line that runs straight through a third room could not be read, and one that leads outwards leaves room for more.
    const cost = (cell: Cell): number =>
      near.reduce(
        (sum, other) =>
          sum + Math.hypot(cell.column - other.column, cell.row - other.row) + (isBlocked(cell, other, taken) ? 3 : 0),
        0,
      ) -
      0.01 * Math.hypot(cell.column, cell.row);
    for (let radius = 0; !cells.has(room); radius++) {
      const free = ring(radius)
        .map(({ column, row }) => ({ column: centre.column + column, row: centre.row + row }))
        .filter((cell) => !taken.has(keyOf(cell)));
      const best = free.reduce<Cell | undefined>(
        (kept, cell) => (kept && cost(kept) <= cost(cell) ? kept : cell),
        undefined,
      );
      if (best) {
        cells.set(room, best);
        taken.add(keyOf(best));
      }
    }
  };
  const seen = new Set<string>();
  for (const first of rooms) {
    if (seen.has(first)) continue;
    const below = { column: 0, row: [...cells.values()].reduce((most, { row }) => Math.max(most, row + 1), 0) };
    const queue = new Set([first]);
    for (const room of queue) {
      seen.add(room);
      if (!cells.has(room)) place(room, below);
      for (const other of neighbours.get(room) ?? []) queue.add(other);
    }
  }
  return cells;
}
