import { asObject, type Json, type JsonObject, own } from '../change/json';
import { byName, memoize, memoizeByRecords } from '../change/memo';
import { getAt } from '../change/path';
import { type Finding, finding } from '../data/finding';
import type { Survey } from '../data/links';
import type { ProjectContext } from '../data/project-context';
import { surveySections } from '../data/section-survey';
import { settingsIn } from './clip-uses';
import { aboutFile, type FileLookup, fileFault, fileOf, settingFault, warningsOf } from './faults';
import { pathOfClip } from './sync';

function clipFindings(
  clip: Json | undefined,
  id: string,
  projectContext: ProjectContext,
  lookUp: FileLookup,
): Finding[] {
  const at = ['audio_clips', id, 'path'];
  if (clip !== undefined && asObject(clip).path === undefined)
    return [
      finding('unusable_audio_file', at, 'It is in use, and has no file.', 'Il est employé, et n’a pas de fichier.'),
    ];
  const file = fileOf(clip, projectContext, lookUp);
  // The data's own checks report a missing clip or file.
  if (!file) return [];
  const [fault, path] = [fileFault(file), pathOfClip(clip)];
  if (fault) {
    const { en, fr } = aboutFile(path, fault).words;
    return [finding('unusable_audio_file', at, `Mute in the game. ${en}`, `Muet dans le jeu. ${fr}`)];
  }
  const findings = warningsOf(file)
    .map((warning) => aboutFile(path, warning).words)
    .map(({ en, fr }) => finding('suspect_audio_file', at, en, fr));
  if (path === path.normalize('NFC')) return findings;
  return [
    ...findings,
    finding(
      'suspect_audio_file',
      at,
      'This path has decomposed accents, and an exported game will not find it. Open the Audio tab or run "audio sync", then publish.',
      'Ce chemin a des accents décomposés, et un jeu exporté ne le trouvera pas. Ouvrez l’onglet Audio ou lancez « audio sync », puis publiez.',
    ),
  ];
}

/** The warnings of one section's settings, and the clips that they mean to play. Typing elsewhere leaves them as they are. */
const checkSettings = memoize((survey: Survey) =>
  memoize((section: JsonObject) => {
    const findings: Finding[] = [];
    const played = new Set<string>();
    for (const { path, clips } of settingsIn(survey)) {
      const setting = asObject(getAt(section, path.slice(1)));
      if (setting.mode === 'silent' || setting.mode === 'inherit') continue;
      for (const clip of clips) played.add(clip);
      const words = setting.mode === 'custom' && settingFault(setting)?.words;
      if (words) findings.push(finding('mute_sound', path, words.en, words.fr));
    }
    return { findings, played };
  }),
);

/** The findings of the clips that a section plays. Each clip is looked at once for as long as no path changes. */
const clipChecker = memoize((lookUp: FileLookup) =>
  memoize((projectContext: ProjectContext) =>
    memoizeByRecords(
      (clips) => {
        const findingsOf = byName((id) => clipFindings(own(clips, id), id, projectContext, lookUp));
        return memoize((played: ReadonlySet<string>) => [...played].flatMap(findingsOf));
      },
      (_id, before, after) => asObject(before).path !== asObject(after).path,
    ),
  ),
);

/** Warnings for what is meant to be heard and will not be, on the setting or on the clip. */
export function soundFindings(data: JsonObject, projectContext: ProjectContext, lookUp: FileLookup): Finding[] {
  const sections = surveySections(data, projectContext.schemas).map((survey) =>
    checkSettings(survey)(asObject(own(data, survey.name))),
  );
  const ofClips = clipChecker(lookUp)(projectContext)(asObject(data.audio_clips));
  return [
    ...sections.flatMap(({ findings }) => findings),
    ...new Set(sections.flatMap(({ played }) => ofClips(played))),
  ];
}
