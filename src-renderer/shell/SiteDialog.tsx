import { type ReactNode, useState } from 'react';
import { exportSite } from '../../src-shared/project/api';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Checkbox } from '../ui/inputs';
import { toast } from '../ui/toast';
import { useAttempt } from '../ui/use-attempt';
import { chooseFolder } from './FolderDialog';

export function SiteDialog({ projectFolder, onClose }: { projectFolder: string; onClose(): void }): ReactNode {
  const t = useT();
  const [folder, setFolder] = useState(`${projectFolder}-site`);
  const [withPlan, setWithPlan] = useState(false);
  const { busy, attempt, status } = useAttempt(t('Writing the site…', 'Écriture du site…'));
  const run = (): void =>
    attempt(async () => {
      const made = await call(exportSite, { folder, withPlan });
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
      {status}
    </Dialog>
  );
}
