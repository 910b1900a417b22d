/** A set of states, as a node of a decision diagram. Equal sets are the same number. */
export type StateSet = number;
export const EMPTY: StateSet = 0;
export const ALL: StateSet = 1;

/** The sets have outgrown the memory or the time that one step may take. */
export class TooLarge extends Error {}

/** An operation recurses once for each level, and how many frames fit depends on the thread and on how far the code is optimised. */
export function isTooLarge(error: unknown): boolean {
  return error instanceof TooLarge || (error instanceof RangeError && error.message.includes('call stack'));
}

/** Rebuilds one level: value `v` gets the union, or with `every` the intersection, of the children in `sources[v]`. */
export interface Transfer {
  readonly id: number;
  readonly level: number;
  readonly sources: readonly (readonly number[])[];
  readonly every: boolean;
  /** On a deeper level. */
  readonly next: Transfer | undefined;
}

const [AND, OR, MINUS, FIRST_TRANSFER] = [1, 2, 3, 4];
/** A node is its level, the next node of its bucket, and then its children. */
const HEADER = 2;
const MOST_WORDS = 2 ** 25;
const MOST_WORK_IN_A_STEP = 2e7;
const LARGEST_CACHE = 2 ** 18;

/** Multi-valued decision diagrams, with one level for each slot. A level that makes no difference has no node. */
export class Diagrams {
  /** Operations that the cache did not answer. */
  work = 0;
  private pool = new Int32Array(2 ** 12);
  private end = HEADER;
  private buckets = new Int32Array(2 ** 10);
  private cache = new Int32Array(4 * 2 ** 10);
  private count = 0;
  private collectAt = 2 ** 16;
  private stepEndsAt = MOST_WORK_IN_A_STEP;
  private transfers = FIRST_TRANSFER;
  private top = 0;
  private readonly stack: Int32Array;
  /** For each width, a chain of nodes that are no longer used. */
  private readonly spare: Int32Array;

  constructor(private readonly widths: readonly number[]) {
    this.pool.fill(widths.length, 0, HEADER);
    this.stack = new Int32Array(4 * widths.reduce((sum, width) => sum + width, 1));
    this.spare = new Int32Array(Math.max(0, ...widths) + 1);
  }

  /** The states whose value on one level is wanted. */
  where(level: number, isWanted: (value: number) => boolean, within: StateSet = ALL): StateSet {
    const width = this.widths[level] ?? 0;
    for (let value = 0; value < width; value++) this.stack[this.top + value] = isWanted(value) ? ALL : EMPTY;
    return this.and(this.node(level, this.top), within);
  }

  only(values: readonly number[]): StateSet {
    return values.reduceRight((below, wanted, level) => this.where(level, (value) => value === wanted, below), ALL);
  }

  has(set: StateSet, values: readonly number[]): boolean {
    const { pool } = this;
    let node = set;
    while (node > ALL) node = pool[node + HEADER + (values[pool[node] ?? 0] ?? 0)] ?? EMPTY;
    return node === ALL;
  }

  /** How many states these sets hold, added up. Past 2^53 it is rounded. */
  sizeOf(sets: readonly StateSet[]): number {
    const { pool, widths } = this;
    const sizes = new Map([
      [EMPTY, 0],
      [ALL, 1],
    ]);
    const from = (first: number, node: StateSet): number => {
      const level = pool[node] ?? 0;
      let size = sizes.get(node);
      if (size === undefined) {
        const children = pool.subarray(node + HEADER, node + HEADER + (widths[level] ?? 0));
        size = children.reduce((sum, child) => sum + from(level + 1, child), 0);
        sizes.set(node, size);
      }
      for (let skipped = first; size > 0 && skipped < level; skipped++) size *= widths[skipped] ?? 1;
      return size;
    };
    return sets.reduce((sum, set) => sum + from(0, set), 0);
  }

  and(a: StateSet, b: StateSet): StateSet {
    if (a === b || a === EMPTY || b === ALL) return a;
    if (b === EMPTY || a === ALL) return b;
    return a < b ? this.combine(AND, a, b) : this.combine(AND, b, a);
  }

  or(a: StateSet, b: StateSet): StateSet {
    if (a === b || a === ALL || b === EMPTY) return a;
    if (b === ALL || a === EMPTY) return b;
    return a < b ? this.combine(OR, a, b) : this.combine(OR, b, a);
  }

  minus(a: StateSet, b: StateSet): StateSet {
    if (a === b || a === EMPTY || b === ALL) return EMPTY;
    return b === EMPTY ? a : this.combine(MINUS, a, b);
  }

  transfer(level: number, sources: Transfer['sources'], every: boolean, next: Transfer | undefined): Transfer {
    return { id: this.transfers++, level, sources, every, next };
  }

  apply(set: StateSet, transfer: Transfer | undefined): StateSet {
    if (!transfer || set === EMPTY) return set;
    const known = this.recall(transfer.id, set, 0);
    if (known >= 0) return known;
    const own = this.pool[set] ?? 0;
    const level = Math.min(own, transfer.level);
    const width = this.widths[level] ?? 0;
    const { stack, top } = this;
    const isHere = level === transfer.level;
    this.top += 2 * width;
    for (let value = 0; value < width; value++) {
      const child = own === level ? (this.pool[set + HEADER + value] ?? EMPTY) : set;
      stack[top + (isHere ? width : 0) + value] = this.apply(child, isHere ? transfer.next : transfer);
    }
    const { sources, every } = transfer;
    for (let value = 0; isHere && value < width; value++) {
      let joined = every ? ALL : EMPTY;
      if (value > 0 && sources[value] === sources[value - 1]) joined = stack[top + value - 1] ?? EMPTY;
      else {
        for (const source of sources[value] ?? []) {
          const child = stack[top + width + source] ?? EMPTY;
          joined = every ? this.and(joined, child) : this.or(joined, child);
        }
      }
      stack[top + value] = joined;
    }
    this.top = top;
    return this.remember(transfer.id, set, 0, this.node(level, top));
  }

