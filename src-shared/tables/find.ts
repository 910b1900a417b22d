import { asObject, entriesOf, isList, isObject, type Json, type JsonObject, keysOf } from '../change/json';
import { membersOf, type StoredTable } from './table';

const DEEPEST = 3;

export interface FoundTable {
  readonly under: readonly string[];
  readonly stored: StoredTable;
}

export function recordsIn(stored: StoredTable): JsonObject[] {
  return membersOf(stored)
    .map(([, member]) => member)
    .filter(isObject);
}

/** Whether records are of one kind: half of them at least have a field in common. */
function areAlike(records: readonly JsonObject[]): boolean {
  const counts = new Map<string, number>();
  for (const record of records) for (const key of keysOf(record)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const needed = records.length === 1 ? 1 : Math.max(2, records.length / 2);
  return [...counts.values()].some((count) => count >= needed);
}

/** Nulls and keys such as `_comment` or `$schema` count for nothing. */
function holdsRecords(stored: StoredTable): boolean {
  const members = membersOf(stored).filter(
    ([key, member]) => isObject(member) || (member !== null && !/^[_$/]/.test(key)),
  );
  const records = recordsIn(stored);
  return records.length > members.length / 2 && (isList(stored) || areAlike(records));
}

function isTable(value: Json): value is StoredTable {
  if (isList(value)) return holdsRecords(value);
  if (!isObject(value) || !holdsRecords(value)) return false;
  const members = entriesOf(value).map(([, member]) => member);
  const records = members.filter(isObject);
  if (members.some((member) => isList(member) && holdsRecords(member))) return false;
  // `{"enemies": {"rat": {…}}}` holds a table, and is not one with a record named "enemies".
  const wraps = (record: JsonObject): boolean =>
    holdsRecords(record) || entriesOf(record).every(([, member]) => isList(member) && holdsRecords(member));
  return records.length > 1 || !records.some(wraps);
}

/** Maps, sprite sheets, animations, schemas and package manifests, which another program writes. */
export function isToolFile(value: Json): boolean {
  const { tiledversion, __header__, meta, lockfileVersion, skeleton, ogmoVersion, inkVersion, armature, ddd, $schema } =
    asObject(value);
  return (
    [
      tiledversion,
      __header__,
      asObject(meta).app,
      lockfileVersion,
      asObject(skeleton).spine,
      ogmoVersion,
      inkVersion,
      armature,
      ddd,
    ].some((mark) => mark !== undefined) || /json-schema\.org|schemastore\.org/.test(String($schema))
  );
}

function tablesUnder(value: Json, under: readonly string[]): FoundTable[] {
  if (isTable(value)) return [{ under, stored: value }];
  if (!isObject(value) || under.length >= DEEPEST) return [];
  return entriesOf<Json>(value).flatMap(([key, member]) => tablesUnder(member, [...under, key]));
}

/** The tables of one file: the file itself, or what it has under its keys. */
export function findTables(value: Json): FoundTable[] {
  if (isList(value) && value.length === 0) return [{ under: [], stored: value }];
  return isToolFile(value) ? [] : tablesUnder(value, []);
}
