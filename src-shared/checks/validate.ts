import { asObject, entriesOf, type JsonObject, own } from '../change/json';
import { memoize, memoizeByRecords } from '../change/memo';
import { sectionOf } from '../data/collections';
import { type Finding, finding, isError } from '../data/finding';
import { BASE_SCHEMA, type Format, formatOf } from '../data/format';
import { idFault } from '../data/names';
import { ownSchemaOf, type ProjectContext } from '../data/project-context';
import { type SectionSurvey, surveySections } from '../data/section-survey';
import { needsNewerSchema, unreadInWorld } from '../data/unread-findings';
import { tableFindings } from '../tables/findings';
import { checkReferences } from './references';
import { checkStory, type OtherUses } from './story-checks';

export function isUnderSoundRoot(path: string, soundRoot: string): boolean {
  return path.startsWith(soundRoot) && !path.split(/[/\\]/).includes('..');
}

const clipChecker = memoize(({ soundFiles, soundRoot }: ProjectContext) => {
  const files = new Set(soundFiles);
  return memoizeByRecords(
    (clips): Finding[] =>
      entriesOf(clips).flatMap(([id, clip]) => {
        const { path } = asObject(clip);
        const at = ['audio_clips', id, 'path'];
        if (typeof path !== 'string') return [];
        if (!isUnderSoundRoot(path, soundRoot)) {
          return finding(
            'path_outside_project',
            at,
            `"${path}" is not under ${soundRoot}, so it would work on one machine only.`,
            `« ${path} » n’est pas sous ${soundRoot} : il ne marcherait que sur un poste.`,
          );
        }
        if (files.has(path.normalize('NFC'))) return [];
        return finding(
          'missing_audio_file',
          at,
          `"${path}" is not in this folder, or differs in letter case. It may only be missing here.`,
          `« ${path} » n’est pas dans ce dossier, ou la casse diffère. Il ne manque peut-être qu’ici.`,
        );
      }),
    (_id, before, after) => asObject(before).path !== asObject(after).path,
  );
});

function checkVersion({ schema_version: version }: JsonObject): Finding[] {
  return version === undefined || Number.isInteger(version)
    ? []
    : [finding('invalid_value', ['schema_version'], 'Expected a whole number.', 'Attendu : un nombre entier.')];
}

/** Top-level keys that this schema or this world does not read. */
function checkSections(data: JsonObject, surveys: readonly SectionSurvey[], format: Format): Finding[] {
  const { start, inventory } = asObject(data.world);
  if (format.version === BASE_SCHEMA)
    return start === undefined && inventory === undefined ? [] : [needsNewerSchema(['world'])];
  return surveys
    .filter(({ name, ids }) => ids.size > 0 && (sectionOf(name)?.world ?? format.world) !== format.world)
    .map(({ name }) => unreadInWorld([name], name, format));
}

function otherUses(surveys: readonly SectionSurvey[]): OtherUses {
  const links = surveys.flatMap((survey) => survey.linksOutsidePlay);
  return { reads: links.filter(({ how }) => how !== 'write'), writes: links.filter(({ how }) => how === 'write') };
}

function checkAcross(
  data: JsonObject,
  surveys: readonly SectionSurvey[],
  { contract, tables }: ProjectContext,
): Finding[] {
  const format = formatOf(data);
  // A team's file keeps the ids that it has, dots and all, unless addresses must hold them.
  const isFreeId = ({ name }: SectionSurvey, { path }: Finding): boolean =>
    path.length === 2 &&
    own(tables, name) !== undefined &&
    !ownSchemaOf(name, format) &&
    idFault(String(path[1]), format) !== undefined;
  const findings = [
    ...surveys.flatMap((survey) => survey.findings.filter((found) => !isFreeId(survey, found))),
    ...checkReferences(surveys, format),
    ...checkSections(data, surveys, format),
  ];
  for (const { sounds } of surveys) {
    for (const path of sounds) {
      const event = String(path.at(-1));
      if (own(contract.events, event)) continue;
      findings.push(
        finding(
          'unknown_sound_event',
          path,
          `The audio contract does not list "${event}". It may be behind the game’s code.`,
          `Le contrat audio ne cite pas « ${event} ». Il est peut-être en retard sur le code du jeu.`,
        ),
      );
    }
  }
  return [...findings, ...checkStory(data, otherUses(surveys))];
}

interface Checked {
  readonly parts: readonly unknown[];
  readonly findings: readonly Finding[];
}

/** Typing a name changes no survey, so the findings of the keystroke before still stand. */
const lastChecked = new WeakMap<ProjectContext, Checked>();

/** The findings of a master or a draft that need no sound file opened and no room walked, errors first. */
export function validate(data: JsonObject, projectContext: ProjectContext): readonly Finding[] {
  const surveys = surveySections(data, projectContext.schemas);
  const clips = clipChecker(projectContext)(asObject(data.audio_clips));
  const tables = tableFindings(data, projectContext);
  const parts = [...surveys, clips, ...tables];
  const last = lastChecked.get(projectContext);
  if (last?.parts.length === parts.length && last.parts.every((part, i) => part === parts[i])) return last.findings;
  const all = [...checkVersion(data), ...checkAcross(data, surveys, projectContext), ...clips, ...tables.flat()];
  const findings = [...all.filter(isError), ...all.filter((found) => !isError(found))];
  lastChecked.set(projectContext, { parts, findings });
  return findings;
}
