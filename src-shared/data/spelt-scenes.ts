import { asList, asObject, entriesOf, isList, isObject, type Json, type JsonObject } from '../change/json';
import { getAt, type Path, pathTo } from '../change/path';
import { addressOf } from './address';
import { isCollectionName } from './collections';
import { type Link, speltScene } from './links';
import { isSceneQuery } from './values/operations';

/** Whether the expression at this path tells a jump, a detour or `visited()` which scene is meant. */
function namesScene(data: JsonObject, path: Path): boolean {
  const isArgument = path.at(-2) === 'args';
  return path.at(-1) === 'scene_named' || (isArgument && isSceneQuery(getAt(data, [...path.slice(0, -2), 'op'])));
}

/** The places of what a use of a fact gives it, or compares it with. */
function valuesBeside(data: JsonObject, { path, how }: Link): Path[] {
  if (how === 'write') return [[...path.slice(0, -1), 'to']];
  const operation = path.slice(0, -3);
  const { op, args } = asObject(path.at(-3) === 'args' ? getAt(data, operation) : undefined);
  return op === '==' || op === '!=' ? asList(args).map((_, rank) => [...operation, 'args', rank]) : [];
}

type UsesOfFact = (id: string) => readonly Link[];

function valuesOfFact(data: JsonObject, id: string, usesOfFact: UsesOfFact): Path[] {
  return [
    ['facts', id, 'default'],
    ['facts', id, 'computed'],
    ...usesOfFact(id).flatMap((use) => valuesBeside(data, use)),
  ];
}

/** The facts whose text is a scene's id, as `$next` is where a `<<jump {$next}>>` reads it, and those that they copy. */
export function factsNamingScenes(data: JsonObject, usesOfFact: UsesOfFact): string[] {
  const texts = entriesOf(asObject(data.facts)).flatMap(([id, fact]) => (asObject(fact).type === 'string' ? id : []));
  const naming = new Set(texts.filter((id) => usesOfFact(id).some(({ path }) => namesScene(data, path.slice(0, -1)))));
  for (const id of naming) {
    const copied = new Set(valuesOfFact(data, id, usesOfFact).map((path) => asObject(getAt(data, path)).address));
    for (const other of texts) if (copied.has(addressOf('fact.*', other))) naming.add(other);
  }
  return [...naming];
}

/** The texts that those facts are given or compared with, as "Hall" is in `<<set $next to "Hall">>`. */
export function speltScenes(data: JsonObject, usesOfFact: UsesOfFact): Link[] {
  return factsNamingScenes(data, usesOfFact)
    .flatMap((id) => valuesOfFact(data, id, usesOfFact))
    .flatMap((path) => {
      const text = getAt(data, path);
      return typeof text === 'string' ? speltScene(text, path) : [];
    });
}

/** The pieces of a text that is put together, in order. Undefined stands for one that only play can tell. */
function piecesOf(value: Json | undefined): (string | undefined)[] {
  if (typeof value === 'string') return [value];
  const { op, args } = asObject(value);
  return op === '+' ? asList(args).flatMap(piecesOf) : [undefined];
}

function maySpell(value: Json | undefined, id: string): boolean {
  if (asObject(value).op !== '+') return false;
  const pattern = piecesOf(value).map((piece) => piece?.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') ?? '.*');
  return new RegExp(`^${pattern.join('').replace(/(\.\*)+/g, '.*')}$`, 'is').test(id);
}

/** Where a name is put together that may be this scene's, as in `"Day" + string($n)`. No rename can rewrite those. */
export function builtNamesOf(data: JsonObject, scene: string, usesOfFact: UsesOfFact): Path[] {
  const places = factsNamingScenes(data, usesOfFact).flatMap((id) => valuesOfFact(data, id, usesOfFact));
  const visit = (value: Json, path: Path): void => {
    if (isObject(value) && namesScene(data, path)) places.push(path);
    const members = isList(value) ? value.entries() : isObject(value) ? entriesOf(value) : [];
    for (const [step, member] of members) if (typeof member === 'object') visit(member, pathTo(path, step));
  };
  for (const [name, section] of entriesOf(data)) if (isCollectionName(name)) visit(section, [name]);
  return places.filter((path) => maySpell(getAt(data, path), scene));
}
