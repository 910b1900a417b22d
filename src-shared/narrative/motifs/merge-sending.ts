import { followItems } from '../../change/follow';
import {
  asList,
  asObject,
  entriesOf,
  equal,
  isList,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
} from '../../change/json';
import { type Conflict, type MergeRules, mergeAt, type Side, unionInOrder } from '../../change/merge';
import { getAt, type Path, setAt, startsWith } from '../../change/path';
import { renumberStages } from '../../data/journal';
import { NO_SCHEMAS } from '../../data/project-context';
import { deleteRecords } from '../../data/records';
import { usesOf } from '../../data/uses';
import { type Sent, withoutTags } from './item-tags';
import { withTranslationsKept } from './kept-translations';
import { withPartsAligned } from './moved-parts';
import { editedAsGame, has, type Records, recordsIn } from './records';

/** In a conflict, ours is the draft and theirs is what the ideas now say. */
export type Keep = (conflict: Conflict) => Side;

function created({ records, before }: Sent): Records {
  return recordsIn(records)
    .filter((record) => !has(before, record))
    .reduce((all, { collection, id, value }) => setAt(all, [collection, id], value), {});
}

/** Merges three versions of a record. A missing list counts as an empty one, so that each side's items are told apart. */
function mergeRecord(path: Path, [base, ours, theirs]: readonly JsonObject[], rules: MergeRules): JsonObject {
  const lists = [base, ours, theirs].flatMap((side) => entriesOf(side).filter(([, value]) => isList(value)));
  const filled = (side: JsonObject = {}): JsonObject =>
    lists.reduce((record, [field]) => (record[field] === undefined ? setAt(record, [field], []) : record), side);
  const merged = asObject(mergeAt(path, [filled(base), filled(ours), filled(theirs)], rules).value);
  return objectOf(entriesOf(merged).filter(([field, value]) => !equal(value, []) || equal(ours?.[field], [])));
}

/** The game without what a sending brought. What was edited beside it since stays. */
export function withoutSending(data: JsonObject, sending: Sent): JsonObject {
  const bare = entriesOf(created(sending)).reduce(
    (game, [collection, records]) =>
      game[collection] === undefined ? game : deleteRecords(game, collection, keysOf(asObject(records))),
    data,
  );
  return recordsIn(sending.before)
    .filter((record) => has(data, record))
    .reduce((game, { collection, id, value }) => {
      const path = [collection, id];
      const versions = [getAt(sending.records, path), getAt(data, path), value].map(asObject);
      return setAt(game, path, mergeRecord(path, versions, { keep: () => 'theirs' }));
    }, bare);
}

/** Takes a record out of what was sent, with the items of lists that name it, so that the merge brings it all anew. */
function withoutRecord(records: Records, data: JsonObject, collection: string, id: string): Records {
  return editedAsGame(setAt(records, [collection, id], undefined), data, (game) =>
    usesOf(game, NO_SCHEMAS, { collection, id })
      .toReversed()
      .reduce((rest, { path }) => {
        const item = path.findLastIndex((step) => typeof step === 'number');
        return setAt(rest, item < 0 ? path : path.slice(0, item + 1), undefined);
      }, game),
  );
}

/** The story's own records take the places that they had in the collection, and new ones go beside them. */
function withOwnRecords(present: JsonObject, wasOwn: ReadonlySet<string>, own: JsonObject): JsonObject {
  const [all, mine] = [new Map(entriesOf(present)), new Map(entriesOf(own))];
  const staying = [...mine.keys()].filter((id) => all.has(id));
  const order = [...all.keys()].flatMap((id) => (mine.has(id) ? (staying.shift() ?? []) : wasOwn.has(id) ? [] : id));
  const lead = new Map<string, Json>(order.map((id) => [id, null]));
  return objectOf(unionInOrder(lead, mine).map((id) => [id, mine.get(id) ?? all.get(id)]));
}

/** A stage is a journal entry's rank. Each side is renumbered for the merged journal, so that the numbers can be merged. */
function withOneNumbering(data: JsonObject, was: Sent, now: Sent, keep: Keep): [Records, JsonObject, Records] {
  let sides: [Records, JsonObject, Records] = [created(was), data, created(now)];
  for (const quest of new Set([was, now].flatMap(({ records }) => keysOf(asObject(records.quests))))) {
    const path = ['quests', quest, 'stages'];
    const journal = (...sources: JsonObject[]): readonly Json[] =>
      asList(getAt(sources.find((source) => has(source, { collection: 'quests', id: quest })) ?? {}, path));
    const [base, ours, theirs] = [journal(was.records, now.before), journal(data), journal(now.records, was.before)];
    const merged = asList(mergeAt(path, [base, ours, theirs], { keep }).value);
    const renumbered = (game: JsonObject, entries: readonly Json[]): JsonObject => {
      const origins = followItems(entries, merged);
      const numbers = entries.map((_, index) => origins.indexOf(index) + 1 || index + 1);
      return renumberStages(game, NO_SCHEMAS, quest, numbers);
    };
    sides = [
      editedAsGame(sides[0], data, (game) => renumbered(game, base)),
      renumbered(sides[1], ours),
      editedAsGame(sides[2], data, (game) => renumbered(game, theirs)),
    ];
  }
  return sides;
}

