/** A JSON value, never mutated. Integers past 2^53 are bigints, so that they keep their digits. */
export type Json = null | boolean | number | bigint | string | JsonList | JsonObject;
export type JsonList = readonly Json[];
export type JsonObject = { readonly [key: string]: Json | undefined };
export type Entry = readonly [key: string, value: Json];

/** JavaScript lists integer-like keys first: objects that have one keep their true order here. So do large ones, for speed. */
const keyOrders = new WeakMap<object, readonly string[]>();
/** The values of large objects, in the order of their keys: two lists compare far quicker than two objects. */
const valueLists = new WeakMap<JsonObject, readonly (Json | undefined)[]>();
const LARGE = 64;

export function isList(value: unknown): value is JsonList {
  return Array.isArray(value);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isNumber(value: Json | undefined): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** The number that a key spells, if it is just how that number is written. */
export function numberOfKey(key: string): number | bigint | undefined {
  if (!/^(0|-?[1-9]\d*)$/.test(key)) return undefined;
  return Number.isSafeInteger(Number(key)) ? Number(key) : BigInt(key);
}

export const EMPTY_OBJECT: JsonObject = Object.freeze({});
const EMPTY_LIST: JsonList = Object.freeze([]);

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : EMPTY_OBJECT;
}

export function asList(value: Json | undefined): JsonList {
  return isList(value) ? value : EMPTY_LIST;
}

/** Reads an own key only: `constructor` and `__proto__` are ids like any other. */
export function own<T>(object: { readonly [key: string]: T } | undefined, key: string): T | undefined {
  return object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The keys in file order. */
export function keysOf(object: object): readonly string[] {
  const known = keyOrders.get(object);
  if (known) return known;
  const keys = Object.keys(object);
  if (keys.length >= LARGE) keyOrders.set(object, keys);
  return keys;
}

function valuesOf(object: JsonObject): readonly (Json | undefined)[] {
  const values = valueLists.get(object) ?? keysOf(object).map((key) => object[key]);
  if (values.length >= LARGE) valueLists.set(object, values);
  return values;
}

/** The keys whose values are not the very same; undefined unless both objects have the same keys in the same order. */
export function changedKeys(before: JsonObject, after: JsonObject): string[] | undefined {
  const [keys, others] = [keysOf(before), keysOf(after)];
  if (keys !== others && (keys.length !== others.length || keys.some((key, i) => key !== others[i]))) return undefined;
  const [was, now] = [valuesOf(before), valuesOf(after)];
  const changed: string[] = [];
  for (let i = 0; i < keys.length; i++) {
    if (was[i] === now[i]) continue;
    if (was[i] === undefined || now[i] === undefined) return undefined;
    changed.push(keys[i] ?? '');
  }
  return changed;
}

function define<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__')
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

/** The entries in file order, less those set to `undefined`. */
export function entriesOf<T>(object: { readonly [key: string]: T | undefined } | undefined): [string, T][] {
  const entries: [string, T][] = [];
  if (object === undefined) return entries;
  for (const key of keysOf(object)) {
    const value = object[key];
    if (value !== undefined) entries.push([key, value]);
  }
  return entries;
}

/** Builds an object that remembers the order of its entries, whatever the keys. */
export function objectOf<T>(entries: Iterable<readonly [string, T]>): Record<string, T> {
  const object: Record<string, T> = {};
  const keys: string[] = [];
  let hasDigitKey = false;
  for (const [key, value] of entries) {
    if (!Object.hasOwn(object, key)) keys.push(key);
    define(object, key, value);
    const first = key.charCodeAt(0);
    if (first >= 48 && first <= 57) hasDigitKey = true;
  }
  if (hasDigitKey) keyOrders.set(object, keys);
  return object;
}

/** A copy with new values for some of the keys that it has. */
export function withValues(object: JsonObject, replaced: ReadonlyMap<string, Json>): JsonObject {
  if (replaced.size === 0) return object;
  const keys = keysOf(object);
  const values = valuesOf(object).map((value, i) => {
    const next = replaced.get(keys[i] ?? '');
    return next === undefined ? value : next;
  });
  const copy: Record<string, Json | undefined> = {};
  for (let i = 0; i < keys.length; i++) define(copy, keys[i] ?? '', values[i]);
  if (keyOrders.has(object)) keyOrders.set(copy, keys);
  if (keys.length >= LARGE) valueLists.set(copy, values);
  return copy;
}

/** A copy with one key set, or removed if the value is `undefined`. A new key goes at `position`, else last. */
export function withKey(object: JsonObject, key: string, value: Json | undefined, position?: number): JsonObject {
  if (value !== undefined && keysOf(object).length >= LARGE && own(object, key) !== undefined)
    return withValues(object, new Map([[key, value]]));
  const entries: Entry[] = entriesOf(object);
  const index = entries.findIndex(([candidate]) => candidate === key);
  if (value === undefined) {
    if (index < 0) return object;
    entries.splice(index, 1);
  } else if (index >= 0) entries[index] = [key, value];
  else entries.splice(position ?? entries.length, 0, [key, value]);
  return objectOf(entries);
}

/** Deep equality. Key order counts only if `ordered`. */
export function equal(a: Json | undefined, b: Json | undefined, ordered = false): boolean {
  if (a === b) return true;
  if (isList(a)) {
    if (!isList(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !equal(a[i], b[i], ordered)) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  const changed = changedKeys(a, b);
  if (changed) return changed.every((key) => equal(a[key], b[key], ordered));
  const left = entriesOf(a);
  const right = entriesOf(b);
  return (
    left.length === right.length &&
    left.every(([key, value], i) => (!ordered || right[i]?.[0] === key) && equal(value, own(b, key), ordered))
  );
}

/** Like `JSON.stringify`, but keeps key order and big integers. */
export function stringifyJson(value: unknown, indent = '', margin = ''): string {
  if (typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  const inner = margin + indent;
  const [open, close] = isList(value) ? '[]' : '{}';
  const parts = isObject(value)
    ? entriesOf(value).map(
        ([key, item]) => `${JSON.stringify(key)}:${indent && ' '}${stringifyJson(item, indent, inner)}`,
      )
    : (isList(value) ? value : []).map((item) => stringifyJson(item, indent, inner));
  if (indent === '' || parts.length === 0) return `${open}${parts.join(',')}${close}`;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${margin}${close}`;
}

/** The same text for any two values that are `equal`, whatever their key order. */
export function canonical(value: Json | undefined): string {
  if (isList(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isObject(value)) return stringifyJson(value);
  const members = entriesOf(value).map(([key, item]) => `${JSON.stringify(key)}:${canonical(item)}`);
  return `{${members.sort().join(',')}}`;
}

export function isJson(value: unknown): value is Json {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return ['boolean', 'bigint', 'string'].includes(typeof value);
  return value === null || Object.values(value).every((item) => item === undefined || isJson(item));
}
