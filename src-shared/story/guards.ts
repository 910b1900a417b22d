import { holds } from '../data/address';
import type { Clause, Condition } from '../data/schema/rules';
import type { Calculation, Comparison, Guard, Reading, Test } from './rules';
import { reads } from './terms';

/** Every comparison of a guard, at any depth. The guard can only gain by one of them coming true. */
export function comparisonsOf(guard: Guard, found: Comparison[] = []): Comparison[] {
  for (const test of guard) {
    if (test.any) for (const inner of test.any) comparisonsOf(inner, found);
    else if (!test.term) found.push(test);
  }
  return found;
}

export function calculationsOf(guard: Guard, found: Calculation[] = []): Calculation[] {
  for (const test of guard) {
    if (test.any) for (const inner of test.any) calculationsOf(inner, found);
    else if (test.term) found.push(test);
  }
  return found;
}

/** All that a guard reads, by a comparison or in a calculation. */
export function readingsOf(guard: Guard, found: Reading[] = []): Reading[] {
  for (const test of guard) {
    if (test.any) for (const inner of test.any) readingsOf(inner, found);
    else if (test.term) for (const { reading } of reads(test.term)) found.push(reading);
    else found.push(test);
  }
  return found;
}

/** The comparisons that surely hold when the guard does, which leaves out those that have alternatives. */
export function sureComparisons(guard: Guard): Comparison[] {
  return guard.flatMap((test) => {
    if (!test.any) return test.term ? [] : test;
    const [only, other] = test.any;
    return only && !other ? sureComparisons(only) : [];
  });
}

/** Whether a test holds, given which of its comparisons do. `calculated` is what a calculation is taken to give. */
export function satisfies(test: Test, isTrue: (comparison: Comparison) => boolean, calculated: boolean): boolean {
  if (test.any) return test.any.some((guard) => guard.every((inner) => satisfies(inner, isTrue, calculated)));
  return test.term ? calculated : isTrue(test);
}

/** A guard as it would be written in the data. */
export function clausesOf(guard: Guard): Clause[] {
  return guard.map((test) => {
    if (test.any) return { any: test.any.map(clausesOf) };
    return test.term ? { holds: test.holds } : { address: test.address, op: test.op, value: test.value };
  });
}

/** True of a condition that a flag is on, such as being in a room. */
export function asksForTrue(condition: Condition): boolean {
  return holds(condition, 1) && !holds(condition, 0);
}