function mergeAligned(data: JsonObject, last: Sent, now: Sent, keep: Keep, source: string): JsonObject {
  const taken = (conflict: Conflict): Json | undefined => withTranslationsKept(conflict, source);
  // A record that was deleted in the data manager, and that the ideas still make, is a clash.
  const restored = recordsIn(created(last)).filter(({ collection, id, value }) => {
    const [path, theirs] = [[collection, id], getAt(now.records, [collection, id])];
    if (theirs === undefined || getAt(data, path) !== undefined) return false;
    return keep({ path, theirs: theirs ?? value }) === 'theirs';
  });
  const was = {
    ...last,
    records: restored.reduce((all, { collection, id }) => withoutRecord(all, data, collection, id), last.records),
  };
  const [base, present, theirs] = withOneNumbering(data, was, now, keep);

  let result = present;
  for (const collection of new Set([...keysOf(base), ...keysOf(theirs)])) {
    const [all, sent] = [asObject(present[collection]), asObject(base[collection])];
    const wasOwn = new Set(keysOf(sent));
    const ours = objectOf(entriesOf(all).filter(([id]) => wasOwn.has(id)));
    // An order that both sides changed is not worth a question.
    const { value } = mergeAt([collection], [sent, ours, asObject(theirs[collection])], {
      keep: (conflict) => (conflict.path.length === 1 ? 'ours' : keep(conflict)),
      taken,
    });
    result = setAt(result, [collection], withOwnRecords(all, wasOwn, asObject(value)));
  }
  const changed = [...recordsIn(was.before).filter((record) => !has(now.before, record)), ...recordsIn(now.before)];
  const bare = withoutSending(present, last);
  for (const { collection, id } of changed.filter((record) => has(present, record))) {
    const path = [collection, id];
    const version = ({ records }: Sent): Json | undefined => getAt(records, path) ?? getAt(bare, path);
    result = setAt(
      result,
      path,
      mergeRecord(path, [version(was), getAt(present, path), version(now)].map(asObject), { keep, taken }),
    );
  }

  // What the ideas no longer make stays for as long as something else names it.
  for (let dropped = recordsIn(base); ; ) {
    dropped = dropped.filter((record) => has(present, record) && !has(result, record));
    const needed = dropped.find((record) => usesOf(result, NO_SCHEMAS, record).length > 0);
    if (!needed) return result;
    result = setAt(result, [needed.collection, needed.id], getAt(present, [needed.collection, needed.id]));
  }
}

function mergeFrom(data: JsonObject, last: Sent, now: Sent, source: string, keep: Keep): JsonObject {
  const [was, game, sent] = withPartsAligned([last, data, now]);
  return withoutTags(mergeAligned(game, was, sent, keep, source), last, now);
}

/**
 * Brings into a game the difference between two sendings, as a three-way merge. Where the game may as well hold one of
 * the `rivals` as `last`, each record that would then come out otherwise is a conflict. `source` is the game's first language.
 */
export function mergeSending(
  data: JsonObject,
  [last, ...rivals]: readonly [Sent, ...Sent[]],
  now: Sent,
  source: string,
  keep: Keep,
): JsonObject {
  const others = rivals.map((rival) => mergeFrom(data, rival, now, source, () => 'ours'));
  const first = others.length > 0 ? mergeFrom(data, last, now, source, () => 'ours') : data;
  const records = [last, ...rivals, now].flatMap((sent) => recordsIn(sent.records));
  const doubted = [
    ...new Map(records.map(({ collection, id }) => [`${collection}:${id}`, [collection, id]])).values(),
  ].filter((path) => others.some((other) => !equal(getAt(other, path), getAt(first, path))));
  const merged = mergeFrom(data, last, now, source, (conflict) =>
    doubted.some((path) => startsWith(conflict.path, path)) ? 'ours' : keep(conflict),
  );
  return doubted.reduce((game, path) => {
    const ours = getAt(data, path);
    const theirs = [first, ...others].map((result) => getAt(result, path)).find((record) => !equal(record, ours));
    const conflict = { path, ours, theirs };
    return setAt(game, path, conflict[keep(conflict)]);
  }, merged);
}
