import * as z from 'zod';
import { asObject, entriesOf, equal, type Json, type JsonObject, own } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import type { RecordRef } from '../../src-shared/data/names';
import { followId, isReplaced, renamesBetween, withAllLogged } from '../../src-shared/data/renames';
import { deletedSince, digestOf, savedCollections, takeover } from '../../src-shared/data/reused-ids';
import type { Sqlite } from '../project/sqlite';

// A record that is dropped before it is published leaves nothing in the game's log. So the history notes which creation
// each version of a record comes from, and a restored one is not taken for another that has had its id since.

export const ORIGINS_TABLE = `CREATE TABLE IF NOT EXISTS origins_v1 (version TEXT PRIMARY KEY, origin TEXT NOT NULL)`;

const VERSIONS_KEPT = 100_000;
const originRow = z.object({ origin: z.string() }).optional();

function versionName({ collection, id }: RecordRef, digest: Json): string {
  return `${collection}:${id} ${digest}`;
}

function versionOf(game: JsonObject, record: RecordRef): string {
  return versionName(record, digestOf(getAt(game, [record.collection, record.id])));
}

/** Gives the first version of a record, if it was created on this machine. */
function originReader(sqlite: Sqlite): (version: string) => string | undefined {
  const query = sqlite.prepare('SELECT origin FROM origins_v1 WHERE version = ?');
  return (version) => originRow.parse(query.get(version))?.origin;
}

/** Gives the place that a record of `game` has in `other`, if it is there. */
function finderIn(other: JsonObject, game: JsonObject): (record: RecordRef) => RecordRef | undefined {
  const renames = renamesBetween(game, other);
  return ({ collection, id }) => {
    const there = followId(renames, collection, id);
    const isThere = getAt(other, [collection, there]) !== undefined && !isReplaced(renames, collection, id);
    return isThere ? { collection, id: there } : undefined;
  };
}

/** Of the records that players' saves hold values for, those that `before` does not have as they are. */
function changedRecords(before: JsonObject, after: JsonObject): RecordRef[] {
  return savedCollections(after).flatMap((collection) => {
    const was = own(before, collection);
    const changed = ([id, record]: readonly [string, Json]): boolean => !equal(getAt(was, [id]), record);
    if (was === own(after, collection)) return [];
    return entriesOf(asObject(own(after, collection)))
      .filter(changed)
      .map(([id]) => ({ collection, id }));
  });
}

export function noteOrigins(sqlite: Sqlite, master: JsonObject, before: JsonObject, after: JsonObject): void {
  const originOf = originReader(sqlite);
  const insert = sqlite.prepare('INSERT OR IGNORE INTO origins_v1 VALUES (?, ?)');
  const isAnyNoted = sqlite.prepare('SELECT 1 FROM origins_v1 WHERE version > ? AND version < ? LIMIT 1');
  const [inBefore, inMaster] = [finderIn(before, after), finderIn(master, after)];
  for (const record of changedRecords(before, after)) {
    const earlier = inBefore(record);
    // Most records were not created here, and need no digest.
    const name = earlier && `${earlier.collection}:${earlier.id}`;
    if (name ? !isAnyNoted.get(`${name} `, `${name}!`) : inMaster(record)) continue;
    const version = versionOf(after, record);
    const origin = earlier ? originOf(versionOf(before, earlier)) : version;
    if (origin !== undefined) insert.run(version, origin);
  }
  sqlite.prepare('DELETE FROM origins_v1 WHERE rowid < (SELECT max(rowid) FROM origins_v1) - ?').run(VERSIONS_KEPT);
}

/** A past state, which says of each record that is known not to be the published one of its id that it is another. */
export function withStrangersLogged(sqlite: Sqlite, master: JsonObject, state: JsonObject): JsonObject {
  const originOf = originReader(sqlite);
  const inMaster = finderIn(master, state);
  const deleted = new Map(savedCollections(state).map((name) => [name, deletedSince(master, state, name)]));
  const strangers = changedRecords(master, state).filter((record) => {
    const published = inMaster(record);
    const gone = deleted.get(record.collection)?.get(record.id);
    const version = published
      ? versionOf(master, published)
      : gone && versionName({ ...record, id: gone.id }, gone.digest);
    const theirs = version && originOf(version);
    return theirs !== undefined && theirs !== (originOf(versionOf(state, record)) ?? theirs);
  });
  return withAllLogged(state, strangers.map(takeover));
}
