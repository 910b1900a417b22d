import { createHash } from 'node:crypto';
import { type Stats, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { once } from '../../src-shared/change/memo';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { holdsBytes, readFailure, readIfThere, writeFailure } from './disk';
import { retryWhileLocked, type StagedFile, stageFile, syncFolder } from './replace-file';

/** What a file held at one moment. */
export interface FileBytes {
  readonly version: string;
  readonly bytes: Buffer;
}

/** Disks round times, some to two seconds: within one tick of a change, an unchanged time proves nothing. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2500;

function hasCoarseTimes({ mtimeMs }: Stats): boolean {
  return mtimeMs % 10 === 0;
}

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

export function versionOf(bytes: Uint8Array | string): string {
  return createHash('sha1').update(bytes).digest('hex').slice(0, 20);
}

/** The version is worked out when it is first asked for, which a command that only reads never does. */
export function withVersion<T extends object>(content: T, compute: () => string): T & { readonly version: string } {
  const version = once(compute);
  return {
    ...content,
    get version() {
      return version();
    },
  };
}

export function versionConflict(label: string): Failure {
  return new Failure(
    'version_conflict',
    phrase(
      `${label} has changed since it was read. Nothing was written: read it again, then retry.`,
      `${label} a changé depuis sa lecture. Rien n’a été écrit : relisez-le, puis réessayez.`,
    ),
    { refusal: true },
  );
}

/** Given the bytes on disk, returns the old ones while a write of several files is unfinished. */
export type Committed = (onDisk: Buffer | undefined) => Buffer | undefined;

/** A file on disk, parsed once for as long as it keeps its bytes. */
export class TrackedFile<C extends FileBytes = FileBytes> {
  private known: C | undefined;
  private trustedStamp: string | undefined;
  /** What it held when it was last read or written whole, which is what open windows show. */
  lastGood: { readonly content: C; readonly time: number } | undefined;

  constructor(
    readonly path: string,
    readonly label: string,
    private readonly parse: (bytes: Buffer) => C,
    private readonly committed: Committed = (onDisk) => onDisk,
    /** A file of the team's. */
    readonly isTable = false,
  ) {}

  read(): C | undefined {
    const stat = this.stat();
    if (!stat || stampOf(stat) !== this.trustedStamp) {
      const isSettled = stat && Date.now() - stat.ctimeMs > (hasCoarseTimes(stat) ? COARSE_TICK_MS : FINE_TICK_MS);
      this.trustedStamp = undefined;
      const onDisk = readIfThere(this.path, this.label);
      const bytes = this.committed(onDisk);
      if (!bytes || !this.known?.bytes.equals(bytes)) this.known = bytes && this.parse(bytes);
      if (isSettled && bytes === onDisk) this.trustedStamp = stampOf(stat);
    }
    if (this.known) this.lastGood = { content: this.known, time: Date.now() };
    return this.known;
  }

  private stat(): Stats | undefined {
    try {
      return statSync(this.path, { throwIfNoEntry: false });
    } catch (error) {
      throw readFailure(this.label, error);
    }
  }

  /** Throws unless the file still holds `expected`. */
  expect(expected: C | undefined): void {
    this.trustedStamp = undefined;
    if (!holdsBytes(this.path, expected?.bytes)) throw versionConflict(this.label);
  }

  /** Prepares to replace the file, or with no `content` to remove it, provided that it then still holds `expected`. */
  async stage(content: C | undefined, expected: C | undefined): Promise<StagedFile> {
    const [folder, lastCheck] = [dirname(this.path), (): void => this.expect(expected)];
    const fail = (error: unknown): never => {
      throw writeFailure(this.label, error);
    };
    if (!expected) await fs.mkdir(folder, { recursive: true }).catch(fail);
    if (content)
      return stageFile(this.path, content.bytes, { label: this.label, lastCheck, meanwhile: () => content.version });
    const remove = (): Promise<void> => {
      lastCheck();
      return fs.rm(this.path);
    };
    return { folder, commit: () => retryWhileLocked(remove).catch(fail), discard: async () => undefined };
  }

  /** Takes what was just written as read. */
  remember(content: C | undefined): void {
    this.known = content;
    this.lastGood = content && { content, time: Date.now() };
    // Another write within this very tick would go unseen until the next save, which compares the bytes anyway.
    const stat = this.stat();
    if (stat && !hasCoarseTimes(stat) && stat.size === content?.bytes.length) this.trustedStamp = stampOf(stat);
  }

  /** Replaces the file, provided that it still holds `expected`. */
  async write(content: C | undefined, expected: C | undefined): Promise<void> {
    const staged = await this.stage(content, expected);
    await staged.commit();
    await syncFolder(staged.folder);
    this.remember(content);
  }

  remove(expected: C): Promise<void> {
    return this.write(undefined, expected);
  }
}
