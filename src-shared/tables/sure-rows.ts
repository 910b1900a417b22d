import { canonical, isObject, type Json, type JsonList, type JsonObject } from '../change/json';
import { ALIKE, fieldLikeness } from '../change/likeness';
import { gapsOf, type Matches, matchKnown, unmoved } from '../change/match';
import { memoize } from '../change/memo';

/** Past this, the rows of a changed stretch are not compared with each other, and those that changed are in doubt. */
const MOST_PAIRS = 250_000;
const SHORT_TABLE_PAIRS = 10_000;
/** What a way of reading a change costs. A row that is unlike its former self is a little less likely than an edit. */
const COST = { same: 0, edited: 2, rewritten: 3, addedOrRemoved: 2 };

interface Row {
  readonly index: number;
  readonly text: string;
  readonly value: Json;
}

type Pair = readonly [was: Row, now: Row];

const textOf = memoize((row: JsonObject) => canonical(row));

function alikeness(was: Row, now: Row): number {
  return fieldLikeness(was.value, now.value);
}

function costOf(was: Row, now: Row): number {
  return was.text === now.text ? COST.same : alikeness(was, now) >= ALIKE ? COST.edited : COST.rewritten;
}

/** The pairs on which all the cheapest ways of editing one list into the other agree. */
function agreedPairs(left: readonly Row[], right: readonly Row[]): Pair[] {
  const width = right.length + 1;
  const costs = new Uint32Array((left.length + 1) * width);
  const ways = new Uint8Array(costs.length);
  const steps = [width + 1, width, 1];
  for (let cell = 1; cell < costs.length; cell++) {
    const [was, now] = [left[Math.floor(cell / width) - 1], right[(cell % width) - 1]];
    const prices = [was && now && costOf(was, now), was && COST.addedOrRemoved, now && COST.addedOrRemoved];
    const totals = steps.map((step, way) => (costs[cell - step] ?? 0) + (prices[way] ?? Infinity));
    const least = Math.min(...totals);
    costs[cell] = least;
    ways[cell] = totals.reduce((bits, total, way) => (total === least ? bits | (1 << way) : bits), 0);
  }
  // Walks back along every cheapest way, and notes what each makes of each earlier row.
  const fates = left.map(() => new Set<Row | undefined>());
  const isOnWay = new Uint8Array(costs.length).fill(1, -1);
  for (let cell = costs.length - 1; cell > 0; cell--) {
    if (!isOnWay[cell]) continue;
    for (const [way, step] of steps.entries()) {
      if (!((ways[cell] ?? 0) & (1 << way))) continue;
      isOnWay[cell - step] = 1;
      if (way < 2) fates[Math.floor(cell / width) - 1]?.add(way === 0 ? right[(cell % width) - 1] : undefined);
    }
  }
  return left.flatMap((was, rank) => {
    const [now, ...others] = fates[rank] ?? [];
    return now && others.length === 0 ? [[was, now] as const] : [];
  });
}

/** The same for lists of any length. In long ones, the rows that have not changed are taken to be themselves. */
function pairsInOrder(left: readonly Row[], right: readonly Row[]): Pair[] {
  if (left.length * right.length <= SHORT_TABLE_PAIRS) return agreedPairs(left, right);
  const texts = left.map(({ text }) => text);
  const known = matchKnown(
    texts,
    right.map(({ text }) => text),
  );
  const kept = unmoved(known);
  const matches = known.map((from, to) => (kept.has(to) ? from : -1));
  const among = (rows: readonly Row[], ranks: readonly number[]): Row[] => ranks.flatMap((rank) => rows[rank] ?? []);
  return [
    ...right.flatMap((now, to) => among(left, matches.slice(to, to + 1)).map((was): Pair => [was, now])),
    ...gapsOf(texts, matches)
      .filter((gap) => gap.left.length * gap.arrived.length <= MOST_PAIRS)
      .flatMap((gap) => agreedPairs(among(left, gap.left), among(right, gap.arrived))),
  ];
}

/** By its text, the row that has it, unless several do. */
function loneRows(rows: readonly Row[]): Map<string, Row | undefined> {
  const lone = new Map<string, Row | undefined>();
  for (const row of rows) lone.set(row.text, lone.has(row.text) ? undefined : row);
  return lone;
}

/** The rows that are unchanged, have no twin, and now stand on the other side of another such row. */
function reorderedPairs(left: readonly Row[], right: readonly Row[]): Pair[] {
  const later = loneRows(right);
  const pairs = [...loneRows(left)].flatMap(([text, was]): Pair[] => {
    const now = later.get(text);
    return was && now ? [[was, now]] : [];
  });
  const crossing = new Set<Pair>();
  for (const sign of [1, -1]) {
    let furthest = -Infinity;
    for (const pair of sign > 0 ? pairs : pairs.toReversed()) {
      if (sign * pair[1].index < furthest) crossing.add(pair);
      furthest = Math.max(furthest, sign * pair[1].index);
    }
  }
  return [...crossing];
}

/**
 * Which row of a table with no ids became which, where the change was made elsewhere. A row is left out if the change
 * can as simply be read in another way, or if another row is as like it.
 */
export function sureRows(before: JsonList, after: JsonList): Matches {
  const [left = [], right = []] = [before, after].map((rows) =>
    rows.map(
      (row, index): Row => ({
        index,
        text: isObject(row) ? textOf(row) : canonical(row),
        value: row,
      }),
    ),
  );
  const without = (rows: readonly Row[], pairs: readonly Pair[]): Row[] => {
    const paired = new Set(pairs.flat());
    return rows.filter((row) => !paired.has(row));
  };
  const reordered = reorderedPairs(left, right);
  const inOrder = pairsInOrder(without(left, reordered), without(right, reordered));
  const same = inOrder.filter(([was, now]) => was.text === now.text);
  const edited = inOrder.filter(([was, now]) => was.text !== now.text);
  const [gone = [], come = []] = [left, right].map((rows) => without(rows, [...same, ...reordered]));
  const placed = new Set(edited.flat());
  const hasRival = ([was, now]: Pair, isRival: (likeness: number, row: Row) => boolean): boolean =>
    come.some((row) => row !== now && isRival(alikeness(was, row), row)) ||
    gone.some((row) => row !== was && isRival(alikeness(row, now), row));
  const isClearEdit = (pair: Pair): boolean => {
    const own = alikeness(...pair);
    if (reordered.some(([moved]) => pair.some((row) => alikeness(moved, row) >= ALIKE))) return false;
    // One that has a place of its own is a rival only if it is liker.
    return !hasRival(pair, (likeness, row) => (placed.has(row) ? likeness > own : likeness >= own));
  };
  const isComparable = (pairs: readonly Pair[]): boolean =>
    pairs.length * Math.max(gone.length, come.length, pairs === edited ? reordered.length : 0) <= MOST_PAIRS;
  // Once a row has moved, a place no longer tells twins apart.
  const [goneTexts, comeTexts] = [loneRows(gone), loneRows(come)];
  const hasMoved = reordered.length > 0 || gone.some(({ text }) => comeTexts.has(text));
  const sure = [
    ...same.filter(([{ text }]) => !hasMoved || !(goneTexts.has(text) || comeTexts.has(text))),
    ...(isComparable(edited) ? edited.filter(isClearEdit) : []),
    ...(isComparable(reordered) ? reordered.filter((pair) => !hasRival(pair, (likeness) => likeness >= ALIKE)) : []),
  ];
  const matches = after.map(() => -1);
  for (const [was, now] of sure) matches[now.index] = was.index;
  return matches;
}
