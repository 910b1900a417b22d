import { reach } from '../../change/multimap';

export interface Ordering<T> {
  parentsOf(item: T): readonly T[];
  isAutomatic(item: T): boolean;
  /** Whether all that it needs can come from outside `pending`. */
  canHappen(item: T, pending: ReadonlySet<T>): boolean;
}

/** The members of a cycle that nothing else still pending leads to. */
function firstCycle<T>(from: T, parents: (item: T) => T[], children: (item: T) => T[]): Set<T> {
  for (let item = from; ; ) {
    const ancestors = reach([item], parents);
    const descendants = reach([item], children);
    const above = [...ancestors].findLast((ancestor) => !descendants.has(ancestor));
    if (above === undefined) return ancestors;
    item = above;
  }
}

/** Splits one stage into columns: causes first, and what fires by itself before what the player must ask for. */
export function columnsOf<T>(items: readonly T[], { parentsOf, isAutomatic, canHappen }: Ordering<T>): T[][] {
  const pending = new Set(items);
  const childrenOf = new Map<T, T[]>(items.map((item) => [item, []]));
  const parents = (item: T): T[] => parentsOf(item).filter((parent) => pending.has(parent));
  const children = (item: T): T[] => (childrenOf.get(item) ?? []).filter((child) => pending.has(child));
  for (const item of items) for (const parent of parents(item)) childrenOf.get(parent)?.push(item);

  const columns: T[][] = [];
  const ready = new Set(items.filter((item) => parents(item).length === 0));
  while (pending.size > 0) {
    const [any] = ready.size === 0 ? pending : [];
    if (any !== undefined) {
      const members = firstCycle(any, parents, children);
      const cycle = items.filter((item) => members.has(item));
      const possible = cycle.filter((item) => canHappen(item, pending));
      ready.add(possible.find(isAutomatic) ?? possible[0] ?? cycle[0] ?? any);
    }
    const automatic = [...ready].filter(isAutomatic);
    const column = automatic.length > 0 ? automatic : [...ready];
    for (const item of column) {
      ready.delete(item);
      pending.delete(item);
    }
    for (const child of new Set(column.flatMap(children))) if (parents(child).length === 0) ready.add(child);
    columns.push(column);
  }
  return columns;
}
