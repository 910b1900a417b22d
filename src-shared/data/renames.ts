import {
  asObject,
  canonical,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
  withKey,
} from '../change/json';
import { dotted } from '../change/path';
import { NO_SCHEMAS } from './project-context';
import { usesOf } from './uses';

/** Pairs each of `from` that is still free with a free one of `to` that shares a key with it. */
export function pairByKeys<T>(
  pairs: Map<T, T>,
  from: readonly T[],
  to: readonly T[],
  keysFor: (item: T, side: 'from' | 'to') => readonly string[],
): void {
  const taken = new Set(pairs.values());
  const waiting = new Map<string, T[]>();
  for (const item of to)
    for (const key of keysFor(item, 'to')) if (!waiting.get(key)?.push(item)) waiting.set(key, [item]);
  for (const item of from.filter((each) => !pairs.has(each))) {
    for (const key of keysFor(item, 'from')) {
      const match = waiting.get(key)?.find((candidate) => !taken.has(candidate));
      if (match === undefined) continue;
      pairs.set(item, match);
      taken.add(match);
      break;
    }
  }
}

/** The words of a text, in each of its languages. */
export function wordingsOf(text: Json | undefined): string[] {
  const all = isObject(text) ? entriesOf(text).map(([, words]) => words) : [text];
  return all.filter((words): words is string => typeof words === 'string' && words !== '');
}

/**
 * The new id of each record of a collection that was renamed between two games. Nothing records a rename, since a text
 * editor can make one: it is an id that went and one that came, named from the same place, or alike, or with one name.
 */
export function renamesIn(before: JsonObject, after: JsonObject, collection: string): ReadonlyMap<string, string> {
  const games = { from: before, to: after };
  const [was, now] = [asObject(own(before, collection)), asObject(own(after, collection))];
  const [gone, come] = [
    keysOf(was).filter((id) => !Object.hasOwn(now, id)),
    keysOf(now).filter((id) => !Object.hasOwn(was, id)),
  ];
  const pairs = new Map<string, string>();
  if (gone.length === 0 || come.length === 0) return pairs;
  const record = (id: string, side: 'from' | 'to'): Json | undefined => own(side === 'from' ? was : now, id);
  pairByKeys(pairs, gone, come, (id, side) => [canonical(record(id, side))]);
  pairByKeys(pairs, gone, come, (id, side) => wordingsOf(asObject(record(id, side)).name));
  pairByKeys(pairs, gone, come, (id, side) => {
    const content = withKey(asObject(record(id, side)), 'name', undefined);
    return entriesOf(content).some(([, value]) => isList(value)) ? [canonical(content)] : [];
  });
  pairByKeys(pairs, gone, come, (id, side) =>
    usesOf(games[side], NO_SCHEMAS, { collection, id }).map(({ path }) => dotted(path)),
  );
  return pairs;
}
