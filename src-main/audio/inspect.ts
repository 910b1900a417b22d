import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import type { FileFacts, Sound } from '../../src-shared/audio/api';
import { judge } from '../../src-shared/audio/formats/judge';
import type { Bytes } from '../../src-shared/audio/formats/verdict';

export interface Inspection extends Omit<FileFacts, 'path'> {
  /** There is less sound than the file announces. */
  readonly isCut?: boolean;
}

/** One buffer for every file, so that memory owes nothing to their size. It is used up between two awaits. */
const chunk = Buffer.allocUnsafe(1 << 20);

function bytesOf(descriptor: number): Bytes {
  const { size } = fstatSync(descriptor);
  return {
    size,
    read(offset, length) {
      if (offset >= size) return new Uint8Array();
      const bytes = new Uint8Array(Math.min(length, size - offset));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
    },
  };
}

async function hashOf(descriptor: number, size: number): Promise<string> {
  const hash = createHash('sha256');
  for (let offset = 0; offset < size; offset += chunk.length) {
    if (offset > 0) await breathe();
    hash.update(chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, offset)));
  }
  return hash.digest('hex').slice(0, 32);
}

/** A variable bit rate takes a true MP3 reader. Where that one gives up, the estimate from the first frame stands. */
async function measureMp3(path: string, estimate: Sound): Promise<Sound> {
  const { parseFile } = await import('music-metadata');
  const metadata = await parseFile(path, { duration: true, skipCovers: true }).catch(() => undefined);
  const seconds = metadata?.format.duration ?? 0;
  return Number.isFinite(seconds) && seconds > 0 ? { ...estimate, seconds } : estimate;
}

/** Reads a file as one with this extension. Throws only where the disk refuses. */
export async function inspect(path: string, extension: string): Promise<Inspection> {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = bytesOf(descriptor);
    const verdict = judge(bytes, extension);
    if ('problem' in verdict) return verdict;
    // The header of a cut MP3 still tells the length of the whole.
    const sound = extension === 'mp3' && !verdict.isCut ? await measureMp3(path, verdict.sound) : verdict.sound;
    return { sound, isCut: verdict.isCut, hash: await hashOf(descriptor, bytes.size) };
  } finally {
    closeSync(descriptor);
  }
}
