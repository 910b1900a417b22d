import type { JsonObject } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { planOf, updatePlan } from '../project/plan';
import type { Project } from '../project/project';
import type { FileWrite } from '../project/replace-files';

interface Games {
  readonly before: JsonObject;
  readonly after: JsonObject;
  /** What is left of the draft; `after` itself where nothing is. */
  readonly draft: JsonObject;
  readonly schemas: JsonObject;
}

/**
 * Calls `publish` with the plan that follows the new game, so that a kill leaves both old or both new. A plan that cannot
 * be written does not stop the publishing: the answer says why.
 */
export async function publishWithPlan(
  project: Project,
  { before, after, draft, schemas }: Games,
  publish: (plan?: FileWrite) => Promise<void>,
): Promise<Phrase | undefined> {
  let isPublished = false;
  let notice: Phrase | undefined;
  try {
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
    const { value } = planOf(project).read();
    if (follow(value) !== value)
      await updatePlan(project, follow, undefined, async (plan) => {
        await publish(plan);
        isPublished = true;
      });
  } catch (error) {
    const { en, fr } = toFailure(error).words;
    notice = phrase(
      `The plan and its saved runs could not follow. ${en}`,
      `Le plan et ses parcours enregistrés n’ont pas pu suivre. ${fr}`,
    );
    // A failed write may have left its journal.
    await project.journal.rollBack();
  }
  if (!isPublished) await publish();
  return notice;
}
