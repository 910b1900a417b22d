import { asObject, entriesOf, type JsonObject, own } from '../change/json';
import { memoize, memoizeByRecords } from '../change/memo';
import { type Finding, finding } from '../data/finding';
import type { ProjectContext } from '../data/project-context';
import type { SectionSurvey } from '../data/section-survey';
import { isAmongSounds } from '../project/sound-folders';

const clipChecker = memoize((context: ProjectContext) => {
  const { soundFiles, soundRoot } = context;
  const files = new Set(soundFiles);
  return memoizeByRecords(
    (clips): Finding[] =>
      entriesOf(clips).flatMap(([id, clip]) => {
        const { path } = asObject(clip);
        const at = ['audio_clips', id, 'path'];
        if (typeof path !== 'string') return [];
        if (!isAmongSounds(path, context)) {
          return finding(
            'path_outside_project',
            at,
            `"${path}" is not under ${soundRoot} or a folder of sounds that hatchery.json lists, so it would work on one machine only.`,
            `« ${path} » n’est ni sous ${soundRoot} ni dans un dossier de sons que cite hatchery.json : il ne marcherait que sur un poste.`,
          );
        }
        if (files.has(path.normalize('NFC'))) return [];
        return finding(
          'missing_audio_file',
          at,
          `"${path}" is not in this folder, or differs in letter case. It may only be missing here.`,
          `« ${path} » n’est pas dans ce dossier, ou la casse diffère. Il ne manque peut-être qu’ici.`,
        );
      }),
    (_id, before, after) => asObject(before).path !== asObject(after).path,
  );
});

/** The same list is given for as long as no clip's path changes. */
export function checkClipPaths(data: JsonObject, context: ProjectContext): readonly Finding[] {
  return clipChecker(context)(asObject(data.audio_clips));
}

export function checkSoundEvents(surveys: readonly SectionSurvey[], { contract }: ProjectContext): Finding[] {
  const findings: Finding[] = [];
  for (const { sounds } of surveys) {
    for (const path of sounds) {
      const event = String(path.at(-1));
      if (own(contract.events, event)) continue;
      findings.push(
        finding(
          'unknown_sound_event',
          path,
          `The audio contract does not list "${event}". It may be behind the game’s code.`,
          `Le contrat audio ne cite pas « ${event} ». Il est peut-être en retard sur le code du jeu.`,
        ),
      );
    }
  }
  return findings;
}
