import { randomUUID } from 'node:crypto';
import { existsSync, fchmodSync, fstatSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, writeFailure } from './disk';

const HELD_BY_SYNC_TOOL = new Set<string | undefined>(['EPERM', 'EACCES', 'EBUSY']);
const RETRY_DELAYS_MS = [20, 50, 100, 200, 400, 800, 1200];

export const TEMPORARY_SUFFIX = '.hatchery-tmp';

/** Google Drive and Dropbox hold a file for a moment after each change. */
export async function retryWhileLocked(attempt: () => Promise<void>): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!HELD_BY_SYNC_TOOL.has(errorCode(error))) throw error;
      await sleep(delay);
    }
  }
  return attempt();
}

/** For the calls that move no data: handing one to another thread takes longer than making it. */
function orElse<T>(fallback: T, call: () => T): T {
  try {
    return call();
  } catch {
    return fallback;
  }
}

async function writeWhole(
  path: string,
  bytes: Uint8Array,
  mode: number | undefined,
  meanwhile?: () => unknown,
): Promise<void> {
  const file = await fs.open(path, 'wx');
  try {
    if (mode !== undefined) orElse(undefined, () => fchmodSync(file.fd, mode));
    await file.writeFile(bytes);
    const { size } = fstatSync(file.fd);
    if (size !== bytes.length) throw new Error(`only ${size} of ${bytes.length} bytes were written`);
    await Promise.all([file.sync(), meanwhile?.()]);
  } finally {
    await file.close();
  }
}

export async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder; the rename has happened all the same.
  const folder = await fs.open(path, 'r').catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}

export interface ReplaceOptions {
  /** Names the file in errors. */
  readonly label?: string;
  /** Runs just before each attempt at the rename, and throws to call it off. */
  readonly lastCheck?: () => void;
  /** Runs while the disk flushes. */
  readonly meanwhile?: () => unknown;
}

/** New bytes that wait beside their file. */
export interface StagedFile {
  /** To sync once the file is committed. */
  readonly folder: string;
  commit(): Promise<void>;
  discard(): Promise<void>;
}

export async function stageFile(
  path: string,
  bytes: Uint8Array,
  { label = path, lastCheck, meanwhile }: ReplaceOptions = {},
): Promise<StagedFile> {
  // A link stays a link: the file that it points to is the one replaced.
  const target = orElse(path, () => realpathSync.native(path));
  const temporary = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}${TEMPORARY_SUFFIX}`);
  const discard = (): Promise<void> => fs.rm(temporary, { force: true }).catch(() => undefined);
  const fail = async (error: unknown): Promise<never> => {
    await discard();
    throw writeFailure(label, error);
  };
  const existing = orElse(undefined, () => statSync(target));
  await writeWhole(temporary, bytes, existing?.mode, meanwhile).catch(fail);
  const rename = (): Promise<void> => {
    lastCheck?.();
    return fs.rename(temporary, target);
  };
  return { folder: dirname(target), commit: () => retryWhileLocked(rename).catch(fail), discard };
}

/** The one way that a file is written: afterwards it holds all of the new bytes, or all of the old ones. */
export async function replaceFile(path: string, bytes: Uint8Array, options?: ReplaceOptions): Promise<void> {
  const staged = await stageFile(path, bytes, options);
  await staged.commit();
  await syncFolder(staged.folder);
}

/** Removes what a process that died while writing a file left in `folder`. */
export function removeTemporaries(path: string, folder = dirname(path)): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(`.${basename(path)}.`) && name.endsWith(TEMPORARY_SUFFIX))
      rmSync(join(folder, name), { force: true });
  }
}
