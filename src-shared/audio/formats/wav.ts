import type { Loop } from '../api';
import { ascii, type Bytes, CUT_SHORT, DAMAGED, little, refused, type Verdict } from './verdict';

const MAX_CHUNKS = 4096;
const SAMPLES_READ = 16_384;
/** −80 dB, where Godot's volumes end. Dither stays under it. */
const QUIETEST = 1e-4;
const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
const CODECS = new Map([
  [2, 'ADPCM'],
  [0x11, 'ADPCM'],
  [6, 'A-law'],
  [7, 'µ-law'],
  [0x55, 'MP3'],
]);
/** From here up, a length is what a program that streams its output writes for want of the true one. */
const UNKNOWN_LENGTH = 0x7fff0000;
/** In the order of their numbers in a `smpl` chunk. */
export const LOOP_MODES = ['forward', 'ping_pong', 'backward'] as const;

const WRONG_SIZES = refused(
  'Its header has wrong sizes, as a piped or interrupted export leaves them, and Godot’s import hangs on it. Export it again, straight to a file.',
  'Son en-tête porte des tailles fausses, comme en laisse un export par un tube ou interrompu, et l’import de Godot s’y bloque. Exportez-le à nouveau, directement dans un fichier.',
);
const EMPTY_LOOP = refused(
  'It has a sampler chunk with an empty loop, which Godot repeats in silence. Export it without loop points.',
  'Il porte un bloc d’échantillonneur à la boucle vide, que Godot répète en silence. Exportez-le sans points de boucle.',
);

interface Chunk {
  readonly name: string;
  /** Where its body starts. */
  readonly offset: number;
  readonly length: number;
}

function refusalOf(tag: number, channels: number, bits: number): Verdict | undefined {
  if (channels > 2)
    return refused(
      `It has ${channels} channels, and Godot loads only mono or stereo WAV. Mix it down to stereo.`,
      `Il a ${channels} canaux, et Godot ne charge que du WAV mono ou stéréo. Mixez-le en stéréo.`,
    );
  if (tag === EXTENSIBLE)
    return refused(
      'It is an "extensible" WAV, which most Godot 4 releases refuse. Export it as plain 16-bit PCM at 48 kHz or less (ffmpeg: -c:a pcm_s16le -ar 48000).',
      'C’est un WAV « extensible », que la plupart des versions de Godot 4 refusent. Exportez-le en PCM 16 bits simple, à 48 kHz au plus (ffmpeg : -c:a pcm_s16le -ar 48000).',
    );
  if ((tag === PCM && [8, 16, 24, 32].includes(bits)) || (tag === FLOAT && [32, 64].includes(bits))) return undefined;
  const codec = CODECS.get(tag) ?? (tag === PCM || tag === FLOAT ? `${bits} bits` : `format ${tag}`);
  return refused(
    `Godot refuses this WAV’s encoding (${codec}). Export it as 16-bit PCM.`,
    `Godot refuse l’encodage de ce WAV (${codec}). Exportez-le en PCM 16 bits.`,
  );
}

/**
 * The chunks as Godot meets them. It adds sizes in 32 bits, and stays where it is when one leads past the end, so a wrong
 * size has it read samples as chunks. `isEndless` where that sends it backwards, or on for too long.
 */
function chunksOf(file: Bytes): { chunks: Chunk[]; isEndless: boolean } {
  const chunks: Chunk[] = [];
  for (let at = 12; at + 8 <= file.size; ) {
    const header = file.read(at, 8);
    const [name, offset, length] = [ascii(header, 0, 4), at + 8, little(header, 4, 4)];
    if (name === '\0\0\0\0' && length === 0) break;
    const end = offset + length + (length % 2);
    if (chunks.push({ name, offset, length }) === MAX_CHUNKS || end >= 2 ** 32) return { chunks, isEndless: true };
    at = end <= file.size || name === 'data' ? end : offset;
  }
  return { chunks, isEndless: false };
}

/** Godot takes the first loop without looking at how many there are, and reads zeros past the end of the file. */
function loopAmong(chunks: readonly Chunk[], file: Bytes): Loop | undefined {
  const sampler = chunks.findLast(({ name }) => name === 'smpl');
  const fields = sampler && file.read(sampler.offset + 40, 12);
  const mode = fields && LOOP_MODES[little(fields, 0, 4)];
  return fields && mode && { mode, start: little(fields, 4, 4), end: little(fields, 8, 4) };
}

/** The loop of a file that is a WAV, in any encoding. */
export function loopIn(file: Bytes): Loop | undefined {
  return ascii(file.read(8, 4), 0, 4) === 'WAVE' ? loopAmong(chunksOf(file).chunks, file) : undefined;
}

/** It reads no further than the first sample that can be heard. */
function isSilent(file: Bytes, { offset, length }: Chunk, isFloat: boolean, width: number): boolean {
  const end = Math.min(file.size, offset + length);
  for (let start = offset; start < end; start += SAMPLES_READ * width) {
    const bytes = file.read(start, Math.min(SAMPLES_READ * width, end - start));
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at + width <= bytes.length; at += width) {
      const whole = (): number =>
        width === 1 ? (view.getUint8(at) - 128) / 128 : view.getInt16(at + width - 2, true) / 2 ** 15;
      const sample = isFloat ? (width === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true)) : whole();
      if (Math.abs(sample) > QUIETEST) return false;
    }
  }
  return true;
}

export function judgeWav(file: Bytes): Verdict {
  const { chunks, isEndless } = chunksOf(file);
  const [header, data] = ['fmt ', 'data'].map((wanted) => chunks.find(({ name }) => name === wanted));
  if (!data) return isEndless ? DAMAGED : CUT_SHORT;
  if (!header || header.offset > data.offset || header.length < 16) return DAMAGED;
  const format = file.read(header.offset, 16);
  const [channels, rate, bits] = [little(format, 2, 2), little(format, 4, 4), little(format, 14, 2)];
  if (channels === 0 || rate === 0) return DAMAGED;
  const refusal = refusalOf(little(format, 0, 2), channels, bits);
  if (refusal) return refusal;
  const present = file.size - data.offset;
  const frames = Math.floor(Math.min(data.length, present) / ((channels * bits) / 8));
  if (isEndless) return WRONG_SIZES;
  if (frames === 0) return CUT_SHORT;
  const loop = loopAmong(chunks, file);
  if (loop && loop.end <= loop.start) return EMPTY_LOOP;
  return {
    sound: { seconds: frames / rate, rate, channels, ...(loop && { loop }) },
    isCut: data.length > present && data.length < UNKNOWN_LENGTH,
    isSilent: isSilent(file, data, little(format, 0, 2) === FLOAT, bits / 8),
  };
}
