import { asObject, type Json, type JsonObject } from '../change/json';
import { dotted, getAt, type Path } from '../change/path';
import { sectionOf } from '../data/collections';
import { formatOf, LATEST_SCHEMA } from '../data/format';
import { textsOf, wordsIn } from '../data/translations';
import { shadowedId } from '../script/shadow-lines';

/** A game with what it takes to find its texts. The first language is the source. */
export interface TextContext {
  readonly data: JsonObject;
  readonly schemas: JsonObject;
  readonly languages: readonly string[];
}

/** A text that a player sees. */
export interface StringRow {
  /** `line:ID` where it has an id, else its path. */
  readonly key: string;
  /** The key holds a position in a list, so it may come to name another text. */
  readonly isPositional: boolean;
  readonly path: Path;
  readonly value: Json;
  readonly source: string;
  /** The step, the entry or the record that holds it. */
  readonly owner: JsonObject;
}

/** The collections whose records' names are for the team alone. */
const INTERNAL_NAMES = [
  'story_scenes',
  'story_triggers',
  'facts',
  'story_enums',
  'story_functions',
  'attack_patterns',
  'biomes',
  'player_configs',
  'room_elements',
];

export const sourceLanguage = ({ languages }: Pick<TextContext, 'languages'>): string => languages[0] ?? 'en';

function isInternal(data: JsonObject, [collection, , field]: Path, owner: JsonObject): boolean {
  if (field !== 'name' || !sectionOf(String(collection), formatOf(data))) return false;
  // The player is offered a chest or a sign by its name.
  return INTERNAL_NAMES.includes(String(collection)) && !(collection === 'room_elements' && owner.scene !== undefined);
}

/** Whether the brackets of the text at this path are markers. */
export function hasMarkup(data: JsonObject, path: Path): boolean {
  const isLine = path[0] === 'story_scenes' && path.at(-1) === 'text' && formatOf(data).version === LATEST_SCHEMA;
  return isLine && getAt(data, [...path.slice(0, -1), 'markup']) === true;
}

export function stringRows(context: TextContext): StringRow[] {
  const { data, schemas, languages } = context;
  const taken = new Set<string>();
  return textsOf(data, schemas).flatMap(({ path, value }) => {
    const owner = asObject(getAt(data, path.slice(0, -1)));
    const source = wordsIn(value, sourceLanguage(context), languages);
    if (source.trim() === '' || isInternal(data, path, owner)) return [];
    const isListed = path.some((step) => typeof step === 'number');
    const id = isListed && path.at(-1) === 'text' && typeof owner.id === 'string' ? owner.id : undefined;
    const named = id && (path[0] === 'story_scenes' ? `line:${id}` : `${dotted(path.slice(0, -2))}:${id}`);
    const key = named && !taken.has(named) ? named : dotted(path);
    taken.add(key);
    return { key, isPositional: isListed && key !== named, path, value, source, owner };
  });
}

/** By a row's key, the `#shadow:` lines that repeat it. One with words or a translation of its own is a row like any other. */
export function shadowsIn(
  rows: readonly StringRow[],
  language: string,
  languages: readonly string[],
): Map<string, StringRow[]> {
  const byKey = new Map(rows.map((row) => [row.key, row]));
  const translationOf = ({ value }: StringRow): string => wordsIn(value, language, languages);
  const shadows = new Map<string, StringRow[]>();
  for (const row of rows) {
    const id = row.path.at(-1) === 'text' ? shadowedId(row.owner) : undefined;
    const origin = id === undefined ? undefined : byKey.get(`line:${id}`);
    if (origin?.source !== row.source || shadowedId(origin.owner) !== undefined) continue;
    if (translationOf(origin) === translationOf(row) && !shadows.get(origin.key)?.push(row))
      shadows.set(origin.key, [row]);
  }
  return shadows;
}
