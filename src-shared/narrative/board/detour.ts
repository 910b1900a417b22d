import { Frontier } from '../../paths/frontier';
import { type Box, boundsOf, overlap } from './boxes';
import { type Point, ROW_GAP } from './layers';

/** A detour runs this far from the cards: midway between two of one column. */
const CLEARANCE = ROW_GAP / 2;
/** It never comes nearer than this. */
const MARGIN = 4;
/** A corner costs as much as this many pixels of line. */
const CORNER_COST = 60;
/** How far from its two cards it may go. The nearer areas are tried first, since they are cheaper to search. */
const REACHES = [150, 600, 2400];
/** Weighted A*: a line may be this much longer than the shortest, and is found after far fewer steps. */
const GREED = 1.5;
const MOST_CROSSINGS = 500_000;
/** An arrow that goes back, up or down keeps this far from one that comes the other way. */
export const RETURN_DROP = 14;

/** Where an arrow meets a card, and the point off the card from which it is free to turn. */
interface Port {
  readonly edge: Point;
  readonly outside: Point;
  readonly isVertical: boolean;
}

function portsOf({ x, y, width, height }: Box, end: 'from' | 'to'): Port[] {
  const [left, right] = end === 'from' ? [RETURN_DROP, 0] : [0, RETURN_DROP];
  const port = (edge: Point, dx: number, dy: number): Port => ({
    edge,
    outside: { x: edge.x + dx * CLEARANCE, y: edge.y + dy * CLEARANCE },
    isVertical: dx === 0,
  });
  return [
    port({ x: x + width, y: y + height / 2 + right }, 1, 0),
    port({ x, y: y + height / 2 + left }, -1, 0),
    port({ x: x + width / 2 + right, y: y + height }, 0, 1),
    port({ x: x + width / 2 + left, y }, 0, -1),
  ];
}

/** The lines that a detour can follow in an area: along each side of each card. Their crossings are numbered row by row. */
class DetourGrid {
  readonly xs: readonly number[];
  readonly ys: readonly number[];

  constructor(
    area: Box,
    private readonly boxes: readonly Box[],
    ports: readonly Port[],
  ) {
    // A line through the middle of each card puts a crossing in it, so that no step can jump it.
    const lines = (axis: 'x' | 'y', size: 'width' | 'height'): number[] => {
      const all = boxes
        .flatMap((box) => [box[axis] - CLEARANCE, box[axis] + box[size] / 2, box[axis] + box[size] + CLEARANCE])
        .map((line) => Math.min(area[axis] + area[size], Math.max(area[axis], line)));
      return [...new Set([...all, ...ports.map(({ outside }) => outside[axis])])].sort((a, b) => a - b);
    };
    [this.xs, this.ys] = [lines('x', 'width'), lines('y', 'height')];
  }

  get size(): number {
    return this.xs.length * this.ys.length;
  }

  crossingAt({ x, y }: Point): number {
    return this.ys.indexOf(y) * this.xs.length + this.xs.indexOf(x);
  }

  pointOf(crossing: number): Point {
    return { x: this.xs[crossing % this.xs.length] ?? 0, y: this.ys[Math.floor(crossing / this.xs.length)] ?? 0 };
  }

  neighbours(crossing: number): number[] {
    const [width, column] = [this.xs.length, crossing % this.xs.length];
    const sides = [column + 1 < width ? crossing + 1 : -1, column > 0 ? crossing - 1 : -1];
    return [...sides, crossing + width, crossing - width].filter((next) => next >= 0 && next < this.size);
  }

  /** 1 for each crossing that a card covers. */
  covered(): Uint8Array {
    const covered = new Uint8Array(this.size);
    const span = (lines: readonly number[], start: number, length: number): [number, number] => [
      lines.findIndex((line) => line > start - MARGIN),
      lines.findLastIndex((line) => line < start + length + MARGIN) + 1,
    ];
    for (const { x, y, width, height } of this.boxes) {
      const [[left, right], [top, bottom]] = [span(this.xs, x, width), span(this.ys, y, height)];
      for (let row = top; row < bottom; row++)
        covered.fill(1, row * this.xs.length + left, row * this.xs.length + right);
    }
    return covered;
  }
}

function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** A* over the crossings. A state is twice its crossing, plus 1 where it was reached vertically. */
function search(grid: DetourGrid, starts: readonly Port[], ends: readonly Port[]): Point[] | undefined {
  const covered = grid.covered();
  const costs = new Map<number, number>();
  const previous = new Map<number, number>();
  const settled = new Set<number>();
  const frontier = new Frontier();
  const byCrossing = (ports: readonly Port[]): Map<number, Port> =>
    new Map(ports.map((port) => [grid.crossingAt(port.outside), port]));
  const [startAt, endAt] = [byCrossing(starts), byCrossing(ends)];
  const reach = (crossing: number, isVertical: boolean, cost: number, from?: number): void => {
    const state = 2 * crossing + Number(isVertical);
    if (covered[crossing] || cost >= (costs.get(state) ?? Infinity)) return;
    costs.set(state, cost);
    if (from !== undefined) previous.set(state, from);
    const point = grid.pointOf(crossing);
    frontier.push(state, cost + GREED * Math.min(...ends.map(({ outside }) => distance(point, outside))));
  };
  for (const [crossing, { isVertical }] of startAt) reach(crossing, isVertical, 0);

  for (let state = frontier.pop(); state !== undefined; state = frontier.pop()) {
    if (settled.has(state)) continue;
    settled.add(state);
    const [crossing, cost] = [state >> 1, costs.get(state) ?? 0];
    const [here, end] = [grid.pointOf(crossing), endAt.get(crossing)];
    if (end) {
      const trail = [state];
      for (let back = previous.get(state); back !== undefined; back = previous.get(back)) trail.unshift(back);
      const start = startAt.get((trail[0] ?? 0) >> 1);
      return start && [start.edge, ...trail.map((step) => grid.pointOf(step >> 1)), end.edge];
    }
    for (const next of grid.neighbours(crossing)) {
      const there = grid.pointOf(next);
      const isVertical = there.x === here.x;
      const turn = Number(isVertical) === state % 2 ? 0 : CORNER_COST;
      reach(next, isVertical, cost + distance(here, there) + turn, state);
    }
  }
  return undefined;
}

/** The ends and corners of a line of right angles from one card to another, round all the others. None where one is walled in. */
export function detour(from: Box, to: Box, boxes: readonly Box[]): Point[] | undefined {
  const [starts, ends] = [portsOf(from, 'from'), portsOf(to, 'to')];
  const { x, y, width, height } = boundsOf([from, to]);
  for (const reach of REACHES) {
    const area = { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
    const near = boxes.filter((box) => overlap(box, area, MARGIN));
    const grid = new DetourGrid(area, near, [...starts, ...ends]);
    if (grid.size > MOST_CROSSINGS) return undefined;
    const found = search(grid, starts, ends)?.filter((point, i, all) => {
      const [before, after] = [all[i - 1], all[i + 1]];
      return !before || !after || (before.x !== after.x && before.y !== after.y && distance(before, point) > 0);
    });
    if (found) return found;
  }
  return undefined;
}
