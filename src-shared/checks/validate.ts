import { type JsonObject, own } from '../change/json';
import { memoizeByParts } from '../change/memo';
import { type Finding, isError } from '../data/finding';
import { type Format, formatOf } from '../data/format';
import { idFault } from '../data/names';
import type { ProjectContext } from '../data/project-context';
import { ownSchemaOf } from '../data/record-fields';
import { type SectionSurvey, surveySections } from '../data/section-survey';
import { tableFindings } from '../tables/findings';
import { checkSections, checkVersion } from './format-checks';
import { checkReferences } from './references';
import { checkClipPaths, checkSoundEvents } from './sound-checks';
import { checkStory, type OtherUses } from './story-checks';

function otherUses(surveys: readonly SectionSurvey[]): OtherUses {
  const links = surveys.flatMap((survey) => survey.linksOutsidePlay);
  return { reads: links.filter(({ how }) => how !== 'write'), writes: links.filter(({ how }) => how === 'write') };
}

/** A team's file keeps the ids that it has, dots and all, unless addresses must hold them. */
function findingsOf({ name, findings }: SectionSurvey, { tables }: ProjectContext, format: Format): readonly Finding[] {
  if (own(tables, name) === undefined || ownSchemaOf(name, format)) return findings;
  return findings.filter(({ path }) => path.length !== 2 || idFault(String(path[1]), format) === undefined);
}

const remembered = memoizeByParts<readonly Finding[]>();

/** The findings of a master or a draft that need no sound file opened and no room walked, errors first. */
export function validate(data: JsonObject, context: ProjectContext): readonly Finding[] {
  const [surveys, clips] = [surveySections(data, context.schemas), checkClipPaths(data, context)];
  const tables = tableFindings(data, context);
  // Typing a name changes no survey, so the findings of the keystroke before still stand.
  return remembered([context, clips, ...surveys, ...tables], () => {
    const format = formatOf(data);
    const all = [
      ...checkVersion(data),
      ...surveys.flatMap((survey) => findingsOf(survey, context, format)),
      ...checkReferences(surveys, format),
      ...checkSections(data, surveys, format),
      ...checkSoundEvents(surveys, context),
      ...checkStory(data, otherUses(surveys)),
      ...clips,
      ...tables.flat(),
    ];
    return [...all.filter(isError), ...all.filter((found) => !isError(found))];
  });
}
