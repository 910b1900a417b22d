import { Batch } from '../change/batch';
import { asObject, type JsonObject, own } from '../change/json';
import { getAt, setAt } from '../change/path';
import { BASE_SCHEMA, formatOf } from '../data/format';
import { proposeIdAmong } from '../data/id-style';
import { idFault } from '../data/names';
import { withWords } from '../data/translations';
import { type Phrase, phrase } from '../messages/language';
import type { ParsedScript } from './parse';
import type { Declaration } from './statement';

/** Yarn's numbers have no floor, so one that a script lowers gets a floor that play does not meet. */
const FAR_FLOOR = -1_000_000_000;

export interface UnknownName {
  readonly collection: string;
  readonly name: string;
  /** The first line that names it. */
  readonly line: number;
  /** For a fact: its type, start and floor, by its `<<declare>>` or by its uses. */
  readonly fields: JsonObject;
}

export function unknownNames(scripts: readonly Pick<ParsedScript, 'mentions' | 'declarations'>[]): UnknownName[] {
  const starts = new Map(
    scripts.flatMap(({ declarations }) => declarations.map(({ fact, value }) => [fact.name, value])),
  );
  const missing = scripts.flatMap(({ mentions }) => mentions.filter(({ exists }) => !exists));
  const namesWith = (trait: 'isNumber' | 'isShown' | 'goesNegative'): Set<string> =>
    new Set(missing.filter((mention) => mention[trait]).map(({ name }) => name));
  const [numbers, shown, lowered] = [namesWith('isNumber'), namesWith('isShown'), namesWith('goesNegative')];
  const factFields = (name: string): JsonObject => {
    const start = starts.get(name);
    const isNumber = start === undefined ? numbers.has(name) || shown.has(name) : typeof start === 'number';
    const floor = isNumber &&
      (lowered.has(name) || Number(start) < 0) && { min: Math.min(FAR_FLOOR, Number(start ?? 0)) };
    return { type: isNumber ? 'int' : 'bool', ...(start && { default: start }), ...floor };
  };
  const unknown = new Map<string, UnknownName>();
  for (const { collection, name, line } of missing) {
    const key = `${collection}:${name}`;
    if (!unknown.has(key))
      unknown.set(key, { collection, name, line, fields: collection === 'facts' ? factFields(name) : {} });
  }
  return [...unknown.values()];
}

/** A clip is a file, which a name cannot make. */
export function canCreate({ collection }: Pick<UnknownName, 'collection'>): boolean {
  return collection !== 'audio_clips';
}

export function unknownWords({ collection, name }: Pick<UnknownName, 'collection' | 'name'>): Phrase {
  if (name.startsWith('@'))
    return phrase(
      `No record has the id ${name.slice(1)}. Without the @, it is a name.`,
      `Aucune fiche n’a l’identifiant ${name.slice(1)}. Sans le @, c’est un nom.`,
    );
  if (collection === 'facts') return phrase(`There is no variable $${name}.`, `La variable $${name} n’existe pas.`);
  if (collection === 'characters')
    return phrase(`No character is named “${name}”.`, `Aucun personnage ne s’appelle « ${name} ».`);
  if (collection === 'story_scenes')
    return phrase(`No scene is named “${name}”.`, `Aucune scène ne s’appelle « ${name} ».`);
  return phrase(`Nothing in ${collection} is named “${name}”.`, `Rien dans ${collection} ne s’appelle « ${name} ».`);
}

/** The game with a record for each of these names. Read the script again afterwards, for their ids. */
export function createNames(
  { data, language, languages }: { data: JsonObject; language: string; languages: readonly string[] },
  unknown: readonly UnknownName[],
): JsonObject {
  const [batch, format] = [new Batch(data), formatOf(data)];
  for (const { collection, name: written, fields } of unknown.filter(canCreate)) {
    const [records, name] = [asObject(batch.get([collection])), written.replace(/^@/, '')];
    const isId =
      (collection === 'facts' || name !== written) && !idFault(name, format) && own(records, name) === undefined;
    const { min, ...rest } = fields;
    batch.set([collection, isId ? name : proposeIdAmong(name, records, format)], {
      name: collection === 'facts' ? name : withWords(undefined, language, name, languages),
      ...rest,
      ...(min !== undefined && format.version !== BASE_SCHEMA && { min }),
    });
  }
  return batch.result();
}

/** Gives a fact that exists the type and the start that a `<<declare>>` says, where they differ. */
export function withDeclaration(data: JsonObject, { fact: { id, exists }, value }: Declaration): JsonObject {
  if (!exists) return data;
  const { type = 'bool', default: start = 0 } = asObject(getAt(data, ['facts', id]));
  const wanted = typeof value === 'number' ? 'int' : 'bool';
  const typed = type === wanted ? data : setAt(data, ['facts', id, 'type'], wanted);
  return Number(start) === Number(value) ? typed : setAt(typed, ['facts', id, 'default'], value);
}
