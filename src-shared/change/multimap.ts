/** Lists of distinct values by key, each in the order of adding. */
export class MultiMap<V> {
  private readonly sets = new Map<string, Set<V>>();

  add(key: string, value: V): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<V>()).add(value));
  }

  get(key: string): V[] {
    return [...(this.sets.get(key) ?? [])];
  }

  has(key: string): boolean {
    return this.sets.has(key);
  }

  entries(): [string, V[]][] {
    return [...this.sets].map(([key, values]) => [key, [...values]]);
  }
}

/** The starting points and all that can be reached from them, nearest first. */
export function reach<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const neighbour of next(item)) found.add(neighbour);
  return found;
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}
