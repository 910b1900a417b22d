import type { Phrase } from '../messages/language';
import {
  asList,
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  objectOf,
} from './json';
import { identityOf } from './likeness';
import { became } from './lineage';
import { type Members, namedSides } from './list-sides';
import { append } from './multimap';
import type { Path } from './path';
import { isTuple, mergeTuples } from './tuples';

/** Both sides changed the same value, differently. A missing side removed it. */
export interface Conflict {
  readonly path: Path;
  readonly ours?: Json | undefined;
  readonly theirs?: Json | undefined;
  /** Where the value merged but may now mean something else: what to check. Both sides are then that value. */
  readonly doubt?: Phrase | undefined;
}

export interface Merged {
  readonly value: JsonObject;
  readonly conflicts: readonly Conflict[];
}

export type Side = 'ours' | 'theirs';

export interface MergeRules {
  /** The side that a conflict keeps: ours, unless told. */
  readonly keep?: ((conflict: Conflict) => Side) | undefined;
  /** What a conflict becomes where it keeps their side: their value, unless told. */
  readonly taken?: (conflict: Conflict) => Json | undefined;
  /** Two objects that each side made at such a place are two things, and conflict. Elsewhere their fields are joined. */
  readonly isRecord?: (path: Path) => boolean;
  /** In such a list, an item with no id that both sides changed conflicts as a whole. */
  readonly isTable?: (path: Path) => boolean;
}

/** A missing value was removed, or never there. */
export type Sides<T = Json | undefined> = readonly [base: T, ours: T, theirs: T];

interface Merging {
  settle(conflict: Conflict): Json | undefined;
  isRecord(path: Path): boolean;
  isTable(path: Path): boolean;
}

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
    else append(followers, anchor, name);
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

/** For two values that must not be mixed: the result is one of them. */
function mergeWholes([base, ours, theirs]: Sides, path: Path, merging: Merging): Json | undefined {
  if (equal(base, theirs) || equal(ours, theirs)) return ours;
  return equal(base, ours) ? theirs : merging.settle({ path, ours, theirs });
}

function mergeLists(base: JsonList, ours: JsonList, theirs: JsonList, path: Path, merging: Merging): Json | undefined {
  const whole = (): Json | undefined => mergeWholes([base, ours, theirs], path, merging);
  if (isTuple([base, ours, theirs], path)) return mergeTuples(base, ours, theirs) ?? whole();
  const sides = namedSides(base, ours, theirs);
  const order = sides && mergeOrder(sides.was, sides.mine, sides.yours);
  if (!sides || !order) return whole();
  const { was, mine, yours, unmixed, rewritten } = sides;
  const isTable = merging.isTable(path);
  const merged: Json[] = [];
  // A conflict's path uses the index that the item has when all conflicts resolve to our side, so it is stable.
  let index = 0;
  for (const name of order) {
    const run = rewritten.get(name);
    if (run) {
      for (const item of run) merged.push(item);
      index += run.length;
      continue;
    }
    let clashed = false;
    const watched: Merging = {
      isRecord: merging.isRecord,
      isTable: merging.isTable,
      settle(conflict) {
        clashed = true;
        return merging.settle(conflict);
      },
    };
    const versions = [was.get(name), mine.get(name), yours.get(name)] as const;
    const isWhole = unmixed.has(name) || (isTable && identityOf(versions[0]) === undefined);
    const item = isWhole
      ? mergeWholes(versions, [...path, index], watched)
      : mergeValues(...versions, [...path, index], watched);
    if (item !== undefined) merged.push(unmixed.has(name) ? item : became(versions[2], item));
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
      path.length === 1 && equal(merging.settle(conflict), conflict.theirs)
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

const EXPRESSION_KEYS = ['address', 'scene', 'case enum', 'args op', 'args function'];

/** A calculation is one value: half of each side's would be one that nobody wrote. */
function isExpression(value: JsonObject): boolean {
  const keys = keysOf(value);
  return keys.length <= 2 && EXPRESSION_KEYS.includes(keys.toSorted().join(' '));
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
  if (isObject(ours) && isObject(theirs) && !(isExpression(ours) && isExpression(theirs))) {
    if (isObject(base) || !merging.isRecord(path)) return mergeObjects(asObject(base), ours, theirs, path, merging);
    if (equal(ours, theirs)) return ours;
  }
  if (isList(ours) && isList(theirs)) return mergeLists(asList(base), ours, theirs, path, merging);
  return mergeWholes([base, ours, theirs], path, merging);
}

/** Merges the three values that stand at `path`. */
export function mergeAt(
  path: Path,
  [base, ours, theirs]: Sides,
  {
    keep = () => 'ours',
    taken = ({ theirs }) => theirs,
    isRecord = () => false,
    isTable = () => false,
  }: MergeRules = {},
): { readonly value: Json | undefined; readonly conflicts: readonly Conflict[] } {
  const conflicts: Conflict[] = [];
  const value = mergeValues(base, ours, theirs, path, {
    isRecord,
    isTable,
    settle(conflict) {
      conflicts.push(conflict);
      return keep(conflict) === 'ours' ? conflict.ours : taken(conflict);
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
