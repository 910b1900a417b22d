import Papa from 'papaparse';
import { Failure } from '../../messages/failure';
import { type Phrase, phrase } from '../../messages/language';

export interface SheetRow {
  /** The line of the file where it starts, from 1. */
  readonly line: number;
  readonly cells: readonly string[];
  readonly hasOpenQuote: boolean;
}

export interface Sheet {
  readonly delimiter: string;
  readonly header: SheetRow;
  readonly rows: readonly SheetRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 50;

export function badRows(file: string, faults: readonly { line: number; cause: Phrase }[]): Failure {
  const shown = faults.slice(0, 10);
  const more = faults.length - shown.length;
  return new Failure(
    'invalid_csv',
    phrase(
      `${shown.map(({ line, cause }) => `${file}, line ${line}: ${cause.en.replace(/\.$/, '')}.`).join('\n')}${more > 0 ? `\nAnd ${more} more.` : ''} Nothing was written.`,
      `${shown.map(({ line, cause }) => `${file}, ligne ${line} : ${cause.fr.replace(/\.$/, '')}.`).join('\n')}${more > 0 ? `\nEt ${more} de plus.` : ''} Rien n’a été écrit.`,
    ),
    { refusal: true, details: { file, line: shown[0]?.line } },
  );
}

/** Splits delimited text. Every kind of line end reads as `\n`. */
export function splitRows(source: string, delimiter: string, limit = Infinity): SheetRow[] {
  const text = source.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
  const rows: SheetRow[] = [];
  let [line, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      rows.push({ line, cells: data, hasOpenQuote: errors.some(({ type }) => type === 'Quotes') });
      for (; offset < meta.cursor; offset++) if (text[offset] === '\n') line++;
      if (rows.length >= limit) parser.abort();
    },
  });
  return rows;
}

function oneColumn(file: string, line: number): Failure {
  const cause = phrase(
    'the whole row is in one cell, as when a spreadsheet opens a file with another separator than its own. Open the file again, choosing its separator',
    'toute la ligne est dans une seule cellule, comme quand un tableur ouvre un fichier dont le séparateur n’est pas le sien. Rouvrez le fichier en choisissant son séparateur',
  );
  return badRows(file, [{ line, cause }]);
}

export function isBlank({ cells }: SheetRow): boolean {
  return cells.every((cell) => cell.trim() === '');
}

/** A spreadsheet that read a file as one column saves it with some rows in quotes, or with its own separator after each. */
function refuseOneColumn({ delimiter, header, rows }: Sheet, file: string): void {
  const width = header.cells.length;
  if (/[,;]$/.test(header.cells.at(-1) ?? '') || (width === 1 && /[,;\t]/.test(header.cells[0] ?? '')))
    throw oneColumn(file, header.line);
  const whole = rows.find(
    ({ cells }) => width > 1 && cells.length === 1 && splitRows(cells[0] ?? '', delimiter)[0]?.cells.length === width,
  );
  if (whole) throw oneColumn(file, whole.line);
}

function sheetUnder(text: string, { delimiter, header }: Omit<Sheet, 'rows'>, file: string): Sheet {
  const heading = header.cells.join('\0');
  const rows = splitRows(text, delimiter).filter(
    (row) => row.line > header.line && !isBlank(row) && (row.cells.length < 2 || row.cells.join('\0') !== heading),
  );
  refuseOneColumn({ delimiter, header, rows }, file);
  return { delimiter, header, rows };
}

function keyedSheet(text: string, key: string, file: string): Sheet | undefined {
  const isHeader = ({ cells }: SheetRow): boolean => cells.some((cell) => cell.trim().toLowerCase() === key);
  const [best] = DELIMITERS.flatMap((delimiter) => {
    const header = splitRows(text, delimiter, HEADER_WITHIN_ROWS).find(isHeader);
    return header ? [{ delimiter, header }] : [];
  }).sort((a, b) => a.header.line - b.header.line || b.header.cells.length - a.header.cells.length);
  if (best) return sheetUnder(text, best, file);
  const whole = splitRows(text, '\0', HEADER_WITHIN_ROWS).find(({ cells: [line = ''] }) =>
    line.split(/[,;\t]/).some((name) => name.replaceAll('"', '').trim().toLowerCase() === key),
  );
  if (whole) throw oneColumn(file, whole.line);
  return undefined;
}

/** Finds the delimiter and the header: the first row that has the `key` column. Titles above it and empty rows are left out. */
export function readSheet(text: string, key: string, file: string): Sheet {
  const sheet = keyedSheet(text, key, file);
  if (sheet) return sheet;
  const cause = phrase(`no header row has a column named "${key}"`, `aucune ligne d’en-tête n’a de colonne « ${key} »`);
  throw badRows(file, [{ line: 1, cause }]);
}

/** The same where there may be no `id` column. The header is then the first row of several cells, by the delimiter that gives most rows its width. */
export function readAnySheet(text: string, file: string): Sheet {
  const keyed = keyedSheet(text, 'id', file);
  if (keyed) return keyed;
  const [best] = DELIMITERS.flatMap((delimiter) => {
    const rows = splitRows(text, delimiter, HEADER_WITHIN_ROWS).filter((row) => !isBlank(row));
    const header = rows.find(({ cells }) => cells.filter((cell) => cell.trim() !== '').length > 1) ?? rows[0];
    const width = header?.cells.length ?? 0;
    const regular = width > 1 ? rows.filter(({ cells }) => cells.length === width).length : 0;
    // One comma in a list of names makes no table of it.
    return header ? [{ delimiter, header, width, regular: regular === 1 && rows.length > 1 ? -1 : regular }] : [];
  }).sort((a, b) => b.regular - a.regular || b.width - a.width);
  if (!best) throw badRows(file, [{ line: 1, cause: phrase('the file is empty', 'le fichier est vide') }]);
  return sheetUnder(text, best, file);
}

/** Spaces around the headings show a file typed as `a, b`, where those around the values mean nothing either. */
export function unpadded(sheet: Sheet): Sheet {
  if (sheet.header.cells.every((cell) => cell === cell.trim())) return sheet;
  return { ...sheet, rows: sheet.rows.map((row) => ({ ...row, cells: row.cells.map((cell) => cell.trim()) })) };
}

export function joinRows(rows: readonly (readonly string[])[], delimiter: string): string {
  return Papa.unparse(
    rows.map((row) => [...row]),
    { delimiter, newline: '\r\n', quotes: (cell: string) => /[,;\t]/.test(cell) },
  );
}
