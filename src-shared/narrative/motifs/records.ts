import { asObject, entriesOf, type JsonObject } from '../../change/json';
import { getAt } from '../../change/path';
import { parseRecordRef, type RecordRef } from '../../data/names';
import type { Sending } from '../plan';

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

export function rolesOf({ roles }: Sending): Map<string, RecordRef> {
  return new Map(
    entriesOf(roles).flatMap(([role, name]) => {
      const record = parseRecordRef(name);
      return record ? [[role, record] as const] : [];
    }),
  );
}

/** A record as it is named within a role, which follows it when it is renamed. */
export function inRole(collection: string, id: string): string {
  return `<${collection}:${id}>`;
}
