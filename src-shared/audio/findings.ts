import { asObject, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { dotted, getAt, type Path } from '../change/path';
import { type Finding, finding } from '../data/finding';
import type { Survey } from '../data/links';
import { surveySections } from '../data/section-survey';
import type { Surroundings } from '../data/surroundings';
import { settingOfUse } from './clip-uses';
import { aboutFile, type FileLookup, fileFault, fileOf, settingFault, warningsOf } from './faults';
import { pathOfClip } from './sync';

/** Each place that holds clips, with the clips that it holds. */
const settingsIn = memoize(({ links }: Survey) => {
  const settings = new Map<string, { path: Path; clips: string[] }>();
  for (const link of links) {
    if (link.collection !== 'audio_clips') continue;
    const path = settingOfUse(link.path);
    const setting = settings.get(dotted(path)) ?? { path, clips: [] };
    settings.set(dotted(path), setting);
    setting.clips.push(link.id);
  }
  return [...settings.values()];
});

function clipFindings(data: JsonObject, id: string, surroundings: Surroundings, lookUp: FileLookup): Finding[] {
  const [clip, at] = [getAt(data, ['audio_clips', id]), ['audio_clips', id, 'path']];
  if (clip !== undefined && asObject(clip).path === undefined)
    return [
      finding('unusable_audio_file', at, 'It is in use, and has no file.', 'Il est employé, et n’a pas de fichier.'),
    ];
  const file = fileOf(clip, surroundings, lookUp);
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
      'Ce chemin a des accents décomposés, et un jeu exporté ne le trouvera pas. Ouvrez l’onglet Audio ou lancez « audio sync », puis publiez.',
    ),
  ];
}

/** Warnings for what is meant to be heard and will not be, on the setting or on the clip. */
export function soundFindings(data: JsonObject, surroundings: Surroundings, lookUp: FileLookup): Finding[] {
  const [findings, used] = [[] as Finding[], new Set<string>()];
  for (const { path, clips } of surveySections(data, surroundings.schemas).flatMap(settingsIn)) {
    const setting = asObject(getAt(data, path));
    if (setting.mode === 'silent' || setting.mode === 'inherit') continue;
    for (const clip of clips) used.add(clip);
    const words = setting.mode === 'custom' && settingFault(setting)?.words;
    if (words) findings.push(finding('mute_sound', path, words.en, words.fr));
  }
  return [...findings, ...[...used].flatMap((id) => clipFindings(data, id, surroundings, lookUp))];
}
