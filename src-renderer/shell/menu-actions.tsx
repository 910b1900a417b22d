import {
  CircleArrowUp,
  Eye,
  FolderOpen,
  Gamepad2,
  GitMerge,
  Languages,
  Monitor,
  Moon,
  PencilLine,
  Share,
  Sun,
  Table2,
} from 'lucide-react';
import { canUpgrade } from '../../src-shared/checks/upgrade';
import { setUpMergeDriver } from '../../src-shared/data/api';
import { formatOf } from '../../src-shared/data/format';
import { openProject } from '../../src-shared/project/api';
import { askToUpgrade } from '../data/upgrade';
import { installAddon } from '../godot/install';
import { draftDocument } from '../project/documents';
import { setPreferences, usePreferences, useT } from '../project/preferences';
import { switchProject, useSession } from '../project/session';
import { call } from '../project/transport';
import { askToAdoptMore } from '../tables/AdoptDialog';
import { showDialog } from '../ui/Dialog';
import type { MenuItem } from '../ui/Menu';
import { toast, toastFailure } from '../ui/toast';
import { SiteDialog } from './SiteDialog';

export function usePreferenceActions(): MenuItem[][] {
  const t = useT();
  const { language, theme } = usePreferences();
  return [
    [
      {
        label: t('Light theme', 'Thème clair'),
        icon: Sun,
        checked: theme === 'light',
        run: () => setPreferences({ theme: 'light' }),
      },
      {
        label: t('Dark theme', 'Thème sombre'),
        icon: Moon,
        checked: theme === 'dark',
        run: () => setPreferences({ theme: 'dark' }),
      },
      {
        label: t('System theme', 'Thème du système'),
        icon: Monitor,
        checked: theme === 'system',
        run: () => setPreferences({ theme: 'system' }),
      },
    ],
    [
      { label: 'English', icon: Languages, checked: language === 'en', run: () => setPreferences({ language: 'en' }) },
      { label: 'Français', icon: Languages, checked: language === 'fr', run: () => setPreferences({ language: 'fr' }) },
    ],
  ];
}

export function useProjectActions(): MenuItem[] {
  const t = useT();
  const session = useSession((state) => state.session);
  const next = draftDocument.use(({ value }) => (canUpgrade(value) ? formatOf(value).version + 1 : undefined));
  if (!session?.canOpen) return [];
  const folder = session.project?.folder;
  if (folder === undefined)
    return [
      {
        label: t('Leave the reviewer’s view', 'Quitter la vue de relecture'),
        icon: PencilLine,
        run: () => switchProject(undefined),
      },
    ];
  const gitIsSet = (): void =>
    toast(
      t(
        'Git now merges the master, the draft and the plan by field. Commit .gitattributes.',
        'Git fusionne désormais le maître, le brouillon et le plan champ par champ. Versionnez .gitattributes.',
      ),
      { tone: 'success' },
    );
  return [
    {
      label: t('Open another project…', 'Ouvrir un autre projet…'),
      icon: FolderOpen,
      run: () => switchProject(undefined),
    },
    {
      label: t('Open as a reviewer', 'Ouvrir en relecture'),
      icon: Eye,
      run: () => void call(openProject, { folder, reviewer: true }).then(switchProject, toastFailure),
    },
    {
      label: t('Export a site for reviewers…', 'Exporter un site de relecture…'),
      icon: Share,
      keys: 'Mod+Shift+E',
      run: () => showDialog((close) => <SiteDialog projectFolder={folder} onClose={close} />),
    },
    {
      label: t('Use the game’s files…', 'Utiliser les fichiers du jeu…'),
      icon: Table2,
      run: () => askToAdoptMore(folder),
    },
    ...(next
      ? [
          {
            label: t(`Upgrade to schema ${next}…`, `Passer au schéma ${next}…`),
            icon: CircleArrowUp,
            run: askToUpgrade,
          },
        ]
      : []),
    { label: t('Install the Godot addon', 'Installer l’extension Godot'), icon: Gamepad2, run: () => installAddon(t) },
    {
      label: t('Set up merging in git', 'Régler la fusion dans git'),
      icon: GitMerge,
      run: () => void call(setUpMergeDriver, {}).then(gitIsSet, toastFailure),
    },
  ];
}
