import {
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
} from '../change/json';
import { type Conflict, mergeAt } from '../change/merge';
import { getAt, type Path } from '../change/path';
import { type Games, withOneSetOfIds } from '../data/merge/align-ids';
import { findTables } from './find';
import { guessIdField } from './guess-id';
import { isStoredTable, readTable, storedWith, type TableShape, withTable } from './table';

export type FileVersions = readonly [base: Json | undefined, ours: Json, theirs: Json];

/** For a file that no hatchery.json describes. */
export function guessShapes(value: Json): TableShape[] {
  return findTables(value).map(({ under, stored }) => ({
    under,
    id: guessIdField(stored, { name: under.at(-1) ?? '', isForeign: () => false }),
  }));
}

/** A list's members by id. Those with no id of their own go by their rank among their like. */
function byId(list: Json | undefined, id: string): Json | undefined {
  if (!isList(list)) return undefined;
  const { rows, standIns } = readTable(list, id);
  if (standIns.length > 0) return undefined;
  const keys = new Map<Json, string>([...rows].map(([key, { item }]) => [item, key]));
  let others = 0;
  return objectOf(list.map((item) => [keys.get(item) ?? `\0${others++}`, item] as const));
}

/**
 * Three versions of a file of tables, each with the renames of the other two. `games` are the three whole games that
 * they are from. Two new ids for one record conflict, and ours is kept.
 */
export function withRenamesOfGames(
  [base, ours, theirs]: FileVersions,
  tables: readonly (TableShape & { readonly name: string })[],
  games: Games,
  schemas: JsonObject,
): { sides: FileVersions; conflicts: readonly Conflict[] } {
  const conflicts: Conflict[] = [];
  const aligned = withOneSetOfIds(games, {
    schemas,
    settle(conflict) {
      const table = tables.find(({ name }) => name === conflict.path[0]);
      if (table) conflicts.push({ ...conflict, path: [...(table.under ?? []), ...conflict.path.slice(1)] });
      return 'ours';
    },
  });
  const withIds = (start: Json, side: 0 | 1 | 2): Json =>
    tables.reduce((file, table) => {
      const stored = getAt(file, table.under ?? []);
      const records = own(aligned[side], table.name);
      if (!isStoredTable(stored) || !isObject(records) || records === own(games[side], table.name)) return file;
      return withTable(file, table, storedWith(readTable(stored, table.id), records));
    }, start);
  return { sides: [base && withIds(base, 0), withIds(ours, 1), withIds(theirs, 2)], conflicts };
}

/**
 * Merges three versions of a file of tables, record by record. Two records that were each given the same id conflict.
 * A list whose records do not all have their own id is merged as any list is, by likeness. Where none has one,
 * two edits of a row are not joined: one of them may be a near twin that was put in its place.
 */
export function mergeTableFile(
  sides: FileVersions,
  shapes: readonly TableShape[],
): { value: Json; conflicts: readonly Conflict[] } {
  let [base, ours, theirs] = sides;
  const keyed: TableShape[] = [];
  for (const shape of shapes) {
    const { under = [], id } = shape;
    if (id === undefined) continue;
    const [was, mine, yours] = [getAt(base, under) ?? [], getAt(ours, under), getAt(theirs, under)].map((list) =>
      byId(list, id),
    );
    if (!was || !mine || !yours) continue;
    base = withTable(base ?? {}, shape, was);
    [ours, theirs] = [withTable(ours, shape, mine), withTable(theirs, shape, yours)];
    keyed.push(shape);
  }
  const isRecord = (path: Path): boolean =>
    path.length > 0 && shapes.some(({ under = [] }) => equal(under, path.slice(0, -1)));
  const isTable = (path: Path): boolean => shapes.some(({ under = [], id }) => id === undefined && equal(under, path));
  const { value = ours, conflicts } = mergeAt([], [base, ours, theirs], { isRecord, isTable });
  const asList = (file: Json, shape: TableShape): Json =>
    withTable(
      file,
      shape,
      entriesOf(asObject(getAt(file, shape.under ?? []))).map(([, item]) => item),
    );
  return { value: keyed.reduce(asList, value), conflicts };
}
