export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time of each job in ms. They take turns, so that a busy machine slows all alike. */
export async function race(jobs, rounds = 15) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = -2; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const started = performance.now();
      await job();
      if (round >= 0) times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Prints one ratio against its target, `{ atMost }` or `{ atLeast }`. A miss makes the run end with status 1. */
export function ratio(name, measured, baseline, { atMost = Infinity, atLeast = 0, unit = 'ms' }) {
  const value = measured / baseline;
  const met = value <= atMost && value >= atLeast;
  const target = atLeast > 0 ? `>= ${atLeast}` : `<= ${atMost}`;
  console.log(
    `${met ? 'met   ' : 'MISSED'} ${name}: ${value.toFixed(2)}x (${measured.toFixed(2)} / ${baseline.toFixed(2)} ${unit}; target ${target})`,
  );
  if (!met) process.exitCode = 1;
}
