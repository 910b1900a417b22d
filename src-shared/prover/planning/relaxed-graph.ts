import { memoize } from '../../change/memo';
import { spanOf } from '../../data/address';
import { roomIndexOf, roomOf } from '../../play/state';
import { at, DIMENSION, type State, WAITING_SCENE, WAITING_STEP } from '../../story/rules';
import type { Atom, Literal, Operator, Relaxation } from './relaxation';

/** Lists of numbers, end to end: list n is `items[first[n]]` up to `items[first[n + 1]]`. */
function packed(lists: readonly (readonly number[])[]): { first: Int32Array; items: Int32Array } {
  const first = new Int32Array(lists.length + 1);
  for (const [index, list] of lists.entries()) first[index + 1] = (first[index] ?? 0) + list.length;
  return { first, items: Int32Array.from(lists.flat()) };
}

const STEP = 1;
/** An action costs more than walking, so that a plan would rather go further than do more. */
const WRITE_COST = 3;
const LARGEST = 2 ** 30;

const tablesOf = memoize(({ operators, size, literals }: Relaxation) => {
  const users = Array.from({ length: size }, (): number[] => []);
  const isUsed = new Uint8Array(size);
  for (const [index, { needs }] of operators.entries()) {
    for (const atom of needs) {
      at(users, atom).push(index);
      isUsed[atom] = 1;
    }
  }
  return {
    users: packed(users),
    gives: packed(operators.map(({ gives }) => gives)),
    counts: Int32Array.from(operators, ({ needs }) => needs.length),
    prices: Int32Array.from(operators, ({ action, amount }) =>
      amount !== undefined ? WRITE_COST : action === undefined ? 0 : STEP,
    ),
    kinds: Uint8Array.from(operators, ({ amount }) => (amount === undefined ? 0 : amount === 0 ? 1 : 2)),
    additions: operators.map(({ gives, amount }) => {
      const literal = amount ? literals.get(at(gives, 0)) : undefined;
      return literal && amount ? { literal, amount } : undefined;
    }),
    literals: [...literals.keys()],
    spans: Array.from({ length: size }, (_, atom) => {
      const literal = literals.get(atom);
      return literal && { slot: literal.slot, ...spanOf(literal) };
    }),
    isUsed,
  };
});

/** How many times an addition must be made for a literal to hold. */
export function repeatsFor({ op, value, slot }: Literal, amount: number, state: State): number {
  return op === '!=' || amount === 0 ? 1 : Math.max(1, Math.ceil((value - (state[slot] ?? 0)) / amount));
}

export interface Variation {
  /** It makes some operators dearer, which changes the ways and never what is reached. */
  readonly extraCosts?: Int32Array | undefined;
  /** Operators that may not be used. */
  readonly barred?: readonly number[];
  /** Atoms that hold from the start, whatever the state. */
  readonly granted?: readonly Atom[];
  /** Of the literals that hold in the state, only these count. */
  readonly focus?: readonly Atom[] | undefined;
}

/** What the relaxed game can do from one state, and the cheapest way to each thing. Each `explore` replaces it. */
export class RelaxedGraph {
  /** For each atom, -1 where it is out of reach. */
  readonly costs: Int32Array;
  /** For each atom, 1 if the way to it waits for some value to be changed first. */
  readonly isLater: Uint8Array;
  private readonly tables: ReturnType<typeof tablesOf>;
  private readonly supporters: Int32Array;
  private readonly missing: Int32Array;
  private readonly sums: Float64Array;
  private readonly waits: Uint8Array;
  private readonly isGoal: Uint8Array;
  /** The atoms still to be followed: a stack of those at the present cost, and a heap of the dearer ones. */
  private readonly ready: Int32Array;
  private readonly heap: Float64Array;
  private length = 0;

  constructor(readonly relaxation: Relaxation) {
    const { size, operators } = relaxation;
    this.tables = tablesOf(relaxation);
    [this.costs, this.supporters, this.isLater] = [new Int32Array(size), new Int32Array(size), new Uint8Array(size)];
    this.isGoal = new Uint8Array(size);
    this.missing = new Int32Array(operators.length);
    this.sums = new Float64Array(operators.length);
    this.waits = new Uint8Array(operators.length);
    this.ready = new Int32Array(size);
    this.heap = new Float64Array(size + this.tables.gives.items.length + 1);
  }

  has(atom: Atom | undefined): boolean {
    return atom !== undefined && (this.costs[atom] ?? -1) >= 0;
  }

  /** Undefined for what holds already, or never can. */
  supporter(atom: Atom): Operator | undefined {
    const index = this.supporters[atom] ?? -1;
    return index < 0 ? undefined : this.relaxation.operators[index];
  }

