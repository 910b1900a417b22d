import type { JsonObject } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';

interface Games {
  readonly before: JsonObject;
  readonly after: JsonObject;
  /** What is left of the draft; `after` itself where nothing is. */
  readonly draft: JsonObject;
  readonly schemas: JsonObject;
}

/** Makes the plan follow a publishing that is done. A plan that cannot be written does not undo it: the answer says why. */
export async function followPublishing(
  project: Project,
  { before, after, draft, schemas }: Games,
): Promise<Phrase | undefined> {
  try {
    const plan = planOf(project);
    const [{ withRunsFollowing }, { withReferencesFollowing }, { withCommentsFollowing }, { publishingOf }] =
      await Promise.all([
        import('../../src-shared/play/follow-runs'),
        import('../../src-shared/narrative/writing/follow-plan'),
        import('../../src-shared/narrative/writing/follow-comments'),
        import('../../src-shared/narrative/writing/references'),
      ]);
    const publishing = publishingOf(before, after, schemas);
    const follow = (value: JsonObject): JsonObject =>
      withCommentsFollowing(
        withReferencesFollowing(withRunsFollowing(value, before, after, draft), publishing),
        publishing,
      );
    const { value } = plan.read();
    if (follow(value) !== value) await plan.update(follow);
    return undefined;
  } catch (error) {
    const { en, fr } = toFailure(error).words;
    return phrase(
      `The plan and its saved runs could not follow. ${en}`,
      `Le plan et ses parcours enregistrés n’ont pas pu suivre. ${fr}`,
    );
  }
}
