import { changedKeys, type Json, type JsonObject } from './json';

/** Remembers a result for as long as its argument lives. Values are never mutated, so identity is enough. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as V;
    const value = compute(key);
    results.set(key, value);
    return value;
  };
}

interface Branch<V> {
  readonly next: WeakMap<object, Branch<V>>;
  known?: { readonly value: V };
}

/** Like `memoize`, for a result that depends on several things and on nothing else. It is kept while they all live. */
export function memoizeByParts<V>(): (parts: readonly object[], compute: () => V) => V {
  const root: Branch<V> = { next: new WeakMap() };
  return (parts, compute) => {
    let branch = root;
    for (const part of parts) {
      const next = branch.next.get(part) ?? { next: new WeakMap() };
      branch.next.set(part, next);
      branch = next;
    }
    branch.known ??= { value: compute() };
    return branch.known.value;
  };
}

/** Computes on the first call, and gives the same result ever after. */
export function once<V>(compute: () => V): () => V {
  let known: { value: V } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/** With more changed records than this, as when a file is read again, comparing them costs more than it saves. */
const MOST_COMPARED = 50;

/** Like `memoize`, for work on a whole collection: the last result is kept too where no changed record `matters`. */
export function memoizeByRecords<V>(
  compute: (records: JsonObject) => V,
  matters: (id: string, before: Json, after: Json) => boolean,
): (records: JsonObject) => V {
  let last: { records: JsonObject; result: V } | undefined;
  return memoize((records: JsonObject) => {
    const earlier = last?.records ?? {};
    const changed = changedKeys(earlier, records);
    const isSame =
      changed &&
      changed.length <= MOST_COMPARED &&
      changed.every((id) => !matters(id, earlier[id] ?? null, records[id] ?? null));
    last = { records, result: last && isSame ? last.result : compute(records) };
    return last.result;
  });
}

/** One thing for each name, made when it is first asked for. */
export function byName<V>(make: (name: string) => V): (name: string) => V {
  const made = new Map<string, V>();
  return (name) => {
    const value = made.get(name) ?? make(name);
    made.set(name, value);
    return value;
  };
}
