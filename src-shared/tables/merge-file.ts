import { asObject, entriesOf, equal, isList, type Json, objectOf } from '../change/json';
import { type Conflict, mergeAt } from '../change/merge';
import { getAt, type Path } from '../change/path';
import { findTables } from './find';
import { guessIdField } from './guess-id';
import { readTable, type TableShape, withTable } from './table';

type Sides = readonly [base: Json | undefined, ours: Json, theirs: Json];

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
 * Merges three versions of a file of tables, record by record. Two records that were each given the same id conflict.
 * A list whose records do not all have their own id is merged as any list is, by likeness.
 */
export function mergeTableFile(
  sides: Sides,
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
  const { value = ours, conflicts } = mergeAt([], [base, ours, theirs], { isRecord });
  const asList = (file: Json, shape: TableShape): Json =>
    withTable(
      file,
      shape,
      entriesOf(asObject(getAt(file, shape.under ?? []))).map(([, item]) => item),
    );
  return { value: keyed.reduce(asList, value), conflicts };
}
