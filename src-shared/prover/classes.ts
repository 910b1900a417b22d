import { memoize } from '../change/memo';
import { append } from '../change/multimap';
import { applied, type Bounds } from '../data/address';
import { allComparisons, writesTo } from '../story/parts';
import { at, type Comparison, type Rules, type Slot, type Write } from '../story/rules';
import { likelyValues } from './exact-values';

/** The values of one slot, in runs that no condition tells apart. A state holds the lowest value of its run. */
export interface Classes {
  /** The lowest value of each run, from the slot's minimum upwards. */
  readonly cuts: readonly number[];
  /** The highest value that the slot can take. */
  readonly top: number;
  /** The values at which some condition changes its answer. */
  readonly thresholds: readonly number[];
  readonly isLowered: boolean;
  /** For a slot whose whole value matters. */
  readonly exact?: Exact | undefined;
}

export interface Exact {
  /** Each of these is a class of its own. Any other class holds values that cannot be told from here. */
  readonly values: ReadonlySet<number>;
  /** How many values a listing of states keeps apart, whichever they are. */
  readonly limit: number;
}

/**
 * A grain, from 0 to `FINEST_GRAIN`, says how finely values are cut into classes. Where exact classes would be too
 * many, each grain adds this many cuts to the thresholds.
 */
const EXTRA_CUTS = { written: [12, 160, 4000], setByGame: [0, 16, 160] } as const;
/** How many values of an exact slot each grain keeps apart. Sets of states stop at the second. */
const EXACT_VALUES = [16, 160, 4000] as const;
const CHEAP = { written: 128, setByGame: 4 } as const;
export const FINEST_GRAIN = 2;
/** A special grain: classes are exact up to the total that a value reaches if each addition is made once. */
export const ONCE_EACH = -1;
const MOST_COUNTED = 400;
/** This grain measures a game's size: it tells values apart up to just above the largest number compared with. */
export const FOR_SIZE = -2;
const MOST_SIZED = 64;

function thresholdsOf({ op, value }: Comparison): number[] {
  if (op === '==' || op === '!=') return [value, value + 1];
  return [op === '<' || op === '>=' ? value : value + 1];
}

function classesFor(slot: Slot, tests: readonly Comparison[], writes: readonly Write[], grain: number): Classes {
  // What the game gives only so much of is counted, as if effects gave it one by one.
  const isOfGame = slot.setByGame && slot.supply?.given === undefined;
  const additions = writes.filter(({ op }) => op === 'add').map(({ value }) => value);
  const amounts = [...new Set(slot.setByGame && !isOfGame ? [1, ...additions] : additions)];
  const canGrow = slot.setByGame || amounts.some((amount) => amount > 0);
  const highestSet = writes.reduce((most, { op, value }) => (op === 'set' ? Math.max(most, value) : most), slot.start);
  const top = canGrow ? slot.max : Math.min(slot.max, highestSet);
  const isCut = (value: number): boolean => value > slot.min && value <= top && Number.isSafeInteger(value);
  const thresholds = [...new Set(tests.flatMap(thresholdsOf).filter(isCut))];
  const classesAt = (cuts: Iterable<number>): Classes => ({
    cuts: [slot.min, ...[...cuts].sort((a, b) => a - b)],
    top,
    thresholds,
    isLowered: amounts.some((amount) => amount < 0),
  });
  if (grain === FOR_SIZE) {
    const last = tests.reduce((most, { value }) => Math.max(most, value + 1), slot.min);
    const each = Array.from({ length: Math.min(MOST_SIZED, last - slot.min) }, (_, rank) => slot.min + rank + 1);
    return classesAt(new Set([...thresholds, ...(slot.setByGame ? [] : [...each, last].filter(isCut))]));
  }

  // With a cut at `c - amount` for every cut `c`, an addition takes each run into one single run.
  const kind = isOfGame ? 'setByGame' : 'written';
  const isCounted = grain === ONCE_EACH && !slot.setByGame;
  const extra = at(EXTRA_CUTS[kind], Math.max(0, grain));
  const most = thresholds.length + (isCounted ? MOST_COUNTED : Math.max(extra, CHEAP[kind]));
  const gains = writes.reduce((sum, { op, value }) => sum + (op === 'add' ? Math.max(0, value) : 0), 0);
  const highest = isCounted ? Math.max(highestSet + gains, ...thresholds) + 1 : Infinity;
  const cuts = new Set(thresholds);
  for (const cut of cuts) {
    if (cuts.size > most) break;
    for (const amount of amounts) if (isCut(cut - amount) && cut - amount <= highest) cuts.add(cut - amount);
  }
  return classesAt([...cuts].slice(0, cuts.size > most ? thresholds.length + extra : undefined));
}

