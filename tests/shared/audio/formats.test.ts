import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../../src-shared/audio/formats/judge';
import { loudnessOf, peaksOf } from '../../../src-shared/audio/levels';
import { chunk, encoded, MP3, OGG, sampler, wav } from './files';

function verdict(bytes, extension) {
  let reads = 0;
  const read = (offset, length) => {
    if (++reads > 5000 || length > 200_000 || offset < 0) throw new Error('reads without bound');
    return bytes.subarray(offset, offset + length);
  };
  return judge({ size: bytes.length, read }, extension);
}

const oggOf = (mark) =>
  Buffer.concat([OGG.subarray(0, 28), Buffer.from(mark, 'latin1'), OGG.subarray(28 + mark.length)]);
const repeated = (header, length) => Buffer.concat(Array(6).fill(Buffer.concat([Buffer.from(header)], length)));
const ID3 = Buffer.concat([Buffer.from('ID3\x04\0\0\0\0\x01\0', 'latin1')], 138);

test.each([
  [{ bits: 8 }],
  [{ bits: 16, channels: 2 }],
  [{ bits: 24 }],
  [{ bits: 32 }],
  [{ tag: 3, bits: 32 }],
  [{ before: [chunk('JUNK', Buffer.alloc(27)), chunk('LIST', Buffer.from('data'))] }],
])('Godot loads the WAV %j', (options) => {
  const sound = { seconds: 0.1, rate: 8000, channels: options.channels ?? 1 };
  expect(verdict(wav({ level: 0x3e3e, ...options }), 'wav')).toEqual({ sound, isCut: false, isSilent: false });
});

test('Godot loads Vorbis and MP3, with tags too', () => {
  const whole = { sound: { seconds: 3, rate: 22_050, channels: 1 }, isCut: false, isSilent: false };
  expect(verdict(OGG, 'ogg')).toEqual(whole);
  expect(verdict(Buffer.concat([OGG, Buffer.alloc(100_000)]), 'ogg')).toEqual(whole);
  for (const bytes of [MP3, Buffer.concat([ID3, MP3])])
    expect(verdict(bytes, 'mp3')).toMatchObject({
      sound: { rate: 22_050, channels: 1 },
      isCut: false,
      isSilent: false,
    });
});

test.each([
  ['extensible', wav({ tag: 0xfffe, bits: 24 }), 'wav', 'godot_unsupported'],
  ['ADPCM', wav({ tag: 2, bits: 4 }), 'wav', 'godot_unsupported'],
  ['µ-law', wav({ tag: 7, bits: 8 }), 'wav', 'godot_unsupported'],
  ['(MP3)', wav({ tag: 0x55 }), 'wav', 'godot_unsupported'],
  ['6 channels', wav({ channels: 6 }), 'wav', 'godot_unsupported'],
  ['Opus', oggOf('OpusHead'), 'ogg', 'godot_unsupported'],
  ['FLAC', oggOf('\x7fFLAC'), 'ogg', 'godot_unsupported'],
  ['video', Buffer.concat([OGG.subarray(0, 58), oggOf('\x80theora')]), 'ogg', 'godot_unsupported'],
  ['MP2', repeated([0xff, 0xfd, 0x84, 0], 384), 'mp3', 'godot_unsupported'],
  ['Rename it to .wav', wav(), 'mp3', 'godot_unsupported'],
  ['Rename it to .mp3', MP3, 'ogg', 'godot_unsupported'],
  ['Rename it to .ogg', OGG, 'wav', 'godot_unsupported'],
  ['ID3', Buffer.concat([ID3, wav()]), 'wav', 'godot_unsupported'],
  ['hangs', encoded('streamed.wav'), 'wav', 'godot_unsupported'],
  ['hangs', wav({ frames: 80_000 }).fill(0, 40, 44), 'wav', 'godot_unsupported'],
  ['empty loop', wav({ after: [sampler()] }), 'wav', 'godot_unsupported'],
  ['empty', Buffer.alloc(0), 'wav', 'unreadable'],
  ['before any sound', wav().subarray(0, 44), 'wav', 'unreadable'],
  ['before any sound', OGG.subarray(0, 200), 'ogg', 'unreadable'],
  ['before any sound', ID3, 'mp3', 'unreadable'],
  ['damaged', wav({ rate: 0 }), 'wav', 'unreadable'],
  ['no sound', Buffer.from('<html>Not found</html>'), 'mp3', 'unreadable'],
  ['git lfs pull', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), 'ogg', 'unreadable'],
])('a refusal says "%s"', (words, bytes, extension, code) => {
  expect(verdict(bytes, extension).problem).toMatchObject({ code, words: { en: expect.stringContaining(words) } });
});

