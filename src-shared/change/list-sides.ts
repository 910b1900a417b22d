import { canonical, equal, isObject, type Json, type JsonList } from './json';
import { changedSubject, couldBe, haveOneSubject, identityOf, ruleSubject } from './likeness';
import { type Gap, gapsOf, lostItems, type Matches, matchSurely, unmoved } from './match';

/** A container's members by a name that is the same on every side, in order. */
export type Members = ReadonlyMap<string, Json>;

/** The three versions of a list, with each item under one name in all of them. */
export interface NamedSides {
  readonly was: Members;
  readonly mine: Members;
  readonly yours: Members;
  /** Items that may have been replaced on one side, and so must not take the other side's edits. */
  readonly unmixed: ReadonlySet<string>;
  /** Items that one side wrote over and the other left alone, with what now stands in their place. */
  readonly rewritten: ReadonlyMap<string, JsonList>;
}

/** An item that both sides added gets the same name on both, and so comes out once. */
function namesOf(list: JsonList, matches: Matches): string[] {
  const seen = new Map<string, number>();
  return list.map((item, index) => {
    if (matches[index] !== -1) return `${matches[index]}`;
    const content = identityOf(item) ?? ruleSubject(item) ?? canonical(item);
    seen.set(content, (seen.get(content) ?? 0) + 1);
    return `new ${seen.get(content)} ${content}`;
  });
}

/** A list's items, each named after the earlier item that it was. */
export function namedItems(list: JsonList, matches: Matches): Members {
  return new Map(namesOf(list, matches).map((name, index) => [name, list[index] ?? null]));
}

/** One side's list, and what is certain about where its items come from. */
class ListSide {
  readonly matches: Matches;
  readonly names: readonly string[];
  /** What takes the place of an item, by its index, once the doubts are settled. */
  readonly renamed = new Map<number, readonly (readonly [string, Json])[]>();
  private known: ReadonlyMap<string, number> | undefined;

  constructor(
    readonly base: JsonList,
    readonly list: JsonList,
  ) {
    this.matches = matchSurely(base, list);
    this.names = namesOf(list, this.matches);
  }

  indexOf(name: string | number | undefined): number | undefined {
    this.known ??= new Map(this.names.map((each, index) => [each, index]));
    return this.known.get(String(name));
  }

  hasChanged(from: number): boolean {
    return !equal(this.list[this.indexOf(from) ?? -1], this.base[from]);
  }

  /** Whether an item of the base has changed sides with another. */
  hasMoved(from: number): boolean {
    const at = this.indexOf(from) ?? -1;
    return at >= 0 && this.matches.some((other, index) => other >= 0 && index < at !== other < from);
  }

  addedAmong(items: readonly number[]): boolean {
    return this.matches.slice(this.indexOf(items[0]), this.indexOf(items.at(-1))).includes(-1);
  }

  members(): Members {
    const members = new Map<string, Json>();
    this.list.forEach((item, index) => {
      const stand = this.renamed.get(index);
      if (stand) for (const [name, value] of stand) members.set(name, value);
      else members.set(this.names[index] ?? '', item);
    });
    return members;
  }
}

/**
 * Where an item went and another came, nothing says whether it was rewritten or replaced. That only matters if the other
 * side touched it too, and then the merge must ask. Each method gives false where the question is the order of the list.
 */
class Doubts {
  readonly unmixed = new Set<string>();
  readonly rewritten = new Map<string, JsonList>();

  private pair(side: ListSide, from: number, to: number): void {
    side.renamed.set(to, [[`${from}`, side.list[to] ?? null]]);
    this.unmixed.add(`${from}`);
  }

  private inPlace(side: ListSide, other: ListSide, gap: Gap): boolean {
    const { base, list } = side;
    const own = gap.arrived.filter((to) => other.indexOf(side.names[to]) === undefined);
    const left = gap.left.filter((from) => own.some((to) => couldBe(base[from], list[to])));
    const contested = left.filter((from) => other.hasChanged(from));
    const agreed = gap.arrived.length - own.length;
    // Both sides wrote the same thing over it.
    if (left.length <= agreed) return true;
    if (left.some((from) => other.hasMoved(from))) return false;
    const [first = 0] = own;
    if (contested.length === 0 && other.addedAmong(left)) return false;
    if (contested.length === 0 && own.at(-1) === first + own.length - 1) {
      for (const to of own) side.renamed.set(to, to > first ? [] : left.map((from) => [`${from}`, base[from] ?? null]));
      for (const from of left)
        this.rewritten.set(`${from}`, from === left[0] ? list.slice(first, first + own.length) : []);
      return true;
    }
    const free = new Set(own);
    for (const from of left.length === own.length ? left : contested) {
      const to = [...free].find((each) => couldBe(base[from], list[each]));
      if (to === undefined) continue;
      free.delete(to);
      this.pair(side, from, to);
    }
    return contested.length > 0 || !other.matches.includes(-1);
  }

  /** An item may also have been rewritten and moved. */
  private elsewhere(side: ListSide, other: ListSide, settled: ReadonlySet<number>): boolean {
    const { base, list } = side;
    const lost = lostItems(base, side.matches).filter((from) => !settled.has(from) && !identityOf(base[from]));
    if (lost.length === 0) return true;
    const own = [...list.keys()].filter((to) => side.matches[to] === -1 && other.indexOf(side.names[to]) === undefined);
    const isInOrder = unmoved(other.matches).size === other.matches.filter((from) => from >= 0).length;
    return lost.every((from) => {
      const isHeld = other.indexOf(from) !== undefined;
      return (isHeld && isInOrder) || !own.some((to) => haveOneSubject(base[from], list[to]));
    });
  }

  settle(side: ListSide, other: ListSide): boolean {
    const gaps = gapsOf(side.base, side.matches);
    if (!gaps.every((gap) => this.inPlace(side, other, gap))) return false;
    const withHeir = new Set([...side.renamed.values()].flat().map(([name]) => name));
    const hasHeir = (from: number): boolean => withHeir.has(`${from}`);
    const settled = gaps.flatMap(({ left, arrived }) =>
      arrived.some((to) => other.indexOf(side.names[to]) !== undefined) ? left : left.filter(hasHeir),
    );
    return this.elsewhere(side, other, new Set(settled));
  }
}

/** An item that became another sort of thing has no use for an edit made to what it was. */
function changedKind(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b || !isObject(a) || !isObject(b)) return false;
  if (!identityOf(a) && changedSubject(a, b)) return true;
  return ['type', 'address'].some((key) => a[key] !== undefined && b[key] !== undefined && !equal(a[key], b[key]));
}

/** Undefined where the two sides cannot be put in one order without a guess. */
export function namedSides(base: JsonList, ours: JsonList, theirs: JsonList): NamedSides | undefined {
  const mine = new ListSide(base, ours);
  const yours = new ListSide(base, theirs);
  const doubts = new Doubts();
  if (!doubts.settle(mine, yours) || !doubts.settle(yours, mine)) return undefined;
  const { unmixed, rewritten } = doubts;
  for (const { matches, list, names } of [mine, yours]) {
    for (const [to, from] of matches.entries())
      if (from < 0 ? ruleSubject(list[to] ?? null) : changedKind(base[from], list[to])) unmixed.add(names[to] ?? '');
  }
  const was = new Map(base.map((item, index) => [`${index}`, item]));
  return { was, mine: mine.members(), yours: yours.members(), unmixed, rewritten };
}
