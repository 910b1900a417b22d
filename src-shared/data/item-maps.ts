import { changedParts, type ItemMap, itemMapOf, withItemMap } from '../change/item-map';
import {
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { became } from '../change/lineage';
import { followId, isReplaced, type Rename, renamesBetween } from './renames';

/** `before` with each record under the id that it has in `after`, and without those whose id another has taken. */
export function underLaterIds(before: JsonObject, after: JsonObject): JsonObject {
  const renames = renamesBetween(before, after).filter(({ record }) => record === undefined);
  return [...new Set(renames.map(({ collection }) => collection))].reduce((game, collection) => {
    const records = entriesOf(asObject(own(before, collection))).flatMap(([id, record]) =>
      isReplaced(renames, collection, id) ? [] : [[followId(renames, collection, id), record] as const],
    );
    return withKey(game, collection, objectOf(records));
  }, before);
}

type IsSame = (before: Json | undefined, after: Json | undefined) => boolean;

/** Tells the values that differ by these renames alone. One rename may rewrite thousands of lists, which need no map. */
function sameButFor(renames: readonly Rename[]): IsSame {
  const ids = new Set(renames.map(({ collection, from }) => `${from} ${followId(renames, collection, from)}`));
  const isSame: IsSame = (before, after) => {
    if (before === after) return true;
    if (typeof before === 'string' && typeof after === 'string') {
      const [was, now] = [before.split('.'), after.split('.')];
      return was.length === now.length && was.every((part, at) => part === now[at] || ids.has(`${part} ${now[at]}`));
    }
    if (isList(before))
      return isList(after) && before.length === after.length && before.every((item, at) => isSame(item, after[at]));
    if (!isObject(before) || !isObject(after)) return false;
    const keys = keysOf(before);
    return keys.length === keysOf(after).length && keys.every((key) => isSame(before[key], after[key]));
  };
  return isSame;
}

/** Hands on the lineages in each list that only a rename has touched. */
function inherit(before: Json | undefined, after: Json | undefined, isSame: IsSame): void {
  if (isObject(before) && isObject(after))
    for (const key of changedParts(before, after)) inherit(own(before, key), after[key], isSame);
  else if (isList(before) && isList(after) && isSame(before, after))
    for (const [at, item] of after.entries()) inherit(before[at], became(before[at], item), isSame);
}

/** Which list item became which between two versions of a document, whatever their records were renamed to. */
export function itemsBetween(before: JsonObject, after: JsonObject): ItemMap {
  return itemMapOf(underLaterIds(before, after), after, sameButFor(renamesBetween(before, after)));
}

/** `after`, as read from a file or a message, once it knows what `itemsBetween` said of it. */
export function withItemsFrom(before: JsonObject, after: JsonObject, items: ItemMap, isLatest = true): JsonObject {
  const earlier = underLaterIds(before, after);
  const mapped = withItemMap(earlier, after, items, isLatest);
  const renames = renamesBetween(before, after);
  if (renames.length > 0) inherit(earlier, mapped, sameButFor(renames));
  return mapped;
}
