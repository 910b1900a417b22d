import { entriesOf, isList, isObject, type Json, type JsonObject, keysOf, objectOf } from '../change/json';
import { groupBy } from '../change/multimap';
import { findTables, isToolFile } from '../tables/find';

const FEWEST_FILES = 3;

/** A folder in which each file is one record. */
export interface RecordFolder {
  readonly folder: string;
  /** By the name of each file. */
  readonly stored: JsonObject;
  /** Its other JSON files. */
  readonly except: readonly string[];
}

export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}

function stemOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1, -'.json'.length);
}

function isRecord(file: string, value: Json): value is JsonObject {
  return (
    file.endsWith('.json') &&
    isObject(value) &&
    !isToolFile(value) &&
    !findTables(value).some(({ under }) => under.length === 0)
  );
}

/** `{"version": 2, "items": […]}` only wraps a table. Two files that say their own names are enough. */
function recordsAmong(files: readonly (readonly [string, Json])[]): (readonly [string, JsonObject])[] {
  const objects = files.flatMap(([file, value]) => (isRecord(file, value) ? [[file, value] as const] : []));
  const counts = new Map<string, number>();
  for (const [, value] of objects) for (const key of keysOf(value)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const isCommon = (key: string): boolean => (counts.get(key) ?? 0) > Math.max(1, objects.length / 2);
  const describes = ([key, value]: [string, Json]): boolean =>
    isCommon(key) && !/version|^[_$]/i.test(key) && !(isList(value) && value.some(isObject));
  const records = objects.filter(([, value]) => entriesOf(value).some(describes));
  const areNamed = records.every(([file, value]) => value.id === stemOf(file));
  // `en.json` and `fr.json` have the same keys, and are no records.
  const areLanguages = records.some(([file]) => /^en([-_]\w+)?$/.test(stemOf(file)));
  return records.length >= (areNamed ? 2 : FEWEST_FILES) && !areLanguages ? records : [];
}

/** `taken` are the files that hold a table already. */
export function findRecordFolders(files: ReadonlyMap<string, Json>, taken: ReadonlySet<string>): RecordFolder[] {
  const folders = groupBy(files, ([file]) => folderOf(file));
  return [...folders].flatMap(([folder, inside]) => {
    const records = new Map(recordsAmong(inside.filter(([file]) => !taken.has(file))));
    if (records.size === 0) return [];
    const stored = objectOf([...records].map(([file, value]) => [stemOf(file), value] as const));
    return [{ folder, stored, except: inside.flatMap(([file]) => (records.has(file) ? [] : file)) }];
  });
}
