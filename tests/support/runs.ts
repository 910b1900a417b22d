const TIMES = Number(process.env.HATCHERY_RUNS ?? 1);
if (!(TIMES >= 1)) throw new Error(`HATCHERY_RUNS is a multiplier of 1 or more, not "${process.env.HATCHERY_RUNS}".`);

/**
 * How many cases a slow test tries: `count`, multiplied by `HATCHERY_RUNS`. A test that asserts that it met a rare
 * case gives in `atLeast` how many that takes.
 */
export const runs = (count: number, { atLeast = 1 } = {}): number => Math.max(atLeast, Math.ceil(count * TIMES));

/** The long journeys and the further variants have `@wide` in their names, and wait for a run with more cases. */
export const leavesOutWide = TIMES === 1;

/** A run that is started by hand to look for faults also prints what its cases covered. */
export const isLongRun = TIMES >= 10;

/** Every random test starts from this. */
export const SEED = Number(process.env.HATCHERY_SEED ?? 92);
