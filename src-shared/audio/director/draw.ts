import type { SoundSetting, SoundVariant } from '../../data/schema/audio';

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

function proportions(weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (total > 0 ? weight / total : 0));
}

/**
 * Each variant's share of what is heard over time, from 0 to 1. Where repeats are avoided, a clip can only follow another,
 * and its share goes as its weight times the weight of the other clips: two clips alternate, whatever they weigh.
 */
export function sharesOf({ variants = [], avoid_repeat }: Pick<SoundSetting, 'variants' | 'avoid_repeat'>): number[] {
  const weights = variants.map(({ weight = 1 }) => weight);
  const afterOthers = variants.map(
    ({ clip, weight = 1 }) =>
      weight * variants.reduce((sum, other) => (other.clip === clip ? sum : sum + (other.weight ?? 1)), 0),
  );
  return proportions(avoid_repeat && afterOthers.some((share) => share > 0) ? afterOthers : weights);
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
  const index = sharesOf({ variants: pool }).findIndex((share) => {
    left -= share;
    return left < 0;
  });
  return pool.at(index);
}

export function drawPitch({ pitch_min, pitch_max }: SoundVariant, random: () => number): number {
  const low = pitch_min ?? Math.min(1, pitch_max ?? 1);
  return low + random() * ((pitch_max ?? Math.max(1, low)) - low);
}
