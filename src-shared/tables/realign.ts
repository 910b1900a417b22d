import {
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
import { matchItems } from '../change/match';
import type { DraftChanges } from '../data/draft/changes';
import { type IdKind, withoutRepeatMark } from './table';

type Sides = readonly [base: JsonObject, value: JsonObject, published: JsonObject];

/** The key that each record of a group of the draft has now: its own in the file, else one that the file does not use. */
function followGroup(
  [base, value, published]: Sides,
  [was, drafted, now]: readonly [string[], string[], string[]],
  spareKey: (n: number) => string,
): Map<string, string> {
  const recordsOf = (side: JsonObject, keys: string[]): Json[] => keys.map((key) => own(side, key) ?? null);
  const moves = new Map<string, string>();
  const arrived = new Set(now);
  const pair = (from: string | undefined, to: string | undefined): void => {
    if (from !== undefined && to !== undefined && arrived.delete(to)) moves.set(from, to);
  };
  // What the author made may be in the file already, as after a publishing that was cut short.
  const earlier = new Set(recordsOf(base, was).map(canonical));
  const fresh = new Map<string, string[]>();
  for (const key of now) {
    const text = canonical(own(published, key));
    if (!earlier.has(text) && !fresh.get(text)?.push(key)) fresh.set(text, [key]);
  }
  for (const key of drafted.filter((each) => !equal(own(base, each), own(value, each))))
    pair(key, fresh.get(canonical(own(value, key)))?.shift());
  const [left, right] = [was.filter((key) => !moves.has(key)), [...arrived]];
  for (const [index, match] of matchItems(recordsOf(base, left), recordsOf(published, right)).entries())
    pair(left[match], right[index]);
  const taken = new Set(now);
  let n = 0;
  for (const key of new Set([...was, ...drafted])) {
    if (moves.has(key)) continue;
    let spare = key;
    while (taken.has(spare)) spare = spareKey(n++);
    taken.add(spare);
    moves.set(key, spare);
  }
  return moves;
}

function movesIn(sides: Sides, idKind: IdKind): Map<string, string> {
  const groups = new Map<string, [string[], string[], string[]]>();
  for (const [side, records] of sides.entries()) {
    for (const key of keysOf(records)) {
      const name = idKind === 'place' ? '' : withoutRepeatMark(key);
      const group = groups.get(name) ?? [[], [], []];
      groups.set(name, group);
      group[side]?.push(key);
    }
  }
  return new Map(
    [...groups]
      .filter(([name, group]) => group.flat().some((key) => key !== name))
      .flatMap(([name, group]) => [
        ...followGroup(sides, group, (n) => (idKind === 'place' ? String(n) : `${name}~${n + 2}`)),
      ]),
  );
}

/**
 * A record with no id of its own is known by its place, which changes when someone adds or removes another. This gives
 * the draft's records the keys that they have in the published game, so that a change stays with its record.
 */
export function realign(
  changes: DraftChanges,
  published: JsonObject,
  tables: ReadonlyMap<string, { readonly idKind: IdKind }>,
): DraftChanges {
  let { base, value } = changes;
  for (const [name, { idKind }] of tables) {
    const [was, drafted, now] = [own(base, name), own(value, name), own(published, name)];
    if (!isObject(was) || !isObject(drafted) || !isObject(now) || equal(was, now, true)) continue;
    const moves = movesIn([was, drafted, now], idKind);
    const moved = (records: JsonObject): JsonObject =>
      objectOf(entriesOf(records).map(([key, record]) => [moves.get(key) ?? key, record] as const));
    if (moves.size > 0) [base, value] = [withKey(base, name, moved(was)), withKey(value, name, moved(drafted))];
  }
  return { base, value };
}
