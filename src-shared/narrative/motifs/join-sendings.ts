import { entriesOf, equal, type Json, type JsonObject, keysOf, objectOf, own } from '../../change/json';
import type { Sides } from '../../change/merge';
import { mergeGames } from '../../data/merge/merge-games';
import type { Sending } from '../plan';
import { withOwnTags, withRanksOf } from './item-tags';
import { editedAsGame, type Records } from './records';

/** Each key with the value of the side that changed it, and ours where both did. */
function joinKeys<V extends Json>(
  [base, ours, theirs]: Sides<Readonly<Record<string, V>>>,
  isSame: (a?: V, b?: V) => boolean,
): Record<string, V> {
  const keys = new Set([...keysOf(ours), ...keysOf(theirs)]);
  return Object.fromEntries(
    [...keys].flatMap((key) => {
      const value = isSame(own(base, key), own(ours, key)) ? own(theirs, key) : own(ours, key);
      return value === undefined ? [] : [[key, value] as const];
    }),
  );
}

/** Two sendings that were each made from `base`, as the one that the game holds once their records are merged. */
export function joinSendings([base, ours, theirs]: Sides<Sending>, data: JsonObject): Sending {
  const joinRecords = ([was, mine, yours]: Sides<Records>): Records =>
    editedAsGame(
      {},
      data,
      (format) => mergeGames({ ...format, ...was }, { ...format, ...mine }, { ...format, ...yours }).value,
    );
  const [was, mine, yours] = [withOwnTags(base), withOwnTags(ours), withOwnTags(theirs)];
  const joined = {
    ...ours,
    records: joinRecords([was.records, mine.records, yours.records]),
    before: joinRecords([base.before, ours.before, theirs.before]),
    roles: joinKeys<string>([base.roles, ours.roles, theirs.roles], equal),
    // A rank moves when another idea comes in, and is worked out again.
    ideas: joinKeys([base.ideas, ours.ideas, theirs.ideas], (a, b) => equal(unranked(a), unranked(b))),
  };
  return withRanksOf(joined, new Map([...yours.ids, ...mine.ids]));
}

function unranked(idea: Sending['ideas'][string] | undefined): Json | undefined {
  return (
    idea && objectOf(entriesOf(idea).map(([field, value]) => [field, typeof value === 'number' ? 0 : value] as const))
  );
}
