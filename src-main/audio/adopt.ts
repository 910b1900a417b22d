import { join, posix } from 'node:path';
import type { Verdict } from '../../src-shared/audio/formats/verdict';
import { linesToAdd, type SoundOffer, soundFoldersAmong } from '../../src-shared/audio/offer';
import { asObject, EMPTY_OBJECT, entriesOf, objectOf, withKey } from '../../src-shared/change/json';
import { groupBy } from '../../src-shared/change/multimap';
import { phrase, translators } from '../../src-shared/messages/language';
import { CONFIG_FILE } from '../../src-shared/project/config';
import { isSoundName, kindOf, listedKind, type SoundFolders } from '../../src-shared/project/sound-folders';
import { VOICE_FOLDER } from '../../src-shared/voice/takes';
import { teamFiles } from '../godot/game-files';
import { contentWith } from '../project/json-file';
import { Project } from '../project/project';
import type { AdoptSection } from '../tables/adopt-section';
import { inspectHeader } from './inspect';
import { libraryOf } from './library';
import { diskProblem } from './walk';

const FILES_NAMED = 5;
const OTHER_WORK = /\.(tscn|gd|cs|png|svg|jpe?g|webp|glb)$/i;

function verdictOn({ folder }: Project, file: string): Verdict {
  try {
    return inspectHeader(join(folder, file), file);
  } catch (error) {
    return { problem: diskProblem(file, error) };
  }
}

/** The sounds of a game that its project does not have yet, by folder. It writes nothing. */
export function soundsIn(folder: string): SoundOffer {
  const project = Project.at(folder, { readOnly: true });
  const places = project.soundPlaces();
  const files = teamFiles(project.folder, /./);
  const isNew = (path: string): boolean =>
    !listedKind(path, places.soundFolders) &&
    !(project.hasMaster() && kindOf(path, places)) &&
    !path.startsWith(`${places.soundRoot}${VOICE_FOLDER}/`);
  const verdicts = files
    .filter((file) => isSoundName(file) && isNew(`res://${file}`))
    .map((file) => ({ file, verdict: verdictOn(project, file) }));
  const sounds = verdicts.map(({ file, verdict }) => ({
    file,
    seconds: 'sound' in verdict ? verdict.sound.seconds : undefined,
  }));
  const refused = verdicts.flatMap(({ file, verdict }) =>
    'problem' in verdict ? { file, ...verdict.problem.words } : [],
  );
  // A checkout that lacks its large files has one cause for hundreds of them.
  const unread = [...groupBy(refused, ({ en }) => en).values()].flatMap((same) =>
    same.length <= FILES_NAMED
      ? same.map(({ file, en, fr }) => phrase(`${file}: ${en}`, `${file} : ${fr}`))
      : same
          .slice(0, 1)
          .map(({ file, en, fr }) =>
            phrase(
              `${file}, and ${same.length - 1} more like it: ${en}`,
              `${file}, et ${same.length - 1} autres de même : ${fr}`,
            ),
          ),
  );
  const mixed = new Set(['.']);
  for (const file of files.filter((name) => OTHER_WORK.test(name)))
    for (let above = posix.dirname(file); !mixed.has(above); above = posix.dirname(above)) mixed.add(above);
  return { folders: soundFoldersAmong(sounds, mixed), unread };
}

/** Lists folders in hatchery.json, and puts their sounds in the draft. The sounds themselves are only read. */
export async function adoptSounds(folder: string, chosen: SoundFolders): Promise<void> {
  const project = Project.at(folder);
  try {
    const added = linesToAdd(chosen, project.soundPlaces().soundFolders);
    if (entriesOf(added).length === 0) return;
    await project.exclusively('data', async () => {
      const file = project.fileAt(CONFIG_FILE);
      const before = file.read();
      const stored = before?.value ?? EMPTY_OBJECT;
      const changed = withKey(stored, 'sounds', objectOf([...entriesOf(asObject(stored.sounds)), ...entriesOf(added)]));
      project.soundPlaces(changed);
      await file.write(contentWith(before, changed), before);
    });
    const library = libraryOf(project);
    await library.enqueue(async () => library.store((await library.scan()).files));
  } finally {
    await project.close();
  }
}

export function soundsSection(folder: string): AdoptSection {
  const { folders, unread } = soundsIn(folder);
  const earlier = entriesOf(Project.at(folder, { readOnly: true }).soundPlaces().soundFolders);
  const counted = (count: number): string => translators.en.count(count, ['sound', 'sounds'], ['son', 'sons']);
  return {
    count: folders.length,
    earlier: earlier.length,
    lines: folders.map(({ folder: name, kind, count }) => `${kind}: ${counted(count)}, in ${name}`),
    json: { sounds: folders.length > 0 ? folders : undefined },
    skipped: unread.map(({ en }) => en),
    take: () => adoptSounds(folder, Object.fromEntries(folders.map(({ folder: name, kind }) => [name, kind]))),
  };
}
