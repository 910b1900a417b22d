import { asObject, canonical, equal, type JsonObject, keysOf, withKey } from '../../change/json';
import { memoize } from '../../change/memo';
import { getAt } from '../../change/path';
import { isBookkeeping } from '../../data/collections';
import { parseRecordRef } from '../../data/names';
import { followId, type Rename } from '../../data/renames';
import { type SentMark, sentMarksOf, withSentMark } from '../../data/sent-marks';
import type { Sending } from '../plan';
import type { Plan } from '../read-plan';
import { shortHash } from '../writing/references';
import { followSending, renamesAfter } from './follow-sending';
import { possibleSendings, withPresentRoles } from './old-sendings';

/** The draft can be undone through this many sendings, and the story still knows what it holds. */
export const SENDINGS_KEPT = 4;

export const NOTHING_SENT: Sending = { story: '', rank: 0, records: {}, before: {}, roles: {}, ideas: {} };

const followedIn = memoize((data: JsonObject) => memoize((sending: Sending) => followSending(sending, data)));

/** The latest first. */
export function sendingsOf(plan: Plan, story: string): [string, Sending][] {
  return [...plan.sendings].filter(([, sending]) => sending.story === story).sort(([, a], [, b]) => b.rank - a.rank);
}

/** Its key in the plan, and that of its mark in the game. */
export function keyOf(sending: Sending): string {
  return `s${shortHash(canonical(withKey(sending, 'rank', undefined)))}`;
}

function hashOfRecords(data: JsonObject, names: readonly string[], renames: readonly Rename[] = []): string {
  const records = names.map((name) => {
    const { collection = '', id = '' } = parseRecordRef(name) ?? {};
    return getAt(data, [collection, followId(renames, collection, id)]) ?? null;
  });
  return shortHash(canonical(records));
}

/** A story's sendings that have left their mark in a game, the latest first. */
function markedIn(data: JsonObject, plan: Plan, story: string): { key: string; sending: Sending; mark: SentMark }[] {
  const marks = sentMarksOf(data);
  return sendingsOf(plan, story)
    .flatMap(([key, sending]) => {
      const mark = marks.get(key);
      return mark ? { key, sending, mark } : [];
    })
    .sort((a, b) => b.mark.rank - a.mark.rank);
}

/** The keys of the sendings that a game may hold. Its mark names one; only release 0.1, which left none, leaves a doubt. */
function keysOfSendingsIn(data: JsonObject, plan: Plan, story: string): string[] {
  const held = markedIn(data, plan, story).find(
    ({ sending, mark: { records, before } }) =>
      records.length === 0 || hashOfRecords(data, records, renamesAfter(sending, data)) !== before,
  );
  if (held) return [held.key];
  const old = sendingsOf(plan, story).filter(([, { renames }]) => renames === undefined);
  const followed = old.map(([, sending]) => followedIn(data)(sending));
  return possibleSendings(data, followed).flatMap((index) => old[index]?.[0] ?? []);
}

/** The key of the sending that a game holds. The plan cannot say, since the draft may have been undone or discarded. */
export function keyOfSendingIn(data: JsonObject, plan: Plan, story: string): string | undefined {
  return keysOfSendingsIn(data, plan, story)[0];
}

/** The sending that a game holds, then any other that it may hold as well, with their records' present ids. */
export function sendingsIn(data: JsonObject, plan: Plan, story: string): Sending[] {
  return keysOfSendingsIn(data, plan, story).flatMap((key) => {
    const sending = plan.sendings.get(key);
    if (!sending) return [];
    const followed = followedIn(data)(sending);
    return sending.renames ? followed : withPresentRoles(followed, plan);
  });
}

export function sendingIn(data: JsonObject, plan: Plan, story: string): Sending {
  return sendingsIn(data, plan, story)[0] ?? NOTHING_SENT;
}

function changedRecords(before: JsonObject, after: JsonObject): string[] {
  return keysOf(after).flatMap((collection) => {
    const was = asObject(before[collection]);
    const now = asObject(after[collection]);
    if (was === now || isBookkeeping(collection)) return [];
    return [...new Set([...keysOf(was), ...keysOf(now)])].flatMap((id) =>
      equal(getAt(was, [id]), getAt(now, [id])) ? [] : `${collection}:${id}`,
    );
  });
}

/** `after` with the mark of the sending that made it from `before`. The story's oldest marks go. */
export function withMarkOf(sending: Sending, plan: Plan, before: JsonObject, after: JsonObject): JsonObject {
  const earlier = markedIn(before, plan, sending.story).filter(({ key }) => key !== keyOf(sending));
  const records = changedRecords(before, after);
  const mark = { rank: (earlier[0]?.mark.rank ?? 0) + 1, records, before: hashOfRecords(before, records) };
  return earlier
    .slice(SENDINGS_KEPT - 2)
    .reduce((data, { key }) => withSentMark(data, key, undefined), withSentMark(after, keyOf(sending), mark));
}
