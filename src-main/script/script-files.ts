import { statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { once } from '../../src-shared/change/memo';
import type { DialogueFile } from '../../src-shared/dialogue-manager/game';
import type { DialogueSources } from '../../src-shared/dialogue-manager/import';
import { outlineOf } from '../../src-shared/dialogue-manager/outline';
import { Failure } from '../../src-shared/messages/failure';
import { inBoth, type Phrase, phrase } from '../../src-shared/messages/language';
import { YARN_PATH } from '../../src-shared/script/yarn-files';
import { godotRootOf } from '../godot/addon';
import { teamFiles } from '../godot/game-files';
import { usageFailure } from '../project/command';
import { filesUnder, readFailure, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import { godotGameIn } from './godot-game';

const DIALOGUE = /\.dialogue$/i;
const UNSUPPORTED = [
  { pattern: /\.dtl$/i, tool: 'Dialogic' },
  { pattern: /\.ink$/i, tool: 'ink' },
];
const NAMES_SHOWN = 3;

export interface ScriptSources extends DialogueSources {
  /** The files of other tools, and the translations that cannot be read. */
  readonly unread: readonly Phrase[];
}

/** A game's dialogue of every kind, by paths from its folder. A plug-in's own samples are not the game's. */
export function scriptsOfGame(folder: string): string[] {
  return teamFiles(folder, /\.(dialogue|yarn|dtl|ink)$/i).filter((path) => !/(^|\/)addons\//.test(path));
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

function filesAt(path: string): string[] {
  let found = [path];
  try {
    if (isFolder(path)) {
      const yarns = filesUnder(path).filter((one) => YARN_PATH.test(one));
      found = [...new Set([...yarns, ...scriptsOfGame(path)])].sort().map((one) => join(path, one));
    }
  } catch (error) {
    throw readFailure(path, error);
  }
  if (found.length > 0) return found;
  throw new Failure(
    'no_scripts',
    phrase(
      `${path} holds no .yarn file, and no .dialogue file.`,
      `${path} ne contient aucun fichier .yarn ni .dialogue.`,
    ),
  );
}

function unsupported(names: readonly string[]): Phrase[] {
  return UNSUPPORTED.flatMap(({ pattern, tool }) => {
    const all = names.filter((name) => pattern.test(name));
    const list = [...all.slice(0, NAMES_SHOWN), ...(all.length > NAMES_SHOWN ? ['…'] : [])].join(', ');
    const words = inBoth((t) => {
      const count = t.count(all.length, ['file', 'files'], ['fichier', 'fichiers']);
      return t(
        `${count} of ${tool}, which is not supported: ${list}`,
        `${count} de ${tool}, non pris en charge : ${list}`,
      );
    });
    return all.length > 0 ? words : [];
  });
}

/** Reads these files of the game in `folder`, and those that they import. `nameOf` is how problems name a file. */
export function readSources(
  folder: string,
  files: readonly string[],
  nameOf: (file: string) => string,
  unread: Phrase[] = [],
): ScriptSources {
  const textOf = (file: string): string => decodeText(readUserFile(file)).text;
  const pathOf = (file: string): string => relative(folder, file).split(sep).join('/');
  const paths = new Map(files.filter((file) => DIALOGUE.test(file)).map((file) => [pathOf(file), file]));
  unread.push(...unsupported(files.map(nameOf)));
  const godot = once(() => godotGameIn(folder, unread));
  const dialogues: DialogueFile[] = [];
  for (const [path, file] of paths) {
    const text = textOf(file);
    dialogues.push({ name: nameOf(file), path, text });
    for (const other of outlineOf(text).imports.map(({ link }) => godot().locate(link)))
      if (!paths.has(other) && DIALOGUE.test(other) && godot().has(other)) paths.set(other, join(folder, other));
  }
  const yarns = files
    .filter((file) => !DIALOGUE.test(file) && !UNSUPPORTED.some(({ pattern }) => pattern.test(file)))
    .map((file) => ({ name: nameOf(file), text: textOf(file) }));
  return { godot, dialogues, yarns, unread };
}

/** The files at these paths, and the scripts under those that are folders, each once. */
export function readScriptFiles(paths: readonly string[]): ScriptSources {
  const files = [...new Map(paths.flatMap(filesAt).map((name) => [resolve(name), name])).values()];
  const folders = files.filter((file) => DIALOGUE.test(file)).map((file) => dirname(resolve(file)));
  const [game, other] = new Set(folders.flatMap((folder) => godotRootOf(folder) ?? []));
  if (other !== undefined)
    throw usageFailure(`These files belong to two Godot projects, ${game} and ${other}. Import one of them.`);
  const [first = '.'] = paths;
  const sources = readSources(game ?? (isFolder(first) ? first : dirname(first)), files, (file) => file);
  if (sources.dialogues.length + sources.yarns.length > 0) return sources;
  throw new Failure(
    'no_scripts',
    inBoth((t) => sources.unread.map((why) => t(why)).join('\n')),
    { refusal: true },
  );
}
