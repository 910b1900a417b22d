import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { once } from '../../src-shared/change/memo';
import { escapeCharacter } from '../../src-shared/change/style';

export interface Encoding {
  readonly name: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  readonly bom: boolean;
}

export const UTF8: Encoding = { name: 'utf-8', bom: false };

/** An exact rule, since the libraries that guess misread short files, and a misread file would be saved damaged. */
function encodingOf(bytes: Buffer): Encoding {
  const mark = getBOMEncoding(bytes);
  if (mark === 'utf-16le' || bytes[1] === 0) return { name: 'utf-16le', bom: mark !== null };
  if (mark === 'utf-16be' || bytes[0] === 0) return { name: 'utf-16be', bom: mark !== null };
  return { name: isUtf8(bytes) ? 'utf-8' : 'windows-1252', bom: mark !== null };
}

/** Reads text however it was saved, and says how, so that it can be written back the same way. */
export function decodeText(bytes: Buffer): { text: string; encoding: Encoding } {
  const encoding = encodingOf(bytes);
  // An editor that saves as Windows-1252 may leave the mark of UTF-8 in place.
  const body = bytes.subarray(encoding.bom && encoding.name === 'windows-1252' ? 3 : 0);
  return { encoding, text: new TextDecoder(encoding.name).decode(body) };
}

const windowsCharacters = once(() =>
  new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte)),
);

/** JSON text only: a character that the encoding lacks is written as a `\u` escape. */
export function encodeJsonText(text: string, { name }: Encoding): Uint8Array {
  if (name === 'utf-16le') return utf16fromStringLoose(text, 'uint8-le');
  if (name === 'utf-16be') return utf16fromStringLoose(text, 'uint8-be');
  if (name === 'utf-8' || text === '\ufeff') return Buffer.from(text);
  return windows1252fromString(
    text.replace(/[\u0080-\uffff]/g, (sign) => (windowsCharacters().includes(sign) ? sign : escapeCharacter(sign))),
  );
}
