import { FilePlus2, FileSpreadsheet, RefreshCw, SlidersHorizontal } from 'lucide-react';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import { type Phrase, phrase, type Translate } from '../../src-shared/messages/language';
import { KINDS } from '../../src-shared/project/sound-folders';
import { useCanEdit } from '../data/edit';
import type { Action } from '../project/actions';
import { useT } from '../project/preferences';
import { navigate, useRoute } from '../project/route';
import { Button, IconButton } from '../ui/Button';
import { Segmented } from '../ui/inputs';
import { Menu, Popover } from '../ui/Menu';
import { Notice } from '../ui/Notice';
import { askForBank, chooseSounds } from './adding';
import { SoundsPage } from './assign/SoundsPage';
import { CoveragePage } from './CoveragePage';
import { rescan, useCatalogue } from './catalogue';
import { KIND_ICONS } from './clips/ClipList';
import { ClipsPage } from './clips/ClipsPage';
import { MixerPanel } from './MixerPanel';
import { RehearsalPage } from './rehearsal/RehearsalPage';

export const PAGES: readonly { readonly id: string; readonly title: Phrase; readonly Page: ComponentType }[] = [
  { id: 'clips', title: phrase('Clips', 'Clips'), Page: ClipsPage },
  { id: 'sounds', title: phrase('Sounds', 'Sons'), Page: SoundsPage },
  { id: 'stage', title: phrase('Stage', 'Plateau'), Page: RehearsalPage },
  { id: 'coverage', title: phrase('Coverage', 'Couverture'), Page: CoveragePage },
];

export function folderActions(t: Translate): Action[][] {
  const labels = {
    music: t('Add music…', 'Ajouter de la musique…'),
    ambience: t('Add ambience…', 'Ajouter des ambiances…'),
    sfx: t('Add effects…', 'Ajouter des effets…'),
  };
  return [
    KINDS.map((kind) => ({ label: labels[kind], icon: KIND_ICONS[kind], run: () => chooseSounds(kind) })),
    [
      {
        label: t('Import from a sound bank…', 'Importer d’une banque de sons…'),
        icon: FileSpreadsheet,
        run: askForBank,
      },
      { label: t('Read the audio folder again', 'Relire le dossier audio'), icon: RefreshCw, run: () => void rescan() },
    ],
  ];
}

export function AudioView(): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  const [progress, failure] = [useCatalogue((state) => state.progress), useCatalogue((state) => state.failure)];
  const name = useRoute(({ path }) => path[0]);
  const { id = 'clips', Page = ClipsPage } = PAGES.find((page) => page.id === name) ?? {};
  // The draft may have been discarded or restored since the folder last changed.
  useEffect(() => void rescan(), []);
  return (
    <div className="audio-view">
      <div className="toolbar">
        <Segmented
          label={t('Page', 'Page')}
          value={id}
          options={PAGES.map((page) => ({ value: page.id, label: t(page.title) }))}
          onChange={(page) => navigate({ tab: 'audio', path: [page] })}
        />
        <span className="grow" />
        {progress && (
          <label className="row muted small">
            {t('Reading files', 'Lecture des fichiers')} {progress.done} / {progress.total}
            <progress value={progress.done} max={progress.total} />
          </label>
        )}
        {canEdit && (
          <Menu groups={folderActions(t)}>
            <Button icon={FilePlus2}>{t('Add sounds', 'Ajouter des sons')}</Button>
          </Menu>
        )}
        <Popover
          label={t('Mixer', 'Mixage')}
          trigger={<IconButton icon={SlidersHorizontal} label={t('Mixer', 'Mixage')} />}
        >
          <MixerPanel />
        </Popover>
      </div>
      {failure && (
        <Notice tone="danger">
          {t('The clips could not follow the folder.', 'Les clips n’ont pas pu suivre le dossier.')} {t(failure)}
        </Notice>
      )}
      <Page />
    </div>
  );
}
