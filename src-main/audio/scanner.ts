import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { FileFacts, Progress } from '../../src-shared/audio/api';
import { placeProblem } from '../../src-shared/audio/file-names';
import { problem } from '../../src-shared/audio/formats/verdict';
import { outerFolders, type SoundPlaces } from '../../src-shared/project/sound-folders';
import { VOICE_FOLDER } from '../../src-shared/voice/takes';
import { errorCode } from '../project/disk';
import type { Project } from '../project/project';
import { inspect } from './inspect';
import type { Known, ScanCache } from './scan-cache';
import { diskProblem, isSameStamp, type Stamp, type Visitor, walk } from './walk';

/** A file that changed more recently than this may still be being copied. */
const SETTLE_MS = 250;
/** One that announces more sound than it holds is taken for a stalled copy for this long. */
const STALL_MS = 5000;
const BATCH_MS = 100;

const STILL_COPYING = problem(
  'still_copying',
  'It is still being copied. It will be read once the copy has ended.',
  'Il est encore en cours de copie. Il sera lu une fois la copie finie.',
);

interface Found extends Stamp {
  readonly path: string;
  readonly onDisk: string;
}

export interface ScanOptions {
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Looks at these paths, in NFC, and no others. */
  readonly only?: ReadonlySet<string>;
  readonly signal?: AbortSignal;
}

export interface Scan {
  /** In path order. The same array as last time if nothing changed. */
  readonly files: readonly FileFacts[];
  /** The recordings of lines. */
  readonly takes: readonly FileFacts[];
  /** How many files had to be looked at anew. */
  readonly read: number;
}

function ageOf({ mtimeMs, ctimeMs }: Stamp): number {
  return Math.abs(Date.now() - Math.max(mtimeMs, ctimeMs));
}

function inPathOrder(files: readonly FileFacts[]): FileFacts[] {
  return files
    .map((file) => ({ file, key: file.path.normalize('NFC') }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ file }) => file);
}

const isVoice = (path: string, { soundRoot }: SoundPlaces): boolean => path.startsWith(`${soundRoot}${VOICE_FOLDER}/`);

/** Knows the folders of sounds, and reads only the files whose size or times have changed. One scan at a time. */
export class Scanner {
  private known: Map<string, Known> | undefined;
  private last: (Omit<Scan, 'read'> & { unsettled: string }) | undefined;

  constructor(
    private readonly project: Project,
    private readonly memory: ScanCache,
  ) {}

  /** `isFinal` where the answer holds until the file changes. */
  private async read(found: Found): Promise<{ facts: FileFacts; isFinal: boolean }> {
    const { path, onDisk } = found;
    const copying = { facts: { path, problem: STILL_COPYING }, isFinal: false };
    try {
      if (ageOf(found) < SETTLE_MS) await sleep(SETTLE_MS - ageOf(found));
      const facts = await inspect(onDisk, path);
      if (!isSameStamp(found, statSync(onDisk)) || (facts.isCut && ageOf(found) < STALL_MS)) return copying;
      return { facts: { path, ...facts }, isFinal: true };
    } catch (error) {
      if (errorCode(error) === 'EBUSY' || errorCode(error) === 'ENOENT') return copying;
      return { facts: { path, problem: diskProblem(path, error) }, isFinal: false };
    }
  }

  async scan({ onProgress, only, signal }: ScanOptions = {}): Promise<Scan> {
    this.known ??= new Map(this.memory.files().map((file) => [file.facts.path, file]));
    const { known } = this;
    const [settled, unsettled, changed]: [FileFacts[], FileFacts[], Found[]] = [[], [], []];
    const places = this.project.soundPlaces();
    const visitor: Visitor = {
      file(path, onDisk, stats) {
        if (only && !only.has(path.normalize('NFC'))) return;
        // It is not kept with what is known of files, since a folder may be given a kind.
        const misplaced = isVoice(path, places) ? undefined : placeProblem(path, places);
        const file = known.get(path);
        if (misplaced) unsettled.push({ path, problem: misplaced });
        else if (file && isSameStamp(file, stats)) settled.push(file.facts);
        else changed.push({ path, onDisk, size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs });
      },
      obstacle: (facts) => void (only || unsettled.push(facts)),
    };
    for (const root of outerFolders(places))
      walk(join(this.project.folder, root.slice('res://'.length)), root, places, visitor);

    const batch: Known[] = [];
    let pausedAt = Date.now();
    for (const [done, found] of changed.entries()) {
      if (Date.now() - pausedAt > BATCH_MS) {
        this.memory.keepFiles(batch.splice(0), []);
        onProgress?.({ done, total: changed.length });
        await yieldToEventLoop();
        signal?.throwIfAborted();
        pausedAt = Date.now();
      }
      const { facts, isFinal } = await this.read(found);
      (isFinal ? settled : unsettled).push(facts);
      if (!isFinal) continue;
      const file = { size: found.size, mtimeMs: found.mtimeMs, ctimeMs: found.ctimeMs, facts };
      known.set(found.path, file);
      batch.push(file);
      this.last = undefined;
    }

    const present = known.size === settled.length ? undefined : new Set(settled.map(({ path }) => path));
    const gone = present ? [...known.keys()].filter((path) => !present.has(path)) : [];
    for (const path of gone) known.delete(path);
    this.memory.keepFiles(batch, gone);
    const summary = JSON.stringify(unsettled);
    if (gone.length > 0 || this.last?.unsettled !== summary) {
      const all = inPathOrder([...settled, ...unsettled]);
      const files = all.filter(({ path }) => !isVoice(path, places));
      this.last = { files, takes: all.filter(({ path }) => isVoice(path, places)), unsettled: summary };
    }
    return { files: this.last.files, takes: this.last.takes, read: changed.length };
  }
}
