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
  objectOf,
} from './json';
import { identityOf, matchItems } from './match';
import type { Path } from './path';

/** Both sides changed the same value, differently. A missing side removed it. */
export interface Conflict {
  readonly path: Path;
  readonly ours?: Json | undefined;
  readonly theirs?: Json | undefined;
}

export interface Merged {
  readonly value: JsonObject;
  readonly conflicts: readonly Conflict[];
}

export type Side = 'ours' | 'theirs';
type Settle = (conflict: Conflict) => Json | undefined;
/** A container's members by a name that is the same on every side, in order. */
type Members = ReadonlyMap<string, Json>;

function sharedOrder(members: Members, ...others: Members[]): string[] {
  return [...members.keys()].filter((name) => others.every((other) => other.has(name)));
}

/** The order of `lead`, with the names that only `other` has set after the one that they follow there. */
function weave(lead: Members, other: Members): string[] {
  const followers = new Map<string | undefined, string[]>();
  let anchor: string | undefined;
  for (const name of other.keys()) {
    if (lead.has(name)) anchor = name;
    else if (!followers.get(anchor)?.push(name)) followers.set(anchor, [name]);
  }
  const runs: string[][] = [];
  let waiting = followers.get(undefined) ?? [];
  for (const name of lead.keys()) {
    if (other.has(name)) {
      runs.push(waiting);
      waiting = followers.get(name) ?? [];
    }
    runs.push([name]);
  }
  return [...runs.flat(), ...waiting];
}

/** Undefined where each side reordered in its own way. */
function mergeOrder(base: Members, ours: Members, theirs: Members): string[] | undefined {
  const [was, mine, yours] = [
    sharedOrder(base, ours, theirs),
    sharedOrder(ours, base, theirs),
    sharedOrder(theirs, base, ours),
  ];
  if (equal(yours, was) || equal(yours, mine)) return weave(ours, theirs);
  return equal(mine, was) ? weave(theirs, ours) : undefined;
}

function namedItems(base: JsonList, side: JsonList): Members {
  const matches = matchItems(base, side);
  const seen = new Map<string, number>();
  return new Map(
    side.map((item, index) => {
      if (matches[index] !== -1) return [`${matches[index]}`, item];
      // An item that both sides added gets the same name on both, and so comes out once.
      const content = identityOf(item) ?? canonical(item);
      seen.set(content, (seen.get(content) ?? 0) + 1);
      return [`new ${seen.get(content)} ${content}`, item];
    }),
  );
}

function mergeLists(base: JsonList, ours: JsonList, theirs: JsonList, path: Path, settle: Settle): Json | undefined {
  const was: Members = new Map(base.map((item, index) => [`${index}`, item]));
  const [mine, yours] = [namedItems(base, ours), namedItems(base, theirs)];
  const order = mergeOrder(was, mine, yours);
  if (!order) return settle({ path, ours, theirs });
  const merged: Json[] = [];
  // A conflict is named by the index that it has while every conflict keeps our side.
  let index = 0;
  for (const name of order) {
    let clashed = false;
    const item = mergeValues(was.get(name), mine.get(name), yours.get(name), [...path, index], (conflict) => {
      clashed = true;
      return settle(conflict);
    });
    if (item !== undefined) merged.push(item);
    if (clashed ? mine.has(name) : item !== undefined) index++;
  }
  return merged;
}

function mergeObjects(base: JsonObject, ours: JsonObject, theirs: JsonObject, path: Path, settle: Settle): JsonObject {
  const [was, mine, yours] = [new Map(entriesOf(base)), new Map(entriesOf(ours)), new Map(entriesOf(theirs))];
  let order = mergeOrder(was, mine, yours);
  if (!order) {
    // Only the order of a collection's records means anything; that of a record's fields is not worth a question.
    const conflict = { path, ours: [...mine.keys()], theirs: [...yours.keys()] };
    order = path.length === 1 && settle(conflict) === conflict.theirs ? weave(yours, mine) : weave(mine, yours);
  }
  return objectOf(
    order.flatMap((key) => {
      const value = mergeValues(was.get(key), mine.get(key), yours.get(key), [...path, key], settle);
      return value === undefined ? [] : [[key, value] as const];
    }),
  );
}

function mergeValues(
  base: Json | undefined,
  ours: Json | undefined,
  theirs: Json | undefined,
  path: Path,
  settle: Settle,
): Json | undefined {
  if (equal(base, theirs, true) || equal(ours, theirs, true)) return ours;
  if (equal(base, ours, true)) return theirs;
  if (isObject(ours) && isObject(theirs)) return mergeObjects(asObject(base), ours, theirs, path, settle);
  if (isList(ours) && isList(theirs)) return mergeLists(asList(base), ours, theirs, path, settle);
  if (equal(base, theirs)) return ours;
  return equal(base, ours) ? theirs : settle({ path, ours, theirs });
}

/** Three-way merge by field. No change of either side is dropped unless it is listed as a conflict. */
export function merge(
  base: JsonObject,
  ours: JsonObject,
  theirs: JsonObject,
  keep: (conflict: Conflict) => Side = () => 'ours',
): Merged {
  const conflicts: Conflict[] = [];
  const value = mergeValues(base, ours, theirs, [], (conflict) => {
    conflicts.push(conflict);
    return conflict[keep(conflict)];
  });
  return { value: asObject(value), conflicts };
}