test('a cut file has the length of what is there', () => {
  expect(verdict(wav().subarray(0, 844), 'wav')).toMatchObject({ sound: { seconds: 0.05 }, isCut: true });
  expect(verdict(OGG.subarray(0, -1), 'ogg').isCut).toBe(true);
  expect(verdict(MP3.subarray(0, MP3.length / 2), 'mp3').isCut).toBe(true);
});

test('any damage gives a problem or a sound that makes sense, after a bounded number of reads', () => {
  const whole = fc.constantFrom([wav(), 'wav'], [OGG, 'ogg'], [MP3, 'mp3']);
  const edits = fc.array(fc.tuple(fc.oneof(fc.nat(80), fc.nat()), fc.oneof(fc.constantFrom(0, 255), fc.nat(255))));
  const property = fc.property(whole, edits, fc.option(fc.nat()), ([original, extension], changes, cut) => {
    const bytes = Buffer.from(original);
    for (const [offset, byte] of changes) bytes[offset % bytes.length] = byte;
    const { problem, sound } = verdict(cut === null ? bytes : bytes.subarray(0, cut % bytes.length), extension);
    return problem
      ? problem.words.en.length > 20
      : [sound.seconds, sound.rate, sound.channels].every((n) => Number.isFinite(n) && n > 0);
  });
  fc.assert(property, { numRuns: 5000 });
  expect(verdict(Buffer.concat([wav().subarray(0, 12)], 1 << 20), 'wav').problem.code).toBe('unreadable');
});

test('noise is never taken for an MP3', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 4000, maxLength: 4000 }), (noise) => 'problem' in verdict(noise, 'mp3')),
  );
});

test('loudness and peaks are those of the standard’s test tone', () => {
  const tone = (rate, seconds, level) =>
    new Float32Array(rate * seconds).map((_, index) => level * Math.sin((2 * Math.PI * 997 * index) / rate));
  for (const rate of [48_000, 44_100]) expect(loudnessOf([tone(rate, 2, 1)], rate)).toBeCloseTo(-3.01, 1);
  const quiet = tone(48_000, 0.2, 10 ** (-23 / 20));
  expect(loudnessOf([quiet, quiet], 48_000)).toBeCloseTo(-23, 1);
  const thenSilence = new Float32Array(48_000 * 20);
  thenSilence.set(tone(48_000, 10, 1));
  expect(loudnessOf([thenSilence], 48_000)).toBeGreaterThan(-3.2);
  expect(loudnessOf([new Float32Array(100)], 48_000)).toBe(-Infinity);
  expect([...peaksOf([Float32Array.of(0, -0.5, 0, 0), Float32Array.of(0.25, 0, 0, 0.125)], 2)]).toEqual([0.5, 0.125]);
});

test('a file that holds only silence is told, and one with a single sound at its end is not', () => {
  const late = wav({ level: 0, frames: 40_000 });
  late.writeInt16LE(500, late.length - 2);
  const silent = [
    wav({ level: 0 }),
    wav({ level: 1 }),
    wav({ bits: 8, level: 0x8080 }),
    wav({ tag: 3, bits: 32, level: 0 }),
  ];
  expect([...silent, late].map((bytes) => verdict(bytes, 'wav').isSilent)).toEqual([true, true, true, true, false]);
  for (const extension of ['ogg', 'mp3'])
    expect(verdict(encoded(`../silence/silence.${extension}`), extension).isSilent).toBe(true);
});
