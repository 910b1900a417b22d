import { canonical, equal, isObject, type Json, type JsonList } from './json';
import { ALIKE, couldBe, identityOf, likeness, wordLikeness } from './likeness';
import { lineageOf } from './lineage';
import { memoizeByParts } from './memo';

/** For each item of the later list, its index in the earlier one, or -1 where it is new. */
export type Matches = readonly number[];

const MAX_PAIRS_COMPARED = 10_000;
/** A pair is in doubt if another comes this close to its likeness. */
const MARGIN = 0.15;
/** From this length on, a list is worked on by its hunks. */
export const LONG_LIST = 256;

/** The positions of the longest run of matches that kept their order. The other matched items were moved. */
export function unmoved(matches: Matches): ReadonlySet<number> {
  const tails: number[] = [];
  const previous: number[] = [];
  matches.forEach((match, position) => {
    if (match < 0) return;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((matches[tails[middle] ?? 0] ?? 0) < match) low = middle + 1;
      else high = middle;
    }
    previous[position] = tails[low - 1] ?? -1;
    tails[low] = position;
  });
  const kept = new Set<number>();
  for (let position = tails.at(-1) ?? -1; position >= 0; position = previous[position] ?? -1) kept.add(position);
  return kept;
}

function indexesOf(list: { indexOf(value: number, from: number): number }, value: number): number[] {
  const indexes: number[] = [];
  for (let i = list.indexOf(value, 0); i >= 0; i = list.indexOf(value, i + 1)) indexes.push(i);
  return indexes;
}

/** Takes the indexes below `end` off a list that is in falling order. */
function takeBelow(indexes: number[], end: number): number[] {
  return indexes.splice(indexes.findLastIndex((index) => index >= end) + 1).reverse();
}

/** What went from between two unmoved items, by its earlier index, and what came there, by its later one. */
export interface Gap {
  readonly left: readonly number[];
  readonly arrived: readonly number[];
}

function gapsAmong(matches: Matches, length: number, free: readonly number[], unmatched: readonly number[]): Gap[] {
  if (free.length === 0 || unmatched.length === 0) return [];
  const sources = free.toReversed();
  const targets = unmatched.toReversed();
  const gaps: Gap[] = [];
  for (const anchor of [...[...unmoved(matches)].reverse(), matches.length]) {
    const left = takeBelow(sources, matches[anchor] ?? length);
    const arrived = takeBelow(targets, anchor);
    if (left.length > 0 && arrived.length > 0) gaps.push({ left, arrived });
  }
  return gaps;
}

/** The items of the earlier list that no later one is. */
export function lostItems(before: JsonList, matches: Matches): number[] {
  const kept = new Uint8Array(before.length);
  for (const from of matches) if (from >= 0) kept[from] = 1;
  return indexesOf(kept, 0);
}

/** The places where something went and something else came: it may have been rewritten, or replaced. */
export function gapsOf(before: JsonList, matches: Matches): Gap[] {
  return gapsAmong(matches, before.length, lostItems(before, matches), indexesOf(matches, -1));
}

/** Of two equal items, an edit may have said which one it took out. */
function isUntouched(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (equal(a, b) && (lineageOf(b) ?? lineageOf(a)) === lineageOf(a));
}

class Matcher {
  readonly matches: number[];
  private readonly taken: Uint8Array;
  private sources: number[] | undefined;
  private targets: number[] | undefined;

  constructor(
    private readonly before: JsonList,
    private readonly after: JsonList,
  ) {
    this.matches = new Array<number>(after.length).fill(-1);
    this.taken = new Uint8Array(before.length);
  }

  private pair(from: number, to: number): void {
    this.matches[to] = from;
    this.taken[from] = 1;
  }

  /** The indexes not paired yet. Once listed they are only sifted, so a long list is walked once. */
  private free(): number[] {
    this.sources = this.sources?.filter((from) => !this.taken[from]) ?? indexesOf(this.taken, 0);
    return this.sources;
  }

  private unmatched(): number[] {
    this.targets = this.targets?.filter((to) => this.matches[to] === -1) ?? indexesOf(this.matches, -1);
    return this.targets;
  }

  equalEnds(): void {
    const { before, after } = this;
    let head = 0;
    for (; head < before.length && head < after.length; head++) {
      if (!isUntouched(before[head], after[head])) break;
      this.pair(head, head);
    }
    for (let from = before.length - 1, to = after.length - 1; from >= head && to >= head; from--, to--) {
      if (!isUntouched(before[from], after[to])) break;
      this.pair(from, to);
    }
  }

