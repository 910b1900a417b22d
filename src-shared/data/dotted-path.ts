import { asList, asObject, isList, isObject, type Json, type JsonObject, keysOf, own } from '../change/json';
import { childOf, dotted, type Path } from '../change/path';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { type Field, memberField } from './fields';
import { formatOf } from './format';
import { isCollection, recordField } from './record-fields';

function badPath(text: string, en: string, fr: string): Failure {
  return new Failure('invalid_path', phrase(`${text}: ${en}`, `${text} : ${fr}`), { refusal: true });
}

/** How many of the next words make one key: a team's own keys may hold dots. */
function keyLength(value: Json | undefined, words: readonly string[]): number {
  if (!isObject(value) || own(value, words[0] ?? '') !== undefined) return 1;
  const keys = new Set(keysOf(value));
  return words.findIndex((_, index) => keys.has(words.slice(0, index + 1).join('.'))) + 1 || 1;
}

/** The ids of a list of records that each have their own. None for any other value. */
function recordIds(list: Json | undefined): string[] {
  const ids = asList(list).map((record) => asObject(record).id);
  const texts = ids.flatMap((id) => (typeof id === 'object' || id === undefined ? [] : String(id)));
  return new Set(texts).size === ids.length ? texts : [];
}

/** A path as `resolvePath` reads it back. */
export function pathText(data: JsonObject, path: Path): string {
  const [name, step] = path;
  const id = typeof step === 'number' ? recordIds(own(data, String(name)))[step] : undefined;
  return dotted(id === undefined ? path : path.with(1, id));
}

/**
 * Reads a dotted path against a value. A number is an index where a list stands or the schema wants one, else a key.
 * An index may be one past the end; going through a plain value is refused.
 */
export function resolveSteps(text: string, root: Json | undefined, rootField: Field, isGame = false): Path {
  const words = text.split('.');
  if (words.includes('')) throw badPath(text, 'a step of this path is empty.', 'une étape de ce chemin est vide.');
  const path: (string | number)[] = [];
  let value = root;
  let field: Field | undefined = rootField;
  while (words.length > 0) {
    const key = words.splice(0, keyLength(value, words)).join('.');
    const [at, size] = [path.join('.'), asList(value).length];
    const isIndex = /^\d+$/.test(key);
    const inList: boolean = isList(value)
      ? size > 0 || field?.kind === 'list' || (isIndex && (field?.kind ?? 'any') === 'any')
      : value === undefined && field?.kind === 'list';
    const named = isGame && path.length === 1 ? recordIds(value).indexOf(key) : -1;
    if (named < 0 && inList && (!isIndex || Number(key) > size)) {
      throw badPath(
        text,
        `${at} is a list of ${size}, so "${key}" is no place in it.`,
        `${at} est une liste de ${size} : « ${key} » n’y est pas une place.`,
      );
    }
    if (value !== undefined && typeof value !== 'object')
      throw badPath(
        text,
        `${at} is a plain value, with nothing inside.`,
        `${at} est une simple valeur, sans rien dedans.`,
      );
    const step: string | number = named >= 0 ? named : inList ? Number(key) : key;
    path.push(step);
    field = memberField(field, value, step);
    value = childOf(value, step);
  }
  return path;
}

/** A dotted path from the top of a master or a draft. In a top-level list of records, an id comes before an index. */
export function resolvePath(text: string, data: JsonObject, schemas: JsonObject): Path {
  const [name = ''] = text.split('.');
  const record = recordField(name, schemas, formatOf(data));
  const section: Field = isCollection(name, own(data, name), schemas, formatOf(data))
    ? { kind: 'map', item: record }
    : record;
  return resolveSteps(text, data, { kind: 'map', item: section }, true);
}
