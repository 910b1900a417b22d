import {
  asList,
  asObject,
  entriesOf,
  equal,
  isList,
  type JsonObject,
  objectOf,
  own,
  stringifyJson,
  withKey,
} from '../../change/json';
import { matchKnown, matchSurely } from '../../change/match';
import { getAt } from '../../change/path';
import { proposeId } from '../../data/names';
import { NO_SCHEMAS } from '../../data/project-context';
import { type Rename, renamesBetween, renamesOf, withRenameLog } from '../../data/renames';
import { applyRename, usesOf } from '../../data/uses';
import type { Sending } from '../plan';
import { editedAsGame, has, inRole, type Records, recordsIn } from './records';

/** The kind under which a role names a journal entry. */
export const ENTRY_KIND = 'stages';

function isAbout(sendingText: string, { from, to }: Rename): boolean {
  return [from, to].some((id) => sendingText.includes(JSON.stringify(id).slice(1, -1)));
}

/** The game's renames that a sending already goes by. One that names none of its ids could not change it, and is left out. */
export function renamesKnownTo(sent: Pick<Sending, 'records' | 'before'>, data: JsonObject): JsonObject {
  const text = stringifyJson(sent);
  return objectOf([...renamesOf(data)].filter(([, rename]) => isAbout(text, rename)));
}

function renamed(sending: Sending, data: JsonObject, rename: Rename): Sending {
  const { collection, record, from, to } = rename;
  const journal = asList(getAt(sending.records, [collection, record ?? '', 'stages']));
  const hasEntry = (id: string): boolean => journal.some((entry) => asObject(entry).id === id);
  const holds = (id: string): boolean =>
    record === undefined ? has(sending.records, { collection, id }) : hasEntry(id);
  // What was sent under the new id has been deleted since, and the renamed one inherits nothing from it.
  if (holds(to)) {
    const aside = proposeId(to, (id) => id === to || id === from || holds(id) || has(data, { collection, id }));
    return renamed(renamed(sending, data, { ...rename, from: to, to: aside }), data, rename);
  }
  const inRecords = (records: Records): Records =>
    editedAsGame(records, data, (game) => applyRename(game, NO_SCHEMAS, rename));
  const kind = record === undefined ? collection : hasEntry(from) && ENTRY_KIND;
  const moved = (name: string): string => (name === `${kind}:${from}` ? `${kind}:${to}` : name);
  const inName = (role: string): string =>
    record === undefined ? role.split(inRole(collection, from)).join(inRole(collection, to)) : role;
  return {
    ...sending,
    records: inRecords(sending.records),
    before: inRecords(sending.before),
    roles: objectOf(entriesOf(sending.roles).map(([role, name]) => [inName(role), moved(name)])),
    ideas: objectOf(entriesOf(sending.ideas).map(([key, idea]) => [key, { ...idea, witness: moved(idea.witness) }])),
  };
}

/** Which records are looked for, and as what. */
type Search = readonly [match: typeof matchKnown, shape: (record: JsonObject) => JsonObject];

const whole = (record: JsonObject): JsonObject => record;
const UNCHANGED: Search = [matchKnown, whole];
const ALIKE: Search = [matchSurely, whole];
/** A record with no list has little else than its name to be known by. */
const ALIKE_BUT_FOR_NAME: Search = [
  matchSurely,
  (record) => (entriesOf(record).some(([, value]) => isList(value)) ? withKey(record, 'name', undefined) : record),
];

/** A text editor records no rename, and nor did release 0.1. A record that is not surely found is asked about. */
function unrecordedRenames(sending: Sending, data: JsonObject, [match, shape]: Search): Rename[] {
  const missing = recordsIn(sending.records).filter((record) => !has(data, record));
  const asGame = { ...sending.records, schema_version: data.schema_version };
  const hasTwin = (list: readonly JsonObject[], index: number): boolean =>
    list.some((other, rank) => rank !== index && equal(other, list[index]));
  return [...new Set(missing.map(({ collection }) => collection))].flatMap((collection) => {
    const gone = missing.filter((record) => record.collection === collection);
    const others = entriesOf(asObject(own(data, collection))).filter(
      ([id]) => !has(sending.records, { collection, id }),
    );
    const before = gone.map(({ value }) => shape(value));
    const after = others.map(([, value]) => shape(asObject(value)));
    return match(before, after).flatMap((rank, index) => {
      const [from, to] = [gone[rank]?.id, others[index]?.[0]];
      if (from === undefined || to === undefined || hasTwin(before, rank) || hasTwin(after, index)) return [];
      // A record that the sent ones already referred to is not one of them renamed.
      return usesOf(asGame, NO_SCHEMAS, { collection, id: to }).length > 0 ? [] : { collection, from, to };
    });
  });
}

/** The renames that a game has made, or undone, since a sending. */
export function renamesAfter(sending: Sending, data: JsonObject): Rename[] {
  return renamesBetween(withRenameLog({}, sending.renames ?? {}), data);
}

/** The sending with the ids that its records, and those that they name, have in this game. */
export function followSending(sending: Sending, data: JsonObject): Sending {
  const follow = (start: Sending, renames: readonly Rename[]): Sending => {
    let result = start;
    for (const rename of renames) if (isAbout(stringifyJson(result), rename)) result = renamed(result, data, rename);
    return result;
  };
  // Twice, since a record may only be the same once those that it names have their new ids.
  const passes = sending.renames ? [UNCHANGED, UNCHANGED] : [UNCHANGED, ALIKE, ALIKE_BUT_FOR_NAME, UNCHANGED];
  return passes.reduce(
    (result, search) => follow(result, unrecordedRenames(result, data, search)),
    follow(sending, renamesAfter(sending, data)),
  );
}
