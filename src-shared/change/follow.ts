import { equal, isList, isObject, type Json, type JsonList, keysOf, own } from './json';
import { areStrangers } from './lineage';
import { type Matches, matchItems } from './match';
import { childOf, type Path } from './path';

function differInOneField(a: Json | undefined, b: Json | undefined): boolean {
  if (!isObject(a) || !isObject(b)) return true;
  if (areStrangers(a, b)) return false;
  return [...new Set([...keysOf(a), ...keysOf(b)])].filter((key) => !equal(own(a, key), own(b, key))).length <= 1;
}

/** Like `matchItems`, for items on screen. One whose `id` or `x` is being typed is still the same item. */
export function followItems(before: JsonList, after: JsonList): Matches {
  const matches = matchItems(before, after);
  if (before.length !== after.length || !matches.includes(-1)) return matches;
  const taken = new Set(matches);
  return matches.map((from, to) => (from < 0 && !taken.has(to) && differInOneField(before[to], after[to]) ? to : from));
}

/** Where what stood at a path stands after a change; undefined if an item on the way was removed. */
export function followPath(before: Json | undefined, after: Json | undefined, path: Path): Path | undefined {
  const [step, ...rest] = path;
  if (step === undefined || before === after) return path;
  const now =
    typeof step === 'number' && isList(before) ? followItems(before, isList(after) ? after : []).indexOf(step) : step;
  const inside = now === -1 ? undefined : followPath(childOf(before, step), childOf(after, now), rest);
  return inside && [now, ...inside];
}
