import { asObject, equal, type Json, type JsonObject } from '../change/json';
import { getAt } from '../change/path';
import { Failure } from '../messages/failure';
import { entryIds, followEntry, followId, type Rename, renamesBetween, renamesIn } from './renames';
import { applyRename } from './uses';

/** Whether a game has a record, or with `record` a journal entry or a case, of this id. */
export function hasId(
  data: JsonObject,
  { collection, record }: Pick<Rename, 'collection' | 'record'>,
  id: string,
): boolean {
  if (record === undefined) return getAt(data, [collection, id]) !== undefined;
  return entryIds(data, collection, record).includes(id);
}

/** One rename for each record that has another id in `after`, however many steps it took. */
export function recordsRenamed(before: JsonObject, after: JsonObject): Rename[] {
  const collections = new Set(renamesBetween(before, after).map(({ collection }) => collection));
  return [...collections].flatMap((collection) =>
    [...renamesIn(before, after, collection)].map(([from, to]) => ({ collection, from, to })),
  );
}

/** The same for journal entries and cases. Each names its record by the id that it has in `after`. */
export function entriesRenamed(before: JsonObject, after: JsonObject): Rename[] {
  const renames = renamesBetween(before, after);
  const inner = renames.filter(({ record }) => record !== undefined);
  const ids = new Set(inner.map(({ from }) => from));
  return [...new Set(inner.map(({ collection }) => collection))].flatMap((collection) =>
    Object.keys(asObject(before[collection])).flatMap((record) =>
      [...ids].flatMap((from) => {
        if (!hasId(before, { collection, record }, from)) return [];
        const to = followEntry(renames, record, from, collection);
        const rename = { collection, record: followId(renames, collection, record), from, to };
        return to !== from && hasId(after, rename, to) ? [rename] : [];
      }),
    ),
  );
}

/** A number, since some tables can hold no other id. */
const SPARE_ID = String(Number.MAX_SAFE_INTEGER);

export function isAmong(one: Rename, other: Rename): boolean {
  return one.collection === other.collection && one.record === other.record;
}

function tryRename(data: JsonObject, schemas: JsonObject, rename: Rename): JsonObject {
  if (hasId(data, rename, rename.to)) return data;
  try {
    return applyRename(data, schemas, rename);
  } catch (error) {
    if (error instanceof Failure) return data;
    throw error;
  }
}

/** Renames that are meant all at once, as steps to take one by one. Two that swap their ids go through a spare one. */
export function inSteps(renames: readonly Rename[]): Rename[] {
  const waiting = [...renames];
  const steps: Rename[] = [];
  while (waiting.length > 0) {
    const free = waiting.findIndex((one) => !waiting.some((other) => isAmong(one, other) && other.from === one.to));
    const [next] = waiting.splice(Math.max(0, free), 1);
    if (!next) break;
    steps.push(free < 0 ? { ...next, to: SPARE_ID } : next);
    if (free < 0) waiting.push({ ...next, from: SPARE_ID });
  }
  return steps;
}

/** Makes renames all at once. One whose new id is another's is left out. */
export function withIds(data: JsonObject, schemas: JsonObject, renames: readonly Rename[]): JsonObject {
  return inSteps(renames).reduce((result, step) => tryRename(result, schemas, step), data);
}

/** The review asks at each keystroke, with the same master and the same renames. */
const lastRenamed = new WeakMap<JsonObject, { renames: Json; schemas: JsonObject; game: JsonObject }>();

/** `before` with the ids of `after`, so that what still differs between them is what was really changed. */
export function withIdsOf(before: JsonObject, after: JsonObject, schemas: JsonObject): JsonObject {
  const records = recordsRenamed(before, after);
  const entries = entriesRenamed(before, after);
  const renames = [...records, ...entries];
  const last = lastRenamed.get(before);
  if (last?.schemas === schemas && equal(last.renames, renames)) return last.game;
  const game = withIds(withIds(before, schemas, records), schemas, entries);
  lastRenamed.set(before, { renames, schemas, game });
  return game;
}
