import * as z from 'zod';
import { isList, isObject, type Json, type JsonList } from '../change/json';
import { hunksOf, LONG_LIST } from '../change/match';
import { memoize } from '../change/memo';
import { getAt, type Path } from '../change/path';

interface ListField {
  readonly path: Path;
  readonly itemSchema: z.ZodType;
}

const hasChecks = (schema: z.core.$ZodType): boolean => (schema._zod.def.checks?.length ?? 0) > 0;

/** The lists of a schema whose items are judged one by one, with no rule over the list or what holds it. */
function listFields(schema: z.core.$ZodType, path: Path): ListField[] {
  if (hasChecks(schema) || path.length > 3) return [];
  if (schema instanceof z.ZodOptional) return listFields(schema.unwrap(), path);
  if (schema instanceof z.ZodArray)
    return schema.element instanceof z.ZodType ? [{ path, itemSchema: schema.element }] : [];
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries<z.core.$ZodType>(schema.shape).flatMap(([key, inner]) => listFields(inner, [...path, key]));
}

const listFieldsOf = memoize((schema: z.ZodType) => listFields(schema, []));

/**
 * The items that need validating. If the schema checks each field alone, one item for each distinct value of each field
 * is enough: 262,144 tiles come down to a thousand.
 */
function itemsToJudge(itemSchema: z.ZodType, list: JsonList): JsonList {
  if (!(itemSchema instanceof z.ZodObject) || hasChecks(itemSchema) || itemSchema.def.catchall) return list;
  const judged = new Set<Json>();
  for (const key of Object.keys(itemSchema.shape)) {
    const seen = new Set<Json | undefined>();
    let previous: Json | undefined;
    for (let index = 0; index < list.length; index++) {
      const item = list[index] ?? null;
      if (!isObject(item)) return list;
      const value = item[key];
      if (index > 0 && (value === previous || seen.has(value))) continue;
      previous = value;
      seen.add(value);
      judged.add(item);
    }
  }
  return [...judged];
}

/** Comparing two long lists that share nothing would take longer than judging one. */
export function looksLikeEdit(before: JsonList, after: JsonList): boolean {
  return before.length < LONG_LIST || before[0] === after[0] || before.at(-1) === after.at(-1);
}

const lastValid = new WeakMap<z.ZodType, WeakRef<JsonList>>();

/** The items of a list that the last valid one of its kind lacked, if it looks like an edit of that one. */
function newItems(itemSchema: z.ZodType, list: JsonList): JsonList {
  const last = lastValid.get(itemSchema)?.deref();
  return last && looksLikeEdit(last, list) ? hunksOf(last, list).flatMap(({ added }) => added) : list;
}

/** Asks `isValid` of as few items as will tell. */
export function isValidList(itemSchema: z.ZodType, list: JsonList, isValid: (item: Json) => boolean): boolean {
  if (!itemsToJudge(itemSchema, newItems(itemSchema, list)).every(isValid)) return false;
  lastValid.set(itemSchema, new WeakRef(list));
  return true;
}

export function longListsOf(schema: z.ZodType, value: Json | undefined): (ListField & { list: JsonList })[] {
  const long: (ListField & { list: JsonList })[] = [];
  for (const field of listFieldsOf(schema)) {
    const list = getAt(value, field.path);
    if (isList(list) && list.length >= LONG_LIST) long.push({ ...field, list });
  }
  return long;
}
