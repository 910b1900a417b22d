import { readdirSync, type Stats, statSync } from 'node:fs';
import type { FileFacts, Problem } from '../../src-shared/audio/api';
import { isCompanion, isIgnored } from '../../src-shared/audio/file-names';
import { problem } from '../../src-shared/audio/formats/verdict';
import { isAmongSounds, type SoundPlaces } from '../../src-shared/project/sound-folders';
import { isInside } from '../project/config';
import { errorCode, readFailure } from '../project/disk';

/** What tells, without reading a file, that it has changed. */
export interface Stamp {
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
}

export interface Visitor {
  file(path: string, onDisk: string, stats: Stats): void;
  /** Something that could not be looked into. */
  obstacle(facts: FileFacts): void;
}

const LINK = problem(
  'outside_folders',
  'It is a link to a folder, or to a file outside the audio folder, so it would work on one machine only. Put the files themselves here.',
  'C’est un lien vers un dossier, ou vers un fichier hors du dossier audio : il ne marcherait que sur un poste. Mettez ici les fichiers eux-mêmes.',
);

export function isSameStamp(a: Stamp, b: Stamp | undefined): boolean {
  return a.size === b?.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs;
}

export function diskProblem(path: string, error: unknown): Problem {
  const { en, fr } = readFailure(path, error).words;
  return problem(
    'unreadable',
    `${en} Put it back, or mend its permissions.`,
    `${fr} Remettez-le en place, ou corrigez ses droits.`,
  );
}

/** Visits the sounds under a `folder`, whose `res://` path is `root`. */
export function walk(folder: string, root: string, places: SoundPlaces, visitor: Visitor): void {
  const visit = (directory: string, prefix: string): void => {
    const entries = readdirSync(directory, { withFileTypes: true });
    if (entries.some(({ name }) => name === '.gdignore')) return;
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      if (isFolder ? entry.name.startsWith('.') : isIgnored(entry.name) || isCompanion(entry.name)) continue;
      const onDisk = `${directory}/${entry.name}`;
      const path = isFolder ? `${prefix}${entry.name}/` : prefix + entry.name;
      if (!isFolder && !isAmongSounds(path, places)) continue;
      try {
        const stats = isFolder ? undefined : statSync(onDisk);
        if (!stats) visit(onDisk, path);
        else if (entry.isSymbolicLink() && (stats.isDirectory() || !isInside(folder, onDisk)))
          visitor.obstacle({ path: stats.isDirectory() ? `${path}/` : path, problem: LINK });
        else if (stats.isFile()) visitor.file(path, onDisk, stats);
      } catch (error) {
        // ENOENT means that the file was deleted since the listing, unless its name is not UTF-8 and was listed garbled.
        const isGone = errorCode(error) === 'ENOENT' && !entry.isSymbolicLink() && !entry.name.includes('\ufffd');
        if (!isGone) visitor.obstacle({ path, problem: diskProblem(path, error) });
      }
    }
  };
  try {
    visit(folder, root);
  } catch (error) {
    // A team that keeps its sounds elsewhere needs no audio folder.
    if (errorCode(error) === 'ENOENT' && root === places.soundRoot && Object.keys(places.soundFolders).length > 0)
      return;
    visitor.obstacle({ path: root, problem: diskProblem(root, error) });
  }
}
