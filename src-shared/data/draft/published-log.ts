import { entriesOf, equal, type JsonObject, objectOf, own } from '../../change/json';
import { type Rename, renameLog, renamesOf, reversed, withLoggedBefore, withRenameLog } from '../renames';

/** Without this, the log would double at each return to one old state. */
function withoutRoundTrips(renames: readonly Rename[]): Rename[] {
  const kept: Rename[] = [];
  for (const rename of renames) {
    if (equal(kept.at(-1), reversed(rename))) kept.pop();
    else kept.push(rename);
  }
  return kept;
}

/**
 * A game about to be published over `master`. Players' saves may know any published rename, so the log only grows:
 * one that was undone since stays, and is followed by its opposite.
 */
export function withPublishedLog(master: JsonObject, game: JsonObject): JsonObject {
  const published = renameLog(master);
  const drafted = renameLog(game);
  const added = entriesOf(drafted).filter(([key]) => own(published, key) === undefined);
  // A publishing that was cut short has recorded the opposite already, and its collection is as the draft has it.
  const renamed = new Set(added.map(([key]) => renamesOf(game).get(key)?.collection));
  const isSettled = (collection: string): boolean =>
    !renamed.has(collection) && equal(own(master, collection), own(game, collection));
  const all = [...renamesOf(master)];
  // Equal records alone do not show it: two that are alike may have swapped their ids.
  const hasOpposite = (rename: Rename, rank: number): boolean =>
    all.slice(rank + 1).some(([key, later]) => own(drafted, key) && equal(later, reversed(rename)));
  const undone = all
    .filter(([key, one], rank) => !own(drafted, key) && !(isSettled(one.collection) && hasOpposite(one, rank)))
    .reverse();
  const opposites = withoutRoundTrips(undone.map(([, rename]) => reversed(rename)));
  const log = renameLog(withLoggedBefore(master, opposites, objectOf(added)));
  return equal(log, drafted, true) ? game : withRenameLog(game, log);
}

/** What is left of a draft once its part `going` has made the master `after`: the new log, then the renames held back. */
export function withUnpublishedLog(
  draft: JsonObject,
  { before, going, after }: { before: JsonObject; going: JsonObject; after: JsonObject },
): JsonObject {
  const drafted = renameLog(draft);
  const isStillUndone = (key: string): boolean =>
    renamesOf(before).has(key) && renamesOf(going).has(key) && own(drafted, key) === undefined;
  const published = entriesOf(renameLog(after)).filter(([key]) => !isStillUndone(key));
  const held = entriesOf(drafted).filter(([key]) => own(renameLog(going), key) === undefined);
  return withRenameLog(draft, objectOf([...published, ...held]));
}
