import { Batch } from '../change/batch';
import { asObject, type JsonObject, own } from '../change/json';
import { BASE_SCHEMA, formatOf } from '../data/format';
import { proposeIdAmong } from '../data/id-style';
import { idFault } from '../data/names';
import { withWords } from '../data/translations';
import { type Phrase, phrase } from '../messages/language';
import type { ParsedScript } from './parse';
import type { VariableTypes } from './variable-types';

export interface UnknownName {
  readonly collection: string;
  readonly name: string;
  /** What stands for it in steps until it is created. */
  readonly id: string;
  /** The first line that names it. */
  readonly line: number;
  /** For a fact or a function: its type and the like, by its `<<declare>>` or by its uses. */
  readonly fields: JsonObject;
}

export function unknownNames(
  scripts: readonly Pick<ParsedScript, 'mentions'>[],
  types: () => VariableTypes,
): UnknownName[] {
  const fieldsOf = (collection: string, id: string, name: string): JsonObject => {
    if (collection === 'facts') return types().factFields(id);
    if (collection !== 'story_functions') return {};
    return { ...types().functionFields(id), ...(name.includes('.') && { member: name }) };
  };
  const unknown = new Map<string, UnknownName>();
  for (const { collection, id, name, line, exists } of scripts.flatMap(({ mentions }) => mentions)) {
    const key = `${collection}:${name}`;
    if (!exists && !unknown.has(key))
      unknown.set(key, { collection, id, name, line, fields: fieldsOf(collection, id, name) });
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
  if (collection === 'story_functions')
    return phrase(`The game has no function ${name} yet.`, `Le jeu n’a pas encore de fonction ${name}.`);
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
  for (const { collection, id, name: written, fields } of unknown.filter(canCreate)) {
    if (collection === 'story_functions') {
      batch.set([collection, id], fields);
      continue;
    }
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
