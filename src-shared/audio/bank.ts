import { isPlainId } from '../data/names';
import { readSheet } from '../data/sheet/grid';
import { type Phrase, phrase } from '../messages/language';
import { KINDS, type Kind } from '../project/sound-folders';

export interface BankRow {
  readonly line: number;
  readonly source: string;
  readonly kind: Kind;
  /** Empty where the sheet gives none, as is `name`. */
  readonly id: string;
  readonly name: string;
  readonly tags: readonly string[];
}

export interface RowFault {
  readonly line: number;
  readonly cause: Phrase;
}

export function splitTags(text: string): string[] {
  return [...new Set(text.split(/[,;|\n]/).map((tag) => tag.trim()))].filter(Boolean);
}

/** Reads a selection from a sound bank: `source` and `kind`, then perhaps `id`, `name` and `tags`. */
export function readBank(text: string, file: string): { rows: BankRow[]; faults: RowFault[] } {
  const sheet = readSheet(text, 'source', file);
  const columns = sheet.header.cells.map((cell) => cell.trim().toLowerCase());
  const [rows, faults]: [BankRow[], RowFault[]] = [[], []];
  const fault = (line: number, en: string, fr: string): void => void faults.push({ line, cause: phrase(en, fr) });
  const twice = ['source', 'kind', 'id', 'name', 'tags'].find(
    (column) => columns.indexOf(column) !== columns.lastIndexOf(column),
  );
  if (twice) fault(sheet.header.line, `two columns are named "${twice}"`, `deux colonnes se nomment « ${twice} »`);
  if (!columns.includes('kind')) fault(sheet.header.line, 'no column is named "kind"', 'il manque la colonne « kind »');
  if (faults.length > 0) return { rows, faults };

  for (const { line, cells, hasOpenQuote } of sheet.rows) {
    const cell = (column: string): string => cells[columns.indexOf(column)]?.trim() ?? '';
    const [source, id] = [cell('source'), cell('id')];
    const kind = KINDS.find((known) => known === cell('kind').toLowerCase());
    if (source.startsWith('#') && !kind) continue;
    if (hasOpenQuote) fault(line, 'a quotation mark is not closed', 'un guillemet n’est pas fermé');
    else if (cells.slice(columns.length).some((extra) => extra.trim() !== ''))
      fault(
        line,
        'there are more cells than columns: put quotation marks around a cell that holds the separator',
        'il y a plus de cellules que de colonnes : mettez entre guillemets celle qui contient le séparateur',
      );
    else if (source === '') fault(line, 'the source is empty', 'la source est vide');
    else if (!kind)
      fault(
        line,
        `the kind "${cell('kind')}" is not music, ambience or sfx`,
        `le type « ${cell('kind')} » n’est ni music, ni ambience, ni sfx`,
      );
    else if (id !== '' && !isPlainId(id))
      fault(line, `the id "${id}" may hold only a-z, 0-9 and _`, `l’identifiant « ${id} » n’admet que a-z, 0-9 et _`);
    else rows.push({ line, source, kind, id, name: cell('name'), tags: splitTags(cell('tags')) });
  }
  return { rows, faults };
}
