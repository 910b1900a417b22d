import { Batch } from '../change/batch';
import { asObject, entriesOf, isNumber, type Json, type JsonObject, numberOfKey, objectOf } from '../change/json';
import { memoize } from '../change/memo';
import { append } from '../change/multimap';
import { getAt } from '../change/path';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { formatOf, LATEST_SCHEMA } from './format';
import type { Link, Survey } from './links';
import { idFault, type RecordRef } from './names';
import { entryIdPath, entryIds, followAddress, type Rename, withLogged } from './renames';
import { surveySections } from './section-survey';
import { builtNamesOf, factsNamingScenes, speltScenes } from './spelt-scenes';
import { withAddressShown } from './text-values';

const linksByRecord = memoize(({ links }: Survey) => {
  const index = new Map<string, Link[]>();
  for (const link of links) append(index, `${link.collection}:${link.id}`, link);
  return index;
});

const usesOfFacts =
  (data: JsonObject, schemas: JsonObject) =>
  (id: string): Link[] =>
    usesOf(data, schemas, { collection: 'facts', id });

const scenesSpeltIn = memoize((data: JsonObject) =>
  memoize((schemas: JsonObject): Link[] => speltScenes(data, usesOfFacts(data, schemas))),
);

/** Every place that names a record, addresses included. `schemas` are the team's own. */
export function usesOf(data: JsonObject, schemas: JsonObject, { collection, id }: RecordRef): Link[] {
  const uses = surveySections(data, schemas).flatMap(
    (survey) => linksByRecord(survey).get(`${collection}:${id}`) ?? [],
  );
  if (collection !== 'story_scenes' || formatOf(data).version !== LATEST_SCHEMA) return uses;
  return [...uses, ...scenesSpeltIn(data)(schemas).filter((link) => link.id === id)];
}

export function requireRecord(data: JsonObject, { collection, id }: RecordRef): void {
  if (getAt(data, [collection, id]) !== undefined) return;
  throw new Failure(
    'not_found',
    phrase(`There is no "${id}" in ${collection}.`, `Il n’y a pas de « ${id} » dans ${collection}.`),
    { refusal: true },
  );
}

/** Why an id cannot be given to a record of this collection, if it cannot. */
export function idRefusal(data: JsonObject, { collection, id }: RecordRef): Failure | undefined {
  const fault = idFault(id, formatOf(data));
  if (fault) {
    return new Failure(
      'invalid_id',
      phrase(`"${id}" is no valid id: it ${fault.en}.`, `« ${id} » n’est pas un identifiant valide : il ${fault.fr}.`),
      { refusal: true },
    );
  }
  if (getAt(data, [collection, id]) === undefined) return undefined;
  return new Failure(
    'id_taken',
    phrase(`"${id}" is already taken in ${collection}.`, `« ${id} » est déjà pris dans ${collection}.`),
    { refusal: true },
  );
}

function renameKey(value: Json | undefined, from: string, to: string): JsonObject {
  const object = asObject(value);
  if (getAt(object, [to]) !== undefined) {
    throw new Failure(
      'id_taken',
      phrase(
        `"${to}" already stands beside "${from}" in a list of ids.`,
        `« ${to} » figure déjà à côté de « ${from} » dans une liste d’identifiants.`,
      ),
      { refusal: true },
    );
  }
  return objectOf(entriesOf(object).map(([key, member]) => [key === from ? to : key, member] as const));
}

function renamedUse(old: Json | undefined, { how, address }: Link, rename: Rename): Json {
  if (!address) return isNumber(old) ? (numberOfKey(rename.to) ?? rename.to) : rename.to;
  const renamed = followAddress([rename], address.text);
  return how === 'text' ? withAddressShown(String(old), address.text, renamed) : renamed;
}

/** The places that name what a rename is about. */
export function usesRenamed(data: JsonObject, schemas: JsonObject, { collection, record, from }: Rename): Link[] {
  const uses = usesOf(data, schemas, { collection, id: record ?? from });
  if (record === undefined) return uses;
  if (collection !== 'story_enums') return uses.filter(({ address }) => address?.entry === from);
  // A case stands beside the name of its enum: in an expression, or as the start of a fact.
  return uses
    .flatMap((use) => ['case', 'default'].map((key) => ({ ...use, path: [...use.path.slice(0, -1), key] })))
    .filter(({ path }) => getAt(data, path) === from);
}

/** Writes the new id in each of these places. */
export function withUsesRenamed(data: JsonObject, uses: readonly Link[], rename: Rename): JsonObject {
  const batch = new Batch(data);
  // Deepest first, so that renaming a key does not move a use still to rewrite.
  const sorted = uses.toSorted(
    (a, b) => b.path.length - a.path.length || Number(a.how === 'key') - Number(b.how === 'key'),
  );
  for (const use of sorted) {
    const parent = use.path.slice(0, -1);
    if (use.how === 'key') batch.set(parent, renameKey(batch.get(parent), rename.from, rename.to));
    else batch.set(use.path, renamedUse(batch.get(use.path), use, rename));
  }
  return batch.result();
}

/** Changes an id where it is declared, if it is, and wherever it is used. It checks nothing and records nothing. */
export function applyRename(data: JsonObject, schemas: JsonObject, rename: Rename): JsonObject {
  const { collection, record, from, to } = rename;
  const batch = new Batch(withUsesRenamed(data, usesRenamed(data, schemas, rename), rename));
  if (record !== undefined) {
    if (entryIds(data, collection, record).includes(from)) batch.set(entryIdPath(data, collection, record, from), to);
  } else if (getAt(data, [collection, from]) !== undefined) {
    if (batch.get([collection, from, 'id']) === from) batch.set([collection, from, 'id'], to);
    batch.set([collection], renameKey(batch.get([collection]), from, to));
  }
  return batch.result();
}

/** Gives a record a new id in its own place, rewrites every use of it and nothing else, and records that. */
export function renameRecord(data: JsonObject, schemas: JsonObject, record: RecordRef, id: string): JsonObject {
  requireRecord(data, record);
  const refusal = idRefusal(data, { ...record, id });
  if (refusal) throw refusal;
  const rename = { collection: record.collection, from: record.id, to: id };
  // A player's save may hold a scene's id as the text of these facts.
  const isSpelt = record.collection === 'story_scenes' && formatOf(data).version === LATEST_SCHEMA;
  const holders = isSpelt ? factsNamingScenes(data, usesOfFacts(data, schemas)) : [];
  return withLogged(applyRename(data, schemas, rename), { ...rename, ...(holders.length > 0 && { held_by: holders }) });
}

/** The places that may put a scene's id together in play. A rename leaves them as they are, so it has to show them. */
export function builtUsesOf(data: JsonObject, schemas: JsonObject, { collection, id }: RecordRef): Link[] {
  if (collection !== 'story_scenes' || formatOf(data).version !== LATEST_SCHEMA) return [];
  return builtNamesOf(data, id, usesOfFacts(data, schemas)).map((path) => ({ path, collection, id, how: 'field' }));
}
