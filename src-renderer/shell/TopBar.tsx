import {
  ArrowLeft,
  ArrowRight,
  Check,
  CircleAlert,
  Ellipsis,
  Eye,
  Globe,
  LoaderCircle,
  PencilLine,
  Redo2,
  Search,
  Undo2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type Action, keysLabel, useActions } from '../project/actions';
import { draftDocument, planDocument } from '../project/documents';
import { allTabs, Outlet, type Tab } from '../project/features';
import { useT } from '../project/preferences';
import { useRefusedTexts } from '../project/refused-text';
import { hrefOf, lastRouteOf, navigate } from '../project/route';
import { useProject, useReadOnly, useSession } from '../project/session';
import { cannotSave, type DocumentView, type SyncedDocument } from '../project/synced-document';
import { stepAndShow } from '../project/undo';
import { IconButton } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Badge } from '../ui/Notice';
import { dateAndTime, timeAgo } from '../ui/time';
import { usePreferenceActions, useProjectActions } from './menu-actions';
import { openPalette } from './Palette';

function Source({ tab }: { tab: Tab }): ReactNode {
  const t = useT();
  const [source, readOnly] = [tab.useSource(), useReadOnly()];
  const publishedAt = useSession(({ master }) => master.publishedAt);
  if (readOnly) {
    return (
      <Badge tone="success" icon={Eye} title={dateAndTime(publishedAt, t)}>
        {t('Read-only · published', 'Lecture seule · publié')} {timeAgo(publishedAt, t)}
      </Badge>
    );
  }
  return source === 'draft' ? (
    <Badge tone="warning" icon={PencilLine}>
      {t('Draft', 'Brouillon')}
    </Badge>
  ) : (
    <Badge tone="success" icon={Globe}>
      {t('Published game', 'Jeu publié')}
    </Badge>
  );
}

function saveStateOf(view: DocumentView): 'failed' | 'saving' | 'saved' {
  if (cannotSave(view)) return 'failed';
  return view.unsaved ? 'saving' : 'saved';
}

function SaveState(): ReactNode {
  const t = useT();
  const hasRefusedText = useRefusedTexts((count) => count > 0);
  const states = [draftDocument.use(saveStateOf), planDocument.use(saveStateOf)];
  const isSaving = states.includes('saving');
  // "Saving…" shows before a refused text does, so that a half-typed number raises no alarm.
  const [state, Icon, words] =
    states.includes('failed') || (hasRefusedText && !isSaving)
      ? (['failed', CircleAlert, t('Not saved', 'Non enregistré')] as const)
      : isSaving
        ? (['saving', LoaderCircle, t('Saving…', 'En cours…')] as const)
        : (['saved', Check, t('Saved', 'Enregistré')] as const);
  return (
    <span className="save-state row small" data-state={state}>
      <Icon aria-hidden />
      {words}
    </span>
  );
}

function ActionButtons({ actions }: { actions: readonly Action[] }): ReactNode {
  useActions(actions);
  return actions.map(
    ({ label, icon, keys, disabled, run }) =>
      icon && (
        <IconButton
          key={label}
          icon={icon}
          label={label}
          title={keys ? `${label} (${keysLabel(keys)})` : label}
          disabled={disabled}
          onClick={() => run()}
        />
      ),
  );
}

function UndoButtons({ document }: { document: SyncedDocument }): ReactNode {
  const t = useT();
  const [canUndo, canRedo] = [document.use((state) => state.canUndo), document.use((state) => state.canRedo)];
  // They stay on with nothing to undo: the browser's own undo would type old text back into a field.
  useActions([
    { label: t('Undo', 'Annuler'), icon: Undo2, keys: 'Mod+Z', run: () => stepAndShow(document, 'undo') },
    { label: t('Redo', 'Rétablir'), icon: Redo2, keys: 'Mod+Shift+Z', run: () => stepAndShow(document, 'redo') },
    { label: t('Redo', 'Rétablir'), icon: Redo2, keys: 'Mod+Y', run: () => stepAndShow(document, 'redo') },
  ]);
  return (
    <>
      <IconButton
        icon={Undo2}
        label={t('Undo', 'Annuler')}
        disabled={!canUndo}
        onClick={() => stepAndShow(document, 'undo')}
      />
      <IconButton
        icon={Redo2}
        label={t('Redo', 'Rétablir')}
        disabled={!canRedo}
        onClick={() => stepAndShow(document, 'redo')}
      />
    </>
  );
}

export function TopBar({ tab }: { tab: Tab }): ReactNode {
  const t = useT();
  const [project, readOnly] = [useProject(), useReadOnly()];
  const tabs = allTabs().filter(({ within }) => within === undefined);
  const groups = [useProjectActions(), ...usePreferenceActions()];
  useActions([
    ...tabs.map(({ id, title, icon }, rank) => ({
      label: t(`Go to ${title.en}`, `Aller à : ${title.fr}`),
      icon,
      keys: `Alt+${rank + 1}`,
      run: () => navigate(lastRouteOf(id)),
    })),
    {
      label: t('Save now', 'Enregistrer maintenant'),
      keys: 'Mod+S',
      disabled: readOnly,
      run: () => void Promise.all([draftDocument.sync(), planDocument.sync()]),
    },
    ...groups.flat(),
  ]);
  return (
    <header className="top-bar no-print">
      <img src="icon.svg" alt="Hatchery" width={22} height={22} />
      <h1 className="truncate" title={project?.folder}>
        {project?.name}
      </h1>
      <nav className="tabs" aria-label={t('Tools', 'Outils')}>
        {tabs.map(({ id, title, icon: Icon }) => (
          <a
            key={id}
            href={hrefOf({ tab: id })}
            aria-current={id === (tab.within ?? tab.id) ? 'page' : undefined}
            onClick={(event) => {
              event.preventDefault();
              if (id !== tab.id) navigate(lastRouteOf(id));
            }}
          >
            <Icon aria-hidden />
            {t(title)}
          </a>
        ))}
      </nav>
      <div className="top-bar-buttons wide-only">
        <ActionButtons
          actions={[
            { label: t('Back', 'Précédent'), icon: ArrowLeft, keys: 'Alt+ArrowLeft', run: () => history.back() },
            { label: t('Forward', 'Suivant'), icon: ArrowRight, keys: 'Alt+ArrowRight', run: () => history.forward() },
          ]}
        />
        {!readOnly && tab.document && <UndoButtons document={tab.document} />}
      </div>
      <span className="grow" />
      <Source key={tab.id} tab={tab} />
      {!readOnly && <SaveState />}
      <Outlet name="topBar" props={{}} />
      <div className="top-bar-buttons">
        <ActionButtons
          actions={[
            {
              label: t('Search and commands', 'Recherche et commandes'),
              icon: Search,
              keys: 'Mod+K',
              run: openPalette,
            },
          ]}
        />
        <Menu groups={groups}>
          <IconButton icon={Ellipsis} label={t('Menu', 'Menu')} />
        </Menu>
      </div>
    </header>
  );
}
