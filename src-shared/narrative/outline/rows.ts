import { MultiMap } from '../../change/multimap';
import type { Box } from '../board/boxes';
import { type Layered, layOut, type Point } from '../board/layers';

export interface Link {
  readonly from: string;
  readonly to: string;
}

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<string, Box>;
  /** By `from>to`: the points that an arrow goes through. Between rows it curves, and along them it keeps to a free lane. */
  readonly routes: ReadonlyMap<string, readonly Point[]>;
}

interface Attempt extends Layered {
  readonly rows: ReadonlyMap<string, number>;
  readonly width: number;
  readonly left: number;
  readonly span: number;
}

/** A drawing may be shown this much smaller and still be read. */
export const SMALLEST_SCALE = 0.85;
const GAP = 16;
const ROW_GAP = 24;
const WIDTHS = { least: 172, most: 300 } as const;

/** Each box in the first row below what leads to it that has room. What nothing leads to then moves down to where it is needed. */
function rowsOf(
  ids: readonly string[],
  links: readonly Link[],
  perRow: number,
  staysOnTop: ReadonlySet<string>,
): Map<string, number> {
  const [parents, children] = [new MultiMap<string>(), new MultiMap<string>()];
  for (const { from, to } of links) {
    parents.add(to, from);
    children.add(from, to);
  }
  const [rows, counts] = [new Map<string, number>(), new Map<number, number>()];
  const put = (id: string, least: number): number => {
    let row = Math.max(0, least);
    while ((counts.get(row) ?? 0) >= perRow) row++;
    rows.set(id, row);
    counts.set(row, (counts.get(row) ?? 0) + 1);
    return row;
  };
  const waits = (id: string): boolean => !parents.has(id) && children.has(id) && !staysOnTop.has(id);
  const isAlone = (id: string): boolean => !parents.has(id) && !children.has(id) && !staysOnTop.has(id);
  for (const id of [...ids.filter((one) => staysOnTop.has(one) && !parents.has(one)), ...ids]) {
    if (rows.has(id) || waits(id) || isAlone(id)) continue;
    const lowest = (): number => Math.max(-1, ...parents.get(id).map((parent) => rows.get(parent) ?? -1));
    for (const parent of parents.get(id)) if (!rows.has(parent)) put(parent, lowest());
    put(id, lowest() + 1);
  }
  const last = Math.max(-1, ...rows.values());
  for (const id of ids.filter(isAlone)) put(id, last + 1);
  return rows;
}

/** Boxes in the order given, as text fills lines. One goes down a row where an arrow comes to it from its own. */
function rowsInOrder(ids: readonly string[], links: readonly Link[], perRow: number): Map<string, number> {
  const rows = new Map<string, number>();
  let row = 0;
  let count = 0;
  for (const id of ids) {
    if (count >= perRow || links.some(({ from, to }) => to === id && rows.get(from) === row)) {
      row++;
      count = 0;
    }
    rows.set(id, row);
    count++;
  }
  return rows;
}

/**
 * Lays boxes out from top to bottom, as wide as `room` allows. `ids` has each box after those that lead to it, and
 * `heightOf` says how tall a box is at a given width. `placing` names the boxes that stay on top, or keeps all in order.
 */
export function layOutRows(
  ids: readonly string[],
  links: readonly Link[],
  room: number,
  heightOf: (id: string, width: number) => number,
  placing: ReadonlySet<string> | 'in order' = new Set(),
): Drawing {
  const attempt = (perRow: number, width: number): Attempt => {
    const rows = placing === 'in order' ? rowsInOrder(ids, links, perRow) : rowsOf(ids, links, perRow, placing);
    const cards = ids.map((id) => ({ id, column: rows.get(id) ?? 0, height: width }));
    // `layOut` works from left to right and the outline from top to bottom, so its y is our x.
    const { corners, lanes } = layOut(cards, links, { gap: GAP, sharesLanes: true });
    const edges = [
      ...[...corners.values()].flatMap(({ y }) => [y, y + width]),
      ...[...lanes.values()].flatMap((lane) => lane.map(({ y }) => y)),
    ];
    return { rows, width, corners, lanes, left: Math.min(...edges), span: Math.max(...edges) - Math.min(...edges) };
  };
  let perRow = Math.max(2, Math.floor((room + GAP) / (WIDTHS.least + GAP)));
  let fitted = attempt(perRow, WIDTHS.least);
  // Lanes count in the outline's width, as boxes do.
  while (fitted.span * SMALLEST_SCALE > room && perRow > 2) fitted = attempt(--perRow, WIDTHS.least);
  for (let width = WIDTHS.least + GAP; width <= WIDTHS.most && fitted.span <= room; width += GAP) {
    const wider = attempt(perRow, width);
    if (wider.span > room) break;
    fitted = wider;
  }
  const { rows, width, corners, lanes, left, span } = fitted;

  const heights: number[] = [];
  for (const [id, row] of rows) heights[row] = Math.max(heights[row] ?? 0, heightOf(id, width));
  const topOf = (row: number): number => heights.slice(0, row).reduce((sum, height) => sum + height + ROW_GAP, 0);
  const boxes = new Map(
    ids.map((id): [string, Box] => {
      const row = rows.get(id) ?? 0;
      return [id, { x: (corners.get(id)?.y ?? 0) - left, y: topOf(row), width, height: heights[row] ?? 0 }];
    }),
  );
  const routes = new Map(
    links.flatMap(({ from, to }) => {
      const [source, target, first] = [boxes.get(from), boxes.get(to), (rows.get(from) ?? 0) + 1];
      if (!source || !target) return [];
      const through = (lanes.get(`${from}>${to}`) ?? []).flatMap(({ y }, i) => [
        { x: y - left, y: topOf(first + i) },
        { x: y - left, y: topOf(first + i + 1) - ROW_GAP },
      ]);
      const ends = [
        { x: source.x + width / 2, y: source.y + source.height },
        { x: target.x + width / 2, y: target.y },
      ];
      return [[`${from}>${to}`, ends.toSpliced(1, 0, ...through)] as const];
    }),
  );
  return { width: ids.length > 0 ? span : 0, height: Math.max(0, topOf(heights.length) - ROW_GAP), boxes, routes };
}
