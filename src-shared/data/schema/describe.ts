import * as z from 'zod';
// By name, since the bundle of `check` drops a call through `z` whose result is not used.
import { config, globalRegistry } from 'zod';
import { isObject } from '../../change/json';
import { phrase } from '../../messages/language';
import type { WorldKind } from '../format';

// JSON never holds itself, so zod need not note each step and condition that it has seen.
config({ memoizer: { attach() {}, guard() {}, alloc: (_schema, _payload, empty) => empty } });

/** Marks a part of a schema that has its own editor, or its own meaning for checks and where-used. */
export type Role =
  | 'text'
  | 'prose'
  | 'template'
  | 'color'
  | 'image'
  | 'conditions'
  | 'clause'
  | 'effects'
  | 'expression'
  | 'values'
  | 'dialogues'
  | 'steps'
  | 'step-id'
  | 'entry-id'
  | 'inventory'
  // An object that says yes by being there, even empty.
  | 'switch'
  | 'sounds'
  | 'audio'
  | 'layout';

type Words = readonly [en: string, fr: string];

function wording(label: Words, help?: Words): z.GlobalMeta {
  return {
    title: label[0],
    'x-title-fr': label[1],
    ...(help && { description: help[0], 'x-description-fr': help[1] }),
  };
}

/** Marks a schema that nothing else holds yet, without the copy that `meta` makes. */
function fresh<T extends z.ZodType>(schema: T, marks: z.GlobalMeta): T {
  globalRegistry.add(schema, marks);
  return schema;
}

/** An optional field with its label and help. */
export function field<T extends z.ZodType>(schema: T, label: Words, help?: Words): z.ZodOptional<T> {
  return fresh(schema.optional(), wording(label, help));
}

export function required<T extends z.ZodType>(schema: T, label: Words, help?: Words): T {
  return marked(schema, wording(label, help));
}

export function withRole<T extends z.ZodType>(schema: T, role: Role): T {
  return schema.meta({ 'x-role': role });
}

function marked<T extends z.ZodType>(schema: T, marks: Readonly<Record<string, unknown>>): T {
  return schema.meta({ ...schema.meta(), ...marks });
}

/** Marks what play reads, with all that it holds: an error there leaves the story's meaning in doubt. */
export function played<T extends z.ZodType>(schema: T): T {
  return marked(schema, { 'x-played': true });
}

/** Marks what is only seen or heard, inside something that play reads. */
export function shownOnly<T extends z.ZodType>(schema: T): T {
  return marked(schema, { 'x-played': false });
}

/** Marks a field or a step that means nothing in schema 92. */
export function since93<T extends z.ZodType>(schema: T): T {
  return marked(schema, { 'x-since': 93 });
}

/** Marks a field or a step whose first use moves a game from schema 93 to 94. */
export function since94<T extends z.ZodType>(schema: T): T {
  return marked(schema, { 'x-since': 94 });
}

/** Marks the words of a choice that came with schema 94. */
export function withWordsSince94<T extends z.ZodType>(schema: T, words: readonly string[]): T {
  return marked(schema, { 'x-words-since': Object.fromEntries(words.map((word) => [word, 94])) });
}

/** Marks a field or a step that the other kinds of world do not read. */
export function onlyIn<T extends z.ZodType>(world: WorldKind, schema: T): T {
  return marked(schema, { 'x-world': world });
}

/** A form offers this field only while a sibling has that value, or while the field is set. */
export function onlyWith<T extends z.ZodType>(key: string, value: string | boolean, schema: T): T {
  return marked(schema, { 'x-with': { key, value } });
}

/** The id of a record of another collection. */
export function reference(collection: string): z.ZodString {
  return fresh(z.string(), { 'x-reference': collection });
}

/** One of a few words, each with its label. `fallback` is what a missing value means. */
export function choice<const T extends string>(
  options: Readonly<Record<T, Words>>,
  fallback?: NoInfer<T>,
): z.ZodEnum<{ [K in T]: K }> {
  const values = Object.keys(options).filter((key): key is T => Object.hasOwn(options, key));
  const labels = Object.fromEntries(values.map((value) => [value, phrase(options[value][0], options[value][1])]));
  return fresh(z.enum(values), { 'x-labels': labels, ...(fallback && { default: fallback }) });
}

function isText(value: unknown): value is Text {
  if (!isObject(value)) return typeof value === 'string';
  for (const language in value) if (typeof value[language] !== 'string') return false;
  return true;
}

/** Texts are most of a game, and zod is slow to try each side of a union. It is left to word the faults. */
function textWith(role: Role): z.ZodType<Text, Text> {
  const schema = withRole(z.union([z.string(), z.record(z.string(), z.string())]), role);
  return z.withParser(schema, (value) => (isText(value) ? value : z.INVALID));
}

export const text = textWith('text');
export const prose = textWith('prose');
export type Text = string | Record<string, string>;

export const name = field(text, ['Name', 'Nom']);
