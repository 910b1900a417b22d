import { at, type State } from '../../story/rules';
import { type Classes, runOf } from '../classes';

const WORD_BITS = 16;

interface Field {
  /** The value of each code. */
  readonly cuts: readonly number[];
  /** For an exact slot, whose codes are given out as its values come up. */
  readonly coded:
    | { readonly values: number[]; readonly codes: Map<number, number>; readonly limit: number }
    | undefined;
  readonly word: number;
  readonly shift: number;
  readonly mask: number;
}

/** Packs a state into a short string, with only the bits that its classes need. */
export class Packer {
  private readonly fields: readonly Field[];
  private readonly words: number[];

  constructor(classes: readonly Classes[]) {
    let word = 0;
    let used = 0;
    this.fields = classes.map(({ cuts, exact }) => {
      const bits = 32 - Math.clz32((exact?.limit ?? cuts.length) - 1);
      if (bits > WORD_BITS) throw new RangeError(`A value with ${cuts.length} classes cannot be packed`);
      if (used + bits > WORD_BITS) [word, used] = [word + 1, 0];
      used += bits;
      const coded: Field['coded'] = exact && { values: [], codes: new Map(), limit: exact.limit };
      return { cuts: coded?.values ?? cuts, coded, word, shift: used - bits, mask: (1 << bits) - 1 };
    });
    this.words = new Array<number>(word + 1).fill(0);
  }

  get bytes(): number {
    return this.words.length * 2;
  }

  /** Keeps only the `live` slots. Undefined where an exact one has come to more values than it may. */
  pack(state: State, live: readonly number[]): string | undefined {
    const { fields, words } = this;
    words.fill(0);
    for (const slot of live) {
      const { cuts, coded, word, shift } = at(fields, slot);
      const value = state[slot] ?? 0;
      if (value === cuts[0]) continue;
      if (coded && !coded.codes.has(value)) {
        if (coded.values.length === coded.limit) return undefined;
        coded.codes.set(value, coded.values.push(value) - 1);
      }
      words[word] = (words[word] ?? 0) | ((coded?.codes.get(value) ?? runOf(cuts, value)) << shift);
    }
    return String.fromCharCode(...words);
  }

  valueAt(key: string, slot: number): number {
    const { cuts, word, shift, mask } = at(this.fields, slot);
    return cuts[(key.charCodeAt(word) >> shift) & mask] ?? 0;
  }

  unpack(key: string): number[] {
    return this.fields.map(({ cuts, word, shift, mask }) => cuts[(key.charCodeAt(word) >> shift) & mask] ?? 0);
  }
}
