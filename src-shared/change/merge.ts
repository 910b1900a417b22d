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

export interface MergeRules {
  /** The side that a conflict keeps: ours, unless told. */
  readonly keep?: ((conflict: Conflict) => Side) | undefined;
  /** Two objects that each side made at such a place are two things, and conflict. Elsewhere their fields are joined. */
  readonly isRecord?: (path: Path) => boolean;
}

interface Merging {
  settle(conflict: Conflict): Json | undefined;
  isRecord(path: Path): boolean;
}

/** A container's members by a name that is the same on every side, in order. */
export type Members = ReadonlyMap<string, Json>;

/** The names of `members` that all the others have too. */
export function sharedOrder(members: Members, ...others: Members[]): string[] {
  return [...members.keys()].filter((name) => others.every((other) => other.has(name)));
}

/** The order of `lead`, with the names that only `other` has set after the one that they follow there. */
export function unionInOrder(lead: Members, other: Members): string[] {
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
  if (equal(yours, was) || equal(yours, mine)) return unionInOrder(ours, theirs);
  return equal(mine, was) ? unionInOrder(theirs, ours) : undefined;
}

/** A list's items, each named after the item of `base` that it was. */
export function namedItems(base: JsonList, side: JsonList): Members {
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

function mergeLists(base: JsonList, ours: JsonList, theirs: JsonList, path: Path, merging: Merging): Json | undefined {
  const was: Members = new Map(base.map((item, index) => [`${index}`, item]));
  const [mine, yours] = [namedItems(base, ours), namedItems(base, theirs)];
  const order = mergeOrder(was, mine, yours);
  if (!order) return merging.settle({ path, ours, theirs });
  const merged: Json[] = [];
  // A conflict's path uses the index that the item has when all conflicts resolve to our side, so it is stable.
  let index = 0;
  for (const name of order) {
    let clashed = false;
    const item = mergeValues(was.get(name), mine.get(name), yours.get(name), [...path, index], {
      isRecord: merging.isRecord,
      settle(conflict) {
        clashed = true;
        return merging.settle(conflict);
      },
    });
    if (item !== undefined) merged.push(item);
    if (clashed ? mine.has(name) : item !== undefined) index++;
  }
  return merged;
}

function mergeObjects(
  base: JsonObject,
  ours: JsonObject,
  theirs: JsonObject,
  path: Path,
  merging: Merging,
): JsonObject {
  const [was, mine, yours] = [new Map(entriesOf(base)), new Map(entriesOf(ours)), new Map(entriesOf(theirs))];
  let order = mergeOrder(was, mine, yours);
  if (!order) {
    // Only the order of a collection's records means anything; that of a record's fields is not worth a question.
    const conflict = { path, ours: [...mine.keys()], theirs: [...yours.keys()] };
    order =
      path.length === 1 && merging.settle(conflict) === conflict.theirs
        ? unionInOrder(yours, mine)
        : unionInOrder(mine, yours);
  }
  return objectOf(
    order.flatMap((key) => {
      const value = mergeValues(was.get(key), mine.get(key), yours.get(key), [...path, key], merging);
      return value === undefined ? [] : [[key, value] as const];
    }),
  );
}

function mergeValues(
  base: Json | undefined,
  ours: Json | undefined,
  theirs: Json | undefined,
  path: Path,
  merging: Merging,
): Json | undefined {
  if (equal(base, theirs, true) || equal(ours, theirs, true)) return ours;
  if (equal(base, ours, true)) return theirs;
  if (isObject(ours) && isObject(theirs)) {
    if (isObject(base) || !merging.isRecord(path)) return mergeObjects(asObject(base), ours, theirs, path, merging);
    if (equal(ours, theirs)) return ours;
  }
  if (isList(ours) && isList(theirs)) return mergeLists(asList(base), ours, theirs, path, merging);
  if (equal(base, theirs)) return ours;
  return equal(base, ours) ? theirs : merging.settle({ path, ours, theirs });
}

/** Merges the three values that stand at `path`. A missing one was removed, or never there. */
export function mergeAt(
  path: Path,
  [base, ours, theirs]: readonly [base: Json | undefined, ours: Json | undefined, theirs: Json | undefined],
  { keep = () => 'ours', isRecord = () => false }: MergeRules = {},
): { readonly value: Json | undefined; readonly conflicts: readonly Conflict[] } {
  const conflicts: Conflict[] = [];
  const value = mergeValues(base, ours, theirs, path, {
    isRecord,
    settle(conflict) {
      conflicts.push(conflict);
      return conflict[keep(conflict)];
    },
  });
  return { value, conflicts };
}

/** Three-way merge by field. No change of either side is dropped unless it is listed as a conflict. */
export function merge(
  base: JsonObject,
  ours: JsonObject,
  theirs: JsonObject,
  keep?: (conflict: Conflict) => Side,
): Merged {
  const { value, conflicts } = mergeAt([], [base, ours, theirs], { keep });
  return { value: asObject(value), conflicts };
}
