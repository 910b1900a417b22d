import type * as z from 'zod';
import {
  asList,
  asObject,
  entriesOf,
  isList,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  numberOfKey,
  own,
} from '../change/json';
import { byName, memoize } from '../change/memo';
import { getAt } from '../change/path';
import { type Phrase, phrase } from '../messages/language';
import { type Availability, BASE_SCHEMA, type Format, isInSchema, WORLD_KINDS } from './format';
import { classOf, isGodotPath } from './godot-values';
import { OUTLINE_ROOT, outlineOf } from './schema/outline';

export interface Option extends Availability {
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
      /** What a missing value means. */
      readonly defaultValue?: number | undefined;
    }
  | { readonly kind: 'choice'; readonly options: readonly Option[]; readonly fallback?: Option | undefined }
  | {
      readonly kind: 'reference';
      readonly collection: string;
      /** Its ids are written as numbers. */
      readonly isNumeric?: boolean;
      /** Values that name no record, such as `""` or -1. */
      readonly except?: readonly Json[];
    }
  | { readonly kind: 'list'; readonly item: Field }
  | { readonly kind: 'map'; readonly item: Field; readonly keyCollection?: string | undefined }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, Field> }
  /** One of several objects, told apart by their `type`. */
  | { readonly kind: 'variant'; readonly cases: ReadonlyMap<string, Field> };

/** What forms, tables, checks, where-used and CSV need to know of one part of a schema. */
export type Field = Shape &
  Availability & {
    /** Whether play reads it. Undefined where it is as its parent. */
    readonly played?: boolean | undefined;
    readonly role?: string | undefined;
    readonly label?: Phrase | undefined;
    readonly help?: Phrase | undefined;
    readonly required?: boolean | undefined;
    /** A sibling that is cleared when this one is set. */
    readonly excludes?: string | undefined;
    /** A sibling's `key`, and the `value` without which this one has no use. */
    readonly onlyWith?: JsonObject | undefined;
    /** What a Godot script gives it at first. */
    readonly initial?: Json | undefined;
    /** The names of a number's flags, or of a map's keys. */
    readonly names?: readonly Option[];
    /** The Godot class that it is declared with. */
    readonly className?: string | undefined;
    /** For a Godot script whose names are all known: those that it loads besides its fields. */
    readonly alsoLoads?: readonly Json[];
    /** Where its value may be a sub-resource: the fields of one, by its class. */
    readonly embedded?: (className: string) => Field;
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
    const since = boundIn(own(asObject(schema['x-words-since']), String(value)));
    return [
      { value, label: phrase(stringIn(en) ?? String(value), stringIn(fr) ?? String(value)), ...(since && { since }) },
    ];
  });
}

type Read = (schema: Json | undefined, isRequired?: boolean) => Field;

function unionShape(branches: readonly JsonObject[], read: Read): Shape {
  const tags = branches.map((branch) => stringIn(getAt(branch, ['properties', 'type', 'const'])));
  if (!tags.includes(undefined))
    return { kind: 'variant', cases: new Map(branches.map((branch, i) => [tags[i] ?? '', read(branch)])) };
  const [first, ...others] = branches.filter((branch) => branch.type !== 'null').map((branch) => read(branch));
  return first && (others.length === 0 || first.kind === 'choice') ? first : ANY;
}

/** A comparison, an OR or an expression, as one object with the fields of each. */
function clauseShape(branches: readonly JsonObject[], read: Read): Shape {
  const fields = branches
    .map((branch) => read(branch))
    .flatMap((branch, rank) =>
      branch.kind === 'object'
        ? [...branch.fields].map(([key, inner]) => [key, rank === 0 ? inner : { ...inner, required: false }] as const)
        : [],
    );
  return { kind: 'object', fields: new Map(fields) };
}

