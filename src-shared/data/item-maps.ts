import { type ItemMap, itemMapOf, withItemMap } from '../change/item-map';
import { asObject, entriesOf, type JsonObject, objectOf, own, withKey } from '../change/json';
import { sharing } from '../change/sharing';
import { followId, isReplaced, renamesBetween } from './renames';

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

/** Which list item became which between two versions of a document, whatever their records were renamed to. */
export function itemsBetween(before: JsonObject, after: JsonObject): ItemMap {
  return itemMapOf(underLaterIds(before, after), after);
}

/** `after`, as read from a file or a message, once it knows what `itemsBetween` said of it. */
export function withItemsFrom(before: JsonObject, after: JsonObject, items: ItemMap, isLatest = true): JsonObject {
  const earlier = underLaterIds(before, after);
  const mapped = withItemMap(earlier, after, items, isLatest);
  return earlier === before ? mapped : sharing(earlier, mapped);
}
