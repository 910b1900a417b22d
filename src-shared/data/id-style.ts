import { type JsonObject, keysOf, own } from '../change/json';
import { BASE_SCHEMA, type Format } from './format';
import { proposeId, slug } from './names';

/** A way of writing ids. */
interface IdStyle {
  readonly pattern: RegExp;
  readonly separator: string;
  write(word: string, rank: number): string;
}

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** An id may fit several. The first wins among those that fit as many. */
const ID_STYLES: readonly IdStyle[] = [
  { pattern: /^[a-z0-9_]+$/, separator: '_', write: (word) => word },
  { pattern: /^[a-z0-9-]+$/, separator: '-', write: (word) => word },
  { pattern: /^[a-z][A-Za-z0-9]*$/, separator: '', write: (word, rank) => (rank === 0 ? word : capitalized(word)) },
  { pattern: /^[A-Z0-9_]+$/, separator: '_', write: (word) => word.toUpperCase() },
  { pattern: /^[A-Z][A-Za-z0-9]*$/, separator: '', write: capitalized },
  { pattern: /^\p{Lu}[\p{L}\d' ’]*$/u, separator: ' ', write: capitalized },
];

const SAMPLE = 200;

/** A free id for a name, written as most of the collection's ids are: `iron_sword`, `IronSword`, `Iron Sword`, `13`… */
export function proposeIdAmong(name: string, records: JsonObject, format: Format): string {
  const isTaken = (id: string): boolean => own(records, id) !== undefined;
  const ids = keysOf(records);
  if (format.version === BASE_SCHEMA || ids.length === 0) return proposeId(name, isTaken);
  if (ids.every((id) => /^\d{1,15}$/.test(id)))
    return String(ids.reduce((most, id) => Math.max(most, Number(id)), 0) + 1);
  const sample = ids.slice(0, SAMPLE);
  const uses = ({ pattern }: IdStyle): number => sample.filter((id) => pattern.test(id)).length;
  const { separator, write } = ID_STYLES.reduce((best, style) => (uses(style) > uses(best) ? style : best));
  const base = (slug(name) || 'record').split('_').map(write).join(separator);
  let id = base;
  for (let n = 2; isTaken(id); n++) id = `${base}${separator}${n}`;
  return id;
}
