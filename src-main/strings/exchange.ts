import { extname } from 'node:path';
import { equal, type JsonObject, withKey } from '../../src-shared/change/json';
import type { StringsFile } from '../../src-shared/strings/api';
import { describeRows, stringsSheet } from '../../src-shared/strings/export';
import { readStringsSheet } from '../../src-shared/strings/import';
import { planInLanguage, requireTarget, spellingOf, withSourceLanguage } from '../../src-shared/strings/languages';
import { type TranslatedRow, type TranslationSources, translatedRows } from '../../src-shared/strings/progress';
import { sourceLanguage, type TextContext } from '../../src-shared/strings/rows';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import { projectContextOf } from '../data/project-context';
import { decodeText } from '../project/encoding';
import { contentWith } from '../project/json-file';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';
import { scriptContext } from '../script/context';
import { decodeAs, requireWestern } from './encoding';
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

/** `given` is what the user says of the file. */
export function parseStringsFile(
  bytes: Buffer,
  file: string,
  given: { encoding?: string | undefined; language?: string | undefined } = {},
): StringsFile {
  const guess = decodeText(bytes);
  const isPo = extname(file).toLowerCase() === '.po';
  const isLegacy = guess.encoding.name === 'windows-1252';
  const declared = isPo && isLegacy ? /charset=(?!utf-?8|CHARSET)([\w-]+)/i.exec(guess.text)?.[1] : undefined;
  const encoding = given.encoding || declared;
  const text = encoding ? decodeAs(bytes, encoding, file) : guess.text;
  const strings = isPo ? readPo(text, file) : readStringsSheet(text, file);
  // A header that says Latin-1 is often a tool's default, and no better than the guess.
  if (!given.encoding && isLegacy && (!declared || new TextDecoder(declared).encoding === 'windows-1252'))
    requireWestern(file, strings.language ?? given.language);
  return strings;
}

async function writeLanguages(project: Project, languages: readonly string[]): Promise<void> {
  const file = project.fileAt('hatchery.json');
  const content = file.read();
  await file.write(contentWith(content, withKey(content?.value ?? {}, 'languages', [...languages])), content);
}

/** Lists a new language in hatchery.json, after the source, which could otherwise lose its place as the first. */
export async function addLanguage(project: Project, languages: readonly string[], language: string): Promise<void> {
  if (!languages.includes(spellingOf({ languages }, language)))
    await writeLanguages(project, [sourceLanguage({ languages }), ...languages.slice(1), language]);
}

export async function setSourceLanguage(project: Project, language: string): Promise<string[]> {
  const { value, version } = draftOf(project).read();
  const context = textContext(project, value);
  const { data, languages } = withSourceLanguage(context, language);
  const plan = planOf(project).read();
  const moved = planInLanguage(plan.value, context, sourceLanguage({ languages }));
  await draftOf(project).update(() => data, version, true);
  if (!equal(moved, plan.value)) await planOf(project).update(() => moved, plan.version);
  await writeLanguages(project, languages);
  return languages;
}

export function recordSources(
  project: Project,
  language: string,
  stamps: Readonly<Record<string, string>>,
): Promise<TranslationSources> {
  return sourcesFile(project).update((sources) =>
    Object.keys(stamps).length > 0 ? { ...sources, [language]: { ...sources[language], ...stamps } } : sources,
  );
}
