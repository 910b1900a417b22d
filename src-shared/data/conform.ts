import type * as z from 'zod';
import { isList, type Json, type JsonObject } from '../change/json';
import { getAt, type Path, setAt } from '../change/path';

export interface Fault {
  readonly path: Path;
  readonly issue: z.core.$ZodIssue;
  readonly found: Json | undefined;
}

export interface Conformed<T> {
  /** The value itself if it is valid; else what is left once the invalid parts are taken out. */
  readonly value: T | undefined;
  readonly faults: readonly Fault[];
}

const NO_FAULTS: readonly Fault[] = [];
const caches = new WeakMap<z.ZodType, WeakMap<object, Conformed<unknown>>>();

function faultsOf(schema: z.ZodType, box: JsonObject): readonly Fault[] {
  const result = schema.safeParse(box.value);
  if (result.success) return NO_FAULTS;
  return result.error.issues.map((issue) => {
    const path = issue.path.filter((step) => typeof step !== 'symbol');
    return { path, issue, found: getAt(box.value, path) };
  });
}

/** PHP writes an empty object as `[]`. */
function isEmptyPhpObject({ issue, found }: Fault): boolean {
  const wantsObject =
    issue.code === 'invalid_type'
      ? ['object', 'record'].includes(issue.expected)
      : issue.code === 'invalid_union' &&
        issue.errors.flat().some((inner) => 'expected' in inner && inner.expected === 'record');
  return wantsObject && isList(found) && found.length === 0;
}

function salvage(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  let box: JsonObject = { value };
  let faults = faultsOf(schema, box);
  const empties = faults.filter(isEmptyPhpObject);
  for (const { path } of empties) box = setAt(box, ['value', ...path], {});
  if (empties.length > 0) faults = faultsOf(schema, box);

  for (let left = faults; left.length > 0 && box.value !== undefined; left = faultsOf(schema, box)) {
    const before = box;
    const removed = new Set<string>();
    // Last first, so that removing a list item does not move the ones still to remove.
    for (const { path, found } of left.toReversed()) {
      const target = found === undefined ? path.slice(0, -1) : path;
      if (!removed.has(target.join('\0'))) box = setAt(box, ['value', ...target], undefined);
      removed.add(target.join('\0'));
    }
    if (box === before) return { value: undefined, faults };
  }
  return { value: box.value, faults };
}

/**
 * Checks a value against a schema that has no transform or default. The value keeps its identity, key order and
 * unknown fields, and the answer is cached by identity, so an edit costs one record.
 */
export function conform<T>(schema: z.ZodType<T>, value: Json | undefined): Conformed<T>;
export function conform(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  if (typeof value !== 'object' || value === null) return salvage(schema, value);
  const cache = caches.get(schema) ?? new WeakMap<object, Conformed<unknown>>();
  caches.set(schema, cache);
  const result = cache.get(value) ?? salvage(schema, value);
  cache.set(value, result);
  return result;
}