  /** The usual edit leaves one item that differs, in its place. Any guess would pair it, so nothing needs weighing. */
  byLonePlace(): boolean {
    const { before, after, matches } = this;
    const index = matches.indexOf(-1);
    const isLone = before.length === after.length && index >= 0 && index === matches.lastIndexOf(-1);
    if (!isLone || !couldBe(before[index], after[index])) return false;
    this.pair(index, index);
    return true;
  }

  /** Pairs what two long lists share, so that only their hunks are looked up by key. */
  sharedRuns(): void {
    const { before, after, matches, taken } = this;
    let [from, to] = [0, 0];
    for (const hunk of [...hunksOf(before, after), { from: before.length, removed: [], added: [] }]) {
      for (; from < hunk.from; from++, to++) if (matches[to] === -1 && !taken[from]) this.pair(from, to);
      from += hunk.removed.length;
      to += hunk.added.length;
    }
  }

  private gaps(): Gap[] {
    return gapsAmong(this.matches, this.before.length, this.free(), this.unmatched());
  }

  /** Pairs the items that have one key, in order. With `onlyUnique`, not those whose key several have. */
  byKey(
    keyOf: (item: Json | undefined) => unknown,
    {
      onlyUnique = false,
      left = this.free(),
      arrived = this.unmatched(),
    }: Partial<Gap> & { onlyUnique?: boolean } = {},
  ): void {
    if (left.length === 0 || arrived.length === 0) return;
    const groups = new Map<unknown, { from: number[]; to: number[] }>();
    for (const from of left) {
      const key = keyOf(this.before[from]);
      if (key !== undefined && !groups.get(key)?.from.push(from)) groups.set(key, { from: [from], to: [] });
    }
    if (groups.size === 0) return;
    for (const to of arrived) groups.get(keyOf(this.after[to]))?.to.push(to);
    for (const { from, to } of groups.values()) {
      if (onlyUnique && from.length + to.length > 2) continue;
      for (let rank = 0; rank < from.length && rank < to.length; rank++) this.pair(from[rank] ?? 0, to[rank] ?? 0);
    }
  }

  /** Two items that each have an id are told by it alone. */
  byLineage(): void {
    const { before, after } = this;
    const arrived = this.unmatched();
    this.byKey(lineageOf, { left: this.free().filter((from) => !identityOf(before[from])), arrived });
    this.byKey(lineageOf, { arrived: this.unmatched().filter((to) => !identityOf(after[to])) });
  }

  /** Of several equal items, each is first taken for the one that stood in its place. */
  byContent(): void {
    this.byKey(canonical, { onlyUnique: true });
    for (const gap of this.gaps()) this.byKey(canonical, gap);
    this.byKey(canonical);
  }

