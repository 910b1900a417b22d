import type { FileLookup } from '../audio/faults';
import { soundFindings } from '../audio/findings';
import { asObject, type JsonObject } from '../change/json';
import { validate } from '../checks/validate';
import type { Finding } from '../data/finding';
import type { ProjectContext } from '../data/project-context';
import { imageFindings } from '../images/findings';
import { LayoutChecker } from '../paths/findings';
import { takeFindings } from '../voice/findings';

/** Checks one game after another. An edit that changes no finding gives the very same list, so nothing is drawn again. */
export class GameChecker {
  private readonly layouts = new LayoutChecker();
  private last: { own: readonly Finding[]; summary: string; all: readonly Finding[] } | undefined;

  /** Every finding of a master or a draft: the data's own, errors first, then the warnings of the features that stand on it. */
  check(
    data: JsonObject,
    projectContext: ProjectContext,
    lookUp: FileLookup,
    isMissingImage: (path: string) => boolean,
  ): readonly Finding[] {
    const own = validate(data, projectContext);
    const warnings = [
      ...soundFindings(data, projectContext, lookUp),
      ...takeFindings(data, projectContext, lookUp),
      ...this.layouts.check(asObject(data.rooms)),
      ...imageFindings(data, projectContext.schemas, isMissingImage),
    ];
    const summary = JSON.stringify(warnings);
    if (this.last?.own !== own || this.last.summary !== summary)
      this.last = { own, summary, all: [...own, ...warnings] };
    return this.last.all;
  }
}
