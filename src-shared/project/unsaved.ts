import { Batch } from '../change/batch';
import { type ItemMap, itemMapOf, withItemMap } from '../change/item-map';
import {
  asList,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  objectOf,
} from '../change/json';
import { identityOf, isCell } from '../change/likeness';
import { hunksOf } from '../change/match';
import { type Conflict, type Merged, merge, type Side } from '../change/merge';
import { diff } from '../change/patch';
import { getAt, type Path, setAt } from '../change/path';
import { sharing } from '../change/sharing';

/** The records that an unsaved edit touched, as they were and as they became. */
export interface UnsavedWork {
  readonly base: JsonObject;
  readonly value: JsonObject;
  /** Once packed: which of their list items became which. */
  readonly items?: ItemMap | undefined;
}

/** What the handler knows of the other hands' work, and the values alone do not show. */
export interface Elsewhere {
  /** The tables that another program has written, which says nothing of which row became which. */
  readonly rewritten: readonly string[];
  /** What the saved draft asks about already. */
  readonly clashes: readonly Conflict[];
}

/** How a document's edits meet other hands' work. */
export interface DocumentMerging {
  merge(
    base: JsonObject,
    ours: JsonObject,
    theirs: JsonObject,
    keep?: (conflict: Conflict) => Side,
    elsewhere?: Elsewhere,
  ): Merged;
  pack(base: JsonObject, value: JsonObject): UnsavedWork;
  /** Packed work, under the keys that its records have in `latest`. */
  follow(work: UnsavedWork, latest: JsonObject): UnsavedWork;
}

export const PLAIN_MERGING: DocumentMerging = { merge, pack: packUnsaved, follow: (work) => work };

function touchedRecords(base: JsonObject, value: JsonObject): Path[] {
  const paths = diff(base, value).map(({ path }) => path.slice(0, typeof path[1] === 'string' ? 2 : 1));
  return [...new Map(paths.map((path) => [path.join('\0'), path])).values()];
}

function copyRecords(target: JsonObject, source: JsonObject, paths: readonly Path[]): JsonObject {
  const batch = new Batch(target);
  for (const path of paths) batch.set(path, getAt(source, path));
  return batch.result();
}

/** Whole, a list of cells this long would overflow the browser's storage. */
const CELLS_KEPT_WHOLE = 4000;

/** Where a value has lists of too many cells to keep whole. */
function cellLists(value: Json | undefined, path: Path): Path[] {
  if (isList(value)) return value.length > CELLS_KEPT_WHOLE && isCell(value[0]) ? [path] : [];
  return isObject(value) ? entriesOf(value).flatMap(([key, inner]) => cellLists(inner, [...path, key])) : [];
}

/** Such lists are cut down to the cells that changed. Cells merge one by one, so the others need not be there. */
function trimmed(work: UnsavedWork): UnsavedWork {
  return cellLists(work.base, []).reduce(({ base, value }, path) => {
    const after = getAt(value, path);
    if (!isList(after)) return { base, value };
    const hunks = hunksOf(asList(getAt(base, path)), after);
    const [removed, added] = [hunks.flatMap((hunk) => hunk.removed), hunks.flatMap((hunk) => hunk.added)];
    if (!removed.every(isCell) || !added.every(isCell)) return { base, value };
    return { base: setAt(base, path, removed), value: setAt(value, path, added) };
  }, work);
}

/** One side's cells, among those of `latest` that neither side names. */
function among(latest: JsonList, side: JsonList, other: JsonList): JsonList {
  const waiting = new Map(side.map((item) => [identityOf(item), item]));
  const named = new Set([...side, ...other].map(identityOf));
  const placed = latest.flatMap((item) => {
    const cell = identityOf(item);
    if (!named.has(cell)) return [item];
    const own = waiting.get(cell);
    waiting.delete(cell);
    return own === undefined ? [] : [own];
  });
  return [...placed, ...waiting.values()];
}

const RECORDS_MAPPED = 200;

/** Small enough for a recovery copy. Unlike a patch it can be merged in twice, so a save whose answer was lost is safe. */
export function packUnsaved(base: JsonObject, value: JsonObject): UnsavedWork {
  const paths = touchedRecords(base, value);
  const sections = objectOf(paths.filter((path) => path.length > 1).map(([name]) => [String(name), {}] as const));
  // Hatchery's own notes go along whole: they say which renames the work has seen.
  const notes = keysOf(base).flatMap((name) => (name.startsWith('$') && paths.length > 0 ? [[name]] : []));
  const all = [...paths, ...notes];
  const work = trimmed({ base: copyRecords(sections, base, all), value: copyRecords(sections, value, all) });
  // A map of an edit to so many records would overflow the browser's storage.
  const items = paths.length > RECORDS_MAPPED ? [] : itemMapOf(work.base, work.value);
  return items.length > 0 ? { ...work, items } : work;
}

/** Packed work that was read back, with the lineages that it had. Its base takes those of `latest`, where it is the same. */
export function withItemsOf({ base, value, items = [] }: UnsavedWork, latest: JsonObject): UnsavedWork {
  const shared = sharing(latest, base);
  return { base: shared, value: withItemMap(shared, value, items) };
}

/** The two whole sides to merge with `latest`. */
export function unpackUnsaved(work: UnsavedWork, latest: JsonObject): UnsavedWork {
  const paths = touchedRecords(work.base, work.value);
  const sides = { base: copyRecords(latest, work.base, paths), value: copyRecords(latest, work.value, paths) };
  return paths
    .flatMap((path) => cellLists(getAt(latest, path), path))
    .reduce(({ base, value }, path) => {
      const [was, now, cells] = [getAt(base, path), getAt(value, path), asList(getAt(latest, path))];
      if (!isList(was) || !isList(now) || !was.every(isCell) || !now.every(isCell)) return { base, value };
      return { base: setAt(base, path, among(cells, was, now)), value: setAt(value, path, among(cells, now, was)) };
    }, sides);
}