  private scored({ left, arrived }: Gap, least: number): { from: number; to: number; score: number }[] {
    if (left.length * arrived.length > MAX_PAIRS_COMPARED) return [];
    return left
      .flatMap((from) => arrived.map((to) => ({ from, to, score: likeness(this.before[from], this.after[to]) })))
      .filter(({ score }) => score > least)
      .sort((a, b) => b.score - a.score || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  }

  private rest(): Gap {
    return { left: this.free(), arrived: this.unmatched() };
  }

  private isFree({ from, to }: { from: number; to: number }): boolean {
    return !this.taken[from] && this.matches[to] === -1;
  }

  /** Pairs two items that are alike, if neither could as well be another. */
  byClearLikeness(): void {
    const rest = this.rest();
    const isCrowded = rest.left.length * rest.arrived.length > MAX_PAIRS_COMPARED;
    for (const gap of isCrowded ? this.gaps() : [rest]) {
      const pairs = this.scored(gap, ALIKE - MARGIN);
      const doubted = { from: new Set<number>(), to: new Set<number>() };
      for (const one of pairs) {
        if (one.score <= ALIKE || !this.isFree(one) || doubted.from.has(one.from) || doubted.to.has(one.to)) continue;
        const isRival = (other: typeof one): boolean =>
          (other.from === one.from) !== (other.to === one.to) && other.score > one.score - MARGIN && this.isFree(other);
        if (!pairs.some(isRival)) this.pair(one.from, one.to);
        else {
          doubted.from.add(one.from);
          doubted.to.add(one.to);
        }
      }
    }
  }

  /** Pairs the likest of what is left. Then, where as many went as came, they are taken to be edits, in order. */
  byGuess(): void {
    for (const one of this.scored(this.rest(), ALIKE - MARGIN)) if (this.isFree(one)) this.pair(one.from, one.to);
    // Items with an id were already paired by it, and are never paired by position.
    if (this.free().every((from) => identityOf(this.before[from]))) return;
    for (const { left, arrived } of this.gaps()) {
      if (left.length !== arrived.length) continue;
      left.forEach((from, rank) => {
        const to = arrived[rank] ?? 0;
        if (couldBe(this.before[from], this.after[to])) this.pair(from, to);
      });
    }
  }
}

function matchesOf(before: JsonList, after: JsonList, upTo: 'known' | 'alike' | 'guessed'): Matches {
  const mayGuess = upTo === 'guessed';
  const matcher = new Matcher(before, after);
  matcher.equalEnds();
  if (mayGuess && matcher.byLonePlace()) return matcher.matches;
  if (before.length >= LONG_LIST && matcher.matches.includes(-1)) matcher.sharedRuns();
  matcher.byKey((item) => (isObject(item) ? item : undefined));
  matcher.byKey(identityOf);
  matcher.byLineage();
  matcher.byContent();
  if (upTo !== 'known') matcher.byClearLikeness();
  if (mayGuess) matcher.byGuess();
  return matcher.matches;
}

/** Tells which item became which with no likeness: by id, by what an edit said, or because it has not changed. */
export function matchKnown(before: JsonList, after: JsonList): Matches {
  return matchesOf(before, after, 'known');
}

/** The same, and for what was edited elsewhere, by a likeness that leaves no doubt. What lands an edit on an item goes by this. */
export function matchSurely(before: JsonList, after: JsonList): Matches {
  return matchesOf(before, after, 'alike');
}

/** The same, with a best guess for the rest. It is for what shows or stores a difference, where a wrong guess harms nothing. */
export function matchItems(before: JsonList, after: JsonList): Matches {
  return matchesOf(before, after, 'guessed');
}

export function matchKeys(before: readonly string[], after: readonly string[]): Matches {
  if (before.length === after.length && before.every((key, i) => key === after[i])) return before.map((_, i) => i);
  const indexes = new Map(before.map((key, i) => [key, i]));
  return after.map((key) => indexes.get(key) ?? -1);
}

/** A stretch where two lists differ: `removed` stood at `from` in the earlier one, `added` stands at `to` in the later. */
export interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly removed: JsonList;
  readonly added: JsonList;
}

/** The nearest places from which both lists hold the very same item again, else their ends. */
function rejoin(before: JsonList, after: JsonList, from: number, to: number): readonly [number, number] {
  const [left, right] = [new Map<Json | undefined, number>(), new Map<Json | undefined, number>()];
  if (from === before.length || to === after.length) return [before.length, after.length];
  for (let [i, j] = [from, to]; i < before.length || j < after.length; i++, j++) {
    if (i < before.length) {
      const match = right.get(before[i]);
      if (match !== undefined) return [i, match];
      left.set(before[i], i);
    }
    if (j < after.length) {
      const match = left.get(after[j]);
      if (match !== undefined) return [match, j];
      right.set(after[j], j);
    }
  }
  return [before.length, after.length];
}

/** Where two lists do not hold the very same items. What they share costs one comparison an item, and no memory. */
export function hunksOf(before: JsonList, after: JsonList): readonly Hunk[] {
  if (before === after) return [];
  return before.length < LONG_LIST
    ? findHunks(before, after)
    : longHunks([before, after], () => findHunks(before, after));
}

/** The grid, the checks, undo and autosave all ask about the same edit. */
const longHunks = memoizeByParts<readonly Hunk[]>();

function findHunks(before: JsonList, after: JsonList): Hunk[] {
  const hunks: Hunk[] = [];
  let from = 0;
  let to = 0;
  while (from < before.length || to < after.length) {
    const run = sharedRun(before, after, from, to);
    from += run;
    to += run;
    const [end, laterEnd] = rejoin(before, after, from, to);
    if (end > from || laterEnd > to)
      hunks.push({ from, to, removed: before.slice(from, end), added: after.slice(to, laterEnd) });
    from = end;
    to = laterEnd;
  }

  return hunks;
}

/** How many items the two lists share from these places on. */
function sharedRun(before: JsonList, after: JsonList, from: number, to: number): number {
  const most = Math.min(before.length - from, after.length - to);
  let run = 0;
  while (run < most && before[from + run] === after[to + run]) run++;
  return run;
}

