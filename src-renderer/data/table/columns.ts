import { asObject, entriesOf, isObject, type Json, type JsonObject, own } from '../../../src-shared/change/json';
import { getAt, type Path } from '../../../src-shared/change/path';
import { type Field, labelFromKey } from '../../../src-shared/data/fields';
import { isText } from '../../../src-shared/data/infer';
import { textIn } from '../../../src-shared/data/names';
import { withWords, wordsIn, writingLanguage } from '../../../src-shared/data/translations';
import { fieldWords, type Wording } from '../../../src-shared/data/words';
import { imageType, likelyImage } from '../../../src-shared/images/images';
import type { Translate } from '../../../src-shared/messages/language';
import { withField } from '../form/leaves';

export interface Column {
  readonly key: string;
  readonly label: string;
  readonly field: Field;
  /** Inside a record; empty for the id. */
  readonly path: Path;
  /** For a text: the language that this column reads and writes. */
  readonly language?: string;
  readonly shownAtFirst: boolean;
}

/** The collection that a table shows. */
export interface TableSource extends Wording {
  readonly collection: string;
  readonly languages: readonly string[];
}

const SHOWN_ON_REQUEST = new Set<string | undefined>(['sounds', 'audio', 'layout']);

function columnsFor(
  fields: ReadonlyMap<string, Field>,
  parent: Path,
  prefix: string,
  languages: readonly string[],
  t: Translate,
): Column[] {
  return [...fields].flatMap(([name, field]): Column[] => {
    const [path, label] = [[...parent, name], prefix + t(field.label ?? labelFromKey(name))];
    const column = { key: path.join('.'), label, field, path, shownAtFirst: !SHOWN_ON_REQUEST.has(field.role) };
    if (field.kind === 'object' && !field.role && field.fields.size > 0 && parent.length < 2)
      return columnsFor(field.fields, path, `${label} › `, languages, t);
    if (!isText(field)) return [column];
    const main = writingLanguage(languages, t.language);
    const others = languages.filter((language) => language !== main);
    return [
      { ...column, language: main },
      ...others.map((language) => ({
        ...column,
        key: `${column.key}.${language}`,
        label: `${label} (${language})`,
        language,
        shownAtFirst: false,
      })),
    ];
  });
}

const NAME_KEYS = [/^name$/, /^_?(display_?)?name$/i, /^_?(title|label)$/i];
const SAMPLE = 50;

/** A team's table keeps its fields in the order of its files, and is known by its name and its picture. */
export function leadingFields(fields: ReadonlyMap<string, Field>, records: JsonObject): Leading {
  const keys = [...fields.keys()];
  const sample = entriesOf(records).slice(0, SAMPLE);
  const textsAt = (key: string): string[] => sample.map(([, record]) => textIn(own(asObject(record), key), ''));
  const [name] = NAME_KEYS.flatMap((pattern) => keys.filter((key) => pattern.test(key)));
  return { name, picture: keys.find((key) => textsAt(key).some((text) => imageType(text) ?? likelyImage(text, ''))) };
}

interface Leading {
  readonly name?: string | undefined;
  readonly picture?: string | undefined;
}

export function columnsOf(
  fields: ReadonlyMap<string, Field>,
  languages: readonly string[],
  t: Translate,
  { name, picture }: Leading = {},
): Column[] {
  const id: Column = {
    key: '',
    label: t('Id', 'Identifiant'),
    field: { kind: 'string' },
    path: [],
    shownAtFirst: !fields.has('name'),
  };
  const rank = ({ key }: Column): number => (key === name ? 0 : key === picture ? 1 : 2);
  const columns = columnsFor(fields, [], '', languages, t).sort((a, b) => rank(a) - rank(b));
  const isNamed = name !== undefined || fields.has('name');
  return columns.toSpliced(isNamed ? columns.filter((column) => rank(column) < 2).length || 1 : 0, 0, id);
}

export function cellValue(
  { data, collection, languages }: TableSource,
  id: string,
  { path, language, shownAtFirst }: Column,
): Json | undefined {
  if (path.length === 0) return id;
  const value = getAt(data, [collection, id, ...path]);
  if (language === undefined || value === undefined) return value;
  return shownAtFirst && !isObject(value) ? value : wordsIn(value, language, languages);
}

export function cellWords(source: TableSource, id: string, column: Column): string {
  const words = fieldWords(source, column.field, cellValue(source, id, column));
  if (words !== '' || column.language === undefined || !column.shownAtFirst) return words;
  return (
    textIn(getAt(source.data, [source.collection, id, ...column.path]), column.language) ||
    (column.key === 'name' ? id : '')
  );
}

export function withCell(
  { collection, languages }: TableSource,
  data: JsonObject,
  id: string,
  column: Column,
  value: Json | undefined,
): JsonObject {
  if (column.path.length === 0) return data;
  const path = [collection, id, ...column.path];
  const present = getAt(data, path);
  const isOneLanguage =
    column.language !== undefined &&
    (isObject(present) || (value !== undefined && (!column.shownAtFirst || present === undefined)));
  if (value === undefined && !column.shownAtFirst && column.language !== undefined && !isObject(present)) return data;
  return withField(
    data,
    path,
    column.field,
    isOneLanguage ? withWords(present, column.language ?? '', String(value ?? ''), languages) : value,
  );
}

export function isIdColumn({ path }: Column): boolean {
  return path.length === 0;
}

/** Whether a cell's value is chosen from a list. */
export function isPicked({ field }: Column): boolean {
  return field.kind === 'reference' || field.kind === 'choice';
}

/** Lists and objects are edited in the form. */
export function isEditableInPlace({ field, path }: Column): boolean {
  return (
    path.length > 0 && (isText(field) || ['string', 'number', 'boolean', 'choice', 'reference'].includes(field.kind))
  );
}

export function widthOf({ field, key, label }: Column): number {
  if (key === 'name') return 216;
  const least =
    field.kind === 'number' || field.kind === 'boolean'
      ? 76
      : field.kind === 'choice' || field.kind === 'reference'
        ? 150
        : 230;
  return Math.max(least, Math.min(240, label.length * 7 + 36));
}
