import { asList, asObject, entriesOf, type JsonObject } from '../change/json';
import { getAt, type Path } from '../change/path';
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

/**
 * The texts that stand for a scene, as "Hall" does in `<<set $next to "Hall">>` where a `<<jump {$next}>>` reads it.
 * `usesOfFact` gives the places that name a fact.
 */
export function speltScenes(data: JsonObject, usesOfFact: (id: string) => readonly Link[]): Link[] {
  const texts = entriesOf(asObject(data.facts)).flatMap(([id, fact]) => (asObject(fact).type === 'string' ? id : []));
  const naming = new Set(texts.filter((id) => usesOfFact(id).some(({ path }) => namesScene(data, path.slice(0, -1)))));
  const links: Link[] = [];
  for (const id of naming) {
    const places = usesOfFact(id).flatMap((use) => valuesBeside(data, use));
    for (const path of [['facts', id, 'default'], ['facts', id, 'computed'], ...places]) {
      const value = getAt(data, path);
      const source = texts.find((other) => asObject(value).address === `fact.${other}`);
      if (source !== undefined) naming.add(source);
      if (typeof value === 'string') links.push(speltScene(value, path));
    }
  }
  return links;
}
