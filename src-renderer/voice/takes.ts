import { busGain } from '../../src-shared/audio/director/mixer';
import { byName, memoize } from '../../src-shared/change/memo';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { type Take, takesAmong, takesIn } from '../../src-shared/voice/takes';
import { useMixer } from '../audio/sound/buses';
import { useProjectContext } from '../project/session';
import { fetchSound } from '../project/transport';
import { toastFailure } from '../ui/toast';

export const allTakes: (projectContext: ProjectContext) => readonly Take[] = memoize(
  ({ soundFiles, soundRoot }: ProjectContext) => takesAmong(soundFiles, soundRoot),
);

const byLanguage = memoize((projectContext: ProjectContext) =>
  byName((language) => new Map([...takesIn(allTakes(projectContext), language)].map(([id, { path }]) => [id, path]))),
);

/** The `res://` path of each line's recording, by the line's id. */
export function useTakes(language: string): ReadonlyMap<string, string> {
  return byLanguage(useProjectContext())(language);
}

const player = new Audio();
let playing: object | undefined;

export function stopTakes(): void {
  playing = undefined;
  player.pause();
}

/** Plays recordings one after another, in place of whatever was playing. */
export async function playTakes(paths: readonly string[]): Promise<void> {
  stopTakes();
  playing = paths;
  for (const path of paths) {
    try {
      const bytes = await fetchSound(path);
      if (playing !== paths) return;
      URL.revokeObjectURL(player.src);
      player.src = URL.createObjectURL(new Blob([bytes]));
      player.volume = busGain(useMixer.getState(), 'Master');
      await player.play();
      await new Promise((done) => Object.assign(player, { onended: done, onpause: done }));
    } catch (error) {
      const isInterrupted = error instanceof DOMException && ['AbortError', 'NotAllowedError'].includes(error.name);
      if (!isInterrupted) toastFailure(error instanceof DOMException ? unplayable(path) : error);
    }
    if (playing !== paths) return;
  }
}

function unplayable(path: string): Failure {
  return new Failure(
    'unreadable',
    phrase(`${path} cannot be played. Export it again.`, `${path} ne peut pas être joué. Exportez-le à nouveau.`),
  );
}
