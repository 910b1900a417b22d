import {
  asObject,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../../change/json';
import { dotted, getAt, type Path, setAt } from '../../change/path';
import { toFailure } from '../../messages/failure';
import { type Phrase, phrase } from '../../messages/language';
import { resolveSteps } from '../dotted-path';
import type { Field } from '../fields';
import type { Finding } from '../finding';
import { BRANCHING_SCHEMA, type Format, formatOf, LATEST_SCHEMA } from '../format';
import { isText } from '../infer';
import { followJournals, type JournalsFollowed } from '../journal';
import { idFault } from '../names';
import { recordField } from '../record-fields';
import { surveySections } from '../section-survey';
import { withWords, writingLanguage } from '../translations';
import { badCell, cellOf, readCell, unguardFormula } from './cells';
import { columnReader, type SheetColumn } from './columns';
import { isSpread, requireCollection } from './export';
import { badRows, readSheet, type Sheet, type SheetRow, unpadded } from './grid';
import { type DecimalMark, decimalMarkOf } from './numbers';

export interface SheetSource {
  readonly text: string;
  /** Names it in errors. */
  readonly file: string;
  readonly collection: string;
  readonly languages: readonly string[];
  /** Shows which rules were renumbered ahead of a journal that the sheet moves. */
  readonly published?: JsonObject;
}

export interface Imported extends JournalsFollowed {
  readonly added: number;
  /** Records that were there, and differ. */
  readonly changed: number;
}

interface Reading {
  readonly data: JsonObject;
  readonly field: Field;
  readonly mark: DecimalMark;
  readonly languages: readonly string[];
}

/** Emptying the last cell of an object removes the object too. */
function cleared(record: JsonObject, path: Path): JsonObject {
  const result = setAt(record, path, undefined);
  const parent = getAt(result, path.slice(0, -1));
  return path.length > 1 && isObject(parent) && keysOf(parent).length === 0
    ? cleared(result, path.slice(0, -1))
    : result;
}

function isAsExported(cell: string, value: Json | undefined): boolean {
  const plain = (text: string): string => unguardFormula(text).replace(/\r\n?/g, '\n').trim().normalize('NFC');
  return plain(cell) === plain(isSpread(value) ? '' : cellOf(value));
}

function withCell(
  record: JsonObject,
  original: JsonObject,
  column: SheetColumn,
  cell: string,
  { data, field, mark, languages }: Reading,
): JsonObject {
  const words = column.name.split('.');
  const exported =
    own(original, column.name) ??
    getAt(
      original,
      words.map((word, i) => (Array.isArray(getAt(original, words.slice(0, i))) ? Number(word) : word)),
    );
  // Whatever is left as it was exported stays as it is, even where its type could not be told from the cell.
  if (cell.trim() !== '' && isAsExported(cell, exported)) return record;
  const value = readCell(cell, column.field, data, mark);
  if (column.isLanguage && typeof value === 'string') {
    const textPath = resolveSteps(words.slice(0, -1).join('.'), record, field);
    const text = getAt(record, textPath);
    return setAt(
      record,
      textPath,
      withWords(
        isObject(text) || (typeof text === 'string' && text !== '') ? text : {},
        words.at(-1) ?? '',
        value,
        languages,
      ),
    );
  }
  if (value === undefined) {
    const path = placeIn(record, column.name, field);
    const present = path && getAt(record, path);
    const wasThere = path && equal(present, getAt(original, path));
    return path && wasThere && !isAsExported('', present) ? cleared(record, path) : record;
  }
  const path = resolveSteps(column.name, record, field);
  const present = getAt(record, path);
  if (!isText(column.field) || !isSpread(present) || typeof value !== 'string') return setAt(record, path, value);
  // One column for a translated text writes one language, and leaves the others.
  const isKnown = entriesOf(present).some(([, text]) => text === value);
  return isKnown ? record : setAt(record, [...path, writingLanguage(keysOf(present), languages[0] ?? '')], value);
}

/** Only its row's type tells that the start of a fact, such as `007`, is a text. */
function withStartAsText(fact: JsonObject, cell: string): JsonObject {
  const holdsText = fact.type === 'string' || fact.type === 'enum';
  const isMisread =
    holdsText && cell.trim() !== '' && !isAsExported(cell, typeof fact.default === 'string' ? fact.default : '');
  return isMisread ? withKey(fact, 'default', unguardFormula(cell)) : fact;
}

function placeIn(record: JsonObject, name: string, field: Field): Path | undefined {
  try {
    return resolveSteps(name, record, field);
  } catch {
    return undefined;
  }
}

function checkId(
  id: string,
  records: JsonObject,
  lines: ReadonlyMap<string, number>,
  listed: ReadonlySet<string>,
  format: Format,
): void {
  const earlier = lines.get(id);
  if (earlier)
    throw badCell(
      phrase(`the id "${id}" is on line ${earlier} too`, `l’identifiant « ${id} » est aussi à la ligne ${earlier}`),
    );
  if (own(records, id) !== undefined) return;
  if (id === '') throw badCell(phrase('this row has no id', 'cette ligne n’a pas d’identifiant'));
  const fault = idFault(id, format);
  if (fault) throw badCell(phrase(`the id "${id}" ${fault.en}`, `l’identifiant « ${id} » ${fault.fr}`));
  const mangled =
    /^[1-9]\d*$/.test(id) && keysOf(records).find((other) => other.replace(/^0+/, '') === id && !listed.has(other));
  if (mangled)
    throw badCell(
      phrase(
        `"${id}" looks like "${mangled}" with its zeros dropped: format the id column as text`,
        `« ${id} » ressemble à « ${mangled} » privé de ses zéros : mettez la colonne id au format texte`,
      ),
    );
}

function checkShape(row: SheetRow, columns: readonly (SheetColumn | undefined)[], idIndex: number): void {
  if (row.hasOpenQuote) throw badCell(phrase('a quote is not closed', 'un guillemet n’est pas fermé'));
  const stray = row.cells.findIndex((cell, index) => index !== idIndex && !columns[index] && cell.trim() !== '');
  if (stray >= 0)
    throw badCell(
      phrase(
        `cell ${stray + 1} ("${row.cells[stray]}") is under no heading`,
        `la cellule ${stray + 1} (« ${row.cells[stray]} ») n’est sous aucun en-tête`,
      ),
    );
}

/** What these records may not hold in this game. One of schema 93 moves to 94 as it takes them, so it takes what either does. */
function invalidValues(data: JsonObject, schemas: JsonObject, collection: string, records: JsonObject): Finding[] {
  const invalidIn = (version: number): Finding[] => {
    const game = withKey({ schema_version: version, world: data.world ?? {} }, collection, records);
    const { findings = [] } = surveySections(game, schemas).find(({ name }) => name === collection) ?? {};
    return findings.filter(({ code }) => code === 'invalid_value');
  };
  const { version } = formatOf(data);
  if (version !== BRANCHING_SCHEMA) return invalidIn(version);
  const faulty = new Set(invalidIn(version).map(({ path }) => path[1]));
  return invalidIn(LATEST_SCHEMA).filter(({ path }) => faulty.has(path[1]));
}

/** Updates a collection from a spreadsheet, by id. Absent rows and columns are left alone; one bad row refuses it all. */
export function importSheet(data: JsonObject, schemas: JsonObject, source: SheetSource): Imported {
  requireCollection(data, schemas, source.collection);
  return importRows(data, schemas, source, unpadded(readSheet(source.text, 'id', source.file)));
}

export function importRows(
  data: JsonObject,
  schemas: JsonObject,
  { file, collection, languages, published }: SheetSource,
  { header, rows, delimiter }: Sheet,
): Imported {
  const before = asObject(own(data, collection));
  const idIndex = header.cells.findIndex((cell) => cell.trim().toLowerCase() === 'id');
  const readColumn = columnReader(data, schemas, collection, header.cells[idIndex]?.trim() !== 'id');
  const columns = header.cells.map((cell, index) =>
    index === idIndex || cell.trim() === '' ? undefined : readColumn(cell),
  );
  const twice = columns.find(
    (column, index) =>
      column && (column.name === 'id' || columns.findIndex((other) => other?.name === column.name) < index),
  );
  if (twice)
    throw badRows(file, [
      {
        line: header.line,
        cause: phrase(`the column "${twice.name}" stands twice`, `la colonne « ${twice.name} » figure deux fois`),
      },
    ]);

  const wholes = columns.map((part) =>
    columns.flatMap((whole, index) => (whole && part?.name.startsWith(`${whole.name}.`) ? index : [])),
  );
  const numeric = rows.flatMap(({ cells }) =>
    cells.filter(
      (_, index) => !isText(columns[index]?.field) && ['number', 'any'].includes(columns[index]?.field?.kind ?? ''),
    ),
  );
  const reading: Reading = {
    data,
    languages,
    field: recordField(collection, schemas, formatOf(data)),
    mark: decimalMarkOf(numeric, delimiter),
  };
  const startIndex = columns.findIndex((column) => column?.name === 'default');
  const idOf = ({ cells }: SheetRow): string => unguardFormula(cells[idIndex] ?? '').trim();
  const listed = new Set(rows.map(idOf));
  const [records, lines] = [new Map(entriesOf(before)), new Map<string, number>()];
  const faults: { line: number; cause: Phrase }[] = [];
  for (const row of rows) {
    let at = '';
    try {
      const id = idOf(row);
      checkShape(row, columns, idIndex);
      checkId(id, before, lines, listed, formatOf(data));
      lines.set(id, row.line);
      const original = asObject(records.get(id));
      const read = row.cells.reduce((result, cell, index) => {
        const column = columns[index];
        at = column?.name ?? '';
        // A row that gives a value whole leaves the columns of its parts empty.
        if (cell.trim() === '' && wholes[index]?.some((whole) => row.cells[whole]?.trim())) return result;
        return column ? withCell(result, original, column, cell, reading) : result;
      }, original);
      const record = collection === 'facts' ? withStartAsText(read, row.cells[startIndex] ?? '') : read;
      if (!records.has(id) || !equal(record, original)) records.set(id, record);
    } catch (error) {
      const { en, fr } = toFailure(error).words;
      faults.push({ line: row.line, cause: at === '' ? { en, fr } : phrase(`${at}: ${en}`, `${at} : ${fr}`) });
    }
  }

  const touched = [...records].filter(([id, record]) => record !== own(before, id));
  const invalidIn = (section: JsonObject): Finding[] => invalidValues(data, schemas, collection, section);
  const known = new Set(invalidIn(before).map(({ path }) => dotted(path)));
  for (const { path, words } of invalidIn(objectOf(touched))) {
    const at = dotted(path.slice(2));
    if (!known.has(dotted(path)))
      faults.push({
        line: lines.get(String(path[1])) ?? header.line,
        cause: phrase(`${at}: ${words.en}`, `${at} : ${words.fr}`),
      });
  }
  if (faults.length > 0)
    throw badRows(
      file,
      faults.sort((a, b) => a.line - b.line),
    );
  const added = records.size - keysOf(before).length;
  return {
    ...followJournals(
      data,
      touched.length === 0 ? data : setAt(data, [collection], objectOf(records)),
      schemas,
      published,
    ),
    added,
    changed: touched.length - added,
  };
}
