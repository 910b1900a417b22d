import { asObject, entriesOf, type Json, type JsonObject, objectOf, own } from '../../../src-shared/change/json';
import { getAt, setAt } from '../../../src-shared/change/path';
import { isText } from '../../../src-shared/data/infer';
import { nameOf } from '../../../src-shared/data/names';
import { createRecord } from '../../../src-shared/data/records';
import { cellOf, readCell } from '../../../src-shared/data/sheet/cells';
import {
  type AmbiguousNumber,
  type DecimalMark,
  decimalMarkOf,
  readNumber,
} from '../../../src-shared/data/sheet/numbers';
import { withWords, writingLanguage } from '../../../src-shared/data/translations';
import { Failure, toFailure } from '../../../src-shared/messages/failure';
import { phrase } from '../../../src-shared/messages/language';
import { type Column, cellValue, isIdColumn, type TableSource, withCell } from './columns';
import type { Block } from './selection';

export interface FilledRow {
  readonly id: string;
  /** One text for each of the columns. A short row leaves the last ones alone. */
  readonly cells: readonly string[];
  /** For a record to create: its name, which may be empty. */
  readonly newName?: string;
}

/** Texts on their way into cells. It names records and columns, so it stays right while a question is being answered. */
export interface Fill {
  readonly columns: readonly Column[];
  readonly rows: readonly FilledRow[];
}

export function fillOf({ ids, columns }: Block, text: string): Fill {
  const cells = columns.map(() => text);
  return { columns, rows: ids.map((id) => ({ id, cells })) };
}

export function refusedFill(en: string, fr: string): Failure {
  return new Failure('invalid_value', phrase(`${en}. Nothing was changed.`, `${fr}. Rien n’a été modifié.`));
}

/** The data with only these records in the collection, so that an edit to one of them does not copy all the others. */
function narrowed(collection: string, records: Iterable<readonly [string, Json]>): JsonObject {
  return objectOf([[collection, objectOf(records)]]);
}

/** Edits each of many records by itself, then copies the collection once. Records that are gone are left out. */
export function withEachRecord(
  data: JsonObject,
  collection: string,
  ids: readonly string[],
  edit: (alone: JsonObject, id: string, rank: number) => JsonObject,
): JsonObject {
  const records = asObject(own(data, collection));
  const changed = ids.flatMap((id, rank): [string, Json][] => {
    const before = own(records, id);
    if (before === undefined) return [];
    const after = getAt(edit(narrowed(collection, [[id, before]]), id, rank), [collection, id]);
    return after === undefined || after === before ? [] : [[id, after]];
  });
  return changed.length > 1
    ? setAt(data, [collection], objectOf([...entriesOf(records), ...changed]))
    : changed.reduce((result, [id, record]) => setAt(result, [collection, id], record), data);
}

function withNewRecords({ data, schemas, collection, languages, t }: TableSource, { rows }: Fill): JsonObject {
  const entries = entriesOf(asObject(own(data, collection)));
  const known = entries.length;
  for (const { id, newName } of rows) {
    if (newName === undefined || getAt(data, [collection, id]) !== undefined) continue;
    const name =
      newName === '' ? undefined : withWords(undefined, writingLanguage(languages, t.language), newName, languages);
    // A new dimension takes its `order` from the others. Any other record is created without looking at them.
    const others = narrowed(collection, collection === 'dimensions' ? entries : []);
    const made = createRecord(
      setAt(others, ['schema_version'], data.schema_version),
      schemas,
      { collection, id },
      { name },
    );
    entries.push([id, getAt(made, [collection, id]) ?? {}]);
  }
  return entries.length === known ? data : setAt(data, [collection], objectOf(entries));
}

function takesNumbers(column: Column | undefined): boolean {
  return column !== undefined && !isText(column.field) && ['number', 'any'].includes(column.field.kind);
}

function numberCells({ columns, rows }: Fill): string[] {
  return rows.flatMap(({ cells }) => cells.filter((_, rank) => takesNumbers(columns[rank])));
}

function doubtOf(cell: string, mark: DecimalMark): AmbiguousNumber | undefined {
  const number = readNumber(cell, mark);
  return typeof number === 'object' ? number : undefined;
}

/** The numbers that could be read two ways. */
export function doubtsIn(fill: Fill): AmbiguousNumber[] {
  const cells = numberCells(fill);
  const mark = decimalMarkOf(cells, '\t');
  return cells.flatMap((cell) => doubtOf(cell, mark) ?? []);
}

/** Writes every cell, or throws a Failure that names the first that does not fit. `answer` settles the doubts. */
export function applyFill(source: TableSource, fill: Fill, answer?: 'whole' | 'decimal'): JsonObject {
  const { collection, t } = source;
  const mark = decimalMarkOf(numberCells(fill), '\t');
  const data = withNewRecords(source, fill);
  const write = (alone: JsonObject, id: string, column: Column | undefined, cell: string): JsonObject => {
    if (!column || isIdColumn(column) || cell === cellOf(cellValue({ ...source, data: alone }, id, column)))
      return alone;
    try {
      const settled = answer && takesNumbers(column) ? doubtOf(cell, mark)?.[answer] : undefined;
      return withCell(source, alone, id, column, settled ?? readCell(cell, column.field, data, mark));
    } catch (error) {
      const { en, fr } = toFailure(error).words;
      const place = `${nameOf(data, collection, id, t.language)} › ${column.label}`;
      throw refusedFill(`${place}: ${en}`, `${place} : ${fr}`);
    }
  };
  const ids = fill.rows.map(({ id }) => id);
  return withEachRecord(data, collection, ids, (alone, id, rank) =>
    (fill.rows[rank]?.cells ?? []).reduce((result, cell, index) => write(result, id, fill.columns[index], cell), alone),
  );
}
