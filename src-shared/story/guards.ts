import { holds } from '../data/address';
import type { Clause, Condition } from '../data/schema/rules';
import type { Comparison, Guard, Test } from './rules';

/** Every comparison of a guard, at any depth. */
export function comparisonsOf(guard: Guard, found: Comparison[] = []): Comparison[] {
  for (const test of guard) {
    if (test.any) for (const inner of test.any) comparisonsOf(inner, found);
    else found.push(test);
  }
  return found;
}

/** The comparisons that surely hold when the guard does, which leaves out those that have alternatives. */
export function sureComparisons(guard: Guard): Comparison[] {
  return guard.flatMap((test) => {
    if (!test.any) return test;
    const [only, other] = test.any;
    return only && !other ? sureComparisons(only) : [];
  });
}

/** Whether a test holds, given which of its comparisons do. */
export function satisfies(test: Test, isTrue: (comparison: Comparison) => boolean): boolean {
  return test.any ? test.any.some((guard) => guard.every((inner) => satisfies(inner, isTrue))) : isTrue(test);
}

/** A guard as it would be written in the data. */
export function clausesOf(guard: Guard): Clause[] {
  return guard.map((test) =>
    test.any ? { any: test.any.map(clausesOf) } : { address: test.address, op: test.op, value: test.value },
  );
}

/** True of a condition that a flag is on, such as being in a room. */
export function asksForTrue(condition: Condition): boolean {
  return holds(condition, 1) && !holds(condition, 0);
}
