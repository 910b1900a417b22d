import {
  asObject,
  canonical,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { isClearlyOne, shareMostFields } from '../change/likeness';
import { matchItems } from '../change/match';
import type { Sides } from '../change/merge';
import { append } from '../change/multimap';
import type { DraftChanges } from '../data/draft/changes';
import { renameLog, renamesOf, withRenameLog } from '../data/renames';
import { sureRows } from './sure-rows';
import { type IdKind, withoutRepeatMark } from './table';

/** The kind of id of each table, by name. */
export type TableKinds = Iterable<readonly [string, { readonly idKind: IdKind }]>;

type Versions = Sides<JsonObject>;

interface Moves {
  /** The key that each record of the draft has now: its own in the file, else one that the file does not use. */
  readonly keys: Map<string, string>;
  /** The records that may as well have been replaced by the one that has their key now. */
  readonly doubted: Set<string>;
}

function followGroup(
  [base, value, published]: Versions,
  [was, drafted, now]: Sides<string[]>,
  spareKey: (n: number) => string,
  { keys, doubted }: Moves,
): void {
  const recordsOf = (side: JsonObject, group: string[]): Json[] => group.map((key) => own(side, key) ?? null);
  const arrived = new Set(now);
  const pair = (from: string | undefined, to: string | undefined): void => {
    if (from !== undefined && to !== undefined && arrived.delete(to)) keys.set(from, to);
  };
  // What the author made may be in the file already, as after a publishing that was cut short.
  const earlier = new Set(recordsOf(base, was).map(canonical));
  const fresh = new Map<string, string[]>();
  for (const key of now) {
    const text = canonical(own(published, key));
    if (!earlier.has(text)) append(fresh, text, key);
  }
  for (const key of drafted.filter((each) => !equal(own(base, each), own(value, each))))
    pair(key, fresh.get(canonical(own(value, key)))?.shift());
  const left = was.filter((key) => !keys.has(key));
  const right = [...arrived];
  const lists = [recordsOf(base, left), recordsOf(published, right)] as const;
  for (const [index, from] of sureRows(...lists).entries()) pair(left[from], right[index]);
  // The best guess says which row to show beside the author's, in the question.
  for (const [index, from] of matchItems(...lists).entries()) {
    const key = left[from];
    if (key === undefined || keys.has(key)) continue;
    pair(key, right[index]);
    doubted.add(key);
  }
  // A record still in doubt from an earlier time has no base to be known by.
  for (const key of left) if (!isObject(own(base, key)) && !keys.has(key)) pair(key, key);
  const taken = new Set(now);
  let n = 0;
  for (const key of new Set([...was, ...drafted])) {
    if (keys.has(key)) continue;
    let spare = key;
    while (taken.has(spare)) spare = spareKey(n++);
    taken.add(spare);
    keys.set(key, spare);
  }
}

function movesIn(sides: Versions, idKind: IdKind): Moves {
  const groups = new Map<string, [string[], string[], string[]]>();
  for (const [side, records] of sides.entries()) {
    for (const key of keysOf(records)) {
      const name = idKind === 'place' ? '' : withoutRepeatMark(key);
      const group = groups.get(name) ?? [[], [], []];
      groups.set(name, group);
      group[side]?.push(key);
    }
  }
  const moves: Moves = { keys: new Map(), doubted: new Set() };
  for (const [name, group] of groups) {
    if (group.flat().every((key) => key === name)) continue;
    followGroup(sides, group, (n) => (idKind === 'place' ? String(n) : `${name}~${n + 2}`), moves);
  }
  return moves;
}

/** The records of a table that have another key in `after`. One that is gone, and whose key another has, has none. */
export function movedRows(before: JsonObject, after: JsonObject, idKind: IdKind): Map<string, string | undefined> {
  const { keys, doubted } = movesIn([before, before, after], idKind);
  const isGone = (from: string, to: string): boolean => {
    const [was, now] = [own(before, from), own(after, to)];
    return now === undefined || doubted.has(from) || !(isClearlyOne(was, now) || shareMostFields(was, now));
  };
  const all = [...keys].map(([from, to]) => [from, isGone(from, to) ? undefined : to] as const);
  return new Map(all.filter(([from, to]) => from !== to && (to !== undefined || own(after, from) !== undefined)));
}

/** A draft that gives `rat~2` an id of its own means that record, whatever its key has become. */
function withRenamedKeys({ base, value }: DraftChanges, name: string, keys: Moves['keys']): JsonObject {
  return [...renamesOf(value)].reduce((game, [key, rename]) => {
    const from = rename.collection === name && !renamesOf(base).has(key) ? keys.get(rename.from) : undefined;
    return from === undefined ? game : withRenameLog(game, withKey(renameLog(game), key, { ...rename, from }));
  }, value);
}

/**
 * A record with no id of its own is known by its place, which changes when someone adds or removes another. This gives
 * the draft's records the keys that they have in the published game, so that a change stays with its record.
 */
export function realign(
  changes: DraftChanges,
  published: JsonObject,
  tables: TableKinds,
  isSame = isClearlyOne,
): DraftChanges {
  let { base, value } = changes;
  for (const [name, { idKind }] of tables) {
    const [was, drafted, now] = [base, value, published].map((game) => own(game, name));
    if (!isObject(was) || !isObject(drafted) || !isObject(now) || equal(was, now, true)) continue;
    const { keys, doubted } = movesIn([was, drafted, now], idKind);
    if (keys.size === 0) continue;
    const moved = (records: JsonObject): JsonObject =>
      objectOf(entriesOf(records).map(([key, record]) => [keys.get(key) ?? key, record] as const));
    // With no base, the author's record and the file's conflict as wholes, and are not mixed.
    const isInDoubt = (key: string, to: string): boolean =>
      own(now, to) !== undefined &&
      own(was, key) !== undefined &&
      !equal(own(now, to), own(drafted, key)) &&
      (doubted.has(key) || !isSame(own(was, key), own(now, to)));
    const known = [...keys]
      .flatMap(([key, to]) => (!equal(own(was, key), own(drafted, key)) && isInDoubt(key, to) ? key : []))
      .reduce((records, key) => withKey(records, key, null), was);
    value = withKey(withRenamedKeys({ base, value }, name, keys), name, moved(drafted));
    base = withKey(base, name, moved(known));
  }
  return { base, value };
}

/** The same for a few records that were kept apart from their table. They stay where the table still holds them all. */
export function realignSome(work: DraftChanges, latest: JsonObject, tables: TableKinds): DraftChanges {
  const hasShifted = (name: string): boolean => {
    const [was = {}, edited = {}, now = {}] = [work.base, work.value, latest].map((game) => asObject(own(game, name)));
    return [...keysOf(was), ...keysOf(edited)].some(
      (key) => !equal(own(now, key), own(was, key)) && !equal(own(now, key), own(edited, key)),
    );
  };
  return realign(
    work,
    latest,
    [...tables].filter(([name]) => hasShifted(name)),
    // Without its neighbours, a row that is only alike may be one that stood beside it all along.
    equal,
  );
}
