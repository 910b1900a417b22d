import { extname } from 'node:path';
import { type JsonObject, withKey } from '../../src-shared/change/json';
import type { StringsFile } from '../../src-shared/strings/api';
import { describeRows, stringsSheet } from '../../src-shared/strings/export';
import { readStringsSheet, requireTarget } from '../../src-shared/strings/import';
import { type TranslatedRow, type TranslationSources, translatedRows } from '../../src-shared/strings/progress';
import { sourceLanguage, type TextContext } from '../../src-shared/strings/rows';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import { projectContextOf } from '../data/project-context';
import { decodeText } from '../project/encoding';
import { contentWith } from '../project/json-file';
import type { Project } from '../project/project';
import { scriptContext } from '../script/context';
import { readPo, writePo } from './po';
import { sourcesFile } from './sources';

export function textContext(project: Project, data: JsonObject = draftOf(project).read().value): TextContext {
  return { ...scriptContext(project, data), schemas: projectContextOf(project, data).schemas };
}

export function rowsIn(project: Project, context: TextContext, language: string): TranslatedRow[] {
  return translatedRows(context, language, masterOf(project).data, sourcesFile(project).read());
}

export function stringsFileText(
  project: Project,
  language: string | undefined,
  extension: string,
): { text: string; rows: TranslatedRow[] } {
  const context = textContext(project);
  const target = requireTarget(context, language);
  const rows = describeRows(context, rowsIn(project, context, target));
  return { rows, text: extension === '.po' ? writePo(rows, target, project.config.name) : stringsSheet(rows, target) };
}

export function parseStringsFile(bytes: Buffer, file: string): StringsFile {
  return extname(file).toLowerCase() === '.po' ? readPo(bytes, file) : readStringsSheet(decodeText(bytes).text, file);
}

/** Lists a new language in hatchery.json, after the source, which could otherwise lose its place as the first. */
export async function addLanguage(project: Project, known: readonly string[], language: string): Promise<void> {
  if (known.includes(language)) return;
  const [file, languages] = [
    project.fileAt('hatchery.json'),
    [sourceLanguage({ languages: known }), ...known.slice(1), language],
  ];
  const content = file.read();
  await file.write(contentWith(content, withKey(content?.value ?? {}, 'languages', languages)), content);
  project.config.languages = languages;
}

export function recordSources(
  project: Project,
  language: string,
  stamps: Readonly<Record<string, string>>,
): Promise<TranslationSources> {
  return sourcesFile(project).update((sources) =>
    Object.keys(stamps).length > 0 ? { ...sources, [language]: stamps } : sources,
  );
}
