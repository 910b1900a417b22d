import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { FileFacts } from '../../src-shared/audio/api';
import { extensionOf, extensionProblem } from '../../src-shared/audio/file-names';
import { judge } from '../../src-shared/audio/formats/judge';
import { mpegSeconds } from '../../src-shared/audio/formats/mpeg';
import type { Bytes, Verdict } from '../../src-shared/audio/formats/verdict';
import { isConvertible } from './convert';

export type Inspection = Omit<FileFacts, 'path'>;

/** Shared by all files, so that a large file takes no more memory. This is safe since no `await` separates a read from its use. */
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
    if (offset > 0) await yieldToEventLoop();
    hash.update(chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, offset)));
  }
  return hash.digest('hex').slice(0, 32);
}

function verdictOn(bytes: Bytes, name: string): Verdict {
  const problem = extensionProblem(name);
  return problem ? { problem } : judge(bytes, extensionOf(name));
}

/** Whether Godot would load a file if it had this name. Throws only where the disk refuses. */
export function inspectHeader(path: string, name: string): Verdict {
  const descriptor = openSync(path, 'r');
  try {
    return verdictOn(bytesOf(descriptor), name);
  } finally {
    closeSync(descriptor);
  }
}

/** The same, with all that takes reading the whole file. */
export async function inspect(path: string, name: string): Promise<Inspection> {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = bytesOf(descriptor);
    const verdict = verdictOn(bytes, name);
    if ('problem' in verdict)
      return verdict.problem.code !== 'unreadable' && (await isConvertible(path))
        ? { ...verdict, canConvert: true }
        : verdict;
    const seconds = extensionOf(name) === 'mp3' ? mpegSeconds(bytes) : verdict.sound.seconds;
    return { ...verdict, sound: { ...verdict.sound, seconds }, hash: await hashOf(descriptor, bytes.size) };
  } finally {
    closeSync(descriptor);
  }
}
