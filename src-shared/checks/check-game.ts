import type { FileLookup } from '../audio/faults';
import { soundFindings } from '../audio/findings';
import { asObject, type JsonObject } from '../change/json';
import type { Finding } from '../data/finding';
import type { ProjectContext } from '../data/project-context';
import { imageFindings } from '../images/findings';
import { layoutFindings } from '../paths/findings';
import { validate } from './validate';

/** An edit that changes no finding gives the very same list, so that what shows it is not drawn again. */
const lastLists = new WeakMap<readonly Finding[], { summary: string; all: readonly Finding[] }>();

/** Every finding of a master or a draft: the data's own, errors first, then the warnings of the features that stand on it. */
export function checkGame(
  data: JsonObject,
  projectContext: ProjectContext,
  lookUp: FileLookup,
  isMissingImage: (path: string) => boolean,
): readonly Finding[] {
  const own = validate(data, projectContext);
  const warnings = [
    ...soundFindings(data, projectContext, lookUp),
    ...layoutFindings(asObject(data.rooms)),
    ...imageFindings(data, projectContext.schemas, isMissingImage),
  ];
  const [summary, last] = [JSON.stringify(warnings), lastLists.get(own)];
  const all = last?.summary === summary ? last.all : [...own, ...warnings];
  lastLists.set(own, { summary, all });
  return all;
}
