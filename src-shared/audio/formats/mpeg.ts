import { ascii, type Bytes, CUT_SHORT, refused, type Verdict } from './verdict';

const SEARCHED_BYTES = 65_536;
const FRAMES_TO_BE_SURE = 4;
const MAX_TAGS = 8;
/** In samples. A decoder lags by this much, so it never gives the very end of a stream. */
const DECODER_DELAY = 529;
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

function big(bytes: Uint8Array, offset: number, length: number): number {
  return bytes.subarray(offset, offset + length).reduce((value, byte) => value * 256 + byte, 0);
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

/** What an encoder's Xing header, in the first frame, says of the stream. Each is 0 where it says nothing. */
function xingHeader(frame: Uint8Array): { frames: number; bytes: number; trimmed: number } | undefined {
  const at = ascii(frame, 0, 44).search(/Xing|Info/);
  if (at < 0) return undefined;
  let offset = at + 8;
  const field = (flag: number, length: number): number => {
    if (!((frame[at + 7] ?? 0) & flag)) return 0;
    offset += length;
    return big(frame, offset - length, 4);
  };
  const [frames, bytes] = [field(1, 4), field(2, 4), field(4, 100), field(8, 4)];
  // LAME's extension gives the silence that the encoder added before and after, in 12 bits each.
  const gaps = frame[offset] ? big(frame, offset + 21, 3) : undefined;
  const trimmed = gaps === undefined ? 0 : (gaps >> 12) + Math.max(gaps & 0xfff, DECODER_DELAY);
  return { frames, bytes, trimmed };
}

/** Any noise holds a false frame header, so several must follow one another. */
function firstFrame(file: Bytes): (Frame & { readonly offset: number; readonly bytes: Uint8Array }) | undefined {
  const start = afterTags(file);
  const bytes = file.read(start, SEARCHED_BYTES);
  for (let offset = 0; offset < bytes.length; offset++) {
    const frame = frameAt(bytes, offset);
    if (frame && runLength(bytes, offset, frame) >= (offset === 0 ? 2 : FRAMES_TO_BE_SURE))
      return { ...frame, offset: start + offset, bytes: bytes.subarray(offset, offset + frame.length) };
  }
  return undefined;
}

function countFrames(file: Bytes, start: number, { rate, layer }: Frame): number {
  let count = 0;
  for (let offset = start; offset + 4 <= file.size; ) {
    const bytes = file.read(offset, SEARCHED_BYTES);
    let at = 0;
    while (at + 4 <= bytes.length) {
      const frame = frameAt(bytes, at);
      const isWhole = frame?.rate === rate && frame.layer === layer && offset + at + frame.length <= file.size;
      if (isWhole) count++;
      at += isWhole ? frame.length : 1;
    }
    offset += Math.max(1, at);
  }
  return count;
}

/** Whether a frame's side information gives no bits to any granule of any channel. */
function codesNothing(bytes: Uint8Array, offset: number, { samples, channels }: Frame): boolean {
  const hasChecksum = ((bytes[offset + 1] ?? 0) & 1) === 0;
  const [before, granules, size] = samples === 1152 ? [channels === 1 ? 18 : 20, 2, 59] : [8 + channels, 1, 63];
  return Array.from({ length: granules * channels }).every((_, rank) => {
    const bit = 8 * (offset + (hasChecksum ? 6 : 4)) + before + rank * size;
    return ((big(bytes, bit >> 3, 3) >> (12 - (bit & 7))) & 0xfff) === 0;
  });
}

/** It reads no further than the first frame that holds sound. */
function isSilent(file: Bytes, start: number): boolean {
  for (let offset = start; ; ) {
    const bytes = file.read(offset, SEARCHED_BYTES);
    let at = 0;
    for (let frame = frameAt(bytes, 0); frame && at + frame.length <= bytes.length; frame = frameAt(bytes, at)) {
      if (!codesNothing(bytes, at, frame)) return false;
      at += frame.length;
    }
    // A tag may follow the last frame. Anything longer is sound that could not be read.
    if (at === 0) return file.size - offset < SEARCHED_BYTES;
    offset += at;
  }
}

/** The length that Godot gives an MP3: its header's, less the encoder's silence, or else that of every frame in the file. */
export function mpegSeconds(file: Bytes): number {
  const first = firstFrame(file);
  if (!first) return 0;
  const header = xingHeader(first.bytes);
  const announced = header ? header.frames * first.samples - header.trimmed : 0;
  return (announced > 0 ? announced : countFrames(file, first.offset, first) * first.samples) / first.rate;
}

/** Undefined where there is no MPEG sound. The length is a guess from the first frame: `mpegSeconds` has the true one. */
export function judgeMpeg(file: Bytes): Verdict | undefined {
  const first = firstFrame(file);
  if (!first) {
    const start = afterTags(file);
    return start >= file.size || frameAt(file.read(start, 4), 0) ? CUT_SHORT : undefined;
  }
  const { layer, rate, channels, samples, length, offset, bytes } = first;
  if (layer === 2)
    return refused(
      'It holds MP2 (MPEG layer II), not MP3. Export it as MP3 or Ogg Vorbis.',
      'Il contient du MP2 (MPEG couche II), pas du MP3. Exportez-le en MP3 ou en Ogg Vorbis.',
    );
  return {
    sound: { seconds: (((file.size - offset) / length) * samples) / rate, rate, channels },
    isCut: (xingHeader(bytes)?.bytes ?? 0) > file.size + length,
    isSilent: isSilent(file, offset),
  };
}
