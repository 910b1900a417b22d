import * as z from 'zod';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { Batch } from './batch';
import {
  changedKeys,
  entriesOf,
  equal,
  isJson,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
} from './json';
import { hunksOf, LONG_LIST, type Matches, matchItems, matchKeys, unmoved } from './match';
import { dotted, type Path } from './path';

/** One value replaced, added (no `before`) or removed (no `after`). In a list, adding and removing shift the rest. */
export interface Change {
  readonly path: Path;
  readonly before?: Json | undefined;
  readonly after?: Json | undefined;
  /** Where an added or removed key stands in its object, since file order is priority. */
  readonly position?: number | undefined;
}

/** Changes applied in order, each to the result of the one before. Plain data: it survives JSON. */
export type Patch = readonly Change[];

export const jsonSchema = z.custom<Json>(isJson);
/** For what `parseJson` has read, which is JSON all the way down. */
export const objectSchema = z.custom<JsonObject>(isObject);
export const pathSchema: z.ZodType<Path> = z.array(z.union([z.string(), z.int().min(0)]));
export const patchSchema: z.ZodType<Patch> = z.array(
  z.object({
    path: pathSchema,
    before: jsonSchema.optional(),
    after: jsonSchema.optional(),
    position: z.int().min(0).optional(),
  }),
);

/** Applies all of a patch or none: a change whose `before` is not what stands there is refused as `stale_change`. */
export function apply(root: JsonObject, patch: Patch): JsonObject {
  const batch = new Batch(root);
  for (const { path, before, after, position } of patch) {
    const isInsertion = typeof path.at(-1) === 'number' && before === undefined;
    if (!batch.hasPlace(path) || !(isInsertion || equal(batch.get(path), before))) {
      const at = dotted(path);
      throw new Failure('stale_change', phrase(`${at} has changed since.`, `${at} a changé depuis.`), {
        refusal: true,
      });
    }
    if (!isInsertion) batch.set(path, after, position);
    else if (after !== undefined) batch.insert(path, after);
  }
  return batch.result();
}

/** `apply(apply(x, p), invert(p))` is x, key order included. */
export function invert(patch: Patch): Patch {
  return patch.map((change) => ({ ...change, before: change.after, after: change.before })).reverse();
}

function isReplacement(change: Change | undefined): change is Change {
  return change?.before !== undefined && change.after !== undefined;
}

/** One patch that does `first`, then `second`. Typing in one field stays one change. */
export function compose(first: Patch, second: Patch): Patch {
  const [last, next] = [first.at(-1), second[0]];
  if (last?.after === undefined || !isReplacement(next) || !equal(last.path, next.path)) return [...first, ...second];
  return [...first.slice(0, -1), { ...last, after: next.after }, ...second.slice(1)];
}

interface Found {
  readonly changes: Change[];
  readonly most: number;
}

interface Member {
  readonly key: string | undefined;
  readonly value: Json;
}

function diffMembers(
  before: readonly Member[],
  after: readonly Member[],
  matches: Matches,
  path: Path,
  out: Found,
  offset = 0,
): void {
  const inPlace = before.length === after.length && matches.every((match, i) => match === i);
  const stayed = inPlace ? undefined : unmoved(matches);
  const place = ({ key }: Member, index: number): Change =>
    key === undefined ? { path: [...path, offset + index] } : { path: [...path, key], position: index };
  if (stayed) {
    const kept = new Set([...stayed].map((index) => matches[index]));
    for (let index = before.length - 1; index >= 0; index--) {
      const member = before[index];
      if (member && !kept.has(index)) out.changes.push({ ...place(member, index), before: member.value });
    }
  }
  after.forEach((member, index) => {
    const earlier = stayed?.has(index) === false ? undefined : before[matches[index] ?? -1];
    if (!earlier) out.changes.push({ ...place(member, index), after: member.value });
    else if (earlier.value !== member.value)
      diffInto(earlier.value, member.value, [...path, member.key ?? offset + index], out);
  });
}

function itemsOf(list: JsonList): Member[] {
  return list.map((value) => ({ key: undefined, value }));
}

function diffInto(before: Json, after: Json, path: Path, out: Found): void {
  if (before === after || out.changes.length >= out.most) return;
  if (isList(before) && isList(after)) {
    const hunks = before.length >= LONG_LIST ? hunksOf(before, after) : [{ to: 0, removed: before, added: after }];
    for (const { to, removed, added } of hunks)
      diffMembers(itemsOf(removed), itemsOf(added), matchItems(removed, added), path, out, to);
  } else if (isObject(before) && isObject(after)) diffObjects(before, after, path, out);
  else out.changes.push({ path, before, after });
}

function diffObjects(before: JsonObject, after: JsonObject, path: Path, out: Found): void {
  const changed = changedKeys(before, after);
  if (changed) {
    for (const key of changed) diffInto(before[key] ?? null, after[key] ?? null, [...path, key], out);
  } else {
    const [left = [], right = []] = [before, after].map((side) =>
      entriesOf(side).map(([key, value]) => ({ key, value })),
    );
    const keys = (members: readonly { key: string }[]): string[] => members.map(({ key }) => key);
    diffMembers(left, right, matchKeys(keys(left), keys(right)), path, out);
  }
}

/**
 * `apply(a, diff(a, b))` is b, key order included. Parts that both share by identity cost nothing. A patch that reaches
 * `most` changes is only the start of one.
 */
export function diff(before: JsonObject, after: JsonObject, most = Infinity): Patch {
  const changes: Change[] = [];
  diffInto(before, after, [], { changes, most });
  return changes;
}
