import { entriesOf, isList, isObject, type Json } from '../change/json';
import type { Doubt } from '../tables/api';
import type { Table } from '../tables/table';

/** A record with more values than this is a level, which an editor of the team's writes. */
const MOST_VALUES = 1000;

function sizeOf(value: Json | undefined): number {
  return isList(value) || isObject(value)
    ? Object.values(value).reduce<number>((sum, member) => sum + sizeOf(member), 1)
    : 1;
}

/** `{"plank": {"recipes": ["table"]}}` only says where something is used. */
function isIndex(file: string, { rows }: Table): boolean {
  const listsNames = (value: Json): boolean =>
    isList(value)
      ? value.every((item) => typeof item === 'string')
      : isObject(value) && entriesOf(value).every(([, member]) => listsNames(member));
  return (
    /(^|[/_.-])(references|refs|index|manifest|cache)\.json$/i.test(file) &&
    [...rows.values()].every(({ record }) => listsNames(record))
  );
}

/** Why something that has the shape of a table is not plainly one. `isPart` if it is a piece of a larger thing, such as a map. */
export function doubtAbout(file: string, table: Table, isPart: boolean): Doubt | undefined {
  if (isPart) return 'part';
  if (table.rows.size === 0) return 'empty';
  if (isIndex(file, table)) return 'index';
  return sizeOf(table.stored) > table.rows.size * MOST_VALUES ? 'level' : undefined;
}
