import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, own } from '../../change/json';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { formatOf } from '../format';
import { isCollection } from '../record-fields';
import { cellOf, guardFormula } from './cells';
import { joinRows } from './grid';

export function requireCollection(data: JsonObject, schemas: JsonObject, name: string): JsonObject {
  const records = own(data, name);
  if (isCollection(name, records, schemas, formatOf(data)) && (records === undefined || isObject(records)))
    return asObject(records);
  throw new Failure(
    'not_found',
    phrase(`There is no collection "${name}".`, `Il n’y a pas de collection « ${name} ».`),
    { refusal: true },
  );
}

/** An object is spread over dotted columns, unless it is empty or a key of it could not be told from a path. */
export function isSpread(value: Json | undefined): value is JsonObject {
  return (
    isObject(value) &&
    keysOf(value).length > 0 &&
    keysOf(value).every((key) => key === key.trim() && key !== '' && !key.includes('.'))
  );
}

function flatten(object: JsonObject, prefix: string, write: (value: Json) => string): [string, string][] {
  return entriesOf(object).flatMap(([key, value]): [string, string][] =>
    isSpread(value) ? flatten(value, `${prefix}${key}.`, write) : [[prefix + key, write(value)]],
  );
}

/** A collection as CSV: an `id` column, then dotted field names. The BOM makes Excel read it as UTF-8. A French one wants `;` and decimal commas. */
export function exportSheet(records: JsonObject, language = 'en'): string {
  const isFrench = language === 'fr';
  const write = (value: Json): string =>
    isFrench && typeof value === 'number' ? cellOf(value).replace('.', ',') : cellOf(value);
  const rows = entriesOf(records).map(([id, record]) => ({ id, cells: new Map(flatten(asObject(record), '', write)) }));
  const names = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].filter(
    (name) => name.split('.')[0] !== 'id',
  );
  const fields = [...new Set(names.map((name) => name.split('.')[0]))];
  const columns = names.sort((a, b) => fields.indexOf(a.split('.')[0]) - fields.indexOf(b.split('.')[0]));
  const table = [
    ['id', ...columns.map(guardFormula)],
    ...rows.map(({ id, cells }) => [guardFormula(id), ...columns.map((column) => cells.get(column) ?? '')]),
  ];
  return `\ufeff${joinRows(table, isFrench ? ';' : ',')}\r\n`;
}
