import { entriesOf, isObject, type Json, type JsonObject, own, withKey } from '../change/json';
import { getAt } from '../change/path';
import { type Phrase, phrase } from '../messages/language';
import { BASE_SCHEMA, type Format } from './format';

/** A record, named as the command line and the plan do: `COLLECTION:ID`. */
export interface RecordRef {
  readonly collection: string;
  readonly id: string;
}

export function parseRecordRef(text: string): RecordRef | undefined {
  const colon = text.indexOf(':');
  return colon > 0 && colon < text.length - 1
    ? { collection: text.slice(0, colon), id: text.slice(colon + 1) }
    : undefined;
}

/** An id that every schema takes. */
export function isPlainId(id: string): boolean {
  return /^[a-z0-9_]+$/.test(id);
}

/** The rule that an id breaks, if it breaks one, as the end of a sentence that names it. */
export function idFault(id: string, format: Format): Phrase | undefined {
  if (format.version === BASE_SCHEMA)
    return isPlainId(id) ? undefined : phrase('may hold only a-z, 0-9 and _', 'ne peut contenir que a-z, 0-9 et _');
  if (id === '') return phrase('cannot be empty', 'ne peut pas être vide');
  return id === id.trim() && !/[.\p{Cc}]/u.test(id)
    ? undefined
    : phrase(
        'may hold no dot, no control character, and no space at either end',
        'ne peut contenir ni point, ni caractère de contrôle, ni espace au début ou à la fin',
      );
}

/** A text in the wanted language, else in the first one that it has. */
export function textIn(text: Json | undefined, language: string): string {
  if (typeof text === 'string') return text;
  if (!isObject(text)) return '';
  const found = [own(text, language), ...entriesOf(text).map(([, value]) => value)];
  return found.find((value): value is string => typeof value === 'string' && value !== '') ?? '';
}

/** Changes the words of one language, keeping a plain string plain. */
export function withText(text: Json | undefined, language: string, words: string): Json {
  return isObject(text) ? withKey(text, language, words) : words;
}

/** What people see of a record: its name, else its id. */
export function nameOf(data: JsonObject, collection: string, id: string, language: string): string {
  return textIn(getAt(data, [collection, id, 'name']), language) || id;
}

/** Lower case without accents, for comparing what people type. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

const LIGATURES: Readonly<Record<string, string>> = { œ: 'oe', æ: 'ae', ß: 'ss' };

/** `Épée (2)` is `epee_2`. Empty where the name has no Latin letter or digit. */
export function slug(name: string): string {
  return fold(name)
    .replace(/[œæß]/g, (letter) => LIGATURES[letter] ?? letter)
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** A free id made from a name, with `_2`, `_3`… where it is taken. */
export function proposeId(name: string, isTaken: (id: string) => boolean, fallback = 'record'): string {
  const base = slug(name) || fallback;
  let id = base;
  for (let n = 2; isTaken(id); n++) id = `${base}_${n}`;
  return id;
}
