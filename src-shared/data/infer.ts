import {
  asList,
  asObject,
  entriesOf,
  isList,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
} from '../change/json';
import { byName, memoize, memoizeByRecords } from '../change/memo';
import { ANY, type Field } from './fields';
import { type Format, formatOf, isAvailable } from './format';
import { isScripted, recordField } from './record-fields';

const SAMPLE = 200;
const TEXT: Field = { kind: 'any', role: 'text' };

export function isText(field: Field | undefined): boolean {
  return field?.role === 'text' || field?.role === 'prose';
}

function isTranslated(value: Json): boolean {
  const entries = entriesOf(asObject(value));
  return (
    entries.some(([key]) => key === 'en' || key === 'fr') &&
    entries.every(([key, text]) => /^[a-z]{2}([-_]\w+)?$/.test(key) && typeof text === 'string')
  );
}

function ruleRole(items: readonly Json[]): string | undefined {
  if (
    items.length === 0 ||
    !items.every((item) => isObject(item) && typeof item.address === 'string' && typeof item.op === 'string')
  )
    return undefined;
  return items.every((item) => ['set', 'add'].includes(String(asObject(item).op))) ? 'effects' : 'conditions';
}

function isDescribed(field: Field | undefined): boolean {
  return field !== undefined && (field.kind !== 'any' || field.role !== undefined);
}

/** The fields of `known`, then those that only the values have. */
export function withInferredFields(known: ReadonlyMap<string, Field>, objects: readonly Json[]): Map<string, Field> {
  const samples = new Map<string, Json[]>();
  for (const object of objects.map(asObject)) {
    for (const key of keysOf(object)) {
      if (isDescribed(known.get(key))) continue;
      const values = samples.get(key) ?? [];
      samples.set(key, values);
      if (values.length < SAMPLE) values.push(object[key] ?? null);
    }
  }
  const fields = new Map(known);
  for (const [key, values] of samples) {
    const inferred = inferField(values);
    fields.set(key, { ...known.get(key), ...(key === 'name' && inferred.kind === 'string' ? TEXT : inferred) });
  }
  return fields;
}

/** A field that fits all these values, for data that no schema describes. */
export function inferField(all: readonly Json[]): Field {
  const values = all.filter((value) => value !== null);
  if (values.length === 0) return ANY;
  if (values.every((value) => typeof value === 'boolean')) return { kind: 'boolean' };
  if (values.every((value) => typeof value === 'number' || typeof value === 'bigint'))
    return { kind: 'number', integer: false };
  if (values.every((value) => typeof value === 'string')) return { kind: 'string' };
  if (values.every((value) => typeof value === 'string' || isTranslated(value))) return TEXT;
  if (values.every(isList)) {
    const items = values.flatMap((list) => list.slice(0, SAMPLE));
    return { kind: 'list', item: inferField(items), role: ruleRole(items) };
  }
  const areObjects = values.every((value) => isObject(value) || (isList(value) && value.length === 0));
  return areObjects ? { kind: 'object', fields: withInferredFields(new Map(), values) } : ANY;
}

const fieldReaders = memoize((schemas: JsonObject) =>
  memoize((format: Format) =>
    byName((name): ((records: JsonObject) => ReadonlyMap<string, Field>) => {
      const field = recordField(name, schemas, format);
      const known = field.kind === 'object' ? field.fields : new Map<string, Field>();
      // What one resource holds besides its script's variables, such as metadata, is no field of the others.
      if (isScripted(own(schemas, name))) return () => known;
      const unread = [...known].filter(([, inner]) => !isAvailable(inner, format)).map(([key]) => key);
      const hasUnknown = (record: Json): boolean =>
        keysOf(asObject(record)).some((key) => !isDescribed(known.get(key)) || unread.includes(key));
      return memoizeByRecords(
        (records): ReadonlyMap<string, Field> => {
          const fields = withInferredFields(
            known,
            entriesOf(records).map(([, record]) => record),
          );
          for (const key of unread)
            if (!entriesOf(records).some(([, record]) => own(asObject(record), key) !== undefined)) fields.delete(key);
          return field.kind === 'object' || fields.has('name') ? fields : new Map([['name', TEXT], ...fields]);
        },
        (_id, before, after) => hasUnknown(before) || hasUnknown(after),
      );
    }),
  ),
);

/** Every field that a record of this collection has, or may have in this schema and this world. */
export function fieldsOfCollection(data: JsonObject, schemas: JsonObject, name: string): ReadonlyMap<string, Field> {
  return fieldReaders(schemas)(formatOf(data))(name)(asObject(own(data, name)));
}

/** Whether a form's control for this field can show the value as it is. */
export function fits(field: Field, value: Json | undefined): boolean {
  if (value === undefined || ['expression', 'resource', 'kept'].includes(field.role ?? '')) return true;
  const isObjectLike = isObject(value) || (isList(value) && value.length === 0);
  if (isText(field)) return typeof value === 'string' || isObjectLike;
  switch (field.kind) {
    case 'string':
      return typeof value === 'string';
    case 'reference':
      return typeof value === 'string' || (field.isNumeric === true && isNumber(value));
    case 'choice':
      return typeof value === 'string' || typeof value === 'number';
    case 'number':
      return typeof value === 'number' || typeof value === 'bigint';
    case 'boolean':
      return typeof value === 'boolean';
    case 'list':
      return (
        isList(value) && (field.role === undefined || field.item.kind === 'string' || asList(value).every(isObject))
      );
    default:
      return isObjectLike;
  }
}

/** A first value for a field: only what is required is filled in. */
export function blankValue(field: Field): Json {
  if (field.initial !== undefined) return field.initial;
  if (field.role === 'resource') return null;
  if (isText(field)) return '';
  if (field.role === 'expression') return 0;
  switch (field.kind) {
    case 'number':
      return field.min ?? 0;
    case 'boolean':
      return false;
    case 'choice':
      return field.options[0]?.value ?? '';
    case 'list':
      return [];
    case 'object':
      return Object.fromEntries(
        [...field.fields]
          .filter(([key, inner]) =>
            inner.initial !== undefined
              ? inner.initial !== null
              : inner.required && inner.kind !== 'reference' && key !== 'id',
          )
          .map(([key, inner]) => [key, blankValue(inner)]),
      );
    case 'map':
    case 'variant':
      return {};
    default:
      return '';
  }
}
