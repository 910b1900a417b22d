import { isUtf8 } from 'node:buffer';
import { escapeCharacter } from '../../src-shared/change/style';

export interface Encoding {
  readonly name: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  readonly bom: boolean;
}

export const UTF8: Encoding = { name: 'utf-8', bom: false };

/** Bytes 0x80 to 0x9F of Windows-1252. Some Node 20 releases decode them as Latin-1. */
const WINDOWS_SIGNS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function detect(bytes: Buffer): Encoding {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return { name: 'utf-16le', bom: true };
  if (first === 0xfe && second === 0xff) return { name: 'utf-16be', bom: true };
  if (first !== 0 && second === 0) return { name: 'utf-16le', bom: false };
  if (first === 0 && second) return { name: 'utf-16be', bom: false };
  return { name: isUtf8(bytes) ? 'utf-8' : 'windows-1252', bom: first === 0xef && second === 0xbb && third === 0xbf };
}

/** Reads text however it was saved, and says how, so that it can be written back the same way. */
export function decodeText(bytes: Buffer): { text: string; encoding: Encoding } {
  const encoding = detect(bytes);
  const body = bytes.subarray(encoding.bom ? (encoding.name.startsWith('utf-16') ? 2 : 3) : 0);
  switch (encoding.name) {
    case 'utf-8':
      return { encoding, text: body.toString('utf8') };
    case 'utf-16le':
      return { encoding, text: body.toString('utf16le') };
    case 'utf-16be':
      return {
        encoding,
        text: Buffer.from(body.subarray(0, body.length & ~1))
          .swap16()
          .toString('utf16le'),
      };
    case 'windows-1252':
      return {
        encoding,
        text: body
          .toString('latin1')
          .replace(/[\x80-\x9f]/g, (sign) => WINDOWS_SIGNS.charAt(sign.charCodeAt(0) - 0x80)),
      };
  }
}

/** JSON text only: a character that the encoding lacks is written as a `\u` escape. */
export function encodeJsonText(text: string, { name }: Encoding): Buffer {
  if (name === 'utf-8' || (name === 'windows-1252' && text === '\ufeff')) return Buffer.from(text, 'utf8');
  if (name === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (name === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  const narrow = text.replace(/[\u0100-\uffff]/g, (sign) =>
    WINDOWS_SIGNS.includes(sign) ? String.fromCharCode(0x80 + WINDOWS_SIGNS.indexOf(sign)) : escapeCharacter(sign),
  );
  return Buffer.from(narrow, 'latin1');
}
