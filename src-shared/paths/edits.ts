import { asList, asObject, type Json, type JsonList, type JsonObject, withKey } from '../change/json';
import { PARTS, type Part } from '../data/schema/layout';
import { BARE, cellAt, ENTRANCE, isTile, materialOf, POINT, WALL } from './cells';
import { type Grid, indexOf, itemsOf } from './grid';
import type { CellChange } from './stroke';

export const NEW_LAYOUT: JsonObject = {
  width: 16,
  height: 12,
  entrance: { x: 0, y: 5 },
  blocked: [],
  points: [],
  paths: [],
};

type Changes = ReadonlyMap<number, CellChange>;

function partOf(kind: number): Part | undefined {
  if (kind === BARE) return undefined;
  return kind === ENTRANCE ? 'entrance' : kind === POINT ? 'points' : kind === WALL ? 'blocked' : 'paths';
}

/** The list less its erased items, and with its repainted ones changed in place. */
function revised(grid: Grid, list: JsonList, changes: Changes): JsonList {
  if (changes.size === 0) return list;
  const isChanged = new Uint8Array(grid.kinds.length);
  for (const cell of changes.keys()) isChanged[cell] = 1;
  const result = list.slice();
  let length = 0;
  // With no strays, a cell has one item at most, and the search ends at the last that changed.
  let [rank, left] = [0, grid.strays > 0 ? Infinity : changes.size];
  for (; rank < list.length && left > 0; rank++) {
    const item = list[rank] ?? null;
    const cell = indexOf(grid, item);
    if (cell < 0 || isChanged[cell] === 0) {
      if (length < rank) result[length] = item;
      length++;
      continue;
    }
    left--;
    const kind = changes.get(cell)?.kind;
    if (isTile(kind)) result[length++] = withKey(asObject(item), 'material', materialOf(kind));
  }
  result.splice(length, rank - length);
  return result;
}

/** The grid's layout once a stroke is written into it. Every other item, and every unknown field, stays as it is. */
export function withChanges(grid: Grid, changes: Changes, newPoint: JsonObject = {}): JsonObject {
  let { layout } = grid;
  for (const part of PARTS) {
    const touched = new Map([...changes].filter(([, { was }]) => partOf(was) === part));
    const added = [...changes]
      .filter(([, { was, kind }]) => was === BARE && partOf(kind) === part)
      .map(([cell, { kind }]): JsonObject => {
        const lead = part === 'paths' ? { type: 'path', material: materialOf(kind) } : part === 'points' && newPoint;
        return { ...lead, ...cellAt(grid, cell) };
      });
    if (touched.size === 0 && added.length === 0) continue;
    const [first] = added;
    const value: Json | undefined =
      part === 'entrance'
        ? first && withKey(withKey(asObject(layout.entrance), 'x', first.x), 'y', first.y)
        : added.length === 0
          ? revised(grid, asList(layout[part]), touched)
          : revised(grid, asList(layout[part]), touched).concat(added);
    layout = withKey(layout, part, value);
  }
  return layout;
}

/** The layout at another size, and how many items of each part that cuts off. */
export function resized(
  layout: JsonObject,
  size: { width: number; height: number },
): { layout: JsonObject; lost: ReadonlyMap<Part, number> } {
  let result = withKey(withKey(layout, 'width', size.width), 'height', size.height);
  const lost = new Map<Part, number>();
  for (const part of PARTS) {
    const items = itemsOf(layout, part);
    const kept = items.filter((item) => indexOf(size, item) >= 0);
    if (kept.length === items.length) continue;
    lost.set(part, items.length - kept.length);
    result = withKey(result, part, part === 'entrance' ? undefined : kept);
  }
  return { layout: result, lost };
}

/** The layout less what the grid leaves out: items off it, or on a cell already taken. */
export function withoutStrays(grid: Grid): JsonObject {
  const taken = new Set([-1]);
  return PARTS.reduce((layout, part) => {
    const items = itemsOf(layout, part);
    const kept = items.filter((item) => !taken.has(indexOf(grid, item)) && taken.add(indexOf(grid, item)));
    return kept.length === items.length ? layout : withKey(layout, part, part === 'entrance' ? undefined : kept);
  }, grid.layout);
}
