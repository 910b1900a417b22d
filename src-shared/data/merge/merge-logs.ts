import { asObject, entriesOf, type JsonObject, objectOf, own } from '../../change/json';
import type { Sides } from '../../change/merge';
import { hasId, inSteps } from '../carry-renames';
import {
  followId,
  isReplaced,
  type Rename,
  renameLog,
  renamesBetween,
  renamesOf,
  reversed,
  withLogged,
  withLoggedBefore,
  withRenameLog,
} from '../renames';
import { takeover } from '../reused-ids';

/** Theirs, then ours. Saves may know an entry of theirs that lost, so it stays, and its opposite follows. */
function joined(games: Sides<JsonObject>, overruled: ReadonlySet<string>): JsonObject {
  const [base = {}, ours = {}, theirs = {}] = games.map(renameLog);
  const stands = (key: string): boolean => !own(base, key) || (own(ours, key) && own(theirs, key)) !== undefined;
  const opposites = [...renamesOf(games[2])].flatMap(([key, one]) => (overruled.has(key) ? reversed(one) : []));
  const first = objectOf(entriesOf(theirs).filter(([key]) => stands(key)));
  const later = objectOf(entriesOf(ours).filter(([key]) => !own(theirs, key) && stands(key) && !overruled.has(key)));
  return renameLog(withLoggedBefore(withRenameLog({}, first), opposites.reverse(), later));
}

/** One for each record of theirs that we deleted, and whose id we gave to a record that they do not have. */
function takeoversByUs([base, ours, theirs]: Sides<JsonObject>, moves: readonly Rename[]): Rename[] {
  const mine = renamesBetween(base, ours);
  const yours = renamesBetween(base, theirs);
  return mine.flatMap(({ collection, record, to: id }, rank) => {
    const isFirst =
      isReplaced(mine.slice(0, rank + 1), collection, id) && !isReplaced(mine.slice(0, rank), collection, id);
    const isTheirs =
      hasId(base, { collection }, id) && followId(yours, collection, id) === id && !isReplaced(yours, collection, id);
    const isMoved = moves.some((move) => move.collection === collection && [move.from, move.to].includes(id));
    return record === undefined && isFirst && isTheirs && !isMoved ? takeover({ collection, id }) : [];
  });
}

/** The collections in which `log` leads a record of `game` elsewhere than `moves` do. */
function misled(game: JsonObject, log: JsonObject, moves: readonly Rename[]): Set<string> {
  const logged = renamesBetween(game, withRenameLog(game, log));
  const steps = inSteps(moves);
  const end = (renames: readonly Rename[], collection: string, id: string): string | undefined =>
    isReplaced(renames, collection, id) ? undefined : followId(renames, collection, id);
  const wrong = [...logged, ...moves].filter(({ collection, from, to }) =>
    [from, to].some(
      (id) => hasId(game, { collection }, id) && end(logged, collection, id) !== end(steps, collection, id),
    ),
  );
  return new Set(wrong.map(({ collection }) => collection));
}

/**
 * The log of a merged game, in which `renamed` has given their records its ids. Their side is the published one where
 * either is, so the log must lead from there. Where the two sides' entries do not, as when both swapped the same two ids,
 * ours make way for `renamed`.
 */
export function mergedLog(
  games: Sides<JsonObject>,
  overruled: ReadonlySet<string>,
  renamed: readonly Rename[],
): JsonObject {
  const [, , theirs] = games;
  const moves = [...renamed, ...takeoversByUs(games, renamed)];
  const log = joined(games, overruled);
  const wrong = misled(theirs, log, moves);
  if (wrong.size === 0) return log;
  const published = renameLog(theirs);
  const kept = entriesOf(objectOf([...entriesOf(published), ...entriesOf(log)])).filter(([key, entry]) => {
    const { collection, record } = asObject(entry);
    return own(record === undefined && wrong.has(String(collection)) ? published : log, key);
  });
  const steps = inSteps(moves.filter(({ collection }) => wrong.has(collection)));
  return renameLog(steps.reduce(withLogged, withRenameLog({}, objectOf(kept))));
}
