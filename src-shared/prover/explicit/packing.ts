import { at, type State } from '../../story/rules';
import { type Classes, runOf } from '../classes';

const WORD_BITS = 16;

interface Field {
  readonly cuts: readonly number[];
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
    this.fields = classes.map(({ cuts }) => {
      const bits = 32 - Math.clz32(cuts.length - 1);
      if (bits > WORD_BITS) throw new RangeError(`A value with ${cuts.length} classes cannot be packed`);
      if (used + bits > WORD_BITS) [word, used] = [word + 1, 0];
      used += bits;
      return { cuts, word, shift: used - bits, mask: (1 << bits) - 1 };
    });
    this.words = new Array<number>(word + 1).fill(0);
  }

  get bytes(): number {
    return this.words.length * 2;
  }

  pack(state: State): string {
    const { fields, words } = this;
    words.fill(0);
    let slot = 0;
    for (const { cuts, word, shift } of fields) {
      const value = state[slot++] ?? 0;
      if (value !== cuts[0]) words[word] = (words[word] ?? 0) | (runOf(cuts, value) << shift);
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
