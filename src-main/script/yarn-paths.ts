import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { type ScriptFile, YARN_PATH } from '../../src-shared/script/yarn-files';
import { filesUnder, readFailure, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';

function yarnFilesUnder(folder: string): string[] {
  return filesUnder(folder)
    .filter((path) => YARN_PATH.test(path))
    .sort()
    .map((path) => join(folder, path));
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
