import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseJson } from '../../src-shared/change/parse';
import { readGameRun } from '../../src-shared/levels/game-run';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { chooseFiles } from '../ui/files';
import { toast, toastFailure } from '../ui/toast';
import { type Play, replay } from './playtest';

/** Replays the file that a debug build of the game has kept. */
export function OpenGameRun({ play }: { play: Play }): ReactNode {
  const t = useT();
  const label = t('Open a run from the game…', 'Ouvrir un parcours du jeu…');
  const open = async (): Promise<void> => {
    const [file] = await chooseFiles('.json');
    if (!file) return;
    const { actions, isWhole } = readGameRun(parseJson(await file.text(), file.name), file.name, play.game.data);
    replay(actions, play.source);
    if (!isWhole)
      toast(
        t(
          'The game did not keep all of this run: it was too long, or went on from the save of a release build.',
          'Le jeu n’a pas gardé tout ce parcours : il était trop long, ou reprenait la sauvegarde d’une version finale.',
        ),
      );
  };
  const run = (): void => void open().catch(toastFailure);
  useActions([{ label, icon: FolderOpen, run }]);
  return (
    <Button icon={FolderOpen} onClick={run}>
      {label}
    </Button>
  );
}