  /** Marks the end of a step. Any set that `roots` does not give may be lost here. */
  collectGarbage(roots: () => Iterable<StateSet>): void {
    this.stepEndsAt = this.work + MOST_WORK_IN_A_STEP;
    if (this.count < this.collectAt) return;
    const { pool, widths } = this;
    const isLive = new Uint8Array(this.end);
    const mark = (node: StateSet): void => {
      if (node <= ALL || isLive[node] === 1) return;
      isLive[node] = 1;
      for (let value = widths[pool[node] ?? 0] ?? 0; value > 0; value--) mark(pool[node + HEADER + value - 1] ?? EMPTY);
    };
    for (const root of roots()) mark(root);
    this.buckets.fill(0);
    this.spare.fill(0);
    this.cache.fill(0);
    this.count = 0;
    for (let node = HEADER; node < this.end; ) {
      const width = widths[pool[node] ?? 0] ?? 0;
      if (isLive[node] === 1) this.file(node, this.hash(pool[node] ?? 0, pool, node + HEADER));
      else {
        pool[node + 1] = this.spare[width] ?? 0;
        this.spare[width] = node;
      }
      node += HEADER + width;
    }
    this.collectAt = Math.max(this.collectAt, 2 * this.count);
  }

  private combine(op: number, a: StateSet, b: StateSet): StateSet {
    const known = this.recall(op, a, b);
    if (known >= 0) return known;
    const levelA = this.pool[a] ?? 0;
    const levelB = this.pool[b] ?? 0;
    const level = Math.min(levelA, levelB);
    const width = this.widths[level] ?? 0;
    const { stack, top } = this;
    this.top += width;
    for (let value = 0; value < width; value++) {
      const x = levelA === level ? (this.pool[a + HEADER + value] ?? EMPTY) : a;
      const y = levelB === level ? (this.pool[b + HEADER + value] ?? EMPTY) : b;
      stack[top + value] = op === AND ? this.and(x, y) : op === OR ? this.or(x, y) : this.minus(x, y);
    }
    this.top = top;
    return this.remember(op, a, b, this.node(level, top));
  }

  private entry(op: number, a: StateSet, b: StateSet): number {
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + op, 0xc2b2ae35);
    return ((hash ^ (hash >>> 15)) << 2) & (this.cache.length - 1);
  }

  private recall(op: number, a: StateSet, b: StateSet): number {
    const { cache } = this;
    const entry = this.entry(op, a, b);
    return cache[entry] === op && cache[entry + 1] === a && cache[entry + 2] === b ? (cache[entry + 3] ?? -1) : -1;
  }

  private remember(op: number, a: StateSet, b: StateSet, result: StateSet): StateSet {
    if (++this.work > this.stepEndsAt) throw new TooLarge();
    const { cache } = this;
    const entry = this.entry(op, a, b);
    cache[entry] = op;
    cache[entry + 1] = a;
    cache[entry + 2] = b;
    cache[entry + 3] = result;
    return result;
  }

  private hash(level: number, words: Int32Array, first: number): number {
    let hash = level;
    for (let index = first, stop = first + (this.widths[level] ?? 0); index < stop; index++)
      hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + (words[index] ?? 0);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    return hash ^ (hash >>> 13);
  }

  /** The node whose children stand on the stack from `first`. */
  private node(level: number, first: number): StateSet {
    const { stack, pool } = this;
    const width = this.widths[level] ?? 0;
    let same = 1;
    while (same < width && stack[first + same] === stack[first]) same++;
    if (same === width) return stack[first] ?? EMPTY;
    const hash = this.hash(level, stack, first);
    for (let node = this.buckets[hash & (this.buckets.length - 1)] ?? 0; node !== 0; node = pool[node + 1] ?? 0) {
      if (pool[node] !== level) continue;
      same = 0;
      while (same < width && pool[node + HEADER + same] === stack[first + same]) same++;
      if (same === width) return node;
    }
    const node = this.allocate(width);
    this.pool[node] = level;
    for (let value = 0; value < width; value++) this.pool[node + HEADER + value] = stack[first + value] ?? EMPTY;
    this.file(node, hash);
    if (this.count > this.buckets.length) this.growTables();
    return node;
  }

  private allocate(width: number): number {
    const spare = this.spare[width] ?? 0;
    if (spare !== 0) {
      this.spare[width] = this.pool[spare + 1] ?? 0;
      return spare;
    }
    const node = this.end;
    this.end += HEADER + width;
    if (this.end > MOST_WORDS) throw new TooLarge();
    if (this.end > this.pool.length) {
      const larger = new Int32Array(Math.min(MOST_WORDS, 2 * this.end));
      larger.set(this.pool);
      this.pool = larger;
    }
    return node;
  }

  private file(node: number, hash: number): void {
    const bucket = hash & (this.buckets.length - 1);
    this.pool[node + 1] = this.buckets[bucket] ?? 0;
    this.buckets[bucket] = node;
    this.count++;
  }

  private growTables(): void {
    const { pool, buckets } = this;
    this.buckets = new Int32Array(4 * buckets.length);
    this.count = 0;
    for (const head of buckets) {
      for (let node = head; node !== 0; ) {
        const next = pool[node + 1] ?? 0;
        this.file(node, this.hash(pool[node] ?? 0, pool, node + HEADER));
        node = next;
      }
    }
    if (this.cache.length < LARGEST_CACHE) this.cache = new Int32Array(4 * this.cache.length);
  }
}
