import { extname } from 'node:path';
import type { JsonObject } from '../../src-shared/change/json';
import { languagesOf } from '../../src-shared/data/translations';
import type { ScriptContext } from '../../src-shared/script/read-script';
import { usageFailure } from '../project/command';
import type { Project } from '../project/project';

/** A game with its languages. Texts are in the first, unless another is asked for. */
export function scriptContext(project: Project, data: JsonObject, language?: string): ScriptContext {
  const languages = languagesOf(data, project.languages());
  return { data, languages, language: language ?? languages[0] ?? 'en' };
}

/** So that a slip in the arguments never overwrites the game's data. */
export function requireExtension(file: string, ...extensions: readonly string[]): string {
  const extension = extname(file).toLowerCase();
  if (!extensions.includes(extension)) throw usageFailure(`${file} should end in ${extensions.join(' or ')}.`);
  return extension;
}
