import * as z from 'zod';
import { asList, asObject, entriesOf, isList, isObject, type Json, type JsonObject, own } from '../change/json';
import { memoize } from '../change/memo';
import { getAt } from '../change/path';
import { type Phrase, phrase } from '../project/language';

export interface Option {
  readonly value: string | number;
  readonly label: Phrase;
}

export type Shape =
  | { readonly kind: 'string' | 'boolean' | 'any' }
  | {
      readonly kind: 'number';
      readonly integer: boolean;
      readonly min?: number | undefined;
      readonly max?: number | undefined;
    }
  | { readonly kind: 'choice'; readonly options: readonly Option[]; readonly fallback?: Option | undefined }
  | { readonly kind: 'reference'; readonly collection: string }
  | { readonly kind: 'list'; readonly item: Field }
  | { readonly kind: 'map'; readonly item: Field; readonly keyCollection?: string | undefined }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, Field> }
  /** One of several objects, told apart by their `type`. */
  | { readonly kind: 'variant'; readonly cases: ReadonlyMap<string, Field> };

/** What forms, tables, checks, where-used and CSV need to know of one part of a schema. */
export type Field = Shape & {
  readonly role?: string | undefined;
  readonly label?: Phrase | undefined;
  readonly help?: Phrase | undefined;
  readonly required?: boolean | undefined;
  /** A sibling that is cleared when this one is set. */
  readonly excludes?: string | undefined;
};

export const ANY: Field = { kind: 'any' };

function stringIn(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function boundIn(value: Json | undefined): number | undefined {
  return typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;
}

function wordsIn(schema: JsonObject, key: 'title' | 'description'): Phrase | undefined {
  const english = stringIn(schema[key]);
  return english === undefined ? undefined : phrase(english, stringIn(schema[`x-${key}-fr`]) ?? english);
}

function optionsOf(schema: JsonObject): Option[] {
  return (schema.const === undefined ? asList(schema.enum) : [schema.const]).flatMap((value) => {
    if (typeof value !== 'string' && typeof value !== 'number') return [];
    const { en, fr } = asObject(own(asObject(schema['x-labels']), String(value)));
    return [{ value, label: phrase(stringIn(en) ?? String(value), stringIn(fr) ?? String(value)) }];
  });
}

type Read = (schema: Json | undefined) => Field;

function unionShape(branches: readonly JsonObject[], read: Read): Shape {
  const tags = branches.map((branch) => stringIn(getAt(branch, ['properties', 'type', 'const'])));
  if (!tags.includes(undefined))
    return { kind: 'variant', cases: new Map(branches.map((branch, i) => [tags[i] ?? '', read(branch)])) };
  const [first, ...others] = branches.filter((branch) => branch.type !== 'null').map(read);
  return first && (others.length === 0 || first.kind === 'choice') ? first : ANY;
}

function objectShape(schema: JsonObject, read: Read): Shape {
  if (!isObject(schema.properties) && isObject(schema.additionalProperties)) {
    return { kind: 'map', item: read(schema.additionalProperties), keyCollection: stringIn(schema['x-key-reference']) };
  }
  const required = asList(schema.required);
  const fields = entriesOf(asObject(schema.properties)).map(
    ([key, child]) => [key, { ...read(child), required: required.includes(key) }] as const,
  );
  return { kind: 'object', fields: new Map(fields) };
}

function shapeOf(schema: JsonObject, read: Read): Shape {
  const collection = stringIn(schema['x-reference']);
  if (collection !== undefined) return { kind: 'reference', collection };
  const options = optionsOf(schema);
  if (options.length > 0)
    return { kind: 'choice', options, fallback: options.find(({ value }) => value === schema.default) };
  const branches = asList(schema.anyOf ?? schema.oneOf).map(asObject);
  if (branches.length > 0) return unionShape(branches, read);
  const types = isList(schema.type)
    ? schema.type.filter((type) => type !== 'null')
    : [schema.type ?? (schema.properties && 'object')];
  const type = types.length === 1 ? types[0] : undefined;
  if (type === 'string' || type === 'boolean') return { kind: type };
  if (type === 'number' || type === 'integer') {
    return { kind: 'number', integer: type === 'integer', min: boundIn(schema.minimum), max: boundIn(schema.maximum) };
  }
  if (type === 'array') return { kind: 'list', item: read(schema.items) };
  return type === 'object' ? objectShape(schema, read) : ANY;
}

/** Reads a JSON Schema, the studio's own or a team's. What it cannot tell is `any`, and is inferred from the values. */
export function fieldFromJsonSchema(root: JsonObject, part: JsonObject = root): Field {
  const following = new Set<string>();
  const read: Read = (value) => {
    const schema = asObject(value);
    const pointer = stringIn(schema.$ref);
    if (pointer !== undefined) {
      if (following.has(pointer)) return ANY;
      following.add(pointer);
      const target = read({ ...schema, $ref: undefined, ...asObject(getAt(root, pointer.split('/').slice(1))) });
      following.delete(pointer);
      return target;
    }
    return {
      ...shapeOf(schema, read),
      role: stringIn(schema['x-role']),
      label: wordsIn(schema, 'title'),
      help: wordsIn(schema, 'description'),
      excludes: stringIn(schema['x-excludes']),
    };
  };
  return read(part);
}

export function toJsonSchema(schema: z.ZodType): JsonObject {
  const converted: unknown = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return isObject(converted) ? converted : {};
}

export const fieldFromZod: (schema: z.ZodType) => Field = memoize((schema: z.ZodType) =>
  fieldFromJsonSchema(toJsonSchema(schema)),
);

/** The field of one member of a value, or undefined where the schema does not know it. */
export function memberField(
  field: Field | undefined,
  value: Json | undefined,
  step: string | number,
): Field | undefined {
  if (field?.kind === 'list' || field?.kind === 'map') return field.item;
  if (field?.kind === 'variant') return memberField(field.cases.get(String(asObject(value).type)), value, step);
  return field?.kind === 'object' ? field.fields.get(String(step)) : undefined;
}

/** `max_health` reads as "Max health". */
export function labelFromKey(key: string): Phrase {
  const words = key.replaceAll('_', ' ').trim() || key;
  const label = words.charAt(0).toUpperCase() + words.slice(1);
  return phrase(label, label);
}
