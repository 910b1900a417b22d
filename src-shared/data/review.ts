import {
  asList,
  asObject,
  changedKeys,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { matchItems } from '../change/match';
import { getAt, type Path, setAt, updateAt } from '../change/path';
import { RENAMES_KEY, SCHEMAS_KEY, SENT_KEY } from './collections';

/** One unpublished difference, as people review it. Unlike a patch's changes, each can be dropped on its own. */
export interface Difference {
  /** In the later data, except for a removed list item, which is named by the index that it had. */
  readonly path: Path;
  readonly kind: 'changed' | 'added' | 'removed' | 'reordered' | 'renamed';
  /** For a collection that was reordered, its ids. For a rename, the old id. */
  readonly before: Json | undefined;
  readonly after: Json | undefined;
}

interface Comparison {
  readonly list: Difference[];
  readonly isForShow: boolean;
}

function compareLists(before: readonly Json[], after: readonly Json[], path: Path, out: Comparison): void {
  const matches = matchItems(before, after);
  const kept = new Uint8Array(before.length);
  const changed: number[] = [];
  let [last, isReordered] = [-1, false];
  for (let index = 0; index < after.length; index++) {
    const match = matches[index] ?? -1;
    if (match < 0 || before[match] !== after[index]) changed.push(index);
    if (match < 0) continue;
    kept[match] = 1;
    isReordered ||= match < last;
    last = match;
  }
  if (isReordered) out.list.push({ path, kind: 'reordered', before, after });
  for (let index = kept.indexOf(0); index >= 0; index = kept.indexOf(0, index + 1))
    compare(before[index], undefined, [...path, index], out);
  for (const index of changed) compare(before[matches[index] ?? -1], after[index], [...path, index], out);
}

function compareObjects(before: JsonObject, after: JsonObject, path: Path, out: Comparison): void {
  const changed = changedKeys(before, after);
  if (changed) {
    for (const key of changed) compare(before[key], after[key], [...path, key], out);
    return;
  }
  if (path.length === 1) {
    const was = keysOf(before).filter((key) => own(after, key) !== undefined);
    const now = keysOf(after).filter((key) => own(before, key) !== undefined);
    if (!equal(was, now)) out.list.push({ path, kind: 'reordered', before: was, after: now });
  }
  for (const [key, value] of entriesOf(before))
    if (value !== own(after, key)) compare(value, own(after, key), [...path, key], out);
  for (const [key, value] of entriesOf(after))
    if (own(before, key) === undefined) compare(undefined, value, [...path, key], out);
}

/** Two versions of a condition or an effect, which differ only in what its sentence says. */
function isOneRule(path: Path, before: JsonObject, after: JsonObject): boolean {
  const rest = ({ address: _, op: __, value: ___, ...others }: JsonObject): JsonObject => others;
  const isRule = ({ address, op }: JsonObject): boolean => typeof address === 'string' && typeof op === 'string';
  return typeof path.at(-1) === 'number' && isRule(before) && isRule(after) && equal(rest(before), rest(after));
}

function compare(before: Json | undefined, after: Json | undefined, path: Path, out: Comparison): void {
  if (before === after || (path.length === 1 && (path[0] === RENAMES_KEY || path[0] === SENT_KEY))) return;
  // A collection that comes or goes is listed record by record.
  const isSection =
    path.length === 1 && (isObject(before) || isObject(after)) && (before === undefined || after === undefined);
  // A schema is taken or dropped whole.
  if (path.length === 2 && path[0] === SCHEMAS_KEY && before !== undefined && after !== undefined) {
    if (!equal(before, after, true)) out.list.push({ path, kind: 'changed', before, after });
  } else if (
    out.isForShow &&
    isObject(before) &&
    isObject(after) &&
    (isLayout(path) || isOneRule(path, before, after))
  ) {
    if (!equal(before, after)) out.list.push({ path, kind: 'changed', before, after });
  } else if (isList(before) && isList(after)) compareLists(before, after, path, out);
  else if (isSection || (isObject(before) && isObject(after)))
    compareObjects(asObject(before), asObject(after), path, out);
  else
    out.list.push({
      path,
      kind: before === undefined ? 'added' : after === undefined ? 'removed' : 'changed',
      before,
      after,
    });
}

export function differences(before: JsonObject, after: JsonObject): Difference[] {
  const list: Difference[] = [];
  compare(before, after, [], { list, isForShow: false });
  return list;
}

/** A room's layout is one difference here, since it is read as one picture, and one stroke is many cells. So is a rule. */
export function differencesToShow(before: JsonObject, after: JsonObject): Difference[] {
  const list: Difference[] = [];
  compare(before, after, [], { list, isForShow: true });
  return list;
}

/** Sorts the members by rank. Those with a negative rank stay where they are. */
function resort<T>(members: readonly T[], rankOf: (member: T, index: number) => number): T[] {
  const ranked = members.map((member, index) => ({ member, rank: rankOf(member, index) }));
  const sorted = ranked.filter(({ rank }) => rank >= 0).sort((a, b) => b.rank - a.rank);
  return ranked.map(({ member, rank }) => (rank < 0 ? member : (sorted.pop() ?? { member }).member));
}

function restoreOrder(value: Json | undefined, before: readonly Json[]): Json {
  if (!isList(value)) {
    const ranks = new Map(before.map((key, index) => [key, index]));
    return objectOf(resort(entriesOf(asObject(value)), ([key]) => ranks.get(key) ?? -1));
  }
  const matches = matchItems(before, value);
  return resort(value, (_, index) => matches[index] ?? -1);
}

/** The path that a value of the later data had in the earlier one, where list items have moved. */
function earlierPath(before: JsonObject, after: JsonObject, path: Path): Path {
  const earlier: (string | number)[] = [];
  for (const [depth, step] of path.entries()) {
    const lists = [asList(getAt(before, earlier)), asList(getAt(after, path.slice(0, depth)))] as const;
    earlier.push(typeof step === 'number' ? (matchItems(...lists)[step] ?? step) : step);
  }
  return earlier;
}

/** Takes one difference back, and leaves the others. */
export function dropDifference(
  before: JsonObject,
  after: JsonObject,
  { path, kind, before: old }: Difference,
): JsonObject {
  if (kind === 'reordered') return updateAt(after, path, (value) => restoreOrder(value, asList(old)));
  const step = path.at(-1);
  if (kind !== 'removed' || old === undefined || step === undefined) return setAt(after, path, old);
  const parentPath = path.slice(0, -1);
  const was = getAt(before, earlierPath(before, after, parentPath));
  return updateAt(after, parentPath, (parent) => {
    if (typeof step === 'number') {
      const position = matchItems(asList(was), asList(parent)).findLastIndex((match) => match >= 0 && match < step) + 1;
      return asList(parent).toSpliced(position, 0, old);
    }
    const earlierKeys = keysOf(asObject(was));
    const ahead = new Set(earlierKeys.slice(0, earlierKeys.indexOf(step)));
    return withKey(asObject(parent), step, old, keysOf(asObject(parent)).findLastIndex((key) => ahead.has(key)) + 1);
  });
}

export function isLayout(path: Path): boolean {
  return path.length === 3 && path[0] === 'rooms' && path[2] === 'layout';
}
