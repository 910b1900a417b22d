import { phrase } from '../../messages/language';
import type { Problem, Sound } from '../api';

/** A file, read piece by piece so that its size costs no memory. A read past the end comes back short. */
export interface Bytes {
  readonly size: number;
  read(offset: number, length: number): Uint8Array;
}

/** `isCut` where there is sound, but less than the file announces. `isSilent` where none of it can be heard. */
export type Verdict =
  { readonly sound: Sound; readonly isCut: boolean; readonly isSilent: boolean } | { readonly problem: Problem };

export function problem(code: Problem['code'], en: string, fr: string): Problem {
  return { code, words: phrase(en, fr) };
}

export function unreadable(en: string, fr: string): Verdict {
  return {
    problem: problem(
      'unreadable',
      `${en} Export or copy the file again.`,
      `${fr} Exportez ou copiez le fichier à nouveau.`,
    ),
  };
}

export function refused(en: string, fr: string): Verdict {
  return { problem: problem('godot_unsupported', en, fr) };
}

export const CUT_SHORT = unreadable('It ends before any sound.', 'Il s’arrête avant le moindre son.');
export const DAMAGED = unreadable('Its header is damaged.', 'Son en-tête est abîmé.');

export function ascii(bytes: Uint8Array, offset: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + length));
}

/** An unsigned little-endian number. */
export function little(bytes: Uint8Array, offset: number, length: number): number {
  return bytes.subarray(offset, offset + length).reduceRight((value, byte) => value * 256 + byte, 0);
}
