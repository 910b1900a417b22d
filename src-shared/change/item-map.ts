import * as z from 'zod';
import { hashOf } from './hash';
import {
  asList,
  asObject,
  canonical,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  stringifyJson,
  withValues,
} from './json';
import { identityOf, isCell } from './likeness';
import { areStrangers, became, created, lineageOf, traced } from './lineage';
import { lostItems, matchKnown } from './match';
import { memoize } from './memo';
import { parseJson } from './parse';
import { pathSchema } from './patch';
import { childOf, type Path, pathTo } from './path';

// Lineages live in one process. An item map writes down what they say of two versions of a value, so that another
// window, or the same one tomorrow, can give its own copies the same lineages.

const listMapSchema = z.object({
  /** Where the list stands in the later version. */
  at: pathSchema.readonly(),
  /** For each of its items, the index that it had; -1 if it is new, and null if no edit said. */
  from: z.array(z.int().min(-1).nullable()).readonly(),
  /** A digest of both lists. Once either is edited elsewhere, the map is not about them any more. */
  of: z.string(),
});
export const itemMapSchema = z.array(listMapSchema).readonly();
export type ItemMap = z.infer<typeof itemMapSchema>;
type ListMap = ItemMap[number];

const NO_KEYS: readonly string[] = [];
const digestOfList = memoize((list: JsonList) => hashOf(canonical(list)).toString(36));

function digestOf(before: JsonList, after: JsonList): string {
  return `${digestOfList(before)} ${digestOfList(after)}`;
}

/** Cells are known by their place, and a room may have a million. */
function holdsItems(list: JsonList): boolean {
  return !isCell(list[0]) && list.some(isObject);
}

/** The keys under which `after` has another object or list. An edit may touch every record, so this makes little garbage. */
export function changedParts(before: JsonObject, after: JsonObject): readonly string[] {
  let keys: string[] | undefined;
  for (const key of keysOf(after)) {
    const now = after[key];
    if (typeof now !== 'object' || now === before[key]) continue;
    keys ??= [];
    keys.push(key);
  }
  return keys ?? NO_KEYS;
}

/** Whether two lists hold the same items in the same order, in a way that any reader of both can see. */
export type IsPlain = (before: JsonList, after: JsonList) => boolean;

function collect(before: Json | undefined, after: Json | undefined, at: Path, out: ListMap[], isPlain?: IsPlain): void {
  if (isObject(before) && isObject(after))
    for (const key of changedParts(before, after)) collect(own(before, key), after[key], pathTo(at, key), out, isPlain);
  if (!isList(after) || !holdsItems(after) || (isPlain ?? equal)(asList(before), after)) return;
  collectList(asList(before), after, at, out);
}

function collectList(before: JsonList, after: JsonList, at: Path, out: ListMap[]): void {
  const matches = matchKnown(before, after);
  const lost = lostItems(before, matches).map((index) => before[index]);
  const from = matches.map((match, index) => {
    if (match >= 0) return match;
    const item = after[index];
    return lineageOf(item)?.newAfter && lost.every((gone) => areStrangers(gone, item)) ? -1 : null;
  });
  const inner: ListMap[] = [];
  for (const [index, match] of matches.entries())
    if (match >= 0 && before[match] !== after[index]) collect(before[match], after[index], pathTo(at, index), inner);
  const idsSayAll = inner.length === 0 && after.every(identityOf) && matches.every((match, index) => match === index);
  if (!idsSayAll) out.push({ at, from, of: digestOf(before, after) });
  for (const map of inner) out.push(map);
}

/** Which item became which, in each list that differs. */
export function itemMapOf(before: JsonObject, after: JsonObject, isPlain?: IsPlain): ItemMap {
  const maps: ListMap[] = [];
  collect(before, after, [], maps, isPlain);
  return maps;
}

interface Branch {
  map?: ListMap;
  readonly next: Map<string | number, Branch>;
}

function treeOf(maps: ItemMap): Branch {
  const root: Branch = { next: new Map() };
  for (const map of maps) {
    let branch = root;
    for (const step of map.at) {
      const next = branch.next.get(step) ?? { next: new Map() };
      branch.next.set(step, next);
      branch = next;
    }
    branch.map = map;
  }
  return root;
}

function copyOf(item: JsonObject): JsonObject {
  return objectOf(entriesOf(item));
}

