import { isObject, type Json, type JsonObject } from './json';

// A list item with no id is still one item from edit to edit. Each of its versions is given the same lineage here,
// beside the data, so that no file holds an id that its owner did not write.

export interface Lineage {
  /** Lineages are numbered in the order in which they start. */
  readonly rank: number;
  /** The item is known to be none of those up to this rank. At 0, nothing says where it came from. */
  readonly newAfter: number;
}

const lineages = new WeakMap<JsonObject, Lineage>();
let lastRank = 0;

export function lineageOf(item: Json | undefined): Lineage | undefined {
  return isObject(item) ? lineages.get(item) : undefined;
}

/** The item's lineage, which starts here if it has none. */
export function traced(item: JsonObject, newAfter = 0): Lineage {
  const lineage = lineages.get(item) ?? { rank: ++lastRank, newAfter };
  lineages.set(item, lineage);
  return lineage;
}

/** Says that an item was just made, and so is none of the earlier ones, however like one it is. */
export function created(item: JsonObject): JsonObject {
  traced(item, lastRank);
  return item;
}

/** Says that `after` is what an edit made of `before`. One that already has a lineage keeps it. */
export function became<T extends Json | undefined>(before: Json | undefined, after: T): T {
  if (before !== after && isObject(before) && isObject(after) && !lineages.has(after))
    lineages.set(after, traced(before));
  return after;
}

/** Whether two items are known to be two. */
export function areStrangers(a: Json | undefined, b: Json | undefined): boolean {
  const one = lineageOf(a);
  const other = one && lineageOf(b);
  return one !== undefined && other !== undefined && (one.newAfter >= other.rank || other.newAfter >= one.rank);
}
