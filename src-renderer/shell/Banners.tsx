import { FileWarning } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { stringifyJson } from '../../src-shared/change/json';
import type { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { restoreBackup } from '../../src-shared/project/api';
import { DOCUMENTS, draftDocument } from '../project/documents';
import { Outlet } from '../project/features';
import { useT } from '../project/preferences';
import { switchProject, useProjectContext, useReadOnly, useSession } from '../project/session';
import type { SyncedDocument } from '../project/synced-document';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { download } from '../ui/files';
import { Empty, Notice } from '../ui/Notice';
import { dateAndTime } from '../ui/time';
import { toast, toastFailure } from '../ui/toast';

function RestoreButton({ failure, onRestored }: { failure: Failure; onRestored?: () => void }): ReactNode {
  const t = useT();
  const { file, backup_time: time } = failure.details;
  if (typeof file !== 'string' || typeof time !== 'number') return null;
  const restore = async (): Promise<void> => {
    const { kept } = await call(restoreBackup, { file });
    const where = kept && t(` The damaged file is kept as ${kept}.`, ` Le fichier abîmé est gardé sous ${kept}.`);
    toast(t('Restored.', 'Restauré.') + where, { tone: 'success' });
    onRestored?.();
  };
  return (
    <Button
      kind="primary"
      title={t('The damaged file is kept in .hatchery/backups.', 'Le fichier abîmé est gardé dans .hatchery/backups.')}
      onClick={() => restore().catch(toastFailure)}
    >
      {t('Restore the backup of', 'Restaurer la sauvegarde du')} {dateAndTime(time, t)}
    </Button>
  );
}

export function CannotOpen(): ReactNode {
  const t = useT();
  const { failure, session } = useSession();
  return (
    <main className="full-page stack">
      <Empty
        icon={FileWarning}
        title={t(
          'The project cannot be opened. No file was changed.',
          'Le projet ne peut pas s’ouvrir. Aucun fichier n’a été modifié.',
        )}
        actions={
          <>
            {failure && <RestoreButton failure={failure} onRestored={() => location.reload()} />}
            <Button onClick={() => location.reload()}>{t('Try again', 'Réessayer')}</Button>
            {session?.canOpen && (
              <Button onClick={() => switchProject(undefined)}>
                {t('Open another project', 'Ouvrir un autre projet')}
              </Button>
            )}
          </>
        }
      >
        {failure && t(failure.words)}
      </Empty>
    </main>
  );
}

const WITH_COPY = phrase(
  'Your work stays here, and in a recovery copy that comes back when you open the project here again.',
  'Votre travail reste ici, et dans une copie de secours qui revient quand vous rouvrez le projet ici.',
);
const WITHOUT_COPY = phrase(
  'Your work is only in this window, which has no room for a recovery copy. Keep it open, or download a copy.',
  'Votre travail n’est que dans cette fenêtre, sans place pour une copie de secours. Gardez-la ouverte, ou téléchargez une copie.',
);

function EarlierPort(): ReactNode {
  const t = useT();
  const port = useSession(({ session }) => session?.earlierPort);
  const [isDismissed, setDismissed] = useState(false);
  if (port === undefined || isDismissed) return null;
  return (
    <Notice actions={<Button onClick={() => setDismissed(true)}>{t('Dismiss', 'Masquer')}</Button>}>
      {t(
        `This project last ran on port ${port}. If you closed it there with work that was not saved, run "hatchery serve" on it with --port ${port} to get that back.`,
        `Ce projet utilisait le port ${port}. Si vous l’y avez fermé avec du travail non enregistré, lancez « hatchery serve » avec --port ${port} pour le récupérer.`,
      )}
    </Notice>
  );
}

function DocumentBanner({ document }: { document: SyncedDocument }): ReactNode {
  const t = useT();
  const failure = document.use((state) => state.failure);
  const unsaved = document.use((state) => state.unsaved);
  const hasCopy = document.use((state) => state.hasCopy);
  const locked = document.use((state) => state.locked);
  const shownAbove = useSession((state) => state.failure?.message === failure?.message);
  if (locked) return <Notice tone="warning">{t(locked)}</Notice>;
  if (!failure || (!unsaved && (shownAbove || failure.code === 'unreachable'))) return null;
  const actions = (
    <>
      <RestoreButton failure={failure} />
      {unsaved && (
        <Button
          onClick={() => download(`${document.name}.json`, stringifyJson(document.value, '  '), 'application/json')}
        >
          {t('Download a copy', 'Télécharger une copie')}
        </Button>
      )}
      <Button onClick={() => document.sync()}>{t('Try again', 'Réessayer')}</Button>
    </>
  );
  return (
    <Notice tone="danger" actions={actions}>
      {unsaved && (
        <strong>
          {t('Not saved yet.', 'Pas encore enregistré.')} {t(hasCopy ? WITH_COPY : WITHOUT_COPY)}{' '}
        </strong>
      )}
      {t(failure.words)}
    </Notice>
  );
}

/** What is wrong with the files, said for as long as it lasts. */
export function Banners(): ReactNode {
  const t = useT();
  const readOnly = useReadOnly();
  const failure = useSession((state) => state.failure);
  const { notices } = useProjectContext();
  const isSaidBelow = draftDocument.use((draft) => draft.unsaved && draft.failure !== undefined);
  return (
    <section className="banners no-print" aria-label={t('Notices', 'Avis')}>
      {failure && !isSaidBelow && (
        <Notice tone="danger" actions={<RestoreButton failure={failure} />}>
          {t(failure.words)}
        </Notice>
      )}
      {!readOnly && DOCUMENTS.map((document) => <DocumentBanner key={document.name} document={document} />)}
      <EarlierPort />
      <Outlet name="banners" props={{}} />
      {notices.slice(0, 3).map((notice) => (
        <Notice key={notice.en} tone="warning">
          {t(notice)}
        </Notice>
      ))}
    </section>
  );
}
