import type { ReactNode } from 'react';
import { composeName, convertFile, type FileFacts, ORIGINALS } from '../../../src-shared/audio/api';
import { warningsOf } from '../../../src-shared/audio/faults';
import { loopWords } from '../../../src-shared/audio/words';
import { useCanEdit } from '../../data/edit';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { useRoute } from '../../project/route';
import { useProjectContext } from '../../project/session';
import { call } from '../../project/transport';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { toast } from '../../ui/toast';
import { useAttempt } from '../../ui/use-attempt';
import { openClip } from '../routes';

/** What is wrong with a file, or will surprise in the game, with the mend where Hatchery has one. */
export function FileNotices({ file }: { file: FileFacts }): ReactNode {
  const [t, canEdit, { soundRoot }] = [useT(), useCanEdit(), useProjectContext()];
  const { busy, status, attempt } = useAttempt(t('Working…', 'En cours…'));
  const { path, problem, canConvert, sound } = file;
  const originals = soundRoot.slice('res://'.length) + ORIGINALS;
  const mendButton = (label: string, endpoint: typeof convertFile, done: string): ReactNode => {
    const mend = async (): Promise<void> => {
      await draftDocument.sync();
      const { id } = await call(endpoint, { path });
      toast(done, { tone: 'success' });
      if (id !== undefined && useRoute.getState().path[1] === path) openClip(id);
    };
    return (
      canEdit && (
        <div>
          <Button disabled={busy} onClick={() => attempt(mend)}>
            {label}
          </Button>
        </div>
      )
    );
  };
  return (
    <>
      {problem && <Notice tone="warning">{t(problem.words)}</Notice>}
      {canConvert &&
        mendButton(
          t('Convert to WAV, and keep the original', 'Convertir en WAV, et garder l’original'),
          convertFile,
          t(`Converted. The original is in ${originals}.`, `Converti. L’original est dans ${originals}.`),
        )}
      {warningsOf(file).map(({ code, words }) => (
        <div key={code} className="stack">
          <Notice tone="warning">{t(words)}</Notice>
          {code === 'decomposed_name' &&
            mendButton(t('Rename the file', 'Renommer le fichier'), composeName, t('Renamed.', 'Renommé.'))}
        </div>
      ))}
      {sound?.loop && <Notice>{loopWords(sound.loop, sound.rate, t)}</Notice>}
      {status}
    </>
  );
}
