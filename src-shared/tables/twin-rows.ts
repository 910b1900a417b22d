import { hashOf } from '../change/hash';
import {
  asList,
  asObject,
  canonical,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
  withKey,
} from '../change/json';
import { isClearlyOne } from '../change/likeness';
import { memoize } from '../change/memo';
import { getAt, setAt } from '../change/path';
import type { DraftChanges } from '../data/draft/changes';
import type { TableKinds } from './realign';
import { type IdKind, withoutRepeatMark } from './table';

// No file can tell a row with no id from its twin. Work on one is given a base that neither side has, so that it conflicts.

/** Whether a row is known only by its place among others. */
function goesByPlace(rows: JsonObject, key: string, idKind: IdKind): boolean {
  return idKind === 'place' || key !== withoutRepeatMark(key) || own(rows, `${key}~2`) !== undefined;
}

/** Whether a row has passed one so like it that the two may have exchanged their values instead. */
function hasPassedTwin(before: JsonObject, ranks: ReadonlyMap<string, number>, key: string): boolean {
  const [rank = 0, place] = [ranks.get(key), keysOf(before).indexOf(key)];
  return entriesOf(before).some(([other, row], index) => {
    const otherRank = ranks.get(other);
    return otherRank !== undefined && index < place !== otherRank < rank && isClearlyOne(row, own(before, key));
  });
}

/** The fields in which `row` differs from both others. */
function ownFields(row: JsonObject, ...others: JsonObject[]): string[] {
  return [...new Set([row, ...others].flatMap(keysOf))].filter((field) =>
    others.every((other) => !equal(own(row, field), own(other, field))),
  );
}

/** A base from which each field that the author changed conflicts. Lists and objects would be joined, so there the row does. */
function disputed(was: JsonObject, mine: JsonObject, now: JsonObject): Json {
  const fields = ownFields(mine, was, now);
  const valuesOf = (field: string): (Json | undefined)[] => [own(mine, field), own(now, field)];
  if (fields.some((field) => valuesOf(field).every((value) => typeof value === 'object'))) return null;
  const neither = (field: string): Json => [null, false, ''].find((value) => !valuesOf(field).includes(value)) ?? null;
  return fields.reduce((row, field) => withKey(row, field, neither(field)), was);
}

/** A realigned draft that asks about work on a row which the file has changed too: a near twin may have replaced it. */
export function withNearTwinsAsked(changes: DraftChanges, published: JsonObject, tables: TableKinds): DraftChanges {
  let { base } = changes;
  for (const [name, { idKind }] of tables) {
    const [before, drafted, after] = [changes.base, changes.value, published].map((game) => own(game, name));
    if (!isObject(before) || !isObject(drafted) || !isObject(after) || equal(before, after, true)) continue;
    const ranks = new Map(keysOf(after).map((key, rank) => [key, rank]));
    const order = keysOf(before).flatMap((key) => ranks.get(key) ?? []);
    const isReordered = order.some((rank, index) => rank < (order[index - 1] ?? 0));
    for (const [key, was] of entriesOf(before)) {
      const [mine, now] = [own(drafted, key), own(after, key)];
      if (!isObject(was) || !isObject(mine) || !isObject(now) || equal(was, mine)) continue;
      if (!goesByPlace(before, key, idKind)) continue;
      if (ownFields(now, was, mine).length > 0 || (isReordered && hasPassedTwin(before, ranks, key)))
        base = setAt(base, [name, key], disputed(was, mine, now));
    }
  }
  return { ...changes, base };
}

/** In a recovery copy, by table: its rows that had an exact twin, and a digest of the rows that it leaves out. */
const TWINS_KEY = '$twins';

const digestOfObject = memoize((row: JsonObject) => hashOf(canonical(row)).toString(36));

function digestOf(row: Json | undefined): string {
  return isObject(row) ? digestOfObject(row) : canonical(row);
}

/** The digest of each row of `game` that the work does not hold, by key. */
function rowsBeside({ base, value }: DraftChanges, game: JsonObject, name: string): [string, string][] {
  const held = new Set([base, value].flatMap((side) => keysOf(asObject(own(side, name)))));
  return entriesOf(asObject(own(game, name))).flatMap(([key, row]) => (held.has(key) ? [] : [[key, digestOf(row)]]));
}

function placedRows({ base }: DraftChanges, game: JsonObject, name: string, idKind: IdKind): [string, Json][] {
  const all = asObject(own(game, name));
  return entriesOf(asObject(own(base, name))).flatMap(([key, row]) =>
    goesByPlace(all, key, idKind) ? [[key, row]] : [],
  );
}

/** Work that was packed from `game`, with a note of the twins that it had there. */
export function withTwinsNoted<W extends DraftChanges>(work: W, game: JsonObject, tables: TableKinds): W {
  let { base, value } = work;
  for (const [name, { idKind }] of tables) {
    const rows = placedRows(work, game, name, idKind).map(([, row]) => digestOf(row));
    if (rows.length === 0) continue;
    const beside = rowsBeside(work, game, name);
    const counts = new Map<string, number>();
    for (const digest of [...rows, ...beside.map(([, each]) => each)])
      counts.set(digest, (counts.get(digest) ?? 0) + 1);
    const twins = [...new Set(rows)].filter((digest) => counts.get(digest) !== 1);
    if (twins.length === 0) continue;
    const note = { twins, beside: hashOf(beside.join()) };
    [base, value] = [setAt(base, [TWINS_KEY, name], note), setAt(value, [TWINS_KEY, name], note)];
  }
  return { ...work, base, value };
}

/** `followed`, which is `packed` under its keys in `latest`. It asks about each row that had or has an exact twin, if its table changed. */
export function withExactTwinsAsked(
  packed: DraftChanges,
  followed: DraftChanges,
  latest: JsonObject,
  tables: TableKinds,
): DraftChanges {
  let { base } = followed;
  for (const [name, { idKind }] of tables) {
    const note = asObject(getAt(packed.base, [TWINS_KEY, name]));
    const rows = note.twins ? entriesOf(asObject(own(base, name))) : placedRows(followed, latest, name, idKind);
    if (rows.length === 0 || note.beside === hashOf(rowsBeside(packed, latest, name).join())) continue;
    const twins = new Set([...asList(note.twins), ...rowsBeside(followed, latest, name).map(([, digest]) => digest)]);
    for (const [key, row] of rows)
      if (twins.has(digestOf(row)) && !equal(row, getAt(followed.value, [name, key])))
        base = setAt(base, [name, key], null);
  }
  return { ...followed, base };
}
