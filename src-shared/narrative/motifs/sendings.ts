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
import { joinSendings } from './join-sendings';
import { possibleSendings, withPresentRoles } from './old-sendings';

/** The draft can be undone through this many sendings, and the story still knows what it holds. */
export const SENDINGS_KEPT = 4;

/** A mark names more than the plan keeps, since a merge brings back the one at which two branches parted. */
const SENDINGS_NAMED = 100;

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

/** A sending that a game holds, and the one from which it and the latest both set out. */
interface Held {
  readonly key: string;
  readonly fork: string | undefined;
}

/** The latest sending that a game holds, then each that a teammate made beside it. */
function heldIn(data: JsonObject, plan: Plan, story: string): Held[] {
  const held: Held[] = [];
  const takenIn = new Set<string>();
  for (const { key, sending, mark } of markedIn(data, plan, story)) {
    const { records, before, after = [] } = mark;
    if (takenIn.has(key)) continue;
    if (records.length > 0 && hashOfRecords(data, records, renamesAfter(sending, data)) === before) continue;
    const fork = sendingsOf(plan, story).find(([other]) => takenIn.has(other) && after.includes(other));
    held.push({ key, fork: fork?.[0] });
    for (const earlier of after) takenIn.add(earlier);
  }
  return held;
}

/** The keys of the sendings that it takes to know what a game holds. */
export function keysNeededBy(data: JsonObject, plan: Plan, story: string): string[] {
  const held = heldIn(data, plan, story).flatMap(({ key, fork }) => (fork === undefined ? key : [key, fork]));
  return held.length > 0 ? held : keysOfSendingsIn(data, plan, story).slice(0, 1);
}

/** The keys of the sendings that a game may hold. Its mark names one; only release 0.1, which left none, leaves a doubt. */
function keysOfSendingsIn(data: JsonObject, plan: Plan, story: string): string[] {
  const [held] = heldIn(data, plan, story);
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
  const [latest, ...beside] = heldIn(data, plan, story);
  if (latest) {
    const followed = (key: string | undefined): Sending => {
      const sending = plan.sendings.get(key ?? '');
      return sending ? followedIn(data)(sending) : NOTHING_SENT;
    };
    const join = (all: Sending, { key, fork }: Held): Sending =>
      joinSendings([followed(fork), all, followed(key)], data);
    return [beside.reduce(join, followed(latest.key))];
  }
  return keysOfSendingsIn(data, plan, story).flatMap((key) => {
    const sending = plan.sendings.get(key);
    return sending ? withPresentRoles(followedIn(data)(sending), plan) : [];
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
  const takenIn = new Set(earlier.flatMap(({ key, mark }) => [key, ...(mark.after ?? [])]));
  const mark = {
    rank: (earlier[0]?.mark.rank ?? 0) + 1,
    records,
    before: hashOfRecords(before, records),
    ...(takenIn.size > 0 && { after: [...takenIn].slice(0, SENDINGS_NAMED) }),
  };
  return earlier
    .slice(SENDINGS_KEPT - 2)
    .reduce((data, { key }) => withSentMark(data, key, undefined), withSentMark(after, keyOf(sending), mark));
}
