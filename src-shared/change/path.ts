import { asList, isList, isObject, type Json, type JsonObject, own, withKey } from './json';
import { became } from './lineage';

/** The way to a value: a string is an object's key, a number is a list's index. */
export type Path = readonly (string | number)[];

export function dotted(path: Path): string {
  return path.join('.');
}

/** The same as `[...path, step]`, for walks of a whole game: V8 leaves room for 16 more items in a list built by a spread. */
export function pathTo(path: Path, step: string | number, nextStep?: string | number): Path {
  const longer = new Array<string | number>(path.length + (nextStep === undefined ? 1 : 2));
  let length = 0;
  for (const earlier of path) longer[length++] = earlier;
  longer[length] = step;
  if (nextStep !== undefined) longer[length + 1] = nextStep;
  return longer;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, i) => step === path[i]);
}

export function childOf(value: Json | undefined, step: string | number): Json | undefined {
  if (isList(value)) return typeof step === 'number' ? value[step] : undefined;
  return isObject(value) ? own(value, String(step)) : undefined;
}

export function getAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(childOf, root);
}

function setIn(parent: Json | undefined, path: Path, depth: number, value: Json | undefined): Json | undefined {
  const step = path[depth];
  if (step === undefined) return value;
  const before = childOf(parent, step);
  if (before === undefined && value === undefined) return parent;
  const after = setIn(before, path, depth + 1, value);
  if (after === before) return parent;
  if (typeof step === 'string' || isObject(parent)) return withKey(isObject(parent) ? parent : {}, String(step), after);
  return after === undefined
    ? asList(parent).toSpliced(step, 1)
    : asList(parent).toSpliced(step, 1, became(before, after));
}

/** A copy with one value set, making missing parents; `undefined` removes it. All else is shared with the original. */
export function setAt(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const result = setIn(root, path, 0, value);
  return isObject(result) ? result : root;
}

export function updateAt(
  root: JsonObject,
  path: Path,
  update: (value: Json | undefined) => Json | undefined,
): JsonObject {
  return setAt(root, path, update(getAt(root, path)));
}
