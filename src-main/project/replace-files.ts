import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { phrase } from '../../src-shared/messages/language';
import { readIfThere, writeFailure } from './disk';
import { removeTemporaries, replaceFile, retryWhileLocked, type StagedFile, syncFolder } from './replace-file';
import { type FileBytes, type TrackedFile, versionOf } from './tracked-file';

export interface FileWrite {
  readonly file: TrackedFile;
  /** Undefined removes the file. */
  readonly content: FileBytes | undefined;
  /** What the file must still hold. Undefined where it must not exist. */
  readonly expected: FileBytes | undefined;
}

/** For each file: its old bytes in base 64, and the version that replaces them. Null is a file that is not there. */
const entriesSchema = z.array(
  z.object({ file: z.string(), before: z.string().nullable(), after: z.string().nullable() }),
);
type Entry = z.infer<typeof entriesSchema>[number];

function isReplaced({ after }: Entry, onDisk: Buffer | undefined): boolean {
  return after === (onDisk ? versionOf(onDisk) : null);
}

function bytesBefore({ before }: Entry): Buffer | undefined {
  return before === null ? undefined : Buffer.from(before, 'base64');
}

export const CUT_SHORT = phrase(
  'A publishing did not finish, so this is the whole game as it was before. The draft still holds the changes: publish again.',
  'Une publication n’a pas abouti : voici le jeu entier tel qu’il était avant. Le brouillon garde les modifications : publiez à nouveau.',
);

/** A rollback journal: for as long as its file exists, the writes that it lists have not happened. */
export class Journal {
  /** Whether writes that another process left unfinished were found, and nothing has been published here since. */
  wasCutShort = false;

  constructor(
    readonly path: string,
    /** The absolute path of a file of the project. */
    private readonly resolve: (label: string) => string,
  ) {}

  private entries(): Entry[] | undefined {
    // A project opens even where its .hatchery is no folder, or cannot be entered.
    const bytes = existsSync(this.path) ? readIfThere(this.path) : undefined;
    try {
      return bytes && entriesSchema.parse(JSON.parse(bytes.toString()));
    } catch {
      // It is written whole or not at all, so one that does not parse is not ours, and undoes nothing.
      return [];
    }
  }

  /** What a reader must take a file to hold, given the bytes that it has just read there. */
  committed(label: string, onDisk: Buffer | undefined): Buffer | undefined {
    const entry = this.entries()?.find(({ file }) => file === label);
    return entry && isReplaced(entry, onDisk) ? bytesBefore(entry) : onDisk;
  }

  /** The files of an unfinished write. */
  labels(): string[] {
    return this.entries()?.map(({ file }) => file) ?? [];
  }

  begin(writes: readonly FileWrite[]): Promise<void> {
    const entries = writes.map(
      ({ file, content, expected }): Entry => ({
        file: file.label,
        before: expected?.bytes.toString('base64') ?? null,
        after: content?.version ?? null,
      }),
    );
    return replaceFile(this.path, Buffer.from(JSON.stringify(entries)));
  }

  async end(): Promise<void> {
    await retryWhileLocked(() => fs.rm(this.path, { force: true })).catch((error: unknown) => {
      throw writeFailure(this.path, error);
    });
    await syncFolder(dirname(this.path));
  }

  /** Undoes unfinished writes, under the data lock. A file that someone else has changed since is left as it is. Gives whether there were any. */
  async rollBack(): Promise<boolean> {
    const entries = this.entries();
    if (!entries) return false;
    for (const entry of entries) {
      const [path, before] = [this.resolve(entry.file), bytesBefore(entry)];
      removeTemporaries(path);
      if (!isReplaced(entry, readIfThere(path, entry.file))) continue;
      if (before) await replaceFile(path, before, { label: entry.file });
      else await fs.rm(path, { force: true });
    }
    await this.end();
    return entries.length > 0;
  }
}

/**
 * Replaces several files of a project, all or none, even if the process is killed. Call it under the data lock.
 * Every new file is written out before the first rename, so that a game that reads them meanwhile sees little of it.
 */
export async function replaceFiles(journal: Journal, all: readonly FileWrite[]): Promise<void> {
  const writes = all.filter(({ content, expected }) => content?.version !== expected?.version);
  const needsJournal = writes.length > 1;
  const staged: StagedFile[] = [];
  try {
    if (needsJournal) {
      for (const { file, expected } of writes) file.expect(expected);
      await journal.begin(writes);
    }
    for (const { file, content, expected } of writes) staged.push(await file.stage(content, expected));
    for (const file of staged) await file.commit();
    for (const folder of new Set(staged.map((file) => file.folder))) await syncFolder(folder);
    if (needsJournal) await journal.end();
  } catch (error) {
    for (const file of staged) await file.discard();
    // Where this fails too, the journal stays: readers get the old files, and the next write tries again.
    await journal.rollBack().catch(() => undefined);
    throw error;
  }
  journal.wasCutShort = false;
  for (const { file, content } of writes) file.remember(content);
}
