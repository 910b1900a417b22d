import {
  asObject,
  type Entry,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
} from '../../change/json';
import type { Members } from '../../change/list-sides';
import { type Conflict, mergeAt, sharedOrder, unionInOrder } from '../../change/merge';
import type { Path } from '../../change/path';
import { hasOtherNames, isRecord, mergeGames } from '../merge/merge-games';
import { applyDraft, type DraftChanges } from './changes';

/** The value at one path of a draft, before and after its author's change. */
interface Pair {
  readonly base: Json | undefined;
  readonly value: Json | undefined;
}

type Sides = readonly [ancestor: Pair, ours: Pair, theirs: Pair];

function isChanged({ base, value }: Pair): boolean {
  return !equal(base, value, true);
}

/** Two drafts that changed nothing here agree, whatever each saw published. */
function isSameChange(a: Pair, b: Pair): boolean {
  return isChanged(a) ? equal(a.base, b.base, true) && equal(a.value, b.value, true) : !isChanged(b);
}

function membersOf(value: Json | undefined): Members {
  return new Map(entriesOf(asObject(value)));
}

/** The order that a draft gave to an object's keys, if it changed it. */
function newOrder({ base, value }: Pair): string[] | undefined {
  const [was, now] = [membersOf(base), membersOf(value)];
  const order = sharedOrder(now, was);
  return equal(order, sharedOrder(was, now)) ? undefined : order;
}

function mergeMembers(sides: Sides, path: Path, conflicts: Conflict[]): Pair {
  const [ancestor, ours, theirs] = sides;
  const [was, mine, yours] = sides.map(newOrder);
  const theirsLeads = !equal(yours, was) && (mine === undefined || equal(mine, was));
  if (path.length === 1 && mine && yours && !equal(mine, was) && !equal(yours, was)) {
    const [a, b] = [membersOf(ours.value), membersOf(theirs.value)];
    if (!equal(sharedOrder(a, b), sharedOrder(b, a))) conflicts.push({ path, ours: mine, theirs: yours });
  }
  const [lead, other] = theirsLeads ? [theirs, ours] : [ours, theirs];
  const member = ({ base, value }: Pair, key: string): Pair => ({
    base: own(asObject(base), key),
    value: own(asObject(value), key),
  });
  const orderOf = (part: keyof Pair): string[] => unionInOrder(membersOf(lead[part]), membersOf(other[part]));
  const merged = new Map(
    [...new Set([...orderOf('value'), ...orderOf('base')])].map((key) => [
      key,
      mergePlace([member(ancestor, key), member(ours, key), member(theirs, key)], [...path, key], conflicts),
    ]),
  );
  const gather = (part: keyof Pair): Entry[] =>
    orderOf(part).flatMap((key): Entry[] => {
      const value = merged.get(key)?.[part];
      return value === undefined ? [] : [[key, value]];
    });
  const [base, value] = [gather('base'), gather('value')];
  if (newOrder(lead)) return { base: objectOf(base), value: objectOf(value) };
  // Merging may order the keys of base and value differently, which must not look like a reordering by the author.
  const rank = new Map(unionInOrder(new Map(value), new Map(base)).map((key, index) => [key, index]));
  base.sort(([a], [b]) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
  return { base: objectOf(base), value: objectOf(value) };
}

/** Both changed a value, a list or a new record: the changes of all three are laid on our base, and merged there. */
function mergeWholes([ancestor, ours, theirs]: Sides, path: Path, conflicts: Conflict[]): Pair {
  const onOurBase = ({ base, value }: Pair): ReturnType<typeof mergeAt> =>
    mergeAt(path, [base, value, ours.base], { isRecord });
  const yours = onOurBase(theirs);
  const merged = mergeAt(path, [onOurBase(ancestor).value, ours.value, yours.value], { isRecord });
  if (equal(ours.value, theirs.value)) return ours;
  // Their edit may equal a value that our base already has. The merge must not turn that into an edit of ours.
  if (yours.conflicts.length > 0 || equal(yours.value, ours.base)) {
    conflicts.push({ path, ours: ours.value, theirs: theirs.value });
    return ours;
  }
  conflicts.push(...merged.conflicts);
  return { base: ours.base, value: merged.value };
}

/** One side has published or discarded the ancestor's change, and the other has `kept` working on it. */
function withoutAncestor(ancestor: Pair, dropped: Pair, kept: Pair, path: Path): Pair {
  if (!isChanged(ancestor)) return kept;
  if (equal(dropped.base, ancestor.value)) return { base: ancestor.value, value: kept.value };
  const rest = mergeAt(path, [ancestor.value, kept.value, ancestor.base], { isRecord });
  return equal(kept.base, ancestor.base) && rest.conflicts.length === 0 ? { base: kept.base, value: rest.value } : kept;
}

function mergePlace(sides: Sides, path: Path, conflicts: Conflict[]): Pair {
  const [ancestor, ours, theirs] = sides;
  if (!sides.some(isChanged)) {
    // Not needed for the merge: it only keeps the draft file up to date with what either side has seen published.
    const { value } = mergeAt(path, [ancestor.value, ours.value, theirs.value], { isRecord });
    return { base: value, value };
  }
  // A collection that was not there counts as empty.
  const hasMembers = ({ base, value }: Pair): boolean =>
    base === undefined ? path.length === 1 && isObject(value ?? {}) : isObject(base) && isObject(value);
  if (hasMembers(ours) && hasMembers(theirs) && (ours.value ?? theirs.value))
    return mergeMembers(sides, path, conflicts);
  if (isSameChange(ancestor, theirs)) return ours;
  if (isSameChange(ancestor, ours)) return theirs;
  if (isChanged(ours) && isChanged(theirs)) return mergeWholes(sides, path, conflicts);
  if (isChanged(theirs)) return withoutAncestor(ancestor, ours, theirs, path);
  return isChanged(ours) ? withoutAncestor(ancestor, theirs, ours, path) : ours;
}

interface MergedDrafts {
  readonly changes: DraftChanges;
  readonly conflicts: readonly Conflict[];
}

/** Where an id or a stage's number has changed, all three drafts are laid on one base, and merged as games. */
function mergeAsGames(
  ancestor: DraftChanges,
  ours: DraftChanges,
  theirs: DraftChanges,
  schemas?: JsonObject,
): MergedDrafts {
  const { value: base } = mergeGames(ancestor.base, ours.base, theirs.base, { schemas });
  const mine = applyDraft(ours, base, { schemas });
  const yours = applyDraft(theirs, base, { schemas });
  const merged = mergeGames(applyDraft(ancestor, base, { schemas }).value, mine.value, yours.value, { schemas });
  return { changes: { base, value: merged.value }, conflicts: [mine, yours, merged].flatMap((each) => each.conflicts) };
}

/**
 * Merges two drafts by what each changed, and needs no master. A change of their `ancestor` that one side has since
 * published or discarded is gone. A conflict keeps our side.
 */
export function mergeDrafts(
  ancestor: DraftChanges | undefined,
  ours: DraftChanges,
  theirs: DraftChanges,
  schemas?: JsonObject,
): MergedDrafts {
  const start = ancestor ?? { base: ours.base, value: ours.base };
  if ([ours, theirs].some(({ base, value }) => hasOtherNames(start.base, base) || hasOtherNames(start.value, value)))
    return mergeAsGames(start, ours, theirs, schemas);
  const conflicts: Conflict[] = [];
  const { base, value } = mergePlace([ancestor ?? { base: {}, value: {} }, ours, theirs], [], conflicts);
  return { changes: { base: asObject(base), value: asObject(value) }, conflicts };
}