/** A line of a text that was edited elsewhere. */
export interface TextLine {
  /** Lines of two kinds are never the same line. */
  readonly kind: string;
  /** All that it says. */
  readonly says: string;
  /** Its sentence, if it has one. */
  readonly words?: string | undefined;
  /** A later line that has an id is the earlier line with that id, or none. */
  readonly id?: string | undefined;
}

export interface LineMatches {
  readonly matches: Matches;
  /** For a line left unmatched, the earlier line that it may be: someone has to say. */
  readonly doubts: ReadonlyMap<number, number>;
}

/** Sentences share words by chance, so their margin is wider. */
const LINE_MARGIN = 0.2;

/** Tells which line became which. It pairs two only if neither could as well be another. */
export function matchLines(before: readonly TextLine[], after: readonly TextLine[]): LineMatches {
  const matches = after.map(() => -1);
  const taken = new Set<number>();
  const doubts = new Map<number, number>();
  const pair = (from: number, to: number): void => {
    matches[to] = from;
    taken.add(from);
  };
  const sources = (): number[] => [...before.keys()].filter((from) => !taken.has(from));
  const targets = (): number[] => [...after.keys()].filter((to) => matches[to] === -1 && after[to]?.id === undefined);

  /** The free lines with one key, on each side. `inPlace`, they also follow the same unmoved line. */
  const groups = (keyOf: (line: TextLine) => string, inPlace: boolean, later = targets()): [number[], number[]][] => {
    if (later.length === 0) return [];
    const anchors = inPlace ? unmoved(matches) : new Set<number>();
    const found = new Map<string, [number[], number[]]>();
    const collect = (side: 0 | 1, lines: readonly TextLine[], free: Set<number>, fixed: ReadonlySet<unknown>): void => {
      let gap = 0;
      for (const [index, line] of lines.entries()) {
        if (fixed.has(index)) gap++;
        if (!free.has(index)) continue;
        const key = `${gap} ${line.kind} ${keyOf(line)}`;
        const group = found.get(key) ?? [[], []];
        group[side].push(index);
        found.set(key, group);
      }
    };
    collect(0, before, new Set(sources()), new Set([...anchors].map((to) => matches[to])));
    collect(1, after, new Set(later), anchors);
    return [...found.values()];
  };
  const inOrder = ([earlier, later]: [number[], number[]], act: (from: number, to: number) => void): void => {
    for (const [rank, to] of later.slice(0, earlier.length).entries()) act(earlier[rank] ?? -1, to);
  };
  const isEven = ([earlier, later]: [number[], number[]]): boolean => earlier.length === later.length;
  const saying = ({ says }: TextLine): string => says;

  const named = [...after.keys()].filter((to) => after[to]?.id !== undefined);
  for (const group of groups(({ id }) => id ?? '', false, named)) inOrder(group, pair);
  for (const group of groups(saying, false)) if (isEven(group) && group[0].length === 1) inOrder(group, pair);
  for (const inPlace of [true, false]) for (const group of groups(saying, inPlace).filter(isEven)) inOrder(group, pair);

  const earlier = sources();
  const later = targets();
  const alike = (earlier.length * later.length > 40_000 ? [] : later).flatMap((to) => {
    const now = after[to];
    return earlier.flatMap((from) => {
      const was = before[from];
      const score = was && now && was.kind === now.kind ? wordLikeness(was, now) : 0;
      return score >= ALIKE ? { from, to, score } : [];
    });
  });
  for (const one of alike.sort((a, b) => b.score - a.score)) {
    if (taken.has(one.from) || matches[one.to] !== -1 || doubts.has(one.to)) continue;
    const isRival = ({ from, to, score }: typeof one): boolean =>
      score > one.score - LINE_MARGIN &&
      (from === one.from ? to !== one.to && matches[to] === -1 : to === one.to && !taken.has(from));
    if (alike.some(isRival)) doubts.set(one.to, one.from);
    else pair(one.from, one.to);
  }

  // A line written over in place is the same one if it has no sentence, and so no translation to misplace.
  for (const group of groups(() => '', true))
    inOrder(group, (from, to) => {
      if (after[to]?.words === undefined && isEven(group)) pair(from, to);
      else if (!doubts.has(to)) doubts.set(to, from);
    });
  return { matches, doubts: new Map([...doubts].filter(([to, from]) => matches[to] === -1 && !taken.has(from))) };
}
