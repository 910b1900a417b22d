import {
  asObject,
  type Entry,
  entriesOf,
  isList,
  isObject,
  type JsonObject,
  objectOf,
  own,
} from '../../src-shared/change/json';
import { textsOf } from '../../src-shared/data/translations';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { stampsAfterEdit, translatedRows } from '../../src-shared/strings/progress';
import { type StringRow, stringRows } from '../../src-shared/strings/rows';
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

/** A game with only the records that a part of another has. */
function sameRecords(game: JsonObject, part: JsonObject): JsonObject {
  return objectOf(
    entriesOf(part).map(([name, value]): Entry => {
      const known = own(game, name);
      if (name === 'world' || !isObject(value)) return [name, known ?? value];
      return [name, objectOf(entriesOf(asObject(known)).filter(([id]) => own(value, id) !== undefined))];
    }),
  );
}

function areSame(before: readonly StringRow[], after: readonly StringRow[]): boolean {
  return (
    before.length === after.length &&
    before.every(({ key, value }, rank) => key === after[rank]?.key && value === after[rank].value)
  );
}

/**
 * Notes what the translations that an edit or a publishing touched were made from, since the game can no longer show it. A file that
 * cannot be written undoes neither: the answer says why.
 */
export async function noteOutdated(
  project: Project,
  before: JsonObject,
  after: JsonObject,
  published: JsonObject = before,
): Promise<Phrase | undefined> {
  try {
    if (project.languages().length === 1) return undefined;
    const [was, data] = [changedPart(before, after), changedPart(after, before)];
    const schemas = publishedSchemas(project);
    if (!textsOf(data, schemas).some(({ value }) => isObject(value))) return undefined;
    const context = { ...scriptContext(project, after), data, schemas };
    if (areSame(stringRows({ ...context, data: was }), stringRows(context))) return undefined;
    const earlier = sameRecords(published, was);
    await sourcesFile(project).update((known) =>
      context.languages.slice(1).reduce((sources, language) => {
        const stamps = stampsAfterEdit(
          translatedRows({ ...context, data: was }, language, earlier, known),
          translatedRows(context, language, {}, {}),
          own(known, language),
        );
        return Object.keys(stamps).length > 0
          ? objectOf([...entriesOf(sources), [language, { ...own(sources, language), ...stamps }] as const])
          : sources;
      }, known),
    );
    return undefined;
  } catch (error) {
    const { en, fr } = toFailure(error).words;
    return phrase(
      `Outdated translations could not be noted. ${en}`,
      `Les traductions périmées n’ont pas pu être notées. ${fr}`,
    );
  }
}
