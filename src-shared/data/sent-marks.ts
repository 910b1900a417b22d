import * as z from 'zod';
import { asObject, entriesOf, type JsonObject, keysOf, objectOf, own, withKey } from '../change/json';
import { SENT_KEY } from './collections';
import { parseRecordRef, type RecordRef } from './names';
import { followId, renamesOf } from './renames';

// A sending from the workshop leaves a mark in the game. It is undone, discarded, published and merged with the records,
// so it tells which sending a game holds.

const sentMark = z.object({
  /** Among the marks of one story, the highest is the latest. */
  rank: z.int(),
  /** What the sending changed in the game, as `COLLECTION:ID`. */
  records: z.array(z.string()),
  /** A hash of those records as they were, to tell when each has been put back by hand. */
  before: z.string(),
  /** The story's earlier sendings that this one takes in. Any other that is marked was made beside it, by a teammate. */
  after: z.array(z.string()).optional(),
});
export type SentMark = z.infer<typeof sentMark>;

/** By the key that the sending has in the plan. */
export function sentMarksOf(data: JsonObject): Map<string, SentMark> {
  return new Map(
    entriesOf(asObject(own(data, SENT_KEY))).flatMap(([key, value]) => {
      const mark = sentMark.safeParse(value).data;
      return mark ? [[key, mark] as const] : [];
    }),
  );
}

export function withSentMark(data: JsonObject, key: string, mark: SentMark | undefined): JsonObject {
  const all = withKey(asObject(own(data, SENT_KEY)), key, mark);
  const sorted = objectOf(entriesOf(all).sort(([a], [b]) => (a < b ? -1 : 1)));
  return withKey(data, SENT_KEY, keysOf(all).length > 0 ? sorted : undefined);
}

/** For what leaves the team: a mark names the records that its sending took out. */
export function withoutSentMarks(data: JsonObject): JsonObject {
  return withKey(data, SENT_KEY, undefined);
}

/** A part of a draft, with the mark of each sending that it publishes a record of. */
export function withSentMarksOf(
  part: JsonObject,
  draft: JsonObject,
  isGoing: (record: RecordRef) => boolean,
): JsonObject {
  const renames = [...renamesOf(draft).values()];
  const goes = (name: string): boolean => {
    const record = parseRecordRef(name);
    return (
      record !== undefined &&
      (isGoing(record) || isGoing({ ...record, id: followId(renames, record.collection, record.id) }))
    );
  };
  return [...sentMarksOf(draft)].reduce(
    (data, [key, mark]) => (mark.records.some(goes) ? withSentMark(data, key, mark) : data),
    part,
  );
}
