import { asList, asObject, entriesOf, type Json, type JsonObject, keysOf, own, withKey } from '../../change/json';
import { matchSurely } from '../../change/match';
import { getAt, type Path, setAt } from '../../change/path';
import { parseRecordRef } from '../../data/names';
import type { Sending } from '../plan';
import type { Records } from './records';
import { choiceRole } from './roles';

// An idea's option, and in schema 92 its journal entry, have no id, and stand in a list with those of other ideas. A
// sending notes which is whose. For the time of a merge each gets an id from that, so that none is taken for another.

export type Sent = Pick<Sending, 'records' | 'before' | 'roles' | 'ideas' | 'renames'>;

/** The last sending, the game, and the new sending. */
export type Sides = readonly [was: Sent, data: JsonObject, now: Sent];

const TAG = '$idea ';

export function recordOf({ roles }: Sent, role: string): Path | undefined {
  const record = parseRecordRef(own(roles, role) ?? '');
  return record && [record.collection, record.id];
}

/** The lists of a quest or a scene that may hold such items. The game may have put steps around a choice. */
export function listsIn(records: Records, record: Path): Path[] {
  if (record[0] === 'quests') return [[...record, 'stages']];
  return asList(getAt(records, [...record, 'steps'])).flatMap((step, index) =>
    asObject(step).type === 'choice' ? [[...record, 'steps', index, 'options']] : [],
  );
}

function itemsIn(records: Records, record: Path): { path: Path; item: JsonObject }[] {
  return listsIn(records, record).flatMap((list) =>
    asList(getAt(records, list)).map((item, rank) => ({ path: [...list, rank], item: asObject(item) })),
  );
}

interface Place {
  readonly name: string;
  readonly key: string;
  readonly field: 'option' | 'entry';
  readonly record: Path;
  readonly rank: number;
}

function placesIn(sent: Sent, withEntries: boolean): Place[] {
  const [quest] = keysOf(asObject(sent.records.quests));
  return entriesOf(sent.ideas).flatMap(([key, { option, entry }]) => {
    const scene = recordOf(sent, choiceRole(key, 'choice'));
    const place = (field: Place['field'], record: Path | undefined, rank: number | undefined): Place[] =>
      record && rank !== undefined ? [{ name: `${field} ${key}`, key, field, record, rank }] : [];
    return [
      ...place('option', scene, option),
      ...place('entry', withEntries && quest ? ['quests', quest] : undefined, entry),
    ];
  });
}

/** Gives each such item one id on all three sides: the one that it has in the game, if any. `ids` has `option IDEA`. */
export function withTags([was, data, now]: Sides): { sides: Sides; ids: Map<string, string> } {
  const ids = new Map<string, string>();
  const plain = ({ item }: { item: JsonObject }): Json => withKey(item, 'id', undefined);
  let game = data;
  const tagged = (sent: Sent): Sent => {
    let { records } = sent;
    // Release 0.1 did not note its journal entries.
    for (const { name, record, rank } of placesIn(sent, was.renames !== undefined)) {
      const items = itemsIn(sent.records, record);
      const present = sent === was ? itemsIn(data, record) : [];
      const found = present[matchSurely(items.map(plain), present.map(plain)).indexOf(rank)];
      const id = ids.get(name) ?? (typeof found?.item.id === 'string' ? found.item.id : TAG + name);
      const path = items[rank]?.path;
      ids.set(name, id);
      if (found) game = setAt(game, [...found.path, 'id'], id);
      if (path) records = setAt(records, [...path, 'id'], id);
    }
    return { ...sent, records };
  };
  const last = tagged(was);
  return { sides: [last, game, tagged(now)], ids };
}

/** A sending's records with an id on each such item that has none, and each item's id by `option IDEA` or `entry IDEA`. */
export function withOwnTags(sent: Sent): { records: Records; ids: Map<string, Json> } {
  const ids = new Map<string, Json>();
  const records = placesIn(sent, true).reduce((all, { name, record, rank }) => {
    const found = itemsIn(sent.records, record)[rank];
    if (found) ids.set(name, found.item.id ?? TAG + name);
    return found ? setAt(all, [...found.path, 'id'], ids.get(name)) : all;
  }, sent.records);
  return { records, ids };
}

/** A sending whose records hold these ids, with the rank that each item now has, and without the tags. */
export function withRanksOf<S extends Sent>(sent: S, ids: ReadonlyMap<string, Json>): S {
  const ideas = new Map(entriesOf(sent.ideas));
  for (const { name, record, key, field } of placesIn(sent, true)) {
    const rank = itemsIn(sent.records, record).findIndex(({ item }) => item.id === ids.get(name));
    const idea = ideas.get(key);
    if (idea) ideas.set(key, { ...idea, [field]: rank < 0 ? undefined : rank });
  }
  return { ...sent, ideas: Object.fromEntries(ideas), records: withoutTags(sent.records, sent) };
}

export function withoutTags(data: JsonObject, ...sendings: Sent[]): JsonObject {
  return sendings
    .flatMap((sent) => placesIn(sent, true))
    .flatMap(({ record }) => itemsIn(data, record))
    .filter(({ item }) => String(item.id).startsWith(TAG))
    .reduce((game, { path }) => setAt(game, [...path, 'id'], undefined), data);
}
