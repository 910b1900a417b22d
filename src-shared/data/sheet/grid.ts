import Papa from 'papaparse';
import { Failure } from '../../project/failure';
import { type Phrase, phrase } from '../../project/language';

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

/** Finds the delimiter and the header: the first row that has the `key` column. Titles above it and empty rows are left out. */
export function readSheet(text: string, key: string, file: string): Sheet {
  const isHeader = ({ cells }: SheetRow): boolean => cells.some((cell) => cell.trim().toLowerCase() === key);
  const [best] = DELIMITERS.flatMap((delimiter) => {
    const header = splitRows(text, delimiter, HEADER_WITHIN_ROWS).find(isHeader);
    return header ? [{ delimiter, header }] : [];
  }).sort((a, b) => a.header.line - b.header.line || b.header.cells.length - a.header.cells.length);
  const whole = splitRows(text, '\0', HEADER_WITHIN_ROWS).find(({ cells: [line = ''] }) =>
    line.split(/[,;\t]/).some((name) => name.replaceAll('"', '').trim().toLowerCase() === key),
  );
  if (!best && whole) throw oneColumn(file, whole.line);
  if (!best)
    throw badRows(file, [
      {
        line: 1,
        cause: phrase(`no header row has a column named "${key}"`, `aucune ligne d’en-tête n’a de colonne « ${key} »`),
      },
    ]);
  const heading = best.header.cells.join('\0');
  const rows = splitRows(text, best.delimiter).filter(
    (row) => row.line > best.header.line && !isBlank(row) && (row.cells.length < 2 || row.cells.join('\0') !== heading),
  );
  return { ...best, rows };
}

export function joinRows(rows: readonly (readonly string[])[], delimiter: string): string {
  return Papa.unparse(
    rows.map((row) => [...row]),
    { delimiter, newline: '\r\n', quotes: (cell: string) => /[,;\t]/.test(cell) },
  );
}
