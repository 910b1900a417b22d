import * as z from 'zod';
import { hashOf } from '../change/hash';
import {
  asList,
  asObject,
  canonical,
  entriesOf,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { memoize } from '../change/memo';
import { getAt, type Path } from '../change/path';
import { parseAddress, reachedAddress, withRecordId } from './address';
import { RENAMES_KEY } from './collections';

export const renameSchema = z.object({
  collection: z.string(),
  /** Set where the id is that of a journal entry or a case: its quest or its enum, by the id that it had then. */
  record: z.string().optional(),
  from: z.string(),
  to: z.string(),
});

/** A record, a journal entry or a case that was given another id. */
export type Rename = z.infer<typeof renameSchema>;

/** The list of a record whose items have ids that a rename follows: a quest's journal, or an enum's cases. */
function entriesPath(collection: string, record: string): Path {
  return [collection, record, collection === 'story_enums' ? 'cases' : 'stages'];
}

export function entryIds(data: JsonObject, collection: string, record: string): (Json | undefined)[] {
  return asList(getAt(data, entriesPath(collection, record))).map((entry) => asObject(entry).id);
}

/** Where an entry's id stands in this game. */
export function entryIdPath(data: JsonObject, collection: string, record: string, id: string): Path {
  return [...entriesPath(collection, record), entryIds(data, collection, record).indexOf(id), 'id'];
}

/** What a game has recorded, oldest first, by key. */
export function renameLog(data: JsonObject): JsonObject {
  return asObject(own(data, RENAMES_KEY));
}

export function withRenameLog(data: JsonObject, log: JsonObject): JsonObject {
  return withKey(data, RENAMES_KEY, keysOf(log).length > 0 ? log : undefined);
}

const readLog = memoize(
  (log: JsonObject): ReadonlyMap<string, Rename> =>
    new Map(
      entriesOf(log).flatMap(([key, entry]) => {
        const parsed = renameSchema.safeParse(entry);
        return parsed.success ? [[key, parsed.data] as const] : [];
      }),
    ),
);

/** A game's renames, oldest first, by key. */
export function renamesOf(data: JsonObject): ReadonlyMap<string, Rename> {
  return readLog(renameLog(data));
}

/**
 * Adds to the log. The key comes from the entry and the earlier ones about its ids, so two branches that make the same
 * rename record it once, and one that reads the same after other renames is another.
 */
export function withLogged(data: JsonObject, entry: JsonObject): JsonObject {
  return withAllLogged(data, [entry]);
}

export function withAllLogged(data: JsonObject, entries: readonly JsonObject[]): JsonObject {
  const log = new Map(entriesOf(renameLog(data)));
  const renames = [...renamesOf(data)];
  for (const entry of entries) {
    const ids = [entry.from, entry.to];
    const earlier = renames.filter(
      ([, { collection, from, to }]) => collection === entry.collection && (ids.includes(from) || ids.includes(to)),
    );
    const stem = `r${hashOf(canonical(entry) + earlier.map(([key]) => key).join()).toString(36)}`;
    let key = stem;
    for (let count = 2; log.has(key); count++) key = `${stem}-${count}`;
    log.set(key, objectOf(entriesOf(entry)));
    const rename = renameSchema.safeParse(entry).data;
    if (rename) renames.push([key, rename]);
  }
  return entries.length > 0 ? withRenameLog(data, objectOf(log)) : data;
}

/** Adds to the log, with the entries `later` after the new ones. */
export function withLoggedBefore(data: JsonObject, entries: readonly JsonObject[], later: JsonObject): JsonObject {
  // They hold their keys while the new ones are given theirs.
  const held = withRenameLog(data, objectOf([...entriesOf(renameLog(data)), ...entriesOf(later)]));
  const all = entriesOf(renameLog(withAllLogged(held, entries)));
  return withRenameLog(data, objectOf([...all.filter(([key]) => own(later, key) === undefined), ...entriesOf(later)]));
}

export function reversed({ from, to, ...place }: Rename): Rename {
  return { ...place, from: to, to: from };
}

/** The renames that lead from one state of a game to another, in order. One that was undone since counts backwards. */
export function renamesBetween(before: JsonObject, after: JsonObject): Rename[] {
  const was = renamesOf(before);
  const now = renamesOf(after);
  if (was === now) return [];
  const undone = [...was].flatMap(([key, one]) => (now.has(key) ? [] : reversed(one))).reverse();
  return [...undone, ...renamesSince(after, [...was.keys()])];
}

/**
 * What to store beside ids that are taken from this game, to give to `renamesSince` later. It lists the renames whose
 * old id is in use again, since only those could be mistaken for later ones, and so is undefined in most games.
 */
export function renameStamp(data: JsonObject): string[] | undefined {
  const all = [...renamesOf(data)];
  const keys = all.flatMap(([key, one], index) => {
    if (one.record === undefined) return own(asObject(own(data, one.collection)), one.from) === undefined ? [] : key;
    const later = all.slice(index + 1).map(([, each]) => each);
    return entryIds(data, one.collection, followId(later, one.collection, one.record)).includes(one.from) ? key : [];
  });
  return keys.length > 0 ? keys : undefined;
}

/** By key, the renames left to follow for ids that have followed these. A merge may record one for a single branch's ids. */
export function unfollowed(data: JsonObject, keys: Iterable<string>): [key: string, rename: Rename][] {
  const known = new Set<Json | undefined>(keys);
  return [...renamesOf(data)].filter(([key]) => {
    const { only, unless } = asObject(own(renameLog(data), key));
    return !known.has(key) && (only === undefined || known.has(only)) && !asList(unless).some((one) => known.has(one));
  });
}

/** The renames that ids stored with this `renameStamp` have yet to follow. */
export function renamesSince(data: JsonObject, stamp: readonly string[] = []): Rename[] {
  return unfollowed(data, stamp).map(([, rename]) => rename);
}

/** The id that a record has after these renames. */
export function followId(renames: readonly Rename[], collection: string, id: string): string {
  return renames.reduce(
    (now, one) => (one.collection === collection && one.record === undefined && one.from === now ? one.to : now),
    id,
  );
}

/** An address after these renames. */
export function followAddress(renames: readonly Rename[], text: string): string {
  return renames.reduce((now, { collection, record, from, to }) => {
    const address = parseAddress(now);
    if (address?.collection !== collection) return now;
    if (record === undefined) return address.id === from ? withRecordId(address, to) : now;
    return address.id === record && address.entry === from ? reachedAddress(record, to) : now;
  }, text);
}

/** The id that a journal entry, or a case, has after these renames. `record` is its quest's or its enum's id before them. */
export function followEntry(renames: readonly Rename[], record: string, id: string, collection = 'quests'): string {
  let owner = record;
  let entry = id;
  for (const one of renames) {
    if (one.collection === collection && one.record === owner && one.from === entry) entry = one.to;
    owner = followId([one], collection, owner);
  }
  return entry;
}

/** The new id of each record of `before` that was renamed, however many times, on the way to `after`. */
export function renamesIn(before: JsonObject, after: JsonObject, collection: string): ReadonlyMap<string, string> {
  const renames = renamesBetween(before, after).filter((one) => one.collection === collection && !one.record);
  const moves = new Map<string, string>();
  for (const { from } of renames) {
    const to = followId(renames, collection, from);
    const isOnBothSides = own(asObject(own(before, collection)), from) && own(asObject(own(after, collection)), to);
    if (to !== from && isOnBothSides && !isReplaced(renames, collection, from)) moves.set(from, to);
  }
  return moves;
}

/** Whether a record was deleted on the way, as shown by another one taking the id that it had. */
export function isReplaced(renames: readonly Rename[], collection: string, id: string): boolean {
  let now = id;
  for (const one of renames) {
    if (one.collection !== collection || one.record !== undefined) continue;
    if (one.to === now) return true;
    if (one.from === now) now = one.to;
  }
  return false;
}
