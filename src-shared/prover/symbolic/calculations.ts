import type { Value } from '../../data/values/value';
import type { Term } from '../../story/rules';
import { at, type Reading, type Rules } from '../../story/rules';
import { evaluate, reads } from '../../story/terms';
import type { Classes } from '../classes';
import { ALL, type Diagrams, EMPTY, type StateSet } from './diagrams';
import type { Zone } from './zones';

/** A term that reads more combinations of classes than this is taken to give anything. */
const MOST_COMBINATIONS = 30_000;

/** What a term gives in each state of a model. The sets do not overlap, and together hold every state. */
export interface Results<T> {
  readonly sure: ReadonlyMap<T, StateSet>;
  /** Where it may give anything: it reads a slot that is not followed, or a class of several values. */
  readonly open: StateSet;
  /** The slots that it reads and that are not followed. */
  readonly unknown: readonly number[];
}

export interface Layout {
  readonly rules: Rules;
  readonly classes: readonly Classes[];
  readonly sets: Diagrams;
  readonly levels: ReadonlyMap<number, number>;
}

/** Evaluates a term on each combination of the classes that it reads. `sort` says which results are alike. */
export function resultsOf<T>(
  { rules, classes, sets, levels }: Layout,
  term: Term,
  zone: Zone,
  sort: (value: Value) => T,
): Results<T> {
  const leaves = reads(term);
  const slots = [...new Set(leaves.flatMap(({ reading }) => (reading.reads === 'slot' ? reading.index : [])))];
  const unknown = slots.filter((slot) => !levels.has(slot));
  const size = slots.reduce((product, slot) => product * at(classes, slot).cuts.length, 1);
  if (unknown.length > 0 || size > MOST_COMBINATIONS || leaves.some(({ reading }) => reading.reads === 'cleared'))
    return { sure: new Map(), open: ALL, unknown };

  const whole = new Set(
    leaves.flatMap(({ kind, reading }) => (kind === 'read' && reading.reads === 'slot' ? reading.index : [])),
  );
  const values = new Map<number, number>();
  const read = ({ reads: what, index }: Reading): number =>
    what === 'slot'
      ? (values.get(index) ?? 0)
      : what === 'current'
        ? Number(zone.room === index)
        : at(rules.world.dimensions, zone.dimension).order;
  const sure = new Map<T, StateSet>();
  let open = EMPTY;
  const visit = (depth: number, states: StateSet): void => {
    const slot = slots[depth];
    if (slot === undefined) {
      const result = sort(evaluate(term, rules.pool, read));
      sure.set(result, sets.or(sure.get(result) ?? EMPTY, states));
      return;
    }
    const { cuts, exact } = at(classes, slot);
    for (const [run, value] of cuts.entries()) {
      const inside = sets.and(
        states,
        sets.where(levels.get(slot) ?? 0, (other) => other === run),
      );
      values.set(slot, value);
      if (whole.has(slot) && !exact?.values.has(value)) open = sets.or(open, inside);
      else visit(depth + 1, inside);
    }
  };
  visit(0, ALL);
  return { sure, open, unknown };
}
