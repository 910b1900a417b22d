import { BookOpen, Ellipsis, ListFilter, PanelLeft, PanelRight, Plus, RefreshCw } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { STATUS_NAMES } from '../../src-shared/narrative/board/face';
import { cardsMatching, writtenOn } from '../../src-shared/narrative/board/filter';
import { COLORS, STATUSES } from '../../src-shared/narrative/plan';
import { SCENES, WHOLE_GAME } from '../../src-shared/narrative/read-plan';
import { countMarker, MARKERS } from '../../src-shared/narrative/writing/markers';
import { refreshMaster, useSession } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Segmented } from '../ui/inputs';
import { Menu } from '../ui/Menu';
import { COLOR_LOOKS } from './board/tones';
import { boardTitle } from './exports';
import { newIdea } from './ideas';
import { useCanWrite, useOnScreen } from './on-screen';
import { useWorkshopActions } from './use-workshop-actions';
import { focusBoard, setFilter, show, useView } from './view-state';

export function Toolbar({ hasBoard, hasScenes }: { hasBoard: boolean; hasScenes: boolean }): ReactNode {
  const screen = useOnScreen();
  const { board, t } = screen;
  const canWrite = useCanWrite();
  const { filter, selection, library, inspector, mode } = useView();
  const groups = useWorkshopActions(hasBoard);
  const written = useMemo(
    () => [
      ...[...board.cards.values()].flatMap(writtenOn),
      ...board.arrows.filter(({ kind }) => kind === 'proposed').map(({ reason }) => reason),
    ],
    [board],
  );
  const found = useMemo(() => [...(cardsMatching(board, filter) ?? [])], [board, filter]);
  const filters = [
    STATUSES.map((status) => ({
      label: t(STATUS_NAMES[status]),
      checked: filter.status === status,
      run: () => setFilter({ status: filter.status === status ? undefined : status }),
    })),
    COLORS.map((color) => ({
      label: t(COLOR_LOOKS[color].name),
      checked: filter.color === color,
      run: () => setFilter({ color: filter.color === color ? undefined : color }),
    })),
  ];
  return (
    <div className="toolbar workshop-toolbar no-print">
      <IconButton
        icon={PanelLeft}
        label={t('Library', 'Bibliothèque')}
        aria-expanded={library}
        onClick={() => useView.setState({ library: !library })}
      />
      <h2 className="grow truncate">
        {hasBoard
          ? boardTitle(screen)
          : board.subject.collection === WHOLE_GAME.collection && t('The whole game', 'Tout le jeu')}
        {board.subject.collection === SCENES.collection && t('The scenes', 'Les scènes')}
      </h2>
      {board.cards.size > 0 && (
        <Segmented
          label={t('Level of detail', 'Niveau de détail')}
          value={mode}
          options={[
            ...(hasScenes ? [{ value: 'scenes', label: t('Scenes', 'Scènes') } as const] : []),
            { value: 'outline', label: t('Outline', 'Ensemble') },
            { value: 'board', label: t('Cards', 'Cartes') },
          ]}
          onChange={(next) => useView.setState({ mode: next })}
        />
      )}
      {MARKERS.map((marker) => {
        const count = countMarker(written, marker);
        const label = marker === '!!' ? t('To continue', 'À continuer') : t('To decide', 'À déterminer');
        return (
          (count > 0 || filter.marker === marker) && (
            <Button
              key={marker}
              kind="quiet"
              title={label}
              aria-label={`${label}: ${count}`}
              aria-pressed={filter.marker === marker}
              onClick={() => setFilter({ marker: filter.marker === marker ? undefined : marker })}
            >
              <mark data-tone={marker === '!!' ? 'warning' : 'violet'}>{marker}</mark>
              {count}
            </Button>
          )
        );
      })}
      <input
        type="search"
        className="input board-search"
        aria-label={t('Search the board', 'Chercher sur le tableau')}
        placeholder={t('Search', 'Chercher')}
        value={filter.query}
        onChange={({ target }) => setFilter({ query: target.value })}
        onKeyDown={({ key }) => {
          const next = found[(found.indexOf(selection[0] ?? '') + 1) % found.length];
          if (key === 'Enter' && next !== undefined) show(next);
          if (key === 'Escape') focusBoard();
        }}
      />
      {filter.query.trim() !== '' && hasBoard && mode !== 'scenes' && (
        <span className="muted small" role="status">
          {t.count(found.length, ['card', 'cards'], ['carte', 'cartes'])}
        </span>
      )}
      {canWrite && (
        <Menu groups={filters}>
          <IconButton
            icon={ListFilter}
            label={t('Filter by status or colour', 'Filtrer par statut ou couleur')}
            className={filter.status || filter.color ? 'is-on' : ''}
          />
        </Menu>
      )}
      {canWrite && hasBoard && (
        <Button kind="primary" icon={Plus} aria-label={t('New idea', 'Nouvelle idée')} onClick={() => newIdea()}>
          {t('Idea', 'Idée')}
        </Button>
      )}
      <IconButton
        icon={BookOpen}
        label={t('Read as a script', 'Lire comme un script')}
        aria-pressed={mode === 'script'}
        onClick={() => useView.setState({ mode: mode === 'script' ? 'board' : 'script' })}
      />
      <Menu groups={groups}>
        <IconButton icon={Ellipsis} label={t('Workshop actions', 'Actions de l’atelier')} />
      </Menu>
      <IconButton
        icon={PanelRight}
        label={t('Inspector', 'Inspecteur')}
        aria-expanded={inspector}
        onClick={() => useView.setState({ inspector: !inspector })}
      />
    </div>
  );
}

/** Which data the board stands on, and how to read its arrows. */
export function StatusBar(): ReactNode {
  const { board, t } = useOnScreen();
  const { everyThen, mode } = useView();
  const time = new Date(useSession(({ master }) => master.readAt)).toLocaleTimeString(t.language, {
    timeStyle: 'short',
  });
  return (
    <footer className="workshop-status row muted small no-print">
      <span className="truncate">{t(`Published game, read at ${time}`, `Jeu publié, lu à ${time}`)}</span>
      <IconButton
        icon={RefreshCw}
        label={t('Read the published game again', 'Relire le jeu publié')}
        onClick={() => void refreshMaster()}
      />
      <span className="grow" />
      {mode === 'board' && board.cards.size > 0 && (
        <>
          <span className="legend" data-kind="enables">
            {t('enables', 'rend possible')}
          </span>
          <button
            type="button"
            className="legend link"
            data-kind="then"
            aria-pressed={everyThen}
            onClick={() => useView.setState({ everyThen: !everyThen })}
          >
            {everyThen ? t('then (all)', 'ensuite (toutes)') : t('then (selected card)', 'ensuite (carte choisie)')}
          </button>
          <span className="legend" data-kind="proposed">
            {t('proposed', 'proposé')}
          </span>
        </>
      )}
    </footer>
  );
}
