import { CornerLeftUp, Folder } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type * as z from 'zod';
import { type folderListingSchema, listFolders, pickFolder } from '../../src-shared/project/api';
import { useT } from '../project/preferences';
import { useSession } from '../project/session';
import { call } from '../project/transport';
import { Dialog, showDialog } from '../ui/Dialog';
import { Badge } from '../ui/Notice';
import { toastFailure } from '../ui/toast';
import { useAttempt } from '../ui/use-attempt';

interface FolderDialogProps {
  readonly title: string;
  readonly verb: string;
  onChoose(folder: string): unknown;
  onClose(): void;
}

function FolderDialog({ title, verb, onChoose, onClose }: FolderDialogProps): ReactNode {
  const t = useT();
  const [folder, setFolder] = useState<string>();
  const [listing, setListing] = useState<z.infer<typeof folderListingSchema>>();
  const { busy, attempt, status } = useAttempt(t('Opening…', 'Ouverture…'));
  useEffect(() => {
    let isLatest = true;
    // A folder that is half typed, or still to make, has nothing to list.
    void call(listFolders, { folder })
      .catch(() => undefined)
      .then((found) => isLatest && setListing(found));
    return () => {
      isLatest = false;
    };
  }, [folder]);
  const path = folder ?? listing?.folder ?? '';
  const run = (): void =>
    attempt(async () => {
      await onChoose(path);
      onClose();
    });
  return (
    <Dialog title={title} onClose={onClose} submit={{ label: verb, disabled: busy || path === '', run }}>
      <div className="row">
        <input
          className="input grow"
          aria-label={t('Folder', 'Dossier')}
          spellCheck={false}
          value={path}
          onChange={({ target }) => setFolder(target.value)}
        />
        {listing?.isProject && <Badge tone="success">{t('A project', 'Un projet')}</Badge>}
      </div>
      <div className="folder-list box scroll">
        {listing?.parent !== undefined && (
          <button type="button" className="list-item" onClick={() => setFolder(listing.parent)}>
            <CornerLeftUp aria-hidden />
            {t('Parent folder', 'Dossier parent')}
          </button>
        )}
        {listing?.folders.map((entry) => (
          <button key={entry.folder} type="button" className="list-item" onClick={() => setFolder(entry.folder)}>
            <Folder aria-hidden />
            {entry.name}
          </button>
        ))}
        {!listing && (
          <p className="muted">{t('No folder has this name yet.', 'Aucun dossier ne porte encore ce nom.')}</p>
        )}
      </div>
      {status}
    </Dialog>
  );
}

/** The system's dialog in the desktop window; the studio's own in a browser, which may not tell a folder's path. */
export function chooseFolder(title: string, verb: string, onChoose: (folder: string) => unknown): void {
  if (useSession.getState().session?.host === 'desktop') {
    call(pickFolder, {})
      .then(({ folder }) => folder === undefined || onChoose(folder))
      .catch(toastFailure);
  } else showDialog((close) => <FolderDialog title={title} verb={verb} onChoose={onChoose} onClose={close} />);
}
