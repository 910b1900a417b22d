import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import type { Arrival, Kind } from '../../src-shared/audio/api';
import { extensionOf, extensionProblem, storableName } from '../../src-shared/audio/file-names';
import { pathOfClip } from '../../src-shared/audio/sync';
import { asObject, entriesOf, type JsonObject } from '../../src-shared/change/json';
import { Failure } from '../../src-shared/project/failure';
import { type Phrase, phrase } from '../../src-shared/project/language';
import { draftOf } from '../data/draft';
import { errorCode, writeFailure } from '../project/disk';
import type { Project } from '../project/project';
import { TEMPORARY_SUFFIX, whileHeld } from '../project/replace-file';
import { inspect } from './inspect';
import { libraryOf } from './library';

export function requireWritableDraft(project: Project): void {
  const { locked } = draftOf(project).read();
  if (locked) throw new Failure('later_schema', locked);
}

export function idsByPath(data: JsonObject): Map<string, string> {
  return new Map(entriesOf(asObject(data.audio_clips)).map(([id, clip]) => [pathOfClip(clip).normalize('NFC'), id]));
}

/** False where the name is taken. A hard link cannot overwrite; some disks have none. */
async function claim(temporary: string, target: string): Promise<boolean> {
  try {
    await fs.link(temporary, target);
  } catch (error) {
    if (errorCode(error) === 'EEXIST' || existsSync(target)) return false;
    await whileHeld(() => fs.rename(temporary, target));
  }
  return true;
}

/** One of the three folders, receiving files. Each appears whole or not at all, and never over another. */
export class Inbox {
  private readonly label: string;
  private readonly folder: string;
  private taken: Set<string> | undefined;

  constructor(project: Project, kind: Kind) {
    this.label = `${project.config.paths.audio}/${kind}`;
    this.folder = project.resolve(this.label);
  }

  /** Writes a hidden file, which `use` may `keep`. */
  async receive<T>(content: AsyncIterable<Uint8Array>, use: (temporary: string) => Promise<T>): Promise<T> {
    const temporary = join(this.folder, `.${randomBytes(6).toString('hex')}${TEMPORARY_SUFFIX}`);
    try {
      mkdirSync(this.folder, { recursive: true });
      await fs.writeFile(temporary, content, { flag: 'wx', flush: true });
      return await use(temporary);
    } catch (error) {
      throw writeFailure(this.label, error);
    } finally {
      await fs.rm(temporary, { force: true }).catch(() => undefined);
    }
  }

  /** Gives its `res://` path. Names that differ only by case count as one, as they do on a teammate's disk. */
  async keep(temporary: string, name: string): Promise<string> {
    const folded = (text: string): string => text.normalize('NFC').toLowerCase();
    this.taken ??= new Set(readdirSync(this.folder).map(folded));
    for (let copy = 1; ; copy++) {
      const candidate = storableName(name, copy);
      if (this.taken.has(folded(candidate))) continue;
      this.taken.add(folded(candidate));
      if (await claim(temporary, join(this.folder, candidate))) return `res://${this.label}/${candidate}`;
    }
  }
}

/** A file dropped on the window. One that Godot would refuse is not added. */
export function addUpload(
  project: Project,
  kind: Kind,
  name: string,
  content: AsyncIterable<Uint8Array>,
): Promise<Arrival> {
  const refuse = (code: string, { en, fr }: Phrase): Failure =>
    new Failure(code, phrase(`${name} was not added. ${en}`, `${name} n’a pas été ajouté. ${fr}`), { refusal: true });
  requireWritableDraft(project);
  const [library, inbox] = [libraryOf(project), new Inbox(project, kind)];
  return inbox.receive(content, async (temporary) => {
    const { hash, problem = extensionProblem(name) } = extensionProblem(name)
      ? {}
      : await inspect(temporary, extensionOf(name));
    if (problem) throw refuse(problem.code, problem.words);
    return library.inTurn(async () => {
      const twin = (await library.scan()).files.find((file) => file.hash === hash);
      const path = twin?.path ?? (await inbox.keep(temporary, name));
      // Removing the second link changes the file's times, so it goes before the scan.
      await fs.rm(temporary, { force: true });
      const { files } = await library.scan();
      const data = await library.store(files);
      library.announce(files);
      return { source: name, path, id: idsByPath(data).get(path.normalize('NFC')), copied: !twin };
    });
  });
}
