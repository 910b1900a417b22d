import type { SoundVariant } from '../../data/schema/audio';

/** A 32-bit counter through an integer hash: numbers in [0, 1) that owe nothing to any other source. */
export function randomSource(seed: number): () => number {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Each variant's share of the draws, from 0 to 1. */
export function sharesOf(variants: readonly Pick<SoundVariant, 'weight'>[]): number[] {
  const total = variants.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return variants.map(({ weight = 1 }) => (total > 0 ? weight / total : 0));
}

/** Draws by weight. The clip to `avoid` is set aside only if something else is left. */
export function drawVariant(
  variants: readonly SoundVariant[],
  avoid: string | undefined,
  random: () => number,
): SoundVariant | undefined {
  const weighted = variants.filter(({ weight = 1 }) => weight > 0);
  const others = weighted.filter(({ clip }) => clip !== avoid);
  const pool = others.length > 0 ? others : weighted;
  let left = random();
  const index = sharesOf(pool).findIndex((share) => {
    left -= share;
    return left < 0;
  });
  return pool.at(index);
}

export function drawPitch({ pitch_min, pitch_max }: SoundVariant, random: () => number): number {
  const low = pitch_min ?? Math.min(1, pitch_max ?? 1);
  return low + random() * ((pitch_max ?? Math.max(1, low)) - low);
}
