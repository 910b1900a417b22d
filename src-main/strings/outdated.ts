import type { JsonObject } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { translatedRows } from '../../src-shared/strings/progress';
import { projectContextOf } from '../data/project-context';
import type { Project } from '../project/project';
import { scriptContext } from '../script/context';
import { sourcesFile } from './sources';

/**
 * Notes which translations a publishing has left behind, since the published game can no longer show it. A file that
 * cannot be written does not undo the publishing: the answer says why.
 */
export async function noteOutdated(
  project: Project,
  before: JsonObject,
  after: JsonObject,
): Promise<Phrase | undefined> {
  try {
    const context = { ...scriptContext(project, after), schemas: projectContextOf(project).schemas };
    const file = sourcesFile(project);
    for (const language of context.languages.slice(1)) {
      const known = file.read();
      const stamps = translatedRows(context, language, before, known)
        .filter(({ key, stamp, status }) => status === 'outdated' && known[language]?.[key] !== stamp)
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
