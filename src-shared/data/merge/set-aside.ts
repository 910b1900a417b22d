import { asObject, entriesOf, type JsonObject, keysOf, objectOf, own } from '../../change/json';
import type { Sides } from '../../change/merge';
import { hasId } from '../carry-renames';
import { underLaterIds } from '../item-maps';
import {
  followId,
  isReplaced,
  type Rename,
  renameLog,
  renamesBetween,
  renamesOf,
  renamesSince,
  reversed,
  withAllLogged,
  withRenameLog,
} from '../renames';

// A creation is in no log, so whatever holds the id of a record that we created would follow their renames of that id.

/** A record that one branch created. */
interface Creation {
  readonly collection: string;
  /** Its id before that branch's own renames, and after them. */
  readonly first: string;
  readonly now: string;
  /** The key of the rename that took it from `first`. */
  readonly left: string | undefined;
  /** A save that has seen none of that branch's own renames may hold it. */
  readonly isInEarlySaves: boolean;
}

/** The renames of a side that are not in `common`, by key. */
function ownRenames(common: JsonObject, side: JsonObject): [string, Rename][] {
  return [...renamesOf(side)].filter(([key]) => !renamesOf(common).has(key));
}

function creationsIn(common: JsonObject, side: JsonObject, collection: string): Creation[] {
  const back = renamesBetween(side, common);
  const renames = ownRenames(common, side).filter(([, one]) => one.collection === collection && !one.record);
  return keysOf(asObject(own(side, collection))).flatMap((now) => {
    const first = followId(back, collection, now);
    if (hasId(common, { collection }, first) || isReplaced(back, collection, now)) return [];
    const [left] = renames.find(([, { from }]) => from === first) ?? [];
    const isInEarlySaves = left === undefined || !asObject(own(renameLog(side), left)).unpublished;
    return { collection, first, now, left, isInEarlySaves };
  });
}

function leadsTo(renames: readonly Rename[], collection: string, from: string, to: string): boolean {
  return followId(renames, collection, from) === to && !isReplaced(renames, collection, from);
}

/**
 * Where they too created a record under that id, the entries that tell the two apart name the renames that only one
 * branch's saves have seen. A save that may hold either record gives its value to neither.
 */
function toldApart(
  mine: Creation,
  yours: Creation | undefined,
  [ourKey, theirKey]: readonly (string | undefined)[],
): { scope: JsonObject; forgetting: JsonObject[] } {
  if (!yours) return { scope: {}, forgetting: [] };
  const keys = (...all: (string | undefined)[]): string[] => [...new Set(all.flatMap((key) => key ?? []))];
  const isOursByDefault = mine.left === undefined || (mine.isInEarlySaves && !yours.isInEarlySaves);
  const forget = { collection: mine.collection, forget: mine.first, unless: keys(ourKey, theirKey) };
  return {
    scope: isOursByDefault ? { unless: keys(theirKey, yours.left) } : { only: ourKey },
    forgetting: mine.isInEarlySaves && yours.isInEarlySaves ? [forget] : [],
  };
}

/** A merged game whose log moves each such record aside before their entries, and back after them. */
export function withCreationsSetAside([base, ours, theirs]: Sides<JsonObject>, merged: JsonObject): JsonObject {
  const entries = entriesOf(renameLog(merged));
  const isIn = (game: JsonObject, key: string): boolean => own(renameLog(game), key) !== undefined;
  const parting = entries.findIndex(([key]) => !isIn(base, key) && !(isIn(ours, key) && isIn(theirs, key)));
  const start = parting < 0 ? entries.length : parting;
  const end = Math.max(start, entries.findLastIndex(([key]) => isIn(theirs, key)) + 1);
  const upTo = (count: number): JsonObject => withRenameLog(base, objectOf(entries.slice(0, count)));
  const since = (count: number): Rename[] => renamesSince(merged, keysOf(renameLog(upTo(count))));
  const common = withRenameLog(underLaterIds(base, upTo(start)), renameLog(upTo(start)));
  const sides = [ours, theirs].map((side) => ownRenames(common, side));
  const firstKeys = sides.map(([first]) => first?.[0]);
  const [parted, afterTheirs] = [since(start), since(end)];

  const [before, between, after]: [JsonObject[], JsonObject[], JsonObject[]] = [[], [], []];
  for (const collection of new Set(sides.flat().map(([, rename]) => rename.collection))) {
    const yours = new Map(creationsIn(common, theirs, collection).map((one) => [one.first, one]));
    for (const mine of creationsIn(common, ours, collection)) {
      const { first, now } = mine;
      const rival = yours.get(first);

      // Two records that end under one id are a conflict.
      if (rival ? rival.now === now : leadsTo(parted, collection, first, now)) continue;
      const { scope, forgetting } = toldApart(mine, rival, firstKeys);
      const aside = `${first} (aside)`;
      const resumed = followId(afterTheirs.map(reversed).reverse(), collection, now);
      const isResumed = leadsTo(afterTheirs, collection, resumed, now);
      before.push(...forgetting, { collection, from: first, to: aside, ...scope });
      (isResumed ? between : after).push({ collection, from: aside, to: isResumed ? resumed : now, ...scope });
    }
  }
  if (before.length === 0) return merged;
  const added = entriesOf(renameLog(withAllLogged(merged, [...before, ...between, ...after]))).slice(entries.length);
  const log = [
    ...entries.slice(0, start),
    ...added.splice(0, before.length),
    ...entries.slice(start, end),
    ...added.splice(0, between.length),
    ...entries.slice(end),
    ...added,
  ];
  return withRenameLog(merged, objectOf(log));
}
