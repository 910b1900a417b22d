import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Arrival } from '../../src-shared/audio/api';
import { stemOf, storableName } from '../../src-shared/audio/file-names';
import { pathOfClip } from '../../src-shared/audio/sync';
import { asObject, entriesOf, type JsonObject } from '../../src-shared/change/json';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { type Kind, kindOf } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import { errorCode, writeFailure } from '../project/disk';
import type { Project } from '../project/project';
import { retryWhileLocked, TEMPORARY_SUFFIX } from '../project/replace-file';
import { convertToWav } from './convert';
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
    await retryWhileLocked(() => fs.rename(temporary, target));
  }
  return true;
}

/** A folder of sounds, receiving files. Each appears whole or not at all, and never over another. */
export class Inbox {
  private readonly folder: string;
  private taken: Set<string> | undefined;

  /** `label` is its path in the project. */
  constructor(
    project: Project,
    private readonly label: string,
  ) {
    this.folder = project.resolve(label);
  }

  /** Writes a hidden file, which `use` may `keep`. */
  async receive<T>(
    content: Uint8Array | AsyncIterable<Uint8Array>,
    use: (temporary: string) => Promise<T>,
  ): Promise<T> {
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
      if (await claim(temporary, join(this.folder, candidate))) return `res://${posix.join(this.label, candidate)}`;
    }
  }
}

/** Where new sounds of a kind go: with those that the team has, in the folder nearest the top. */
export function inboxFor(project: Project, kind: Kind): Inbox {
  const [places, audio] = [project.soundPlaces(), project.config.paths.audio];
  const names = existsSync(project.path('audio')) ? readdirSync(project.path('audio')) : [];
  const usual = names.filter((name) => name.toLowerCase() === kind).map((name) => `res://${audio}/${name}/`);
  const own = Object.keys(places.soundFolders).sort((a, b) => a.split('/').length - b.split('/').length);
  const folder = [...usual.sort().reverse(), ...own].find((each) => kindOf(each, places) === kind);
  return new Inbox(project, folder === undefined ? `${audio}/${kind}` : folder.slice('res://'.length, -1));
}

/** A file dropped on the window. One that Godot would refuse is not added, unless it is to be converted. */
export function addUpload(
  project: Project,
  kind: Kind,
  name: string,
  content: Uint8Array | AsyncIterable<Uint8Array>,
  { convert = false } = {},
): Promise<Arrival> {
  requireWritableDraft(project);
  const [library, inbox] = [libraryOf(project), inboxFor(project, kind)];
  return inbox.receive(content, async (temporary) => {
    if (convert) return addUpload(project, kind, `${stemOf(name)}.wav`, await convertToWav(temporary, name));
    const { hash, problem, canConvert = false } = await inspect(temporary, name);
    if (problem) {
      const words = phrase(
        `${name} was not added. ${problem.words.en}`,
        `${name} n’a pas été ajouté. ${problem.words.fr}`,
      );
      throw new Failure(problem.code, words, { refusal: true, details: { can_convert: canConvert } });
    }
    return library.enqueue(async () => {
      const twin = (await library.scan()).files.find((file) => file.hash === hash);
      const path = twin?.path ?? (await inbox.keep(temporary, name));
      // Removing the temporary hard link changes the file's ctime, so it must happen before the scan records that.
      await fs.rm(temporary, { force: true });
      const { files } = await library.scan();
      const data = await library.store(files);
      library.announce(files);
      return { source: name, path, id: idsByPath(data).get(path.normalize('NFC')), copied: !twin };
    });
  });
}
