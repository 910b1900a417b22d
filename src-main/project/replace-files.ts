import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import * as z from 'zod';
import { type Phrase, phrase } from '../../src-shared/messages/language';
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

/** Whether a file is this version, with either kind of line ending: git may have changed them on the way to a clone. */
function holds(onDisk: Buffer | undefined, version: string | null): boolean {
  if (!onDisk) return version === null;
  const ended = (ending: string): Buffer => Buffer.from(onDisk.toString('latin1').replace(/\r?\n/g, ending), 'latin1');
  return versionOf(onDisk) === version || ['\n', '\r\n'].some((ending) => versionOf(ended(ending)) === version);
}

function isReplaced({ after }: Entry, onDisk: Buffer | undefined): boolean {
  return holds(onDisk, after);
}

function bytesBefore({ before }: Entry): Buffer | undefined {
  return before === null ? undefined : Buffer.from(before, 'base64');
}

const CUT_SHORT = phrase(
  'A publishing did not finish, so this is the whole game as it was before. The draft still holds the changes: publish again.',
  'Une publication n’a pas abouti : voici le jeu entier tel qu’il était avant. Le brouillon garde les modifications : publiez à nouveau.',
);

function partlyUndone(files: string): Phrase {
  return phrase(
    `A publishing did not finish. The game is as it was before, but for files that have changed since, and may hold a part of it: ${files}. The draft still holds the changes: publish again.`,
    `Une publication n’a pas abouti. Le jeu est tel qu’il était avant, sauf des fichiers modifiés depuis, qui peuvent en contenir une partie : ${files}. Le brouillon garde les modifications : publiez à nouveau.`,
  );
}

/** A rollback journal: for as long as its file exists, the writes that it lists have not happened. */
export class Journal {
  /** Set where writes that another process left unfinished were found, and nothing has been published here since. */
  notice: Phrase | undefined;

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

  /** Sets the notice if there are unfinished writes, and gives whether there are. */
  noteUnfinished(): boolean {
    const entries = this.entries() ?? [];
    const edited = entries.filter((entry) => {
      const [onDisk, before] = [readIfThere(this.resolve(entry.file), entry.file), bytesBefore(entry)];
      return !isReplaced(entry, onDisk) && !holds(onDisk, before ? versionOf(before) : null);
    });
    if (entries.length > 0)
      this.notice = edited.length > 0 ? partlyUndone(edited.map(({ file }) => file).join(', ')) : CUT_SHORT;
    return entries.length > 0;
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

  /** Undoes unfinished writes, under the data lock. A file that someone else has changed since is left as it is. */
  async rollBack(): Promise<void> {
    const entries = this.entries();
    if (!entries) return;
    for (const entry of entries) {
      const [path, before] = [this.resolve(entry.file), bytesBefore(entry)];
      removeTemporaries(path);
      if (!isReplaced(entry, readIfThere(path, entry.file))) continue;
      if (before) await replaceFile(path, before, { label: entry.file });
      else await fs.rm(path, { force: true });
    }
    await this.end();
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
  journal.notice = undefined;
  for (const { file, content } of writes) file.remember(content);
}