function exactClasses(slot: Slot, tests: readonly Comparison[], values: ReadonlySet<number>, grain: number): Classes {
  const inRange = (cuts: readonly number[]): number[] =>
    [...new Set(cuts)].filter((cut) => cut > slot.min && cut <= slot.max).sort((a, b) => a - b);
  const thresholds = inRange(tests.flatMap(thresholdsOf));
  const cuts = inRange([...thresholds, ...[...values].flatMap((value) => [value, value + 1])]);
  const limit = Math.max(values.size, at(EXACT_VALUES, Math.max(0, grain)));
  return { cuts: [slot.min, ...cuts], top: slot.max, thresholds, isLowered: false, exact: { values, limit } };
}

export function isQuestState(slot: Slot): boolean {
  return slot.kind === 'value' && slot.address.form === 'quests.*.state';
}

const byGrain = memoize((_: Rules) => new Map<number, readonly Classes[]>());

/** One for each slot. Quests' states and the rules' own slots keep every value apart. */
export function classesOf(rules: Rules, grain: number): readonly Classes[] {
  const known = byGrain(rules).get(grain);
  if (known) return known;
  const readers = new Map<number, Comparison[]>();
  for (const test of allComparisons(rules)) if (test.reads === 'slot') append(readers, test.index, test);
  const likely = likelyValues(rules, EXACT_VALUES[grain > 0 ? 1 : 0]);
  const classes = rules.slots.map((slot, index): Classes => {
    const [tests, writes] = [readers.get(index), writesTo(rules, index)];
    const isCount = slot.kind === 'internal' && slot.max === Infinity && slot.purpose !== 'answer';
    const values = isCount ? new Set([0]) : likely.get(index);
    if (values) return exactClasses(slot, tests ?? [], values, grain);
    if (slot.kind === 'value' ? !isQuestState(slot) : slot.purpose === 'answer') {
      return tests
        ? classesFor(slot, tests, writes, grain)
        : { cuts: [slot.min], top: slot.max, thresholds: [], isLowered: false };
    }
    const cuts = Array.from({ length: slot.max + 1 }, (_, value) => value);
    return { cuts, top: slot.max, thresholds: cuts.slice(1), isLowered: writes.some(({ value }) => value < 0) };
  });
  byGrain(rules).set(grain, classes);
  return classes;
}

/** The numbers worth having the game set a slot to: one of each class that it can name. */
export function settableValues({ pooled }: Slot, { cuts, exact }: Classes): readonly number[] {
  return pooled ? [...(exact?.values ?? [])] : cuts;
}

/** The runs in which an addition can land, from any value of one run. */
export function landings(
  { cuts, top }: Classes,
  bounds: Bounds,
  addition: Pick<Write, 'op' | 'value'>,
  run: number,
): { first: number; count: number } {
  const first = runOf(cuts, applied(addition, at(cuts, run), bounds));
  return { first, count: runOf(cuts, applied(addition, (cuts[run + 1] ?? top + 1) - 1, bounds)) - first + 1 };
}

/** The index of the run that holds a value. */
export function runOf(cuts: readonly number[], value: number): number {
  if (value < cuts.length && cuts[value] === value) return value;
  let low = 0;
  for (let high = cuts.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (at(cuts, middle) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
