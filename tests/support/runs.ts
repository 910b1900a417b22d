const TIMES = Number(process.env.HATCHERY_RUNS ?? 1);
if (!(TIMES >= 1)) throw new Error(`HATCHERY_RUNS is a multiplier of 1 or more, not "${process.env.HATCHERY_RUNS}".`);

/** The long journeys and the further variants have `@wide` in their names, and wait for a run with more cases. */
export const leavesOutWide = TIMES === 1;

/**
 * How many cases a slow test tries: `count`, multiplied by `HATCHERY_RUNS`. Where cases are dear,
 * `quick` is a smaller number for a plain `npm test`.
 */
export const runs = (count: number, { quick = count } = {}): number => Math.ceil(leavesOutWide ? quick : count * TIMES);

/** A run that is started by hand to look for faults also prints what its cases covered. */
export const isLongRun = TIMES >= 10;

/** Every random test starts from this. */
export const SEED = Number(process.env.HATCHERY_SEED ?? 92);