/** `after` with the very parts of `before` that it has not changed, and so with their lineages. */
function mapped(before: Json | undefined, after: Json, branch: Branch | undefined, isLatest: boolean): Json {
  if (before === after) return after;
  if (isList(after) && branch?.map && branch.map.of === digestOf(asList(before), after))
    return mappedList(asList(before), after, branch, isLatest);
  if (!isObject(before) || !isObject(after) || !branch)
    return before !== undefined && equal(before, after, true) ? before : after;
  const replaced = changedParts(before, after).flatMap((key) => {
    const now = after[key] ?? null;
    const next = mapped(own(before, key), now, branch.next.get(key), isLatest);
    return next === now ? [] : [[key, next] as const];
  });
  return withValues(after, new Map(replaced));
}

function mappedList(before: JsonList, after: JsonList, { map, next }: Branch, isLatest: boolean): JsonList {
  const earlier = new Set(before.filter(isObject).map((item) => traced(item)));
  const newest = [...earlier].reduce((most, { rank }) => Math.max(most, rank), 0);
  const items = after.map((item, index) => {
    const from = map?.from[index] ?? null;
    const was = childOf(before, from ?? -1);
    if (!isObject(item)) return item;
    if (isObject(was)) {
      const now = mapped(was, item, next.get(index) ?? { next: new Map() }, isLatest);
      if (!isObject(now) || equal(was, now, true)) return was;
      return became(was, (lineageOf(now) ?? traced(was)) === traced(was) ? now : copyOf(now));
    }
    // A patch edits in place whatever looks alike, which says nothing of what it is.
    const lineage = lineageOf(item);
    const apart = lineage && earlier.has(lineage) ? asObject(parseJson(stringifyJson(item))) : item;
    if (from === -1) isLatest ? created(apart) : traced(apart, newest);
    return apart;
  });
  return items.every((item, index) => item === after[index]) ? after : items;
}

/**
 * `after`, in which each item has the lineage that the map gives it. `isLatest` where `before` is the last version that
 * this process has seen, so that an item which is new since then is new to all of them.
 */
export function withItemMap(before: JsonObject, after: JsonObject, map: ItemMap, isLatest = true): JsonObject {
  const result = map.length > 0 ? mapped(before, after, treeOf(map), isLatest) : after;
  return isObject(result) ? result : after;
}

function traceAll(list: JsonList): void {
  if (holdsItems(list)) for (const item of list) if (isObject(item)) traced(item);
}

function notedList(before: JsonList, after: JsonList): JsonList {
  // The usual edit leaves each item in its place.
  const isInPlace = (item: Json, index: number): boolean =>
    item === before[index] || (lineageOf(item) !== undefined && lineageOf(item) === lineageOf(before[index]));
  if (before.length === after.length && after.every(isInPlace)) {
    const items = after.map((item, index) => noted(before[index], item));
    return items.every((item, index) => item === after[index]) ? after : items;
  }
  traceAll(before);
  const matches = matchKnown(before, after);
  const held = new Set(matches.map((from) => lineageOf(before[from])));
  const hasLoss = lostItems(before, matches).length > 0;
  const items = after.map((item, index) => {
    const was = before[matches[index] ?? -1];
    if (!isObject(item)) return item;
    if (was !== undefined) return became(was, noted(was, item));
    const lineage = lineageOf(item);
    // A copy of an item that is still there is another item.
    if (lineage && held.has(lineage)) return created(copyOf(item));
    return hasLoss ? item : created(item);
  });
  return items.every((item, index) => item === after[index]) ? after : items;
}

function noted(before: Json | undefined, after: Json): Json {
  if (before === after) return after;
  if (isList(after)) return holdsItems(asList(before)) || holdsItems(after) ? notedList(asList(before), after) : after;
  if (!isObject(before) || !isObject(after)) return after;
  // A list goes with its last item.
  for (const key of keysOf(before)) {
    const was = before[key];
    if (isList(was) && after[key] === undefined) traceAll(was);
  }
  let replaced: Map<string, Json> | undefined;
  for (const key of changedParts(before, after)) {
    const now = after[key] ?? null;
    const next = noted(own(before, key), now);
    if (next !== now) replaced = (replaced ?? new Map<string, Json>()).set(key, next);
  }
  return replaced ? became(after, withValues(after, replaced)) : after;
}

/**
 * Notes which items one edit has added. Those that it changed or moved have their lineage already. Where it took items
 * out and put others in without saying which is which, as a pasted list does, nothing is noted.
 */
export function withEditNoted(before: JsonObject, after: JsonObject): JsonObject {
  const result = noted(before, after);
  return isObject(result) ? result : after;
}
