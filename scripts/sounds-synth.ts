import { randomSource } from '../src-shared/audio/director/draw';

/** A signal, as a function of the seconds since it began. */
export type Wave = (time: number) => number;

export function hertz(note: number): number {
  return 440 * 2 ** ((note - 69) / 12);
}

/** Partials as `[multiple, level]`; the higher ones die sooner, as on anything struck or plucked. */
export function struck(frequency: number, decay: number, partials: readonly (readonly [number, number])[]): Wave {
  return (time) =>
    Math.min(1, time / 0.004) *
    partials.reduce(
      (sum, [multiple, level]) =>
        sum + level * Math.sin(2 * Math.PI * frequency * multiple * time) * Math.exp((-time * multiple ** 0.7) / decay),
      0,
    );
}

export function glide(from: number, to: number, seconds: number): Wave {
  return (time) => {
    const part = Math.min(1, time / seconds);
    const phase = 2 * Math.PI * time * (from + ((to - from) * part) / 2);
    return Math.min(1, time / 0.005) * (1 - part) ** 2 * (Math.sin(phase) + 0.2 * Math.sin(2 * phase));
  };
}

/** Noise through a low-pass; `brightness` runs from 0 to 1. It must be read in order. */
export function hiss(seed: number, brightness: number, envelope: Wave): Wave {
  const random = randomSource(seed);
  let [first, second] = [0, 0];
  return (time) => {
    first += brightness * (2 * random() - 1 - first);
    second += brightness * (first - second);
    return (second / Math.sqrt(brightness)) * envelope(time);
  };
}

export class Tape {
  private readonly samples: Float64Array;

  /** On a loop, what rings past the end comes round to the start. */
  constructor(
    private readonly rate: number,
    readonly seconds: number,
    private readonly isLoop = false,
  ) {
    this.samples = new Float64Array(Math.round(rate * seconds));
  }

  add(start: number, seconds: number, level: number, wave: Wave): this {
    const { samples, rate } = this;
    const first = Math.round(start * rate);
    const count = Math.min(Math.round(seconds * rate), this.isLoop ? Infinity : samples.length - first);
    for (let index = 0; index < count; index++) {
      const at = (first + index) % samples.length;
      const release = Math.min(1, (count - index) / (0.02 * rate));
      samples[at] = (samples[at] ?? 0) + level * release * wave(index / rate);
    }
    return this;
  }

  /** Mono 16-bit PCM, with its highest sample at `peak`. */
  wav(peak: number): Buffer {
    const highest = this.samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    const bytes = Buffer.alloc(44 + 2 * this.samples.length);
    bytes.write('RIFF....WAVEfmt ');
    bytes.write('data', 36);
    const words = [
      [4, bytes.length - 8],
      [16, 16],
      [20, 0x10001],
      [24, this.rate],
      [28, 2 * this.rate],
      [32, 0x100002],
      [40, bytes.length - 44],
    ] as const;
    for (const [offset, value] of words) bytes.writeUInt32LE(value, offset);
    for (const [index, sample] of this.samples.entries())
      bytes.writeInt16LE(Math.round((sample / highest) * peak * 32_767), 44 + 2 * index);
    return bytes;
  }
}
