import { memoize } from '../change/memo';
import { applied, holds } from '../data/address';
import { writesTo } from './parts';
import { at, type Comparison, type Rules } from './rules';

/** Past this many values, a slot is taken to hold any. */
const MOST_VALUES = 256;

/** The values that a slot may come to hold. It may list too many, never too few. */
export interface PossibleValues {
  readonly listed: readonly number[];
  /** Any value from here up may be held too. `Infinity` where the list is whole. */
  readonly from: number;
}

/**
 * Applies a slot's writes in every order from `present`, whatever their conditions. A value that starts at 0 and only
 * ever gains 5 is never 3.
 */
export function valuesFrom(rules: Rules, index: number, present: number): PossibleValues {
  const slot = at(rules.slots, index);
  const anything = { listed: [], from: slot.min };
  if (slot.setByGame) return anything;
  const writes = [...new Map(writesTo(rules, index).map((write) => [`${write.op} ${write.value}`, write])).values()];
  const onlyRises = writes.every(({ op, value }) => op === 'set' || value >= 0);
  const values = new Set(slot.scope === 'meta' ? [present] : [present, slot.start]);
  let from = Infinity;
  for (const value of values) {
    for (const write of writes) {
      const after = applied(write, value, slot);
      if (values.has(after)) continue;
      if (values.size < MOST_VALUES) values.add(after);
      else if (onlyRises) from = Math.min(from, after);
      else return anything;
    }
  }
  return { listed: [...values], from };
}

const fromStart = memoize((_: Rules) => new Map<number, PossibleValues>());

/** The values that a slot may hold in some play. */
export function possibleValues(rules: Rules, slot: number): PossibleValues {
  const values = fromStart(rules).get(slot) ?? valuesFrom(rules, slot, at(rules.slots, slot).start);
  fromStart(rules).set(slot, values);
  return values;
}

/** The listed values, and those of `samples` that lie in the open end. */
export function samplesOf({ listed, from }: PossibleValues, samples: readonly number[]): number[] {
  return from === Infinity ? [...listed] : [...new Set([...listed, from, ...samples.filter((value) => value >= from)])];
}

/** Whether a comparison of a slot holds in every state of every play. */
export function alwaysHolds(rules: Rules, comparison: Comparison): boolean {
  if (comparison.reads !== 'slot') return false;
  const { listed, from } = possibleValues(rules, comparison.index);
  return from === Infinity && listed.every((value) => holds(comparison, value));
}
