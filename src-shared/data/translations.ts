import {
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withKey,
} from '../change/json';
import type { Path } from '../change/path';
import { type Field, memberField } from './fields';
import { formatOf } from './format';
import { fieldsOfCollection, isText } from './infer';
import { NO_SCHEMAS } from './project-context';
import { isCollection } from './record-fields';

export interface TextPlace {
  readonly path: Path;
  readonly value: Json;
}

function collect(field: Field | undefined, value: Json, path: Path, out: TextPlace[]): void {
  if (isText(field)) out.push({ path, value });
  else if (field && field.role !== 'layout' && typeof value === 'object' && value !== null) {
    for (const [step, member] of isList(value) ? value.entries() : entriesOf(value))
      collect(memberField(field, value, step), member, [...path, step], out);
  }
}

/** Every text that a player or an author reads. Clips are left out: they are named after their files. */
export function textsOf(data: JsonObject, schemas: JsonObject): TextPlace[] {
  const texts: TextPlace[] = [];
  for (const [name, records] of entriesOf(data)) {
    if (name === 'audio_clips' || !isCollection(name, records, schemas, formatOf(data))) continue;
    collect(
      { kind: 'map', item: { kind: 'object', fields: fieldsOfCollection(data, schemas, name) } },
      records,
      [name],
      texts,
    );
  }
  return texts;
}

/** The languages of hatchery.json, else those found in the texts, the most used first. */
export function languagesOf(data: JsonObject, configured: readonly string[]): readonly string[] {
  if (configured.length > 0) return configured;
  const counts = new Map<string, number>();
  for (const { value } of textsOf(data, NO_SCHEMAS))
    for (const language of keysOf(asObject(value))) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).map(([language]) => language);
}

/** A plain string counts as written in the first language. */
export function wordsIn(text: Json | undefined, language: string, languages: readonly string[]): string {
  const words = isObject(text) ? own(text, language) : language === (languages[0] ?? language) ? text : undefined;
  return typeof words === 'string' ? words : '';
}

/** Writes one language of a text. A plain string stays plain until a second language is written. */
export function withWords(text: Json | undefined, language: string, words: string, languages: readonly string[]): Json {
  if (isObject(text)) return withKey(text, language, words);
  const first = languages[0] ?? language;
  const isPlain = typeof text === 'string' && text !== '';
  if (language === first && (isPlain || languages.length < 2)) return words;
  return objectOf([...(isPlain ? [[first, text] as const] : []), [language, words]]);
}

/** The language to write in: the interface's, where the project has it. */
export function writingLanguage(languages: readonly string[], preferred: string): string {
  return languages.includes(preferred) ? preferred : (languages[0] ?? preferred);
}
