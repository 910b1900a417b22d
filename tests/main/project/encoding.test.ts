import { expect, it } from 'vitest';
import { decodeText, encodeJsonText } from '../../../src-main/project/encoding';

const TEXT = '{"n":"cœur 5€"}';
const windows = Buffer.from('{"n":"c\x9cur 5\x80"}', 'latin1');
const wide = (text) => Buffer.from(text, 'utf16le');

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', wide(TEXT)],
  ['UTF-16LE with a mark', wide(`\ufeff${TEXT}`)],
  ['UTF-16BE', wide(TEXT).swap16()],
  ['UTF-16BE with a mark', wide(`\ufeff${TEXT}`).swap16()],
  ['Windows-1252', windows],
  ['Windows-1252 after the mark of UTF-8', Buffer.concat([Buffer.from('\ufeff'), windows])],
])('reads %s, and writes the same bytes back', (_, bytes) => {
  const { text, encoding } = decodeText(bytes);
  expect(text).toBe(TEXT);
  const pieces = [encoding.bom ? '\ufeff' : '', text].map((piece) => encodeJsonText(piece, encoding));
  expect(Buffer.concat(pieces)).toEqual(bytes);
});

it('keeps the bytes that Windows-1252 leaves unassigned, and escapes what it lacks', () => {
  const { text, encoding } = decodeText(Buffer.from('"\x81\xe9"', 'latin1'));
  expect(Buffer.from(encodeJsonText(`${text}\x80ő`, encoding)).toString('latin1')).toBe('"\x81\xe9"\\u0080\\u0151');
});
