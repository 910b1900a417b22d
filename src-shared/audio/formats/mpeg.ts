import { ascii, type Bytes, CUT_SHORT, refused, type Verdict } from './verdict';

const SEARCHED_BYTES = 65_536;
const FRAMES_TO_BE_SURE = 4;
const MAX_TAGS = 8;
const KILOBITS = {
  layer2: [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
  layer3: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  lowRates: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
};

interface Frame {
  readonly layer: number;
  readonly rate: number;
  readonly channels: number;
  readonly samples: number;
  readonly length: number;
}

function frameAt(bytes: Uint8Array, offset: number): Frame | undefined {
  if (bytes[offset] !== 0xff) return undefined;
  const [, b = 0, c = 0, d = 0] = bytes.subarray(offset, offset + 4);
  const [version, layer] = [(b >> 3) & 3, 4 - ((b >> 1) & 3)];
  if (b < 0xe0 || version === 1 || (layer !== 2 && layer !== 3)) return undefined;
  const kilobits = KILOBITS[version !== 3 ? 'lowRates' : layer === 2 ? 'layer2' : 'layer3'][c >> 4];
  const rate = ([44_100, 48_000, 32_000][(c >> 2) & 3] ?? 0) / (version === 3 ? 1 : version === 2 ? 2 : 4);
  if (!kilobits || !rate) return undefined;
  const samples = layer === 3 && version !== 3 ? 576 : 1152;
  const length = Math.floor((samples * 125 * kilobits) / rate) + ((c >> 1) & 1);
  return { layer, rate, samples, length, channels: d >> 6 === 3 ? 1 : 2 };
}

/** Where the content starts, past any ID3 tag. */
export function afterTags(file: Bytes): number {
  let offset = 0;
  for (let count = 0; count < MAX_TAGS; count++) {
    const header = file.read(offset, 10);
    if (ascii(header, 0, 3) !== 'ID3') break;
    offset += 10 + header.subarray(6).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
  }
  return offset;
}

function runLength(bytes: Uint8Array, offset: number, first: Frame): number {
  let count = 0;
  for (let at = offset; count < FRAMES_TO_BE_SURE; count++) {
    const frame = frameAt(bytes, at);
    if (frame?.rate !== first.rate || frame.layer !== first.layer || at + frame.length > bytes.length) break;
    at += frame.length;
  }
  return count;
}

/** The size that an encoder's Xing header, in the first frame, gives for the stream; else 0. */
function announcedBytes(frame: Uint8Array): number {
  const at = ascii(frame, 0, 44).search(/Xing|Info/);
  const flags = frame[at + 7] ?? 0;
  if (at < 0 || !(flags & 2)) return 0;
  const start = at + (flags & 1 ? 12 : 8);
  return frame.subarray(start, start + 4).reduce((size, byte) => size * 256 + byte, 0);
}

/**
 * Undefined where there is no MPEG sound. Any noise holds a false frame header, so several must follow one another.
 * The length is that of a constant bit rate.
 */
export function judgeMpeg(file: Bytes): Verdict | undefined {
  const start = afterTags(file);
  const bytes = file.read(start, SEARCHED_BYTES);
  for (let offset = 0; offset < bytes.length; offset++) {
    const frame = frameAt(bytes, offset);
    if (!frame || runLength(bytes, offset, frame) < (offset === 0 ? 2 : FRAMES_TO_BE_SURE)) continue;
    if (frame.layer === 2)
      return refused(
        'It holds MP2 (MPEG layer II), not MP3. Export it as MP3 or Ogg Vorbis.',
        'Il contient du MP2 (MPEG couche II), pas du MP3. Exportez-le en MP3 ou en Ogg Vorbis.',
      );
    const { rate, channels, samples, length } = frame;
    return {
      sound: { seconds: (((file.size - start - offset) / length) * samples) / rate, rate, channels },
      isCut: announcedBytes(bytes.subarray(offset, offset + length)) > file.size + length,
    };
  }
  return start >= file.size || frameAt(bytes, 0) ? CUT_SHORT : undefined;
}
