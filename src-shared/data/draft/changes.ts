import {
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  objectOf,
  own,
  withKey,
} from '../../change/json';
import { became } from '../../change/lineage';
import { type Members, namedItems } from '../../change/list-sides';
import { matchItems } from '../../change/match';
import { type Merged, mergeAt, sharedOrder, unionInOrder } from '../../change/merge';
import { getAt, type Path, setAt } from '../../change/path';
import { type GameMerging, hasOtherNames, isRecord, mergeGames } from '../merge/merge-games';
import { followId, renamesBetween } from '../renames';

/** An author's changes, as two whole games. Where they agree the draft has no opinion, and the master's value holds. */
export interface DraftChanges {
  /** What was published, at each place, when the author changed it. */
  readonly base: JsonObject;
  readonly value: JsonObject;
}

/** A collection that the master lacks counts as empty, so that changing one record does not bring back all the others. */
function withChangedSections(master: JsonObject, { base, value }: DraftChanges): JsonObject {
  return entriesOf(value).reduce((result, [name, section]) => {
    const was = own(base, name);
    const isLacking = own(master, name) === undefined && isObject(section) && isObject(was) && !equal(was, section);
    return isLacking ? withKey(result, name, {}) : result;
  }, master);
}

/** The master with the author's changes. Where it has changed the same value otherwise, they clash. */
export function applyDraft(changes: DraftChanges, master: JsonObject, merging?: GameMerging): Merged {
  return mergeGames(changes.base, changes.value, withChangedSections(master, changes), merging);
}

/** The value at one path, in each of the five versions of the game that a save compares. */
interface Place<T = Json | undefined> {
  readonly base: T;
  readonly value: T;
  readonly master: T;
  /** What the author saw, and what they made of it. */
  readonly shown: T;
  readonly edited: T;
}

function mapPlace<T, U>({ base, value, master, shown, edited }: Place<T>, map: (side: T) => U): Place<U> {
  return { base: map(base), value: map(value), master: map(master), shown: map(shown), edited: map(edited) };
}

function isAll<T extends Json>(place: Place, test: (side: unknown) => side is T): place is Place<T> {
  return Object.values(place).every(test);
}

/** Whether one changed value keeps its old base, or is from now on a change from the master's. */
function keepsBase({ base, value, master, shown, edited }: Place, isSettled: boolean): boolean {
  if (equal(base, value) || equal(base, edited)) return false;
  // The master already has this value, but another branch may not, so the draft keeps the change until it is edited.
  if (equal(shown, master)) return equal(edited, shown);
  return !isSettled && !equal(edited, master);
}

function rebaseMembers(place: Place<Members>, path: Path, isSettled: boolean): [string, Json][] {
  const { base, value, master } = place;
  const order = mapPlace(place, (members) => sharedOrder(members, ...Object.values(place)));
  const names = keepsBase(order, isSettled) ? unionInOrder(base, master) : unionInOrder(master, base);
  return names.flatMap((name): [string, Json][] => {
    const isUnchanged = base.get(name) === value.get(name);
    const member = isUnchanged
      ? master.get(name)
      : rebasePlace(
          mapPlace(place, (members) => members.get(name)),
          [...path, name],
          isSettled,
        );
    return member === undefined ? [] : [[name, member]];
  });
}

function rebaseList(place: Place<JsonList>, path: Path, isSettled: boolean): Json {
  const { base, shown, edited } = place;
  const named = mapPlace(place, (list) => namedItems(list, matchItems(base, list)));
  const [shownNames, matches] = [[...named.shown.keys()], matchItems(shown, edited)];
  const editedItems = new Map(edited.map((item, index) => [shownNames[matches[index] ?? -1] ?? `+${index}`, item]));
  return rebaseMembers({ ...named, edited: editedItems }, path, isSettled).map(([name, item]) =>
    // The master's own item was paired by a guess, which must not become a record.
    item === named.master.get(name) ? item : became(named.base.get(name), item),
  );
}

function rebaseParts(place: Place, path: Path, isSettled: boolean): Json | undefined {
  if (isAll(place, isList)) return rebaseList(place, path, isSettled);
  // An object that both sides made was joined by field, as if it had been there and empty.
  const isJoined = !isObject(place.base) && !isRecord(path);
  const objects = isJoined ? { ...place, base: {} } : place;
  if (!isAll(objects, isObject)) return keepsBase(place, isSettled) ? place.base : place.master;
  const members = mapPlace(objects, (object) => new Map(entriesOf(object)));
  const rebased = rebaseMembers(members, path, isSettled);
  return isJoined && rebased.length === 0 && !equal(place.edited, {}) ? place.base : objectOf(rebased);
}

function rebasePlace(place: Place, path: Path, isSettled: boolean): Json | undefined {
  const { base, value, master, edited } = place;
  if (equal(base, master, true) || equal(base, value, true)) return master;
  const hadClashes = (): boolean => mergeAt(path, [base, value, master], { isRecord }).conflicts.length > 0;
  // List items are matched by similarity, so a new base is kept only if it merges to the same value with no new conflict.
  const givesBack = (candidate: Json | undefined): boolean => {
    const merged = mergeAt(path, [candidate, edited, master], { isRecord });
    return equal(merged.value, edited, true) && (merged.conflicts.length === 0 || (!isSettled && hadClashes()));
  };
  const rebased = rebaseParts(place, path, isSettled);
  if (path.length === 0 || givesBack(rebased)) return rebased;
  return givesBack(base) ? base : master;
}

interface Edit {
  readonly shown: JsonObject;
  readonly edited: JsonObject;
  readonly isSettled?: boolean;
  readonly schemas?: JsonObject | undefined;
}

/** Where an id or a stage's number has changed, places cannot be compared one by one: the base is the master, but for clashes. */
function rebaseWhole(
  changes: DraftChanges,
  master: JsonObject,
  { shown, edited, isSettled, schemas }: Edit,
): JsonObject {
  const { conflicts } = applyDraft(changes, master, { schemas });
  if (isSettled || conflicts.length === 0) return master;
  const clashing = conflicts.reduce((base, { path: [section = '', id] }) => {
    if (typeof id !== 'string') return setAt(base, [section], getAt(changes.base, [section]));
    const idIn = (game: JsonObject, from: JsonObject, known: string): string =>
      followId(renamesBetween(from, game), String(section), known);
    const earlier = idIn(changes.base, shown, id);
    const published = idIn(master, changes.base, earlier);
    return setAt(base, [section, published], getAt(changes.base, [section, earlier]));
  }, master);
  const fitting = [clashing, changes.base].flatMap((base) => {
    const merged = applyDraft({ base, value: edited }, master, { schemas });
    return equal(merged.value, edited) ? { base, count: Math.min(merged.conflicts.length, conflicts.length) } : [];
  });
  return fitting.toSorted((a, b) => b.count - a.count).find(({ count }) => count > 0)?.base ?? master;
}

/**
 * The changes once `shown`, which is `applyDraft(changes, master)`, has been edited. They give back `edited` on this master.
 * What the author did not touch keeps its meaning on every other master, and a clash stays one unless `isSettled`.
 */
export function rebaseDraft(changes: DraftChanges, master: JsonObject, edit: Edit): DraftChanges {
  const { shown, edited, isSettled = false } = edit;
  const hasMoved = changes.base !== master;
  if (hasMoved && [master, changes.value, edited].some((game) => hasOtherNames(changes.base, game)))
    return { base: rebaseWhole(changes, master, edit), value: edited };
  const place = { ...changes, master: withChangedSections(master, changes), shown, edited };
  return { base: asObject(rebasePlace(place, [], isSettled)), value: edited };
}
