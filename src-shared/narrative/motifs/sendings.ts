import { asObject, canonical, entriesOf, equal, type Json, type JsonObject, objectOf } from '../../change/json';
import { memoize } from '../../change/memo';
import { diff } from '../../change/patch';
import { getAt, setAt } from '../../change/path';
import { parseRecordRef, type RecordRef } from '../../data/names';
import { NO_SCHEMAS } from '../../data/project-context';
import { renamesIn } from '../../data/renames';
import { applyRename, usesOf } from '../../data/uses';
import { type Entry, type Idea, LISTS, type Sending } from '../plan';
import { linksOf, type Plan } from '../read-plan';
import { shortHash } from '../writing/references';

/** Records by collection, then by id, as in a game. */
export type Records = JsonObject;

export function recordsIn(records: Records): (RecordRef & { readonly value: JsonObject })[] {
  return entriesOf(records).flatMap(([collection, all]) =>
    entriesOf(asObject(all)).map(([id, value]) => ({ collection, id, value: asObject(value) })),
  );
}

export function has(data: JsonObject, record: RecordRef | undefined): boolean {
  return record !== undefined && getAt(data, [record.collection, record.id]) !== undefined;
}

/** Applies to some records an edit that is written for a whole game of the format of `data`. */
export function editedAsGame(records: Records, data: JsonObject, edit: (game: JsonObject) => JsonObject): Records {
  const {
    schema_version: _,
    world: __,
    ...edited
  } = edit({
    ...records,
    schema_version: data.schema_version,
    world: data.world,
  });
  return edited;
}

/** Two passes, since a renamed record may only be identified through another renamed record that refers to it. */
const RENAME_PASSES = 2;

/** The sending with the ids that its records have now. */
function followed(sending: Sending, data: JsonObject): Sending {
  const moves = new Map<string, string>();
  const records = editedAsGame(sending.records, data, (sent) => {
    let game = sent;
    for (let pass = 0; pass < RENAME_PASSES; pass++) {
      for (const [collection] of entriesOf(sending.records)) {
        for (const [from, to] of renamesIn(game, data, collection)) {
          // A record that the sent ones already referred to is not one of them renamed, even if it now takes its place.
          if (usesOf(game, NO_SCHEMAS, { collection, id: to }).length > 0) continue;
          game = applyRename(game, NO_SCHEMAS, { collection, from, to });
          moves.set(`${collection}:${from}`, to);
        }
      }
    }
    return game;
  });
  if (moves.size === 0) return sending;
  const moved = (name: string): string => (moves.has(name) ? `${name.split(':')[0]}:${moves.get(name)}` : name);
  return {
    ...sending,
    records,
    before: recordsIn(sending.before).reduce(
      (all, { collection, id, value }) => setAt(all, [collection, moves.get(`${collection}:${id}`) ?? id], value),
      {},
    ),
    roles: Object.fromEntries(
      entriesOf(sending.roles).map(([role, name]) => [
        role.replace(/<([^<>]+)>/g, (_, record: string) => `<${moved(record)}>`),
        moved(name),
      ]),
    ),
    ideas: Object.fromEntries(
      entriesOf(sending.ideas).map(([key, idea]) => [key, { ...idea, witness: moved(idea.witness) }]),
    ),
  };
}

const followedIn = memoize((data: JsonObject) => memoize((sending: Sending) => followed(sending, data)));

const NOTHING_SENT: Sending = { story: '', rank: 0, records: {}, before: {}, roles: {}, ideas: {} };

export function sendingsOf(plan: Plan, story: string): [string, Sending][] {
  return [...plan.sendings].filter(([, sending]) => sending.story === story).sort(([, a], [, b]) => b.rank - a.rank);
}

/** From 0 for the same record, to 1 where only one of them exists. */
function distance(a: Json | undefined, b: Json | undefined): number {
  if (equal(a, b)) return 0;
  if (a === undefined || b === undefined) return 1;
  const edits = diff(asObject(a), asObject(b)).length;
  return edits / (edits + 1);
}

/**
 * Which of a story's sendings this game holds, with its records' present ids. The plan cannot say, since the draft may
 * have been undone or discarded, so the sending closest to the game is taken.
 */
export function sendingIn(data: JsonObject, plan: Plan, story: string): Sending {
  const all = [...sendingsOf(plan, story).map(([, sending]) => followedIn(data)(sending)), NOTHING_SENT];
  // A sending cannot have been undone while a scene or a trigger that it brought is still there.
  const floor = all.findIndex((sending, i) =>
    recordsIn(sending.records).some(
      (record) =>
        record.collection.startsWith('story_') &&
        has(data, record) &&
        !has(sending.before, record) &&
        !all.slice(i + 1).some((older) => has(older.records, record)),
    ),
  );
  const touched = new Map(
    all.flatMap(({ records, before }) =>
      recordsIn(records).map(({ collection, id }) => {
        const path = [collection, id];
        return [`${collection}:${id}`, { path, untouched: getAt(before, path) }] as const;
      }),
    ),
  );
  const gap = ({ records }: Sending): number =>
    [...touched.values()].reduce(
      (sum, { path, untouched }) => sum + distance(getAt(records, path) ?? untouched, getAt(data, path)),
      0,
    );
  return (floor < 0 ? all : all.slice(0, floor + 1)).reduce((best, one) => (gap(one) < gap(best) ? one : best));
}

export function rolesOf({ roles }: Sending): Map<string, RecordRef> {
  return new Map(
    entriesOf(roles).flatMap(([role, name]) => {
      const record = parseRecordRef(name);
      return record ? [[role, record] as const] : [];
    }),
  );
}

/** Changes whenever the author changes something of an idea that reaches the game. */
export function digestOf(plan: Plan, key: string, idea: Idea): string {
  const meaning = (entry: Entry): Json => [
    entry.ref?.id ?? entry.text,
    objectOf(entriesOf<Json | undefined>({ ...entry, text: undefined, ref: undefined })),
    (plan.reward_sets.get(entry.reward_set ?? '')?.rewards ?? []).filter((inner) => !inner.reward_set).map(meaning),
  ];
  const { title, script, text, journal, motif, or_as, after_any, outcome } = idea;
  const parents = linksOf(plan, idea.story).flatMap(([, { from, to }]) => (to === key ? from : []));
  return shortHash(
    canonical({
      fields: { title, said: script ?? text, journal, motif, or_as, after_any, outcome },
      lists: LISTS.map((list) => (idea[list] ?? []).map(meaning)),
      parents: parents.toSorted(),
    }),
  );
}

/** A record as it is named within a role, which follows it when it is renamed. */
export function inRole(collection: string, id: string): string {
  return `<${collection}:${id}>`;
}
