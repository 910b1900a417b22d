import type { Cell } from '../data/schema/layout';
import { cellAt, type Floor, SIDES } from './cells';
import type { Grid } from './grid';
import type { MovementRules } from './movement';
import { findRoute, type Route } from './route';

export const CROWD_SIZE = 60;
/** This many visitors on one tile are a crush. */
export const CRUSH = 4;
const MEAN_GAP_SECONDS = 0.45;

export interface Position extends Cell {
  /** The side faced, as in `SIDES`. */
  readonly facing: number;
  /** The rank, in the route, of the cell being entered. */
  readonly step: number;
}

/** Where someone is after walking a route for so many seconds. */
export function positionOn(floor: Floor, { cells, times }: Route, seconds: number): Position {
  const next = times.findIndex((time) => time > seconds);
  const step = next < 0 ? cells.length - 1 : next;
  const before = Math.max(0, step - 1);
  const [from, to] = [cellAt(floor, cells[before] ?? 0), cellAt(floor, cells[step] ?? 0)];
  const [left, arrives] = [times[before] ?? 0, times[step] ?? 0];
  const share = next <= 0 ? 1 : (seconds - left) / (arrives - left);
  const facing = SIDES.findIndex(({ x, y }) => x === to.x - from.x && y === to.y - from.y);
  const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
  return { x, y, facing: facing < 0 ? 2 : facing, step };
}

export interface Guest {
  readonly rank: number;
  route: Route;
  /** When this route was begun. */
  since: number;
  isLeaving: boolean;
}

/** Visitors who come in at random moments, walk to a point that can be reached, and walk back out. */
export class Crowd {
  guests: Guest[] = [];
  /** The most visitors seen at once on each tile. */
  readonly peaks = new Map<number, number>();
  worst: { cell: number; count: number } | undefined;
  seconds = 0;
  private entered = 0;
  private nextEntry = 0;
  private readonly goals: number[];

  constructor(
    private readonly grid: Grid,
    private readonly movement: MovementRules,
    private readonly random: () => number,
  ) {
    this.goals = [...grid.points.keys()].filter((cell) => grid.reach.has(cell));
  }

  get isOver(): boolean {
    return this.goals.length === 0 || (this.entered >= CROWD_SIZE && this.guests.length === 0);
  }

  private route(from: number, to: number): Route | undefined {
    return findRoute(this.grid, { from, to, walker: 'visitor' }, this.movement);
  }

  advance(seconds: number): void {
    const { grid, goals } = this;
    this.seconds += seconds;
    for (; this.entered < CROWD_SIZE && this.nextEntry <= this.seconds; this.entered++) {
      const route = this.route(grid.entrance, goals[Math.floor(this.random() * goals.length)] ?? -1);
      if (route) this.guests.push({ rank: this.entered, route, since: this.nextEntry, isLeaving: false });
      this.nextEntry += 2 * MEAN_GAP_SECONDS * this.random();
    }
    this.guests = this.guests.filter((guest) => {
      const arrival = guest.since + guest.route.time;
      if (arrival > this.seconds) return true;
      const route = guest.isLeaving ? undefined : this.route(guest.route.cells.at(-1) ?? -1, grid.entrance);
      return route && Object.assign(guest, { route, since: arrival, isLeaving: true });
    });
    const counts = new Map<number, number>();
    for (const { route, since } of this.guests) {
      const { x, y } = positionOn(grid, route, this.seconds - since);
      const cell = Math.round(y) * grid.width + Math.round(x);
      if (cell !== grid.entrance && !grid.points.has(cell)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
    for (const [cell, count] of counts) {
      if (count > (this.peaks.get(cell) ?? 0)) this.peaks.set(cell, count);
      if (count > (this.worst?.count ?? 0)) this.worst = { cell, count };
    }
  }
}
