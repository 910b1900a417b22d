import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, messageOf } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const FULL = phrase('the disk is full', 'le disque est plein');
const DENIED = phrase(
  'permission is denied, or another program holds it',
  'l’accès est refusé, ou un autre programme le retient',
);
const CAUSES = new Map<string | undefined, Phrase>([
  ['ENOSPC', FULL],
  ['EDQUOT', FULL],
  ['EFBIG', phrase('it is larger than this disk allows', 'il dépasse la taille permise sur ce disque')],
  ['EACCES', DENIED],
  ['EPERM', DENIED],
  ['EBUSY', phrase('another program holds it', 'un autre programme le retient')],
  ['EROFS', phrase('the disk is read-only', 'le disque est en lecture seule')],
  ['ENOENT', phrase('no such file or folder', 'fichier ou dossier introuvable')],
  ['EISDIR', phrase('it is a folder', 'c’est un dossier')],
  ['ENOTDIR', phrase('a file stands where a folder should', 'un fichier est à la place d’un dossier')],
]);

function causeOf(error: unknown): Phrase {
  const message = messageOf(error);
  return CAUSES.get(errorCode(error)) ?? phrase(message, message);
}

export function readFailure(file: string, error: unknown): Failure {
  const { en, fr } = causeOf(error);
  return error instanceof Failure
    ? error
    : new Failure('unreadable_file', phrase(`Cannot read ${file}: ${en}.`, `Impossible de lire ${file} : ${fr}.`));
}

export function writeFailure(file: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { en, fr } = causeOf(error);
  return new Failure(
    'write_failed',
    phrase(
      `Cannot write ${file}: ${en}. The old file is unchanged.`,
      `Impossible d’écrire ${file} : ${fr}. L’ancien fichier est intact.`,
    ),
  );
}

/** A user's file, or undefined where there is none. `label` names it in errors. */
export function readIfThere(path: string, label = path): Buffer | undefined {
  try {
    if (statSync(path).size <= MAX_FILE_BYTES) return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw readFailure(label, error);
  }
  throw new Failure(
    'too_large',
    phrase(`${label} is larger than the limit of 256 MB.`, `${label} dépasse la limite de 256 Mo.`),
  );
}

export function readUserFile(path: string): Buffer {
  const bytes = readIfThere(path);
  if (bytes) return bytes;
  throw new Failure(
    'unreadable_file',
    phrase(`Cannot read ${path}: no such file.`, `Impossible de lire ${path} : fichier introuvable.`),
  );
}

const COMPARED_AT_ONCE = 256 * 1024;

/** Whether a file has exactly these bytes, or is missing where there are none. It is read in pieces, never held whole. */
export function holdsBytes(path: string, bytes: Buffer | undefined): boolean {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (!bytes || size !== bytes.length) return size === bytes?.length;
  const [file, piece] = [openSync(path, 'r'), Buffer.allocUnsafe(Math.min(size, COMPARED_AT_ONCE))];
  try {
    for (let at = 0; at < size; ) {
      const read = readSync(file, piece, 0, piece.length, at);
      if (read === 0 || !piece.subarray(0, read).equals(bytes.subarray(at, at + read))) return false;
      at += read;
    }
    return true;
  } finally {
    closeSync(file);
  }
}

/** Every file under a folder, as paths relative to it with forward slashes, less hidden ones and folders that hold `marker`. */
export function filesUnder(folder: string, marker?: string, prefix = ''): string[] {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true });
  if (entries.some(({ name }) => name === marker)) return [];
  return entries.flatMap((entry) => {
    if (entry.name.startsWith('.')) return [];
    return entry.isDirectory() ? filesUnder(folder, marker, `${prefix}${entry.name}/`) : [prefix + entry.name];
  });
}

/** Runs `create` unless the path exists. It is no failure if another process creates it in the meantime. */
export function createOnce(path: string, create: () => void): void {
  try {
    if (!existsSync(path)) create();
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}
