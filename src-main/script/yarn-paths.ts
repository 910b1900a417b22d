import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { isSearchedFolder, isYarnFile, type ScriptFile } from '../../src-shared/script/yarn-files';
import { readFailure, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';

function yarnFilesUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return isSearchedFolder(entry.name) ? yarnFilesUnder(path) : [];
    return isYarnFile(entry.name) && !entry.name.startsWith('.') ? path : [];
  });
}

function filesAt(path: string): string[] {
  let found: string[];
  try {
    found = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? yarnFilesUnder(path) : [path];
  } catch (error) {
    throw readFailure(path, error);
  }
  if (found.length > 0) return found;
  throw new Failure('no_scripts', phrase(`${path} holds no .yarn file.`, `${path} ne contient aucun fichier .yarn.`));
}

/** The files at these paths, and the `.yarn` files under those that are folders, each once. */
export function readScriptFiles(paths: readonly string[]): ScriptFile[] {
  const distinct = new Map(paths.flatMap(filesAt).map((name) => [resolve(name), name]));
  return [...distinct.values()].map((name) => ({ name, text: decodeText(readUserFile(name)).text }));
}
