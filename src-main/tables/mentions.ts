import { join } from 'node:path';
import { resolvePath } from '../../src-shared/godot/paths';
import type { FileMention } from '../../src-shared/tables/api';
import { gameFiles } from '../godot/game-files';
import { readIfThere } from '../project/disk';
import { decodeText } from '../project/encoding';
import { uidIn } from './godot-files';
import type { TextContent } from './text-files';

const NAMING_FILES = /\.(gd|cs|tscn|tres|godot)$/;
/** A script that is built into a scene has a backslash before each of its quotes. */
const QUOTED_PATH =
  /"([^"\n]*\.(?:tres|json|wav|ogg|mp3)|uid:\/\/\w+)\\?"|'([^'\n]*\.(?:tres|json|wav|ogg|mp3)|uid:\/\/\w+)'/gi;

/**
 * The lines of the game's scenes, scripts and resources that name these files, by path or by UID.
 * `replaced` has what some of the game's files are about to hold: nothing, for those that go.
 */
export function mentionsOf(
  folder: string,
  targets: readonly Pick<TextContent, 'label' | 'text'>[],
  replaced: ReadonlyMap<string, Buffer | undefined> = new Map(),
): FileMention[] {
  if (targets.length === 0) return [];
  const names = new Map(
    targets.flatMap(({ label, text }) => [`res://${label}`, uidIn(text) ?? ''].map((name) => [name, label])),
  );
  const labels = new Set([
    ...gameFiles(folder, NAMING_FILES),
    ...[...replaced.keys()].filter((label) => NAMING_FILES.test(label)),
  ]);
  return [...labels].flatMap((file) => {
    const bytes = replaced.has(file) ? replaced.get(file) : readIfThere(join(folder, file), file);
    const lines = bytes ? decodeText(bytes).text.split('\n') : [];
    return lines.flatMap((text, index): FileMention[] => {
      if (/^\s*(#|\/\/|;|\[gd_)/.test(text)) return [];
      const named = [...text.matchAll(QUOTED_PATH)].map(([, a, b]) => resolvePath(`res://${file}`, a ?? b ?? ''));
      return [...new Set(named.flatMap((name) => names.get(name) ?? []))].map((target) => ({
        target,
        file,
        line: index + 1,
        followsRename: named.some((name) => name.startsWith('uid://') && names.get(name) === target),
      }));
    });
  });
}
