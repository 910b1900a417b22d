import * as z from 'zod';
import { isList, isObject, type Json, type JsonList, type JsonObject } from '../change/json';
import { LONG_LIST, sharedRun } from '../change/match';
import { memoize } from '../change/memo';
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

function faultsOf(schema: z.ZodType, box: JsonObject): readonly Fault[] {
  const result = schema.safeParse(box.value);
  if (result.success) return NO_FAULTS;
  return result.error.issues.flatMap((issue) => faultsIn(issue, [], box.value));
}

/** Of a union of objects, only the faults of the one that was meant: the last that lacks no key, else the first. */
function faultsIn(issue: z.core.$ZodIssue, parent: Path, value: Json | undefined): Fault[] {
  const path = [...parent, ...issue.path.filter((step) => typeof step !== 'symbol')];
  const found = getAt(value, path);
  const branches = issue.code === 'invalid_union' && isObject(found) ? issue.errors : [];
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

/** The lists of a schema whose items are judged one by one, with no rule over the list or what holds it. */
function listPaths(schema: z.core.$ZodType, path: Path): Path[] {
  if (schema._zod.def.checks?.length || path.length > 4) return [];
  if (schema instanceof z.ZodOptional) return listPaths(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return [path];
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries<z.core.$ZodType>(schema.shape).flatMap(([key, inner]) => listPaths(inner, [...path, key]));
}

/** Each such list, with the runs of items that were found valid in it, by their first item. */
const listsOf = memoize((schema: z.ZodType) =>
  listPaths(schema, ['value']).map((path) => ({ path, validRuns: new WeakMap<object, JsonList>() })),
);

/** A list cut into runs of up to `LONG_LIST` items, less the runs that are known. An edit leaves all but a few of them whole. */
function unknownRuns(list: JsonList, known: WeakMap<object, JsonList>): JsonList[] {
  const runs: Json[][] = [];
  for (let start = 0, run: Json[] | undefined; start < list.length; ) {
    const item = list[start] ?? null;
    const valid = isObject(item) ? known.get(item) : undefined;
    if (valid && sharedRun(valid, list, 0, start) === valid.length) {
      start += valid.length;
      run = undefined;
      continue;
    }
    if (!run || run.length === LONG_LIST) {
      run = [];
      runs.push(run);
    }
    run.push(item);
    start++;
  }
  return runs;
}

/** True where a value that has long lists is valid. Only the items that were never found valid there are judged. */
function isValidByRuns(schema: z.ZodType, box: JsonObject): boolean {
  const long = listsOf(schema).flatMap(({ path, validRuns }) => {
    const list = getAt(box, path);
    return isList(list) && list.length >= LONG_LIST ? [{ path, validRuns, runs: unknownRuns(list, validRuns) }] : [];
  });
  if (long.length === 0) return false;
  const unknown = long.reduce((result, { path, runs }) => setAt(result, path, runs.flat()), box);
  if (faultsOf(schema, unknown).length > 0) return false;
  for (const { validRuns, runs } of long) for (const run of runs) if (isObject(run[0])) validRuns.set(run[0], run);
  return true;
}

function salvage(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  if (isValidByRuns(schema, { value })) return { value, faults: NO_FAULTS };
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

const salvagerOf = memoize((schema: z.ZodType) => memoize((value: JsonObject | JsonList) => salvage(schema, value)));

/**
 * Checks a value against a schema that has no transform or default. The value keeps its identity, key order and
 * unknown fields, and the answer is cached by identity, so an edit costs one record.
 */
export function conform<T>(schema: z.ZodType<T>, value: Json | undefined): Conformed<T>;
export function conform(schema: z.ZodType, value: Json | undefined): Conformed<unknown> {
  return isObject(value) || isList(value) ? salvagerOf(schema)(value) : salvage(schema, value);
}
