import * as z from 'zod';
import { asObject, entriesOf, equal, type Json, type JsonObject, own } from '../../src-shared/change/json';
import { isClearlyOne } from '../../src-shared/change/likeness';
import { getAt } from '../../src-shared/change/path';
import type { Namesakes } from '../../src-shared/data/api';
import type { RecordRef } from '../../src-shared/data/names';
import { followId, isReplaced, renamesBetween, withAllLogged } from '../../src-shared/data/renames';
import { deletedSince, digestOf, savedCollections, takeover } from '../../src-shared/data/reused-ids';
import type { Sqlite } from '../project/sqlite';
import type { Published } from './master';

// A record that is dropped before it is published leaves nothing in the game's log. So the history notes which creation
// each version of a record comes from, and a restored one is not taken for another that has had its id since.
// A teammate's record has no known origin, but cannot be one that was dropped here unpublished. Otherwise the author is asked.

export const ORIGINS_TABLES = `CREATE TABLE IF NOT EXISTS origins_v1 (version TEXT PRIMARY KEY, origin TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS dropped_v1 (origin TEXT PRIMARY KEY)`;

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

function droppedReader(sqlite: Sqlite): (origin: string | undefined) => boolean {
  const query = sqlite.prepare('SELECT 1 FROM dropped_v1 WHERE origin = ?');
  return (origin) => origin !== undefined && query.get(origin) !== undefined;
}

/** Notes that these records of a draft have left it, and were never published. */
export function noteDropped(sqlite: Sqlite, draft: JsonObject, records: readonly RecordRef[]): void {
  const insert = sqlite.prepare('INSERT OR IGNORE INTO dropped_v1 SELECT origin FROM origins_v1 WHERE version = ?');
  for (const record of records) insert.run(versionOf(draft, record));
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

/** The records that `before` does not have as they are, of those that players' saves hold values for unless told. */
function changedRecords(before: JsonObject, after: JsonObject, collections = savedCollections(after)): RecordRef[] {
  return collections.flatMap((collection) => {
    const was = own(before, collection);
    const changed = ([id, record]: readonly [string, Json]): boolean => !equal(getAt(was, [id]), record);
    if (was === own(after, collection)) return [];
    return entriesOf(asObject(own(after, collection)))
      .filter(changed)
      .map(([id]) => ({ collection, id }));
  });
}

/** The records of `before` that neither `after` nor the master has. */
function droppedRecords(master: JsonObject, before: JsonObject, after: JsonObject): RecordRef[] {
  const [inAfter, inMaster] = [finderIn(after, before), finderIn(master, before)];
  return changedRecords(after, before).filter((record) => !inAfter(record) && !inMaster(record));
}

export function noteOrigins(sqlite: Sqlite, master: JsonObject, before: JsonObject, after: JsonObject): void {
  const originOf = originReader(sqlite);
  const insert = sqlite.prepare('INSERT OR IGNORE INTO origins_v1 VALUES (?, ?)');
  const isAnyNoted = sqlite.prepare('SELECT 1 FROM origins_v1 WHERE version > ? AND version < ? LIMIT 1');
  const isDropped = droppedReader(sqlite);
  const bringBack = sqlite.prepare(
    'DELETE FROM dropped_v1 WHERE origin = (SELECT origin FROM origins_v1 WHERE version = ?)',
  );
  noteDropped(sqlite, before, droppedRecords(master, before, after));
  const [inBefore, inMaster] = [finderIn(before, after), finderIn(master, after)];
  for (const record of changedRecords(before, after)) {
    const earlier = inBefore(record);
    // Most records were not created here, and need no digest.
    const name = earlier && `${earlier.collection}:${earlier.id}`;
    if (name ? !isAnyNoted.get(`${name} `, `${name}!`) : inMaster(record)) continue;
    const version = versionOf(after, record);
    const origin = earlier ? originOf(versionOf(before, earlier)) : version;
    if (!earlier) bringBack.run(version);
    if (origin !== undefined && !isDropped(origin)) insert.run(version, origin);
  }
  sqlite.prepare('DELETE FROM origins_v1 WHERE rowid < (SELECT max(rowid) FROM origins_v1) - ?').run(VERSIONS_KEPT);
}

/** A past state, which says of each record that is known not to be the published one of its id that it is another. */
export function withStrangersLogged(sqlite: Sqlite, master: JsonObject, state: JsonObject): JsonObject {
  const originOf = originReader(sqlite);
  const isDropped = droppedReader(sqlite);
  const inMaster = finderIn(master, state);
  const deleted = new Map(savedCollections(state).map((name) => [name, deletedSince(master, state, name)]));
  const strangers = changedRecords(master, state).filter((record) => {
    const published = inMaster(record);
    const gone = deleted.get(record.collection)?.get(record.id);
    const version = published
      ? versionOf(master, published)
      : gone && versionName({ ...record, id: gone.id }, gone.digest);
    if (!version) return false;
    const [mine, theirs] = [originOf(versionOf(state, record)), originOf(version)];
    return theirs === undefined ? isDropped(mine) : theirs !== (mine ?? theirs);
  });
  return withAllLogged(state, strangers.map(takeover));
}

/** The records of a past state that would inherit saves or what the plan says, though nothing shows that they are the published ones. */
export function doubtfulNamesakes(
  sqlite: Sqlite,
  { game: master, tables }: Published,
  state: JsonObject,
  { inPlan, isFromOtherBranch }: { inPlan: readonly RecordRef[]; isFromOtherBranch: boolean },
): Namesakes[] {
  const originOf = originReader(sqlite);
  const inMaster = finderIn(master, state);
  const saved = savedCollections(state);
  const planned = new Set(inPlan.map(({ collection, id }) => `${collection}:${id}`));
  const collections = [...new Set([...saved, ...inPlan.map(({ collection }) => collection)])];
  return changedRecords(master, state, collections).flatMap((record) => {
    const { collection, id } = record;
    const published = inMaster(record);
    if (!published || tables.get(collection)?.idKind === 'place') return [];
    const [was, now] = [asObject(getAt(state, [collection, id])), asObject(getAt(master, [collection, published.id]))];
    if (equal(was.name, now.name) && isClearlyOne(was, now)) return [];
    const [mine, theirs] = [originOf(versionOf(state, record)), originOf(versionOf(master, published))];
    // Origins are only noted where saves need them. There, two that this branch had from others are one.
    const isInDoubt = saved.includes(collection)
      ? mine !== theirs || (mine === undefined && isFromOtherBranch)
      : planned.has(`${collection}:${published.id}`);
    return isInDoubt ? { collection, id, publishedId: published.id } : [];
  });
}
