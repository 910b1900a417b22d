import { statSync } from 'node:fs';
import { join } from 'node:path';
import { memoize } from '../../src-shared/change/memo';
import type { Script } from '../../src-shared/godot/code';
import { parseSettings } from '../../src-shared/godot/text/parse';
import { readCode } from '../../src-shared/levels/calls';
import type { Sources } from '../../src-shared/levels/check';
import { readScenes } from '../../src-shared/levels/scenes';
import { toFailure } from '../../src-shared/messages/failure';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { ADDON, isGodotGame, PROJECT_FILE } from './addon';
import { gameFiles } from './game-files';

const lastRead = memoize((_: Project): { stamp?: string; sources?: Sources } => ({}));

function read(folder: string, paths: readonly string[]): Sources {
  const unreadable: Sources['unreadable'] = [];
  const attempt = <T>(file: string, use: (text: string) => T[]): T[] => {
    try {
      return use(decodeText(readUserFile(join(folder, file))).text);
    } catch (error) {
      unreadable.push({ file, failure: toFailure(error) });
      return [];
    }
  };
  const files = paths.flatMap((path) =>
    path === PROJECT_FILE ? [] : attempt(path, (text): Script[] => [{ path, text }]),
  );
  const settings = paths.includes(PROJECT_FILE)
    ? attempt(PROJECT_FILE, (text) => parseSettings(text, PROJECT_FILE))
    : [];
  const scenes = readScenes(files);
  return {
    ...scenes,
    ...readCode(files.filter(({ path, text }) => !path.endsWith('.tscn') || text.includes('script/source = '))),
    unreadable: [...unreadable, ...scenes.unreadable],
    autoloads: settings.flatMap(({ name, properties }) =>
      name === 'autoload' ? properties.map(({ key }) => key) : [],
    ),
  };
}

/** What the game's scenes and scripts say of the story. They are read again only once one has changed. */
export function sourcesOf(project: Project): Sources {
  const { folder } = project;
  const all = isGodotGame(folder) ? gameFiles(folder, /\.(gd|cs|tscn)$|^project\.godot$/) : [];
  const paths = all.filter((path) => !path.startsWith(`${ADDON}/`));
  const stampOf = (path: string): string => {
    const { size, mtimeMs, ctimeMs } = statSync(join(folder, path), { throwIfNoEntry: false }) ?? {};
    return [path, size, mtimeMs, ctimeMs].join();
  };
  const [stamp, last] = [paths.map(stampOf).join('\n'), lastRead(project)];
  if (!last.sources || last.stamp !== stamp) [last.sources, last.stamp] = [read(folder, paths), stamp];
  return last.sources;
}
