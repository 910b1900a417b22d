import { constants, existsSync, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Arrival, type FileFacts, ORIGINALS } from '../../src-shared/audio/api';
import { extensionOf, stemOf, storableName } from '../../src-shared/audio/file-names';
import type { JsonObject } from '../../src-shared/change/json';
import { setAt } from '../../src-shared/change/path';
import { Failure, missingFile } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { kindOf } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import { writeFailure } from '../project/disk';
import type { Project } from '../project/project';
import { replaceFile, retryWhileLocked } from '../project/replace-file';
import { Inbox, idsByPath, requireWritableDraft } from './add';
import { convertToWav } from './convert';
import { libraryOf } from './library';

function labelOf({ path }: FileFacts): string {
  return path.slice('res://'.length);
}

/** Changes a file of the catalogue, then syncs. `change` gives its new `res://` path, which its clip takes. */
function mend(project: Project, path: string, change: (file: FileFacts) => Promise<string>): Promise<Arrival> {
  requireWritableDraft(project);
  const library = libraryOf(project);
  return library.enqueue(async () => {
    const file = (await library.scan()).files.find((candidate) => candidate.path === path);
    if (!file) throw missingFile(path);
    const changed = await change(file).catch((error: unknown) => Promise.reject(writeFailure(labelOf(file), error)));
    const target = changed.normalize('NFC');
    await draftOf(project).update((data): JsonObject => {
      const id = idsByPath(data).get(path.normalize('NFC'));
      return id === undefined ? data : setAt(data, ['audio_clips', id, 'path'], target);
    });
    const { files } = await library.scan();
    const data = await library.store(files);
    library.announce(files);
    return { source: path, path: target, id: idsByPath(data).get(target), copied: true };
  });
}

/** Godot must not see an original: some hang its import. */
async function keepOriginal(project: Project, file: FileFacts): Promise<void> {
  const { soundRoot } = project.soundPlaces();
  const inner = file.path.startsWith(soundRoot) ? file.path.slice(soundRoot.length) : labelOf(file);
  const originals = project.resolve(`${project.config.paths.audio}/${ORIGINALS}`);
  const folder = project.resolve(join(originals, dirname(inner)));
  await fs.mkdir(folder, { recursive: true });
  await fs.writeFile(join(originals, '.gdignore'), '');
  let copy = 1;
  while (existsSync(join(folder, storableName(file.path, copy)))) copy++;
  await fs.copyFile(
    project.resolve(labelOf(file)),
    join(folder, storableName(file.path, copy)),
    constants.COPYFILE_EXCL,
  );
}

/** Puts a WAV that Godot takes in the place of a file, which is kept in the folder of originals. */
export function convertFile(project: Project, path: string): Promise<Arrival> {
  return mend(project, path, async (file) => {
    const label = labelOf(file);
    if (!file.canConvert || !kindOf(path, project.soundPlaces()))
      throw new Failure(
        'cannot_convert',
        phrase(`${label} is no file to convert.`, `${label} n’est pas un fichier à convertir.`),
        { refusal: true },
      );
    const onDisk = project.resolve(label);
    const wav = await convertToWav(onDisk, label);
    await keepOriginal(project, file);
    if (extensionOf(path) === 'wav') return replaceFile(onDisk, wav, { label }).then(() => path);
    const inbox = new Inbox(project, dirname(label));
    const target = await inbox.receive(wav, (temporary) => inbox.keep(temporary, `${stemOf(path)}.wav`));
    await retryWhileLocked(() => fs.rm(onDisk));
    return target;
  });
}

async function compose(path: string): Promise<void> {
  const target = join(dirname(path), basename(path).normalize('NFC'));
  if (target === path || !existsSync(path)) return;
  // On a disk that treats NFC and NFD names as one, the target already exists: it is this very file.
  if (existsSync(target) && statSync(target, { bigint: true }).ino !== statSync(path, { bigint: true }).ino)
    throw new Failure(
      'already_exists',
      phrase(
        `${target} exists in both spellings. Rename or remove one.`,
        `${target} existe sous les deux graphies. Renommez ou supprimez l’une d’elles.`,
      ),
      { refusal: true },
    );
  await retryWhileLocked(() => fs.rename(path, target));
}

/** Renames a file, its import settings and its folders to their composed spelling. */
export function composeName(project: Project, path: string): Promise<Arrival> {
  return mend(project, path, async (file) => {
    const onDisk = project.resolve(labelOf(file));
    await compose(onDisk);
    await compose(`${onDisk}.import`);
    for (let folder = dirname(onDisk); folder !== project.folder; folder = dirname(folder)) await compose(folder);
    return path;
  });
}
