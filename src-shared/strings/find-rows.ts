import { matchLines, type TextLine } from '../change/match';
import { dotted } from '../change/path';
import type { StringsFile } from './api';
import type { TranslatedRow } from './progress';

type Entry = StringsFile['entries'][number];

/** Files and spreadsheets keep neither the kind of a line end, nor the form of an accent, nor outer spaces. */
const plain = (text: string): string => text.replace(/\r\n?/g, '\n').normalize('NFC').trim();
export const isSame = (a: string, b: string): boolean => a === b || plain(a) === plain(b);

const textLine = ({ source }: { source: string }): TextLine => ({ kind: '', says: plain(source), words: source });

/** A question for the user: is this line of a file the same as an earlier one, reworded? */
export interface Rewording {
  readonly line: number;
  readonly words: string;
  readonly earlierWords: string;
}

export interface FoundRows {
  readonly rows: ReadonlyMap<Entry, TranslatedRow>;
  /** The text that an entry may have been reworded into. */
  readonly doubts: ReadonlyMap<Entry, TranslatedRow>;
}

/**
 * The text of the game that each entry of a translator's file is for. A key that is a place in a list says nothing sure,
 * so such entries are compared with the texts of their record, which may have been moved or reworded since.
 */
export function findRows(rows: readonly TranslatedRow[], entries: readonly Entry[]): FoundRows {
  const byKey = new Map(rows.map((row) => [row.key, row]));
  const found = new Map<Entry, TranslatedRow>();
  const doubts = new Map<Entry, TranslatedRow>();
  const records = new Map<string, { entries: Entry[]; rows: TranslatedRow[] }>();
  for (const entry of entries) {
    const named = byKey.get(entry.key);
    if (named && (!named.isPositional || isSame(named.source, entry.source))) found.set(entry, named);
    if (named?.isPositional === false) continue;
    const record = entry.key.split('.', 2).join('.');
    if (!records.get(record)?.entries.push(entry)) records.set(record, { entries: [entry], rows: [] });
  }
  const named = new Set([...found.values()].filter(({ isPositional }) => !isPositional));
  for (const row of rows) if (!named.has(row)) records.get(dotted(row.path.slice(0, 2)))?.rows.push(row);

  for (const record of records.values()) {
    if (record.entries.every((entry) => found.has(entry))) continue;
    const matched = matchLines(record.entries.map(textLine), record.rows.map(textLine));
    for (const [index, row] of record.rows.entries()) {
      const entry = record.entries[matched.doubts.get(index) ?? matched.matches[index] ?? -1];
      if (!entry) continue;
      // Likeness alone never writes over a translation.
      const isSure = isSame(row.source, entry.source) || (!matched.doubts.has(index) && row.translation === '');
      if (isSure) found.set(entry, row);
      else if (!found.has(entry)) doubts.set(entry, row);
    }
  }
  return { rows: found, doubts };
}
