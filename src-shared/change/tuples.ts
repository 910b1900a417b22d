import { equal, type Json, type JsonList } from './json';
import type { Path } from './path';

function isWithin(part: JsonList, whole: JsonList): boolean {
  let found = 0;
  for (const item of whole) if (item === part[found]) found++;
  return found === part.length;
}

/** Whether a list only gained items, or only lost some, and repeats none: that is how a list of numeric ids changes. */
function changedAsSet(base: JsonList, side: JsonList): boolean {
  return new Set(side).size === side.length && (isWithin(base, side) || isWithin(side, base));
}

/** Whether each value of these lists has its meaning from its position, as in a size, a colour or a command's arguments. */
export function isTuple([base = [], ...sides]: readonly JsonList[], path: Path): boolean {
  if (path.at(-1) === 'args') return true;
  const lists = [base, ...sides];
  if (lists.some((list) => list.some((item) => typeof item === 'object' && item !== null))) return false;
  if (lists.every((list) => list.every((item) => typeof item === 'string'))) return false;
  return base.length === 0 || !sides.every((side) => changedAsSet(base, side));
}

/** Position by position. Undefined where the two sides changed one position, or one of them the length. */
export function mergeTuples(base: JsonList, ours: JsonList, theirs: JsonList): JsonList | undefined {
  if (ours.length !== base.length || theirs.length !== base.length) return undefined;
  const merged: Json[] = [];
  for (const [index, mine] of ours.entries()) {
    const yours = theirs[index] ?? null;
    if (equal(mine, base[index])) merged.push(yours);
    else if (equal(yours, base[index]) || equal(yours, mine)) merged.push(mine);
    else return undefined;
  }
  return merged;
}
