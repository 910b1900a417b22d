import { equal, type JsonObject } from '../../change/json';
import { getAt, type Path, setAt } from '../../change/path';
import { parseRecordRef } from '../../data/names';
import { followId, renamesBetween } from '../../data/renames';
import { readPlan } from '../read-plan';
import { usesOf, withReference } from './reconcile';
import { followReference, type Publishing } from './references';

/** The plan once a publishing has renamed or moved what it points at. It is the very same value where nothing did. */
export function withReferencesFollowing(data: JsonObject, publishing: Publishing): JsonObject {
  const plan = readPlan(data);
  const followed = usesOf(plan).reduce((result, use) => {
    const ref = followReference(use.ref, publishing);
    return equal(ref, use.ref) ? result : withReference(result, use, ref);
  }, data);
  const renames = renamesBetween(publishing.before.data, publishing.after.data);
  const names: Path[] = [
    ...[...plan.events.keys()].map((key) => ['events', key, 'written_on']),
    ...[...plan.ideas].flatMap(([key, { sent_as = [] }]) =>
      sent_as.map((_, index) => ['ideas', key, 'sent_as', index]),
    ),
  ];
  const named = names.reduce((result, at) => {
    const record = parseRecordRef(String(getAt(result, at) ?? ''));
    return record
      ? setAt(result, at, `${record.collection}:${followId(renames, record.collection, record.id)}`)
      : result;
  }, followed);
  return [...plan.stories].reduce(
    (result, [key, { sent_as: quest }]) =>
      quest === undefined ? result : setAt(result, ['stories', key, 'sent_as'], followId(renames, 'quests', quest)),
    named,
  );
}
