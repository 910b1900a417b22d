import { asList, asObject, isObject, type Json, type JsonList, type JsonObject } from '../change/json';
import { hunksOf } from '../change/match';
import { MAX_SIDE, PARTS, type Part } from '../data/schema/layout';
import { BARE, ENTRANCE, type Floor, indexAt, isTile, kindOf, POINT, WALL } from './cells';
import { Reach } from './reach';

const MOST_CHANGES_FOLLOWED = 2000;

export function isSide(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_SIDE;
}

export function itemsOf(layout: JsonObject, part: Part): JsonList {
  return part !== 'entrance' ? asList(layout[part]) : isObject(layout.entrance) ? [layout.entrance] : [];
}

/** The cell of a raw item; -1 where it has none on this grid. */
export function indexOf(size: Pick<Floor, 'width' | 'height'>, item: Json | undefined): number {
  const { x, y } = asObject(item);
  const isCell = typeof x === 'number' && typeof y === 'number' && Number.isInteger(x) && Number.isInteger(y);
  return isCell ? indexAt(size, x, y) : -1;
}

function kindIn(part: Part, item: Json): number {
  if (part === 'paths') return kindOf(asObject(item).material);
  return part === 'blocked' ? WALL : part === 'points' ? POINT : ENTRANCE;
}

/** A layout as one byte a cell. It follows the layout's edits at the cost of what changed. */
export class Grid implements Floor {
  readonly kinds: Uint8Array;
  /** How many cells there are of each kind. */
  readonly counts = new Int32Array(ENTRANCE + 1);
  readonly reach: Reach = new Reach(this);
  /** Each point as it is in the layout, by its cell. */
  readonly points = new Map<number, JsonObject>();
  /** Items that are off the grid or on a cell already taken, and so left out. */
  strays = 0;
  layout: JsonObject = {};
  onChange: ((cell: number) => void) | undefined;

  private constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.kinds = new Uint8Array(width * height);
    this.counts[BARE] = width * height;
  }

  /** Undefined where the layout has no valid size. */
  static of(layout: Json | undefined): Grid | undefined {
    if (!isObject(layout) || !isSide(layout.width) || !isSide(layout.height)) return undefined;
    const grid = new Grid(layout.width, layout.height);
    grid.layout = layout;
    for (const part of PARTS) {
      for (const item of itemsOf(layout, part)) {
        const cell = indexOf(grid, item);
        if (grid.kinds[cell] !== BARE) grid.strays++;
        else {
          grid.set(cell, kindIn(part, item));
          if (part === 'points') grid.points.set(cell, asObject(item));
        }
      }
    }
    return grid;
  }

  get entrance(): number {
    return indexOf(this, this.layout.entrance);
  }

  get protectsAccess(): boolean {
    return this.layout.protect_access !== false;
  }

  get tiles(): number {
    return this.counts.reduce((sum, count, kind) => (isTile(kind) ? sum + count : sum), 0);
  }

  get unreachedPoints(): number[] {
    return [...this.points.keys()].filter((cell) => !this.reach.has(cell));
  }

  set(cell: number, kind: number): void {
    const was = this.kinds[cell];
    if (was === undefined || was === kind) return;
    this.kinds[cell] = kind;
    this.counts[was] = (this.counts[was] ?? 0) - 1;
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    this.reach.changed(cell, was);
    this.onChange?.(cell);
  }

  /** This grid brought up to date, or a new one where that cannot be done cell by cell. */
  following(layout: Json | undefined): Grid | undefined {
    if (layout === this.layout) return this;
    if (!isObject(layout) || layout.width !== this.width || layout.height !== this.height || this.strays > 0)
      return Grid.of(layout);
    const edits = PARTS.flatMap((part) =>
      hunksOf(itemsOf(this.layout, part), itemsOf(layout, part)).map((hunk) => ({ part, ...hunk })),
    );
    const changes = new Map<number, number>();
    for (const { removed } of edits) for (const item of removed) changes.set(indexOf(this, item), BARE);
    for (const { part, added } of edits) {
      for (const item of added) {
        const cell = indexOf(this, item);
        if ((changes.get(cell) ?? this.kinds[cell]) !== BARE) return Grid.of(layout);
        changes.set(cell, kindIn(part, item));
      }
    }
    if (changes.size > MOST_CHANGES_FOLLOWED) this.reach.forget();
    for (const [cell, kind] of changes) this.set(cell, kind);
    if (layout.points !== this.layout.points) {
      this.points.clear();
      for (const point of asList(layout.points)) this.points.set(indexOf(this, point), asObject(point));
    }
    this.layout = layout;
    return this;
  }
}
