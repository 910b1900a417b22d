import type * as z from 'zod';
import { isList, isObject, type Json, type JsonList, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { getAt, type Path, setAt } from '../change/path';
import { isValidList, longListsOf } from './long-lists';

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

function faultsOf(schema: z.ZodType, box: JsonObject): readonly Fault[] {
  const result = schema.safeParse(box.value);
  if (result.success) return NO_FAULTS;
  return result.error.issues.flatMap((issue) => faultsIn(issue, [], box.value));
}

const takesEveryKey = (issues: readonly z.core.$ZodIssue[]): boolean =>
  issues.every(({ code }) => code !== 'unrecognized_keys');

/** Of a union of objects, only the faults of the one that was meant: the last that lacks no key, else the first. */
function faultsIn(issue: z.core.$ZodIssue, parent: Path, value: Json | undefined): Fault[] {
  const path = [...parent, ...issue.path.filter((step) => typeof step !== 'symbol')];
  const found = getAt(value, path);
  const branches = issue.code === 'invalid_union' && isObject(found) ? issue.errors.filter(takesEveryKey) : [];
  if (branches.length === 0 || branches.flat().some((inner) => inner.path.length === 0))
    return [{ path, issue, found }];
  const lacksNoKey = (issues: readonly z.core.$ZodIssue[]): boolean =>
    issues.every((inner) => getAt(found, [String(inner.path[0])]) !== undefined);
  return (branches.findLast(lacksNoKey) ?? branches[0] ?? []).flatMap((inner) => faultsIn(inner, path, value));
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

/** True where a value that has long lists is valid. Their items are judged apart, which is far quicker after an edit. */
function isValidByItems(schema: z.ZodType, value: Json | undefined): boolean {
  const long = longListsOf(schema, value);
  if (long.length === 0) return false;
  const rest = long.reduce((box: JsonObject, { path }) => setAt(box, ['value', ...path], []), { value });
  return (
    faultsOf(schema, rest).length === 0 &&
    long.every(({ itemSchema, list }) =>
      isValidList(itemSchema, list, (item) => conform(itemSchema, item).value === item),
    )
  );
}

function salvage(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  if (isValidByItems(schema, value)) return { value, faults: NO_FAULTS };
  let box: JsonObject = { value };
  let faults = faultsOf(schema, box);
  if (faults.length === 0) return { value, faults };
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

const salvagerOf = memoize((schema: z.ZodType) => memoize((value: JsonObject | JsonList) => salvage(schema, value)));

/**
 * Checks a value against a schema that has no transform or default. The value keeps its identity, key order and
 * unknown fields, and the answer is cached by identity, so an edit costs one record.
 */
export function conform<T>(schema: z.ZodType<T>, value: Json | undefined): Conformed<T>;
export function conform(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  return isObject(value) || isList(value) ? salvagerOf(schema)(value) : salvage(schema, value);
}
