import { readFileSync } from 'node:fs';

const fixture = (path) => readFileSync(new URL(`../../../fixtures/lighthouse/assets/audio/${path}`, import.meta.url));
export const OGG = fixture('music/harbour waltz.ogg');
export const MP3 = fixture('ambience/waves.mp3');
/** One of the tones in `fixtures/encodings`, each saved in another way. */
export const encoded = (name) => readFileSync(new URL(`../../../fixtures/encodings/${name}`, import.meta.url));

export function chunk(name, body) {
  const header = Buffer.from(`${name}....`);
  header.writeUInt32LE(body.length, 4);
  return Buffer.concat([header, body, Buffer.alloc(body.length % 2)]);
}

/** A WAV that holds one steady level if it is 16-bit. Another `level` is another content. */
export function wav({
  tag = 1,
  channels = 1,
  rate = 8000,
  bits = 16,
  frames = 800,
  level = 8192,
  before = [],
  after = [],
} = {}) {
  const format = Buffer.alloc(16);
  const block = Math.ceil((channels * bits) / 8);
  format.writeUInt16LE(tag, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt32LE(rate * block, 8);
  format.writeUInt16LE(block, 12);
  format.writeUInt16LE(bits, 14);
  const data = Buffer.alloc(frames * block, Buffer.from([level & 255, level >> 8]));
  return chunk(
    'RIFF',
    Buffer.concat([Buffer.from('WAVE'), ...before, chunk('fmt ', format), chunk('data', data), ...after]),
  );
}

/** A `smpl` chunk, with a loop of `[type, start, end]` or with none. */
export function sampler(loop) {
  const fields = [0, 0, 0, 60, 0, 0, 0, loop ? 1 : 0, 0, ...(loop ? [0, ...loop, 0, 0] : [])];
  return chunk('smpl', Buffer.from(Uint32Array.from(fields).buffer));
}
