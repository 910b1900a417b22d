import type { JsonObject } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';

/** Makes the saved runs follow a publishing that is done. A plan that cannot be written does not undo it: the answer says why. */
export async function followPublishing(
  project: Project,
  before: JsonObject,
  after: JsonObject,
): Promise<Phrase | undefined> {
  try {
    const plan = planOf(project);
    const { value } = plan.read();
    if (value.runs === undefined) return undefined;
    const { withRunsFollowing } = await import('../../src-shared/play/follow-runs');
    if (withRunsFollowing(value, before, after) !== value)
      await plan.update((latest) => withRunsFollowing(latest, before, after));
    return undefined;
  } catch (error) {
    const { en, fr } = toFailure(error).words;
    return phrase(`The saved runs could not follow. ${en}`, `Les parcours enregistrés n’ont pas pu suivre. ${fr}`);
  }
}
