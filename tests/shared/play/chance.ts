/** A seeded random source, with the ways in which the generators draw from it. */
export function chance(seed) {
  let bits = seed;
  const random = () => {
    bits = (bits + 0x6d2b79f5) | 0;
    let mixed = Math.imul(bits ^ (bits >>> 15), 1 | bits);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (n) => Math.floor(random() * n);
  const pick = (...items) => items[below(items.length)];
  const maybe = (odds, make) => (random() < odds ? make() : undefined);
  const upTo = (most, make) => Array.from({ length: below(most + 1) }, make);
  return { random, below, pick, maybe, upTo };
}
