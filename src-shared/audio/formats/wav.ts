import { ascii, type Bytes, CUT_SHORT, DAMAGED, little, refused, type Verdict } from './verdict';

const MAX_CHUNKS = 4096;
const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
const CODECS = new Map([
  [2, 'ADPCM'],
  [0x11, 'ADPCM'],
  [6, 'A-law'],
  [7, 'µ-law'],
  [0x55, 'MP3'],
]);
/** What a program that streams its output writes in place of the length. */
const UNKNOWN_LENGTH = 0x7fff0000;

function refusalOf(tag: number, channels: number, bits: number): Verdict | undefined {
  if (channels > 2)
    return refused(
      `It has ${channels} channels, and Godot loads only mono or stereo WAV. Mix it down to stereo.`,
      `Il a ${channels} canaux, et Godot ne charge que du WAV mono ou stéréo. Mixez-le en stéréo.`,
    );
  if (tag === EXTENSIBLE)
    return refused(
      'It is an "extensible" WAV, which most Godot 4 releases refuse. Export it as plain 16-bit PCM at 48 kHz or less (ffmpeg: -c:a pcm_s16le -ar 48000).',
      'C’est un WAV « extensible », que la plupart des versions de Godot 4 refusent. Exportez-le en PCM 16 bits simple, à 48 kHz au plus (ffmpeg : -c:a pcm_s16le -ar 48000).',
    );
  if ((tag === PCM && [8, 16, 24, 32].includes(bits)) || (tag === FLOAT && [32, 64].includes(bits))) return undefined;
  const codec = CODECS.get(tag) ?? (tag === PCM || tag === FLOAT ? `${bits} bits` : `format ${tag}`);
  return refused(
    `Godot refuses this WAV’s encoding (${codec}). Export it as 16-bit PCM.`,
    `Godot refuse l’encodage de ce WAV (${codec}). Exportez-le en PCM 16 bits.`,
  );
}

export function judgeWav(file: Bytes): Verdict {
  let format: Uint8Array | undefined;
  for (let [offset, count] = [12, 0]; offset + 8 <= file.size; count++) {
    if (count === MAX_CHUNKS) return DAMAGED;
    const header = file.read(offset, 8);
    const [name, length] = [ascii(header, 0, 4), little(header, 4, 4)];
    offset += 8;
    if (name === 'fmt ') format = file.read(offset, Math.min(length, 16));
    if (name === 'data') return format?.length === 16 ? judgeData(format, length, file.size - offset) : DAMAGED;
    offset += length + (length % 2);
  }
  return CUT_SHORT;
}

function judgeData(format: Uint8Array, announced: number, present: number): Verdict {
  const [channels, rate, bits] = [little(format, 2, 2), little(format, 4, 4), little(format, 14, 2)];
  if (channels === 0 || rate === 0) return DAMAGED;
  const refusal = refusalOf(little(format, 0, 2), channels, bits);
  if (refusal) return refusal;
  const frames = Math.floor(Math.min(announced, present) / ((channels * bits) / 8));
  if (frames === 0) return CUT_SHORT;
  return {
    sound: { seconds: frames / rate, rate, channels },
    isCut: announced > present && announced < UNKNOWN_LENGTH,
  };
}