  /** Goes on until one of `goals` is reached, and gives it; with none, as far as it can. */
  explore(
    state: State,
    goals: readonly Atom[] = [],
    { extraCosts, barred = [], granted = [], focus = this.tables.literals }: Variation = {},
  ): Atom | undefined {
    const { costs, supporters, missing, sums, waits, isLater, relaxation } = this;
    const { users, gives, counts, prices, kinds, isUsed } = this.tables;
    const { size } = relaxation;
    costs.fill(-1);
    supporters.fill(-1);
    isLater.fill(0);
    missing.set(counts);
    for (const index of barred) missing[index] = LARGEST;
    const isGoal = this.isGoal.fill(0);
    for (const goal of goals) isGoal[goal] = 1;
    sums.fill(0);
    waits.fill(0);
    this.length = 0;
    const { ready } = this;
    for (let [cost, count] = [0, this.start(state, focus, granted)]; count > 0 || this.length > 0; ) {
      let atom = count > 0 ? (ready[--count] ?? 0) : -1;
      if (atom < 0) {
        const key = this.pop();
        cost = Math.floor(key / size);
        atom = key - cost * size;
        if (costs[atom] !== cost) continue;
      }
      if (isGoal[atom] === 1) return atom;
      const later = isLater[atom] ?? 0;
      for (let use = users.first[atom] ?? 0, stop = users.first[atom + 1] ?? 0; use < stop; use++) {
        const index = users.items[use] ?? 0;
        const sum = (sums[index] ?? 0) + cost;
        sums[index] = sum;
        if (later === 1) waits[index] = 1;
        const left = (missing[index] ?? 0) - 1;
        missing[index] = left;
        if (left > 0) continue;
        // Most additions to a count come after a cheaper way to the same literal.
        const best = kinds[index] === 2 ? (costs[gives.items[gives.first[index] ?? 0] ?? 0] ?? -1) : -1;
        if (best >= 0 && best <= sum + WRITE_COST) continue;
        const repeats = kinds[index] === 2 ? this.repeats(index, state) : 1;
        const total = Math.min(LARGEST, sum + repeats * (prices[index] ?? 0) + (extraCosts?.[index] ?? 0));
        for (let give = gives.first[index] ?? 0, end = gives.first[index + 1] ?? 0; give < end; give++) {
          const given = gives.items[give] ?? 0;
          const known = costs[given] ?? -1;
          if (known >= 0 && known <= total) continue;
          costs[given] = total;
          supporters[given] = index;
          isLater[given] = kinds[index] === 0 ? (waits[index] ?? 0) : 1;
          if (isUsed[given] === 0 && isGoal[given] === 0) continue;
          if (total === cost) ready[count++] = given;
          else this.push(total * size + given);
        }
      }
    }
    return undefined;
  }

  /** Whether the player is in one of these rooms, or waits at one of these steps. */
  standsAt(state: State, places: readonly Atom[]): boolean {
    const { relaxation } = this;
    const step = relaxation.waiting(at(state, WAITING_SCENE) - 1, at(state, WAITING_STEP));
    return places.includes(relaxation.here(roomIndexOf(state))) || (step !== undefined && places.includes(step));
  }

  /** The atoms that the cheapest way to a goal makes true, the goal first. */
  planFor(goal: Atom): Atom[] {
    const atoms = new Set([goal]);
    for (const atom of atoms) for (const need of this.supporter(atom)?.needs ?? []) atoms.add(need);
    return [...atoms];
  }

  private repeats(index: number, state: State): number {
    const addition = this.tables.additions[index];
    return addition ? repeatsFor(addition.literal, addition.amount, state) : 1;
  }

  /** Gives what holds in a state its cost of 0, and says how many atoms that puts in `ready`. */
  private start(state: State, literals: readonly Atom[], granted: readonly Atom[]): number {
    const { costs, ready, isGoal } = this;
    const { spans, isUsed } = this.tables;
    let count = 0;
    const grant = (atom: Atom): void => {
      if (costs[atom] !== 0 && (isUsed[atom] === 1 || isGoal[atom] === 1)) ready[count++] = atom;
      costs[atom] = 0;
    };
    this.position(state).forEach(grant);
    for (const atom of literals) {
      const span = spans[atom];
      if (!span) continue;
      const value = state[span.slot] ?? 0;
      if ((value >= span.low && value <= span.high) === span.isInside) grant(atom);
    }
    granted.forEach(grant);
    return count;
  }

  private position(state: State): Atom[] {
    const { relaxation } = this;
    const room = roomIndexOf(state);
    const scene = at(state, WAITING_SCENE) - 1;
    const atoms = [
      relaxation.always,
      ...relaxation.standing(room, at(state, DIMENSION)),
      scene < 0 ? relaxation.resting : (relaxation.waiting(scene, at(state, WAITING_STEP)) ?? relaxation.always),
    ];
    for (const [rank, { beaten }] of roomOf(relaxation.rules, state)?.waves.entries() ?? [])
      if (state[beaten] === 1) atoms.push(relaxation.beaten(room, rank));
    return atoms;
  }

  private push(key: number): void {
    const { heap } = this;
    let index = ++this.length;
    for (; index > 1 && (heap[index >> 1] ?? 0) > key; index >>= 1) heap[index] = heap[index >> 1] ?? 0;
    heap[index] = key;
  }

  private pop(): number {
    const { heap } = this;
    const least = heap[1] ?? 0;
    const last = heap[this.length--] ?? 0;
    let index = 1;
    for (let child = 2; child <= this.length; index = child, child *= 2) {
      if (child < this.length && (heap[child + 1] ?? 0) < (heap[child] ?? 0)) child++;
      if ((heap[child] ?? 0) >= last) break;
      heap[index] = heap[child] ?? 0;
    }
    heap[index] = last;
    return least;
  }
}
