import { asList, asObject, entriesOf, type JsonObject, own } from '../change/json';
import { scenesEntered } from './node-groups';

/**
 * Which of these new scenes the game must be starting itself: those that nothing jumps or detours to. Of scenes that
 * only lead to one another, as when an ending jumps back to the start, it is `Start`, else the first.
 */
export function startingScenes(data: JsonObject, added: readonly string[]): string[] {
  const scenes = asObject(data.story_scenes);
  const exits = new Map(
    entriesOf(scenes).map(([id, scene]) => [id, scenesEntered(scene).filter((other) => other !== id)]),
  );
  const entered = new Set([...exits.values()].flat());
  const candidates = added.filter((id) => asList(asObject(own(scenes, id)).steps).length > 0);
  const starts = candidates.filter((id) => !entered.has(id));
  const isNew = new Set(added);
  const reached = new Set<string>();
  const reach = (from: readonly string[]): void => {
    const queue = new Set(from);
    for (const id of queue) {
      if (!reached.has(id)) for (const next of exits.get(id) ?? []) queue.add(next);
      reached.add(id);
    }
  };
  reach([...starts, ...[...exits.keys()].filter((id) => !isNew.has(id))]);
  for (const id of [...candidates.filter((one) => /^start$/i.test(one)), ...candidates]) {
    if (reached.has(id)) continue;
    starts.push(id);
    reach([id]);
  }
  return starts;
}
