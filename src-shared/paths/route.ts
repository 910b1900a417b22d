import { BARE, beside, ENTRANCE, type Floor, isWalkway, POINT, WALL } from './cells';
import { Frontier } from './frontier';
import { type MovementRules, speedOn, type Walker } from './movement';
import { flood } from './reach';

export interface RouteRequest {
  readonly from: number;
  readonly to: number;
  readonly walker: Walker;
  /** Whether bare ground may be used. */
  readonly offPath?: boolean;
}

export interface Route {
  /** Both ends included. */
  readonly cells: readonly number[];
  /** When each cell is entered, in seconds. */
  readonly times: readonly number[];
  readonly time: number;
  /** Whether it does use bare ground. */
  readonly offPath: boolean;
}

export function canStandOn(kind: number | undefined, offPath = false): boolean {
  return kind === POINT || isWalkway(kind) || (offPath && kind === BARE);
}

/** The route of least time, by A*. Nothing is kept from one call to the next. */
export function findRoute(
  floor: Floor,
  { from, to, walker, offPath }: RouteRequest,
  movement: MovementRules,
): Route | undefined {
  const { kinds, width } = floor;
  if (!canStandOn(kinds[from], offPath) || !canStandOn(kinds[to], offPath)) return undefined;
  const steps = Array.from({ length: ENTRANCE + 1 }, (_, kind) => 1 / speedOn(kind, walker, movement));
  const quickest = Math.min(...steps);
  const [goalX, goalY] = [to % width, Math.floor(to / width)];
  const times = new Float64Array(kinds.length).fill(Infinity);
  const previous = new Int32Array(kinds.length);
  const settled = new Uint8Array(kinds.length);
  const frontier = new Frontier();
  times[from] = 0;
  for (let cell: number | undefined = from; cell !== to; cell = frontier.pop()) {
    if (cell === undefined) return undefined;
    if (settled[cell]) continue;
    settled[cell] = 1;
    for (let side = 0; side < 4; side++) {
      const next = beside(floor, cell, side);
      const kind = kinds[next] ?? WALL;
      if (settled[next] || !canStandOn(kind, offPath) || (kind === POINT && next !== to)) continue;
      const time = (times[cell] ?? 0) + (steps[kind] ?? 1);
      if (time >= (times[next] ?? 0)) continue;
      times[next] = time;
      previous[next] = cell;
      const distance = Math.abs((next % width) - goalX) + Math.abs(Math.floor(next / width) - goalY);
      frontier.push(next, time + distance * quickest);
    }
  }
  const cells = [to];
  for (let cell = to; cell !== from; cells.push(cell)) cell = previous[cell] ?? from;
  cells.reverse();
  return {
    cells,
    times: cells.map((cell) => times[cell] ?? 0),
    time: times[to] ?? 0,
    offPath: cells.some((cell) => kinds[cell] === BARE),
  };
}

/** Where there is no route: the end that is at fault, with the paths that it does join. */
export function cutOffPart(floor: Floor, { from, to, offPath }: RouteRequest): number[] {
  const misplaced = [...new Set([from, to])].filter((end) => !canStandOn(floor.kinds[end], offPath));
  if (misplaced.length > 0) return misplaced;
  const around = (end: number): number[] => flood(floor, end, new Uint8Array(floor.kinds.length));
  const [far, near] = [around(to), around(from)];
  const hasEntrance = (cells: number[]): boolean => cells.some((cell) => floor.kinds[cell] === ENTRANCE);
  return hasEntrance(far) && !hasEntrance(near) ? near : far;
}
