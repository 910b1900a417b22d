import { type ReactNode, useState } from 'react';
import { exportSite } from '../../src-shared/project/api';
import { LatestChanges } from '../data/HistoryDialog';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Checkbox } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { toast } from '../ui/toast';
import { useAttempt } from '../ui/use-attempt';
import { chooseFolder } from './FolderDialog';

export function SiteDialog({ projectFolder, onClose }: { projectFolder: string; onClose(): void }): ReactNode {
  const t = useT();
  const [folder, setFolder] = useState(`${projectFolder}-site`);
  const [withPlan, setWithPlan] = useState(false);
  const [withChanges, setWithChanges] = useState(false);
  const { busy, attempt, status } = useAttempt(t('Writing the site…', 'Écriture du site…'));
  const run = (): void =>
    attempt(async () => {
      const made = await call(exportSite, { folder, withPlan, withChanges });
      toast(
        t(
          `The site is in ${made.folder}. Open its index.html.`,
          `Le site est dans ${made.folder}. Ouvrez son index.html.`,
        ),
        { tone: 'success' },
      );
      onClose();
    });
  return (
    <Dialog
      wide={withChanges}
      title={t('Export a site for reviewers', 'Exporter un site de relecture')}
      onClose={onClose}
      submit={{ label: t('Export', 'Exporter'), disabled: busy || folder === '', run }}
    >
      <p className="muted">
        {t(
          'The published game as plain files, for any web host or straight from the disk. The draft stays out.',
          'Le jeu publié en simples fichiers, pour tout hébergeur ou à ouvrir depuis le disque. Le brouillon n’y figure pas.',
        )}
      </p>
      <div className="row">
        <input
          className="input grow"
          aria-label={t('Folder', 'Dossier')}
          value={folder}
          onChange={({ target }) => setFolder(target.value)}
        />
        <Button
          onClick={() => chooseFolder(t('Folder of the site', 'Dossier du site'), t('Choose', 'Choisir'), setFolder)}
        >
          {t('Browse…', 'Parcourir…')}
        </Button>
      </div>
      <Checkbox checked={withPlan} onChange={setWithPlan}>
        {t('Include the plan: ideas, notes and saved runs', 'Inclure le plan : idées, notes et parcours enregistrés')}
      </Checkbox>
      <Checkbox checked={withChanges} onChange={setWithChanges}>
        {t('Include what the latest publishing changed', 'Inclure ce que la dernière publication a changé')}
      </Checkbox>
      {withChanges && (
        <>
          <Notice tone="warning">
            {t(
              'Anyone who has the site can read all that is listed below, including what you removed.',
              'Quiconque a le site peut lire tout ce qui suit, y compris ce que vous avez retiré.',
            )}
          </Notice>
          <LatestChanges
            otherwise={t(
              'Nothing: this game was not published on this machine and this git branch.',
              'Rien : ce jeu n’a pas été publié sur ce poste et sur cette branche git.',
            )}
          />
        </>
      )}
      {status}
    </Dialog>
  );
}
