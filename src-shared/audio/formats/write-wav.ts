import type { Loop } from '../api';
import { LOOP_MODES } from './wav';

export interface Samples {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
}

const HALF_POWER = Math.SQRT1_2;
const GAINS: Readonly<Record<string, readonly [left: number, right: number]>> = {
  L: [1, 0],
  R: [0, 1],
  C: [HALF_POWER, HALF_POWER],
  l: [HALF_POWER, 0],
  r: [0, HALF_POWER],
  _: [0, 0],
};
/** The usual order of 3 to 8 channels. `l` and `r` are surrounds, and `_` is the subwoofer, which a downmix leaves out. */
const SPEAKERS = ['LRC', 'LRlr', 'LRClr', 'LRC_lr', 'LRC_Clr', 'LRC_lrlr'];

function downmix(channels: readonly Float32Array[]): readonly Float32Array[] {
  if (channels.length <= 2) return channels;
  const speakers = SPEAKERS[channels.length - 3] ?? '';
  return [0, 1].map((side) => {
    const mix = new Float32Array(channels[0]?.length ?? 0);
    for (const [index, channel] of channels.entries()) {
      const gain = GAINS[speakers[index] ?? 'C']?.[side] ?? 0;
      for (let frame = 0; frame < mix.length; frame++) mix[frame] = (mix[frame] ?? 0) + gain * (channel[frame] ?? 0);
    }
    return mix;
  });
}

/** A 16-bit PCM WAV in mono or stereo, which is all that Godot keeps of any WAV. A sound that would clip is turned down. */
export function writeWav({ channelData, sampleRate: rate }: Samples, loop?: Loop): Uint8Array {
  const channels = downmix(channelData);
  const [frames, block] = [channels[0]?.length ?? 0, 2 * channels.length];
  const view = new DataView(new ArrayBuffer(44 + frames * block + (loop ? 68 : 0)));
  let offset = 0;
  const put = (...fields: (string | number)[]): void => {
    for (const field of fields) {
      if (typeof field === 'number') view.setUint32(offset, field, true);
      else for (let i = 0; i < 4; i++) view.setUint8(offset + i, field.charCodeAt(i));
      offset += 4;
    }
  };
  const pair = (first: number, second: number): number => first + second * 0x10000;
  put('RIFF', view.byteLength - 8, 'WAVE', 'fmt ', 16, pair(1, channels.length), rate, rate * block, pair(block, 16));
  put('data', frames * block);
  let peak = 1;
  for (const channel of channels) for (const sample of channel) if (Math.abs(sample) > peak) peak = Math.abs(sample);
  for (let frame = 0; frame < frames; frame++) {
    for (const channel of channels) {
      view.setInt16(offset, Math.min(0x7fff, Math.round((0x8000 * (channel[frame] ?? 0)) / peak)), true);
      offset += 2;
    }
  }
  if (loop) {
    put('smpl', 60, 0, 0, Math.round(1e9 / rate), 60, 0, 0, 0, 1, 0);
    put(0, LOOP_MODES.indexOf(loop.mode), loop.start, loop.end, 0, 0);
  }
  return new Uint8Array(view.buffer);
}
