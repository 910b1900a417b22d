type Biquad = readonly [b0: number, b1: number, b2: number, a1: number, a2: number];

/** The two filters of the K-weighting (ITU-R BS.1770), a high shelf then a high-pass, made for any sample rate. */
function kWeighting(rate: number): [Biquad, Biquad] {
  const poles = (frequency: number, q: number): { k: number; a0: number; a1: number; a2: number } => {
    const k = Math.tan((Math.PI * frequency) / rate);
    const a0 = 1 + k / q + k * k;
    return { k, a0, a1: (2 * (k * k - 1)) / a0, a2: (1 - k / q + k * k) / a0 };
  };
  const [q, high] = [0.7071752, 10 ** (3.9998439 / 20)];
  const [{ k, a0, a1, a2 }, low] = [poles(1681.9744, q), poles(38.135471, 0.500327)];
  const band = (high ** 0.4996668 * k) / q;
  return [
    [(high + band + k * k) / a0, (2 * (k * k - high)) / a0, (high - band + k * k) / a0, a1, a2],
    [1, -2, 1, low.a1, low.a2],
  ];
}

/** Adds a channel's weighted energy to each slice of `step` samples. */
function addEnergy(samples: Float32Array, rate: number, step: number, slices: Float64Array): void {
  const [[b0, b1, b2, a1, a2], [, , , c1, c2]] = kWeighting(rate);
  let [s1, s2, t1, t2] = [0, 0, 0, 0];
  for (let slice = 0; slice < slices.length; slice++) {
    let energy = 0;
    for (let index = slice * step, end = Math.min(index + step, samples.length); index < end; index++) {
      const x = samples[index] ?? 0;
      const y = b0 * x + s1;
      s1 = b1 * x - a1 * y + s2;
      s2 = b2 * x - a2 * y;
      const z = y + t1;
      t1 = -2 * y - c1 * z + t2;
      t2 = y - c2 * z;
      energy += z * z;
    }
    slices[slice] = (slices[slice] ?? 0) + energy;
  }
}

/** Integrated loudness in LUFS; minus infinity for silence. A clip shorter than one 400 ms block is taken whole. */
export function loudnessOf(channels: readonly Float32Array[], rate: number): number {
  const [length, step] = [channels[0]?.length ?? 0, Math.round(rate / 10)];
  const slices = new Float64Array(Math.ceil(length / step));
  for (const samples of channels) addEnergy(samples, rate, step, slices);
  const blocks = Array.from(
    { length: Math.max(1, Math.floor(length / step) - 3) },
    (_, start) => slices.subarray(start, start + 4).reduce((a, b) => a + b, 0) / Math.min(length, 4 * step),
  );
  const lufs = (power: number): number => -0.691 + 10 * Math.log10(power);
  const above = (gate: number): number => {
    const kept = blocks.filter((power) => lufs(power) > gate);
    return lufs(kept.reduce((a, b) => a + b, 0) / (kept.length || 1));
  };
  return above(Math.max(-70, above(-70) - 10));
}

/** The highest sample, of any channel, in each of `count` equal stretches. */
export function peaksOf(channels: readonly Float32Array[], count: number): Float32Array {
  return new Float32Array(count).map((_, column) => {
    let peak = 0;
    for (const samples of channels) {
      const end = Math.ceil(((column + 1) * samples.length) / count);
      for (let index = Math.floor((column * samples.length) / count); index < end; index++)
        peak = Math.max(peak, Math.abs(samples[index] ?? 0));
    }
    return peak;
  });
}

export function gainOf(decibels: number): number {
  return 10 ** (decibels / 20);
}