function objectShape(schema: JsonObject, read: Read): Shape {
  if (!isObject(schema.properties) && isObject(schema.additionalProperties)) {
    return { kind: 'map', item: read(schema.additionalProperties), keyCollection: stringIn(schema['x-key-reference']) };
  }
  const required = asList(schema.required);
  const fields = entriesOf(asObject(schema.properties)).map(
    ([key, child]) => [key, read(child, required.includes(key))] as const,
  );
  return { kind: 'object', fields: new Map(fields) };
}

/** Lists of conditions and of steps hold more of their kind, at any depth. */
function isNesting(schema: JsonObject): boolean {
  return schema.type === 'array' && (schema['x-role'] === 'conditions' || schema['x-role'] === 'steps');
}

function shapeOf(schema: JsonObject, read: Read): Shape {
  const collection = stringIn(schema['x-reference']);
  if (collection !== undefined) {
    const isNumeric = [schema.type].flat().some((type) => type === 'integer' || type === 'number');
    const except = schema['x-except'];
    return { kind: 'reference', collection, ...(isNumeric && { isNumeric }), ...(isList(except) && { except }) };
  }
  const options = optionsOf(schema);
  if (options.length > 0)
    return { kind: 'choice', options, fallback: options.find(({ value }) => value === schema.default) };
  const branches = asList(schema.anyOf ?? schema.oneOf).map(asObject);
  if (schema['x-role'] === 'expression') return ANY;
  if (schema['x-role'] === 'clause') return clauseShape(branches, read);
  if (branches.length > 0) return unionShape(branches, read);
  const types = isList(schema.type)
    ? schema.type.filter((type) => type !== 'null')
    : [schema.type ?? (schema.properties && 'object')];
  const type = types.length === 1 ? types[0] : undefined;
  if (type === 'string' || type === 'boolean') return { kind: type };
  if (type === 'number' || type === 'integer') {
    const [min, max, defaultValue] = [schema.minimum, schema.maximum, schema.default].map(boundIn);
    return { kind: 'number', integer: type === 'integer', min, max, defaultValue };
  }
  if (type === 'array' && isNesting(schema)) return { kind: 'list', item: ANY };
  if (type === 'array') return { kind: 'list', item: read(schema.items) };
  return type === 'object' ? objectShape(schema, read) : ANY;
}

/** `share` may give one field for all the uses of a part. */
function readerOf(root: JsonObject, share = (read: Read): Read => read): Read {
  const following = new Set<string>();
  const itemOf = memoize((items: JsonObject): Field => read(items));
  const embedded = byName((name) => read(own(asObject(root.$defs), name) ?? { 'x-role': 'variant' }));
  const read: Read = share((value, required) => {
    const schema = asObject(value);
    const pointer = stringIn(schema.$ref);
    if (pointer !== undefined) {
      if (following.has(pointer)) return { ...ANY, required };
      following.add(pointer);
      const target = read(
        { ...schema, $ref: undefined, ...asObject(getAt(root, pointer.split('/').slice(1))) },
        required,
      );
      following.delete(pointer);
      return target;
    }
    const [played, world] = [schema['x-played'], schema['x-world']];
    const field: Field = {
      ...shapeOf(schema, read),
      required: required || (schema['x-initial'] === undefined ? required : true),
      played: typeof played === 'boolean' ? played : undefined,
      since: boundIn(schema['x-since']),
      world: WORLD_KINDS.find((kind) => kind === world),
      role: stringIn(schema['x-role']),
      label: wordsIn(schema, 'title'),
      help: wordsIn(schema, 'description'),
      excludes: stringIn(schema['x-excludes']),
      onlyWith: isObject(schema['x-with']) ? schema['x-with'] : undefined,
      ...(schema['x-initial'] !== undefined && { initial: schema['x-initial'] }),
      ...(isList(schema['x-also-loads']) && { alsoLoads: schema['x-also-loads'] }),
      ...(isObject(schema['x-names']) && { names: optionsOf(schema['x-names']) }),
      ...((schema['x-role'] === 'resource' || schema['x-role'] === 'variant') && {
        embedded,
        className: stringIn(schema['x-class']),
      }),
    };
    // Read when first asked for, since the item holds this very list.
    if (isNesting(schema)) Object.defineProperty(field, 'item', { get: () => itemOf(asObject(schema.items)) });
    return field;
  });
  return read;
}

