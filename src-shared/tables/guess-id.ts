import { isList, isNumber, type Json, type JsonObject, keysOf, own } from '../change/json';
import { recordsIn } from './find';
import { keyOfId, membersOf, type StoredTable } from './table';
import { subjectOf, wordsOf } from './words';

const ID_WORDS = /^(id|uid|uuid|guid|key|code|slug|sku|ident|identifier|identifiant|no|num|number|index)$/;

interface Column {
  readonly field: string;
  readonly values: readonly Json[];
  readonly keys: ReadonlySet<string>;
}

function columnsOf(records: readonly JsonObject[]): Column[] {
  return [...new Set(records.flatMap((record) => keysOf(record)))].map((field) => {
    const values = records.flatMap((record) => {
      const value = own(record, field);
      return value !== undefined && keyOfId(value) !== undefined && !(typeof value === 'number' && value % 1)
        ? [value]
        : [];
    });
    return { field, values, keys: new Set(values.map(String)) };
  });
}

/** The fields that tell most of a list's records apart, and so could be its id. */
export function idChoices(stored: StoredTable): string[] {
  const records = isList(stored) ? recordsIn(stored) : [];
  return columnsOf(records)
    .filter(({ keys }) => keys.size >= records.length / 2)
    .map(({ field }) => field);
}

/** In an object by id, the field in which every record says its key again. */
function repeatedKeyField(stored: JsonObject): string | undefined {
  const members = membersOf(stored).flatMap(([key, member]) => recordsIn([member]).map((record) => ({ key, record })));
  return keysOf(members[0]?.record ?? {}).find(
    (field) =>
      ID_WORDS.test(wordsOf(field).at(-1) ?? '') &&
      members.every(({ key, record }) => keyOfId(own(record, field)) === key),
  );
}

function isRising(values: readonly Json[]): boolean {
  return values.every((value, index) => isNumber(value) && (index === 0 || value > Number(values[index - 1])));
}

export interface IdClues {
  /** What the table is called. */
  readonly name: string;
  /** Whether these values are all ids of another table, which makes their field a reference. */
  isForeign(field: string, keys: ReadonlySet<string>): boolean;
}

/** The field whose name says that it is the id, though a few records may lack it or repeat it. */
export function namedIdField(stored: StoredTable, name: string): string | undefined {
  if (!isList(stored)) return repeatedKeyField(stored);
  const records = recordsIn(stored);
  if (records.length === 0) return 'id';
  const rankOf = ({ field, keys }: Column): number => {
    const words = wordsOf(field);
    const isWhole = keys.size === records.length;
    if (!ID_WORDS.test(words.at(-1) ?? '') || keys.size < records.length / 2) return 0;
    if (words.length === 1 && words[0] === 'id') return 3;
    if (subjectOf(words.slice(0, -1).join('_')) === subjectOf(name) && words.length > 1) return 2;
    return words.length === 1 && (isWhole || keys.size >= records.length * 0.9) ? 1 : 0;
  };
  const [best] = columnsOf(records)
    .filter((column) => rankOf(column) > 0)
    .sort((a, b) => rankOf(b) - rankOf(a));
  return best?.field;
}

/** The id field of a table. Undefined for a list that has none, and for an object whose keys are enough. */
export function guessIdField(stored: StoredTable, { name, isForeign }: IdClues): string | undefined {
  const named = namedIdField(stored, name);
  if (named !== undefined || !isList(stored)) return named;
  const records = recordsIn(stored);
  const columns = columnsOf(records);
  const unique = columns.filter(({ field, keys }) => keys.size === records.length && !isForeign(field, keys));
  const isWord = (value: Json): boolean => typeof value === 'string' && /^[\w.-]+$/.test(value);
  const isCode = (value: Json): boolean => isWord(value) && !/^[A-Z][a-z]*\.?$/.test(String(value));
  const hasText = columns.some(({ values }) => values.some((value) => typeof value === 'string'));
  const first = unique.find((column) => column === columns[0]);
  const isFirstAnId =
    first &&
    records.length > 1 &&
    (first.values.every(isCode) || (hasText && isRising(first.values) && !/^(x|y|t|time|at)$/.test(first.field)));
  return (unique.find(({ field }) => ID_WORDS.test(wordsOf(field).at(-1) ?? '')) ?? (isFirstAnId ? first : undefined))
    ?.field;
}
