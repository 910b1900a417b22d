import { type Entry, entriesOf, isList, isObject, type JsonObject, objectOf, own } from '../../src-shared/change/json';
import { textsOf } from '../../src-shared/data/translations';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { translatedRows } from '../../src-shared/strings/progress';
import { publishedSchemas } from '../data/project-context';
import type { Project } from '../project/project';
import { scriptContext } from '../script/context';
import { sourcesFile } from './sources';

/** A game with only the records that differ from another's, so that an edit costs one record. */
function changedPart(game: JsonObject, other: JsonObject): JsonObject {
  return objectOf(
    entriesOf(game).flatMap(([name, value]): Entry[] => {
      const known = own(other, name);
      if (name === 'world' || !isObject(value) || !isObject(known))
        return isList(value) && value === known ? [] : [[name, value]];
      return value === known
        ? []
        : [[name, objectOf(entriesOf(value).filter(([id, record]) => own(known, id) !== record))]];
    }),
  );
}

/**
 * Notes which translations an edit or a publishing has left behind, since the game can no longer show it. A file that
 * cannot be written undoes neither: the answer says why.
 */
export async function noteOutdated(
  project: Project,
  before: JsonObject,
  after: JsonObject,
): Promise<Phrase | undefined> {
  try {
    if (project.config.languages.length === 1) return undefined;
    const [was, data] = [changedPart(before, after), changedPart(after, before)];
    const schemas = publishedSchemas(project);
    if (!textsOf(was, schemas).some(({ value }) => isObject(value))) return undefined;
    const context = { ...scriptContext(project, after), data, schemas };
    const file = sourcesFile(project);
    for (const language of context.languages.slice(1)) {
      const known = file.read();
      const stamps = translatedRows(context, language, was, known)
        .filter(
          ({ key, stamp, status }) => status === 'outdated' && !known[language]?.[key]?.split('|').includes(stamp),
        )
        .map(({ key, stamp }) => [key, stamp]);
      if (stamps.length > 0)
        await file.update((sources) => ({
          ...sources,
          [language]: { ...sources[language], ...Object.fromEntries(stamps) },
        }));
    }
    return undefined;
  } catch (error) {
    const { en, fr } = toFailure(error).words;
    return phrase(
      `Outdated translations could not be noted. ${en}`,
      `Les traductions périmées n’ont pas pu être notées. ${fr}`,
    );
  }
}