/** Reads a JSON Schema, the studio's own or a team's. What it cannot tell is `any`, and is inferred from the values. */
export function fieldFromJsonSchema(root: JsonObject, part: JsonObject = root): Field {
  return readerOf(root)(part);
}

const readOutline = readerOf(OUTLINE_ROOT, (read) => {
  const fieldsOf = memoize((_: JsonObject) => new Map<boolean | undefined, Field>());
  return (outline, isRequired) => {
    const known = fieldsOf(asObject(outline));
    const field = known.get(isRequired) ?? read(outline, isRequired);
    known.set(isRequired, field);
    return field;
  };
});

export const fieldFromZod: (schema: z.ZodType) => Field = memoize((schema: z.ZodType) =>
  readOutline(outlineOf(schema)),
);

/** A field as the studio offers it: in schema 92, less the members, cases and words that came later. */
export function fieldInSchema(field: Field, format: Format): Field {
  return format.version > BASE_SCHEMA ? field : earlierFields(format)(field);
}

const earlierFields = memoize((format: Format) => memoize((field: Field) => earlierField(field, format)));

function earlierField(field: Field, format: Format): Field {
  const kept = (members: ReadonlyMap<string, Field>): Map<string, Field> =>
    new Map(
      [...members]
        .filter(([, inner]) => isInSchema(inner, format))
        .map(([key, inner]) => [key, fieldInSchema(inner, format)]),
    );
  if (field.kind === 'object') return { ...field, fields: kept(field.fields) };
  if (field.kind === 'choice') return { ...field, options: field.options.filter((word) => isInSchema(word, format)) };
  if (field.kind === 'variant') return { ...field, cases: kept(field.cases) };
  return field.kind === 'list' || field.kind === 'map' ? { ...field, item: fieldInSchema(field.item, format) } : field;
}

/** The field of one member of a value, or undefined where the schema does not know it. */
export function memberField(
  field: Field | undefined,
  value: Json | undefined,
  step: string | number,
): Field | undefined {
  if (field?.embedded) {
    const name = classOf(value);
    const inner = name === undefined ? field : field.embedded(name);
    return inner.kind === 'object' ? (inner.fields.get(String(step)) ?? field.embedded('')) : field.embedded('');
  }
  if (field?.kind === 'list' || field?.kind === 'map') return field.item;
  if (field?.kind === 'variant') return memberField(field.cases.get(String(asObject(value).type)), value, step);
  return field?.kind === 'object' ? field.fields.get(String(step)) : undefined;
}

/** What games write where a reference names nothing. */
export function isBlankReference(value: Json): boolean {
  return /^(|0|-1|-|none|null|nothing)$/i.test(String(value));
}

/** The id that a reference's value names, if it names one. */
export function idNamedBy(field: Field | undefined, value: Json | undefined): string | undefined {
  if (field?.kind !== 'reference' || value === undefined || field.except?.includes(value)) return undefined;
  if (field.embedded && isGodotPath(value)) return undefined;
  return typeof value === 'string' || (field.isNumeric && isNumber(value)) ? String(value) : undefined;
}

/** An id as a reference writes it. With none, it is what the team writes for none, if anything. */
export function referenceTo(field: Field, id: string | undefined): Json | undefined {
  if (field.kind !== 'reference') return id;
  if (id === undefined) return field.except?.find(isBlankReference);
  return field.isNumeric ? (numberOfKey(id) ?? id) : id;
}

/** `max_health` reads as "Max health". Only `name`, which the studio gives to every new collection, is translated. */
export function labelFromKey(key: string): Phrase {
  const words = key.replaceAll('_', ' ').trim() || key;
  const label = words.charAt(0).toUpperCase() + words.slice(1);
  return phrase(label, key === 'name' ? 'Nom' : label);
}
