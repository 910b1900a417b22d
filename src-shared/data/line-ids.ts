import { asObject, entriesOf, isList, type Json, type JsonList, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { setAt } from '../change/path';
import { isSpendable, scriptNodes } from './steps';

const lineIdsOfSteps = memoize((steps: JsonList): readonly string[] =>
  scriptNodes(steps, []).flatMap((node) =>
    isSpendable(node) && typeof node.value.id === 'string' ? node.value.id : [],
  ),
);

/** The ids of one scene's lines, options and branches. */
export function lineIdsIn(steps: Json | undefined): readonly string[] {
  return isList(steps) ? lineIdsOfSteps(steps) : [];
}

/** The ids of every line, option and branch of the game. */
export function lineIdsOf(data: JsonObject): Set<string> {
  return new Set(entriesOf(asObject(data.story_scenes)).flatMap(([, scene]) => lineIdsIn(asObject(scene).steps)));
}

/** Gives ids that no line, option or branch of the game has, nor any that it gave before: `stem_1`, `stem_2`… */
export function lineIdSource(data: JsonObject): (stem: string) => string {
  const taken = lineIdsOf(data);
  const counts = new Map<string, number>();
  return (stem) => {
    let count = (counts.get(stem) ?? 0) + 1;
    while (taken.has(`${stem}_${count}`)) count++;
    counts.set(stem, count);
    return `${stem}_${count}`;
  };
}

/** A copy of a scene whose lines have ids of their own. */
export function withFreshLineIds(data: JsonObject, scene: JsonObject): JsonObject {
  const nextId = lineIdSource(data);
  return scriptNodes(scene.steps, ['steps'])
    .filter((node) => isSpendable(node) && typeof node.value.id === 'string')
    .reduce(
      (copy, { path, value }) => setAt(copy, [...path, 'id'], nextId(String(value.id).replace(/_\d+$/, ''))),
      scene,
    );
}
