import { Batch } from '../change/batch';
import { asObject, entriesOf, isNumber, type Json, type JsonObject, numberOfKey, objectOf } from '../change/json';
import { memoize } from '../change/memo';
import { getAt, type Path } from '../change/path';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { withRecordId } from './address';
import { formatOf } from './format';
import type { Link, Survey } from './links';
import { idFault, type RecordRef } from './names';
import { surveySections } from './section-survey';
import { withAddressShown } from './text-values';

const linksByRecord = memoize(({ links }: Survey) => {
  const index = new Map<string, Link[]>();
  for (const link of links) {
    const key = `${link.collection}:${link.id}`;
    if (!index.get(key)?.push(link)) index.set(key, [link]);
  }
  return index;
});

/** Every place that names a record, addresses included. `schemas` are the team's own. */
export function usesOf(data: JsonObject, schemas: JsonObject, { collection, id }: RecordRef): Link[] {
  return surveySections(data, schemas).flatMap((survey) => linksByRecord(survey).get(`${collection}:${id}`) ?? []);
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

function renamedUse(old: Json | undefined, how: Link['how'], address: Link['address'], id: string): Json {
  if (!address) return isNumber(old) ? (numberOfKey(id) ?? id) : id;
  const renamed = withRecordId(address, id);
  return how === 'text' ? withAddressShown(String(old), address.text, renamed) : renamed;
}

/** Gives a record a new id in its own place, and rewrites every use of it and nothing else. */
export function renameRecord(data: JsonObject, schemas: JsonObject, record: RecordRef, id: string): JsonObject {
  requireRecord(data, record);
  const refusal = idRefusal(data, { ...record, id });
  if (refusal) throw refusal;
  // Deepest first, so that renaming a key does not move a use still to rewrite.
  const uses = usesOf(data, schemas, record).sort(
    (a, b) => b.path.length - a.path.length || Number(a.how === 'key') - Number(b.how === 'key'),
  );
  const batch = new Batch(data);
  const rekey = (path: Path): void => batch.set(path, renameKey(batch.get(path), record.id, id));
  for (const { path, how, address } of uses) {
    if (how === 'key') rekey(path.slice(0, -1));
    else batch.set(path, renamedUse(batch.get(path), how, address, id));
  }
  const ownId = [record.collection, record.id, 'id'];
  if (batch.get(ownId) === record.id) batch.set(ownId, id);
  rekey([record.collection]);
  return batch.result();
}
