import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { CONFIG_FILE } from '../../src-shared/project/config';
import { outerFolders } from '../../src-shared/project/sound-folders';
import { VOICE_FOLDER } from '../../src-shared/voice/takes';
import type { Project } from '../project/project';
import { isWithin } from '../project/watch-key';
import { libraryOf } from './library';

const SETTLE_MS = 150;
/** Covers a copy that is still going, and files that land in a new folder before it is watched. */
const SECOND_LOOK_MS = 1000;
/** Where the system refuses to watch. */
const POLL_MS = 3000;

const rawDetails = z.object({ watchedPath: z.string() });

export interface SoundWatcher {
  /** It watches, and has no look under way or to come: only an event will make it look again. */
  isIdle(): boolean;
}

/** A hatchery.json that is broken is reported by the scan. */
function foldersOf(project: Project): string[] {
  try {
    return outerFolders(project.soundPlaces()).map((root) => resolve(project.folder, root.slice('res://'.length)));
  } catch {
    return [project.path('audio')];
  }
}

/** Keeps the draft in step with the folders of sounds. An event is only a hint to look again. */
export async function watchSounds(project: Project): Promise<SoundWatcher> {
  const { watch } = await import('chokidar');
  const library = libraryOf(project);
  const folder = project.path('audio');
  let [timer, dueAt]: [NodeJS.Timeout | undefined, number] = [undefined, Infinity];
  let [isOpen, isReady, isLooking, isBlind, hasNewTakes] = [true, false, false, false, false];

  const look = async (): Promise<void> => {
    if (isLooking) {
      dueAt = Infinity;
      return lookIn(SETTLE_MS);
    }
    [isLooking, dueAt] = [true, Infinity];
    if (hasNewTakes) project.emit({ topic: 'surroundings' });
    hasNewTakes = false;
    const isMoving = await library.refresh();
    isLooking = false;
    if (isMoving || isBlind) lookIn(isMoving ? SECOND_LOOK_MS : POLL_MS);
  };
  const lookIn = (delay: number): void => {
    if (!isOpen || Date.now() + delay >= dueAt) return;
    clearTimeout(timer);
    [timer, dueAt] = [setTimeout(look, delay), Date.now() + delay];
  };

  const onChange = (path: string): void => {
    hasNewTakes ||= isWithin(path, join(folder, VOICE_FOLDER));
    lookIn(SETTLE_MS);
  };
  let watching: { folders: readonly string[]; close(): Promise<void> } | undefined;
  /** hatchery.json may gain folders of sounds, or change their kinds. */
  const follow = (): void => {
    const folders = foldersOf(project);
    if (!isOpen || folders.join() === watching?.folders.join()) return;
    void watching?.close();
    isReady = false;
    const isNear = (path: string): boolean => folders.some((each) => isWithin(path, each) || isWithin(each, path));
    const isHidden = (path: string): boolean => basename(path).startsWith('.');
    // Only folders are watched: they report on their files, and a bank would use up the system's watches.
    // It starts from the project, since a folder of sounds may come and go.
    const watcher = watch(project.folder, {
      ignoreInitial: true,
      followSymlinks: false,
      ignored: (path, stats) =>
        stats?.isFile() === true || !isNear(path) || (isHidden(path) && !folders.some((each) => isWithin(each, path))),
    });
    watching = { folders, close: () => watcher.close() };
    watcher.on('all', (_event, path) => onChange(path));
    // On Linux each folder has its own watch. On Windows and macOS the project has one, and `name` is a path within it.
    watcher.on('raw', (_event, name, details) => {
      const changed = join(rawDetails.safeParse(details).data?.watchedPath ?? folder, name ?? '');
      const isConfig = isWithin(changed, join(project.folder, CONFIG_FILE));
      if (isConfig) follow();
      if (isConfig || isNear(changed)) onChange(changed);
    });
    watcher.on('ready', () => {
      isReady = true;
      lookIn(0);
    });
    watcher.on('error', () => {
      isBlind = true;
      lookIn(POLL_MS);
    });
  };
  follow();
  project.onClose(() => {
    isOpen = false;
    clearTimeout(timer);
    return watching?.close();
  });
  lookIn(0);
  return { isIdle: () => isReady && !isLooking && dueAt === Infinity };
}
