import {
  asObject,
  type Entry,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
  withKey,
} from '../change/json';
import { byName } from '../change/memo';
import type { Path } from '../change/path';
import { Failure } from '../messages/failure';
import { conform } from './conform';
import { schemasOf, withSchema } from './draft/schemas';
import { type Field, isBlankReference, memberField } from './fields';
import { formatOf } from './format';
import { isText } from './infer';
import { recordField, recordSchemaIn, teamChecker } from './record-fields';
import { cellOf, flagIn, readCell } from './sheet/cells';
import { type AmbiguousNumber, decimalMarkOf, type NumberReading, readNumber } from './sheet/numbers';
import { hasSameShape, isRenamed, propertyOf, type TeamField, type TeamFields, withTeamFields } from './team-fields';

export interface Definition extends TeamFields {
  readonly collection: string;
  /** How to take a number such as `1,200`, where the field's other values do not tell. */
  readonly reading?: NumberReading | undefined;
}

export interface Migration {
  readonly data: JsonObject;
  /** The values that are cleared: the new type cannot hold them, or a renamed field takes their key. */
  readonly misfits: readonly { readonly path: Path; readonly value: Json }[];
  /** The numbers among them that only wait for a `reading`. */
  readonly doubts: readonly AmbiguousNumber[];
}

type NumberReader = (text: string) => number | bigint | undefined;

/** A value as a field of another type holds it: read as a spreadsheet's cell would be. Undefined if it does not fit. */
function converted(value: Json, field: Field, data: JsonObject, numberOf: NumberReader): Json | undefined {
  if (field.kind === 'any' && !isText(field)) return value;
  if (field.kind === 'list') {
    const items = (isList(value) ? value : [value]).map((item) => converted(item, field.item, data, numberOf));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (field.kind === 'reference' && field.except?.includes(value)) return value;
  if (isList(value))
    return value.length === 1 && value[0] !== undefined ? converted(value[0], field, data, numberOf) : undefined;
  if (isObject(value)) {
    const texts = entriesOf(value).map(([, words]) => words);
    if (!texts.every((words) => typeof words === 'string')) return undefined;
    return isText(field) ? value : texts.length === 1 ? converted(texts[0] ?? '', field, data, numberOf) : undefined;
  }
  if (field.kind === 'number' && typeof value === 'boolean') return Number(value);
  if (field.kind === 'number' && typeof value === 'string') return numberOf(value);
  try {
    const read = readCell(cellOf(value), field, data, typeof value === 'number' ? '.' : undefined);
    if (field.kind === 'choice' && !field.options.some((option) => option.value === read)) return undefined;
    const isDangling =
      field.kind === 'reference' && own(asObject(own(data, field.collection)), String(read)) === undefined;
    return isDangling ? undefined : read;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** Whether every record's value passes the type that was inferred from some of them. A `null` does not. */
function holdsForAll(field: TeamField, records: JsonObject): boolean {
  const checker = teamChecker({ type: 'object', properties: { value: propertyOf(field) } });
  return entriesOf(records).every(
    ([, record]) => conform(checker, withKey({}, 'value', own(asObject(record), field.from))).faults.length === 0,
  );
}

/** What a field that becomes a reference holds for "none", such as -1. The game's code may count on it. */
function blanksOf(field: TeamField, records: JsonObject, data: JsonObject): Json[] {
  const values = entriesOf(records).flatMap(([, record]) => own(asObject(record), field.from) ?? []);
  return [...new Set(values)].filter(
    (value) =>
      typeof value === (field.isNumeric ? 'number' : 'string') &&
      isBlankReference(value) &&
      own(asObject(own(data, field.collection)), String(value)) === undefined,
  );
}

function schemaFor(data: JsonObject, schemas: JsonObject, definition: Definition): JsonObject {
  const { collection, fields, was } = definition;
  const [before, records] = [own(schemas, collection), asObject(own(data, collection))];
  const written = asObject(recordSchemaIn(asObject(before)).properties);
  // A field that the designer left alone must not bring errors: it keeps being inferred.
  const declared = fields.map((field): TeamField => {
    const isLeftAlone = was.some((old) => old.key === field.from && hasSameShape(old, field));
    if (field.type === 'reference' && !isLeftAlone) return { ...field, except: blanksOf(field, records, data) };
    const staysInferred = isLeftAlone && own(written, field.from) === undefined && !holdsForAll(field, records);
    return staysInferred ? { ...field, type: 'other', isList: false } : field;
  });
  return withTeamFields(isObject(before) ? before : undefined, { ...definition, fields: declared });
}

/** The different texts and numbers that a field holds, in the order of the records. */
export function wordsInUse(data: JsonObject, collection: string, key: string): string[] {
  const values = entriesOf(asObject(own(data, collection))).flatMap(([, record]) => own(asObject(record), key) ?? []);
  return [...new Set(values.flatMap((value) => (typeof value === 'object' || value === '' ? [] : String(value))))];
}

/** Gives a collection these fields in the draft, and moves and converts the values of those whose key or type changes. */
export function defineFields(data: JsonObject, published: JsonObject, definition: Definition): Migration {
  const { collection, fields, was } = definition;
  const defined = withSchema(data, published, collection, schemaFor(data, schemasOf(data, published), definition));
  const described = recordField(collection, schemasOf(defined, published), formatOf(data));
  const byOldKey = new Map(fields.map((field) => [field.from, field]));
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const misfits: { path: Path; value: Json }[] = [];
  const doubts: AmbiguousNumber[] = [];
  const readerOf = byName((key): NumberReader => {
    const mark = decimalMarkOf(wordsInUse(data, collection, key), '\t');
    return (text) => {
      const [flag, number] = [flagIn(text), readNumber(text.trim(), mark)];
      if (typeof number !== 'object') return number ?? (flag === undefined ? undefined : Number(flag));
      if (!definition.reading) doubts.push(number);
      return definition.reading && number[definition.reading];
    };
  });
  const migrated = (id: string, record: JsonObject): Entry[] =>
    entriesOf(record).flatMap(([key, value]): Entry[] => {
      const field = byOldKey.get(key) ?? byKey.get(key);
      if (!field) return [[key, value]];
      const isReplaced = key !== field.from && isRenamed(field) && own(record, field.from) !== undefined;
      const keepsType = was.some((old) => old.key === key && hasSameShape(old, field));
      if (keepsType && !isReplaced) return [[field.key, value]];
      const type = memberField(described, record, field.key);
      const next = isReplaced || value === null || !type ? undefined : converted(value, type, data, readerOf(key));
      if (next !== undefined) return [[field.key, next]];
      if (value !== null && value !== '' && !equal(value, [])) misfits.push({ path: [collection, id, key], value });
      return [];
    });
  const before = asObject(own(data, collection));
  const records = objectOf(
    entriesOf(before).map(([id, record]): Entry => {
      const next = isObject(record) ? objectOf(migrated(id, record)) : record;
      return [id, equal(next, record, true) ? record : next];
    }),
  );
  return { data: equal(records, before, true) ? defined : withKey(defined, collection, records), misfits, doubts };
}
