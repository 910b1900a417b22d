import type { FileFacts } from '../../../src-shared/audio/api';
import { Failure } from '../../../src-shared/messages/failure';
import { phrase } from '../../../src-shared/messages/language';
import { fetchSound } from '../../project/transport';

const KEPT_BYTES = 256 * 1024 * 1024;
/** Decoded, an hour of stereo takes more than a gigabyte. */
const LARGEST_BYTES = 1024 * 1024 * 1024;

/** By content, the least recently used first. */
const kept = new Map<string, { readonly buffer: Promise<AudioBuffer>; readonly bytes: number }>();

async function decode({ path, sound }: FileFacts, bytes: number): Promise<AudioBuffer> {
  if (bytes > LARGEST_BYTES)
    throw new Failure(
      'too_large',
      phrase(`${path} is too long to be played here.`, `${path} est trop long pour être joué ici.`),
    );
  const content = await fetchSound(path);
  // At the file's own rate, so that its peak is not that of a resampled copy.
  const rate = Math.min(96_000, Math.max(8000, sound?.rate ?? 48_000));
  return new OfflineAudioContext(1, 1, rate).decodeAudioData(content).catch(() => {
    throw new Failure(
      'unreadable',
      phrase(
        `The sound in ${path} cannot be decoded. Export it again.`,
        `Le son de ${path} ne peut pas être décodé. Exportez-le à nouveau.`,
      ),
    );
  });
}

export function bufferOf(file: FileFacts): Promise<AudioBuffer> {
  const { hash, path, sound } = file;
  const key = hash ?? path;
  const bytes = sound ? 4 * sound.seconds * sound.rate * sound.channels : 0;
  const entry = kept.get(key) ?? { buffer: decode(file, bytes), bytes };
  entry.buffer.catch(() => kept.delete(key));
  kept.delete(key);
  let total = [...kept.values()].reduce((sum, other) => sum + other.bytes, bytes);
  for (const [old, other] of kept) {
    if (total <= KEPT_BYTES) break;
    kept.delete(old);
    total -= other.bytes;
  }
  kept.set(key, entry);
  return entry.buffer;
}
