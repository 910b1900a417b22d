import { hashOf } from '../change/hash';
import {
  asObject,
  canonical,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { getAt } from '../change/path';
import { ADDRESS_FORMS } from './address';
import { isBookkeeping, isSettingsName } from './collections';
import { formatOf } from './format';
import { underLaterIds } from './item-maps';
import type { RecordRef } from './names';
import type { ProjectContext } from './project-context';
import {
  followId,
  isReplaced,
  type Rename,
  renameLog,
  renamesBetween,
  renamesOf,
  withAllLogged,
  withLogged,
  withLoggedBefore,
  withRenameLog,
} from './renames';

/** A new record takes a deleted one's id as if by a rename from an id that none can have, so it inherits nothing. */
export function takeover({ collection, id }: RecordRef): Rename {
  return { collection, from: `${id} (new)`, to: id };
}

function isTakeover({ collection, from, to }: Rename): boolean {
  return from === takeover({ collection, id: to }).from;
}

/** The records of `master` under the ids that `game` has for them, but for those whose id another has taken. */
function recordsUnderNewIds(master: JsonObject, game: JsonObject, collection: string): Map<string, Json> {
  return new Map(entriesOf(asObject(own(underLaterIds(master, game), collection))));
}

/** A draft in which `record` was just created. If it has the id of a published one that was deleted, that is recorded. */
export function withCreationLogged(master: JsonObject, draft: JsonObject, record: RecordRef): JsonObject {
  const { collection, id } = record;
  return recordsUnderNewIds(master, draft, collection).has(id) || deletedSince(master, draft, collection).has(id)
    ? withLogged(draft, takeover(record))
    : draft;
}

/**
 * `after`, which a paste, an import or a command made of the draft `before`, with the same said of each record that it
 * adds. One that comes back as it is published is that one, and a row's place is no id.
 */
export function withCreationsLogged(
  master: JsonObject,
  before: JsonObject,
  after: JsonObject,
  tables: ProjectContext['tables'],
): JsonObject {
  const published = underLaterIds(master, after);
  const held = underLaterIds(before, after);
  const taken = entriesOf(after).flatMap(([collection, records]) => {
    if (records === own(before, collection) || isBookkeeping(collection) || isSettingsName(collection)) return [];
    if (own(tables, collection)?.idKind === 'place') return [];
    const deleted = deletedSince(master, after, collection);
    return entriesOf(asObject(records)).flatMap(([id, record]) => {
      if (getAt(held, [collection, id]) !== undefined) return [];
      const was = getAt(published, [collection, id]);
      const gone = deleted.get(id);
      const isAnother = isObject(was) ? !equal(was, record) : gone && gone.digest !== digestOf(record);
      return isAnother ? takeover({ collection, id }) : [];
    });
  });
  return withAllLogged(after, taken);
}

/** Says that the game's addon notes, in each save, which entries it has seen. A save that notes none has seen no later one. */
const SAVES_ARE_DATED = { dated_saves: true };

/** A game about to be published for such an addon, with that entry before its first takeover. */
export function withSavesDated(master: JsonObject, game: JsonObject): JsonObject {
  const entries = entriesOf(renameLog(game));
  if (!renamesBetween(master, game).some(isTakeover) || entries.some(([, entry]) => equal(entry, SAVES_ARE_DATED)))
    return game;
  const drafted = entries.filter(([key]) => own(renameLog(master), key) === undefined);
  return withLoggedBefore(game, [SAVES_ARE_DATED], objectOf(drafted));
}

/** A game about to be published, with a mark on each rename from an id that its record never had in a player's save. */
export function withUnpublishedIdsMarked(master: JsonObject, game: JsonObject): JsonObject {
  const named = new Set<string>();
  const entries = entriesOf(renameLog(game)).map(([key, entry]) => {
    const rename = renamesOf(master).has(key) ? undefined : renamesOf(game).get(key);
    if (!rename || rename.record !== undefined) return [key, entry] as const;
    const { collection, from, to } = rename;
    const isNew = !named.has(`${collection}:${from}`) && getAt(master, [collection, from]) === undefined;
    named.add(`${collection}:${to}`);
    return [key, isNew && !isTakeover(rename) ? withKey(asObject(entry), 'unpublished', true) : entry] as const;
  });
  return named.size > 0 ? withRenameLog(game, objectOf(entries)) : game;
}

/** Those whose records have values in a player's save. */
export function savedCollections(game: JsonObject): string[] {
  const named = Object.values(ADDRESS_FORMS).flatMap(({ collection }) => collection ?? []);
  return [...new Set([...named, 'room_elements', ...formatOf(game).inventory])];
}

export function digestOf(record: Json | undefined): string {
  return hashOf(canonical(record)).toString(36);
}

/** The ids that earlier publishings deleted, each with a digest of its record. A state from before that does not list them. */
function deletedIds(draft: JsonObject, collection: string): Map<string, Json> {
  const entries = entriesOf(renameLog(draft)).map(([, entry]) => asObject(entry));
  return new Map(
    entries.flatMap((entry) => (entry.collection === collection ? entriesOf(asObject(entry.deleted)) : [])),
  );
}

/** The published deletions that a state from History knows nothing of, by the id that each record would have in it. */
export function deletedSince(
  master: JsonObject,
  state: JsonObject,
  collection: string,
): Map<string, { id: string; digest: Json }> {
  const unknown = entriesOf(renameLog(master)).filter(([key]) => own(renameLog(state), key) === undefined);
  const renames = renamesBetween(master, state);
  const gone = [...deletedIds(withRenameLog({}, objectOf(unknown)), collection)].filter(
    ([id]) => getAt(master, [collection, id]) === undefined && !isReplaced(renames, collection, id),
  );
  return new Map(gone.map(([id, digest]) => [followId(renames, collection, id), { id, digest }]));
}

/** A merged log in which the records that `side` deleted are also listed under the ids that the other side gave them. */
export function withDeletionsRenamed(log: JsonObject, side: JsonObject, moves: readonly Rename[]): JsonObject {
  const entries = moves.flatMap(({ collection, from, to }) => {
    const digest = getAt(side, [collection, from]) === undefined ? deletedIds(side, collection).get(from) : undefined;
    return digest === undefined ? [] : { collection, deleted: objectOf([[to, digest]]) };
  });
  return renameLog(entries.reduce(withLogged, withRenameLog({}, log)));
}

/** Without the takeovers whose record is again as it is published, as when each of its changes was discarded. */
function withoutVoidTakeovers(master: JsonObject, game: JsonObject): JsonObject {
  const isVoid = (key: string): boolean => {
    const rename = renamesOf(game).get(key);
    if (!rename || !isTakeover(rename) || renamesOf(master).has(key)) return false;
    const path = [rename.collection, rename.to];
    return getAt(game, path) !== undefined && equal(getAt(master, path), getAt(game, path));
  };
  const entries = entriesOf(renameLog(game));
  const standing = entries.filter(([key]) => !isVoid(key));
  return standing.length < entries.length ? withRenameLog(game, objectOf(standing)) : game;
}

/** `going`, all or part of `draft`, with each takeover of a deleted id. A record that comes back as it was is none. */
export function withTakeovers(master: JsonObject, going: JsonObject, draft = going): JsonObject {
  const game = withoutVoidTakeovers(master, going);
  const renames = renamesBetween(master, game);
  const taken = savedCollections(game).flatMap((collection) =>
    [...deletedIds(draft, collection)].flatMap(([id, digest]) => {
      if (getAt(master, [collection, id]) !== undefined || isReplaced(renames, collection, id)) return [];
      const now = followId(renames, collection, id);
      const record = getAt(game, [collection, now]);
      return (record === undefined ? now !== id : digestOf(record) !== digest) ? takeover({ collection, id }) : [];
    }),
  );
  if (taken.length === 0) return game;
  // They come before the draft's renames, which may have given the new record yet another id.
  const drafted = entriesOf(renameLog(game)).filter(([key]) => own(renameLog(master), key) === undefined);
  return withLoggedBefore(game, taken, objectOf(drafted));
}

/** The records that publishing `game` would start afresh in players' saves, since their id was another's. */
export function takeoversIn(master: JsonObject, game: JsonObject): RecordRef[] {
  const renames = renamesBetween(master, withTakeovers(master, game));
  return renames
    .filter(isTakeover)
    .map(({ collection, from }) => ({ collection, id: followId(renames, collection, from) }))
    .filter(({ collection, id }) => savedCollections(game).includes(collection) && getAt(game, [collection, id]));
}

/** A game about to be published over `master`, with the ids that it deletes. Players' saves still hold them. */
export function withDeletionsLogged(master: JsonObject, game: JsonObject): JsonObject {
  return savedCollections(master).reduce((result, collection) => {
    if (own(master, collection) === own(game, collection)) return result;
    const now = asObject(own(game, collection));
    const gone = [...recordsUnderNewIds(master, game, collection)].filter(([id]) => own(now, id) === undefined);
    const deleted = objectOf(gone.map(([id, record]) => [id, digestOf(record)] as const));
    return gone.length > 0 ? withLogged(result, { collection, deleted }) : result;
  }, game);
}
