import type { Board, BoardArrow } from './board';
import { type Box, boundsOf, overlap, pointBox } from './boxes';
import { detour, RETURN_DROP } from './detour';
import type { Point } from './layers';
import { CARD_WIDTH } from './measure';

export interface Route {
  /** SVG paths. */
  readonly path: string;
  readonly head: string;
  readonly middle: Point;
}

/** A cubic Bézier curve: its start, two control points and its end. */
type Curve = readonly [Point, Point, Point, Point];

const RETURN_SWING = 70;
const CORNER_RADIUS = 12;
const HEAD_SIZE = 9;
/** A curve is tested against cards as this many short pieces. */
const PIECES = 16;

function straight(start: Point, end: Point): Curve {
  return [start, start, end, end];
}

/** Level at both ends. */
function bend(start: Point, end: Point, x = (start.x + end.x) / 2): Curve {
  return [start, { x, y: start.y }, { x, y: end.y }, end];
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** `before` is a point that the arrow comes straight from as it arrives. */
function drawn(curves: readonly Curve[], before: Point, end: Point, middle: Point): Route {
  const at = ({ x, y }: Point): string => `${x} ${y}`;
  const base = towards(end, before, HEAD_SIZE);
  const [dx, dy] = [(end.y - base.y) / 2, (base.x - end.x) / 2];
  return {
    path: curves.map(([start, ...rest], i) => `${i === 0 ? `M${at(start)}` : ''}C${rest.map(at).join(' ')}`).join(''),
    head: `M${at(end)}L${base.x + dx} ${base.y + dy}L${base.x - dx} ${base.y - dy}z`,
    middle,
  };
}

/** From the side of one card to the facing side of another, through its lanes. Between cards one above the other, it swings round. */
function directCurves(from: Box, to: Box, via: readonly Point[]): { curves: Curve[]; route: Route } {
  const way = to.x + to.width < from.x ? -1 : 1;
  const drop = way < 0 ? RETURN_DROP : 0;
  const start = { x: way < 0 ? from.x : from.x + from.width, y: from.y + from.height / 2 + drop };
  const end = { x: way < 0 ? to.x + to.width : to.x, y: to.y + to.height / 2 + drop };
  const through = (curves: Curve[], middle: Point): { curves: Curve[]; route: Route } => ({
    curves,
    route: drawn(curves, { x: end.x - way, y: end.y }, end, middle),
  });
  if (way > 0 && end.x < start.x) {
    const gap = to.y > from.y + from.height + 20 ? (from.y + from.height + to.y) / 2 : undefined;
    const y = gap ?? Math.max(from.y + from.height, to.y + to.height) + 18;
    const out = { x: start.x, y };
    const back = { x: end.x, y };
    return through(
      [bend(start, out, start.x + RETURN_SWING), straight(out, back), bend(back, end, end.x - RETURN_SWING)],
      { x: (start.x + end.x) / 2, y },
    );
  }
  const curves: Curve[] = [];
  let last = start;
  for (const [i, { x, y }] of via.entries()) {
    // Lanes that are level make one straight line.
    if (via[i - 1]?.y !== y) {
      const entry = { x: x - (way * CARD_WIDTH) / 2, y };
      curves.push(bend(last, entry));
      last = entry;
    }
    if (via[i + 1]?.y !== y) {
      const exit = { x: x + (way * CARD_WIDTH) / 2, y };
      curves.push(straight(last, exit));
      last = exit;
    }
  }
  const middle = via[Math.floor(via.length / 2)] ?? { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  return through([...curves, bend(last, end)], middle);
}

/** With no regard for other cards, as while one is dragged. */
export function directRoute(from: Box, to: Box): Route {
  return directCurves(from, to, []).route;
}

/** Rounds the corners. The label goes on the longest stretch. */
function roundedRoute(corners: readonly Point[]): Route {
  const stretches = corners.slice(1).map((end, i) => {
    const start = corners[i] ?? end;
    return { start, end, length: Math.hypot(end.x - start.x, end.y - start.y) };
  });
  const curves: Curve[] = [];
  for (const [i, { start, end, length }] of stretches.entries()) {
    const radius = Math.min(CORNER_RADIUS, length / 3);
    const [entry, last] = [i === 0 ? start : towards(start, end, radius), curves.at(-1)?.[3]];
    if (last) curves.push([last, start, start, entry]);
    curves.push(straight(entry, i === stretches.length - 1 ? end : towards(end, start, radius)));
  }
  const longest = stretches.reduce((best, stretch) => (stretch.length > best.length ? stretch : best));
  const { start, end } = stretches.at(-1) ?? longest;
  return drawn(curves, start, end, towards(longest.start, longest.end, longest.length / 2));
}

function pointAt([a, b, c, d]: Curve, t: number): Point {
  const u = 1 - t;
  const on = (axis: 'x' | 'y'): number => u ** 3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t ** 3 * d[axis];
  return { x: on('x'), y: on('y') };
}

function around(points: readonly Point[]): Box {
  return boundsOf(points.map(pointBox));
}

function passesBehind(curve: Curve, boxes: readonly Box[]): boolean {
  // An arrow touches the edges of its own two cards.
  const under = (area: Box, among: readonly Box[]): Box[] => among.filter((box) => overlap(box, area, -1));
  const near = under(around(curve), boxes);
  for (let i = 0; near.length > 0 && i < PIECES; i++) {
    if (under(around([pointAt(curve, i / PIECES), pointAt(curve, (i + 1) / PIECES)]), near).length > 0) return true;
  }
  return false;
}

export type Router = (arrow: BoardArrow) => Route | undefined;

/** How each arrow is drawn: straight through its lanes, or round the cards that stand in that way. It is worked out when first asked. */
export function routerOf({ cards }: Board): Router {
  const boxes = [...cards.values()].map(({ box }) => box);
  const known = new Map<string, Route>();
  const find = (from: Box, to: Box, via: readonly Point[]): Route => {
    const { curves, route } = directCurves(from, to, via);
    const area = around(curves.flat());
    const near = boxes.filter((box) => overlap(box, area));
    const corners = curves.some((curve) => passesBehind(curve, near)) ? detour(from, to, boxes) : undefined;
    return corners ? roundedRoute(corners) : route;
  };
  return (arrow) => {
    const [from, to] = [cards.get(arrow.from)?.box, cards.get(arrow.to)?.box];
    if (!from || !to) return undefined;
    const key = `${arrow.from}>${arrow.to} ${arrow.via.length}`;
    const route = known.get(key) ?? find(from, to, arrow.via);
    known.set(key, route);
    return route;
  };
}

/** Boards with the same key have the same cards in the same places, so one router serves them all. */
export function layoutKey({ cards }: Board): string {
  return [...cards.values()].map(({ id, box }) => `${id} ${box.x} ${box.y} ${box.width} ${box.height}`).join('\n');
}
