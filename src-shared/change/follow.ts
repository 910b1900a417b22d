import { asList, asObject, canonical, entriesOf, equal, isList, isObject, type Json, type JsonList, own } from './json';
import { identityOf, type Matches, matchItems } from './match';
import { childOf, type Path } from './path';

function differInOneField(a: Json | undefined, b: Json | undefined): boolean {
  if (!isObject(a) || !isObject(b)) return true;
  const changed = [...entriesOf(a), ...entriesOf(b)].filter(([key]) => !equal(own(a, key), own(b, key)));
  return new Set(changed.map(([key]) => key)).size <= 1;
}

/** The objects in an item's lists, at any depth: the options of a choice, and the steps of each. */
function partsOf(item: Json | undefined): Json[] {
  const parts = entriesOf(asObject(item)).flatMap(([, value]) => asList(value).filter(isObject));
  return [...parts, ...parts.flatMap(partsOf)];
}

/**
 * Like `matchItems`, for items on screen. One whose `id` or `x` is being typed is still the same item,
 * and so is one that still holds some of its parts.
 */
export function followItems(before: JsonList, after: JsonList): Matches {
  const matches = matchItems(before, after);
  if (!matches.includes(-1)) return matches;
  const free = new Set(before.keys());
  for (const from of matches) free.delete(from);
  const marksOf = (item: Json | undefined): string[] =>
    partsOf(item).map((part) => `${asObject(item).type} ${identityOf(item)} ${canonical(part)}`);
  const holders = new Map([...free].flatMap((from) => marksOf(before[from]).map((mark) => [mark, from] as const)));
  return matches.map((match, to) => {
    if (match >= 0) return match;
    const isRetyped = before.length === after.length && differInOneField(before[to], after[to]);
    const candidates = [...marksOf(after[to]).map((mark) => holders.get(mark) ?? -1), isRetyped ? to : -1];
    return candidates.find((from) => free.delete(from)) ?? -1;
  });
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
