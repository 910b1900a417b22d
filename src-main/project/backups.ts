import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type Content, type JsonFile, parseContent } from './json-file';
import { replaceFile } from './replace-file';
import type { FileBytes, TrackedFile } from './tracked-file';

const KEPT = 20;
/** Autosave writes every few keystrokes; older states are worth more than twenty of the last minute. */
const SPACING_MS = 60_000;

function timestamp(): string {
  return new Date().toISOString().replace(/[:.]/g, '-');
}

/** Copies of a project's files, in one folder. */
export class Backups {
  constructor(private readonly folder: string) {}

  /** Two tables' files may have one name, so their copies keep their folders. */
  folderOf(file: TrackedFile): string {
    return file.isTable ? join(this.folder, 'tables', dirname(file.label)) : this.folder;
  }

  /** The newest copy of each of the tables' files, by that file's path in the project. */
  latestOfTables(): Map<string, string> {
    const folder = join(this.folder, 'tables');
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
    return new Map(
      names.sort().flatMap((name) => {
        const [, label] = /^(.*)\.[\dT-]+Z\.bak$/.exec(name.split(sep).join('/')) ?? [];
        return label === undefined ? [] : [[label, join(folder, name)] as const];
      }),
    );
  }

  /** Newest first. */
  private rotating(file: TrackedFile): string[] {
    const [folder, prefix] = [this.folderOf(file), `${basename(file.path)}.`];
    const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
    return names
      .filter((name) => name.startsWith(prefix) && name.endsWith('Z.bak'))
      .sort()
      .reverse()
      .map((name) => join(folder, name));
  }

  private async write(file: TrackedFile, bytes: Uint8Array, suffix: string): Promise<string> {
    const path = join(this.folderOf(file), `${basename(file.path)}.${timestamp()}${suffix}`);
    mkdirSync(dirname(path), { recursive: true });
    await replaceFile(path, bytes);
    return path;
  }

  /** A copy that is never rotated out. */
  keepForGood(file: JsonFile, bytes: Uint8Array, reason: string): Promise<string> {
    return this.write(file, bytes, `.${reason}.bak`);
  }

  async keep(file: TrackedFile, content: FileBytes, when: 'always' | 'spaced'): Promise<void> {
    const earlier = this.rotating(file);
    if (when === 'spaced' && earlier[0] && Date.now() - statSync(earlier[0]).mtimeMs < SPACING_MS) return;
    await this.write(file, content.bytes, '.bak');
    for (const path of earlier.slice(KEPT - 1)) rmSync(path, { force: true });
  }

  /** The newest whole state of a file. It has no `path` where this process holds it, newer than any backup. */
  latest(file: JsonFile): { path?: string; content: Content; time: number } | undefined {
    const [backup, held] = [this.lastGood(file), file.lastGood];
    return held && (!backup || (held.time >= backup.time && held.content.version !== backup.content.version))
      ? held
      : backup;
  }

  lastGood(file: JsonFile): { path: string; content: Content; time: number } | undefined {
    for (const path of this.rotating(file)) {
      try {
        return { path, content: parseContent(readFileSync(path), path, file.isTable), time: statSync(path).mtimeMs };
      } catch {
        // A damaged backup gives way to the one before it.
      }
    }
    return undefined;
  }
}
