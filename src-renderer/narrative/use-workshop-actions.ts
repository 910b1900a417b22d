import {
  BookOpen,
  Copy,
  Download,
  FileText,
  Grid3x3,
  Image,
  LayoutGrid,
  Link2,
  Network,
  PanelLeft,
  PanelRight,
  Pencil,
  Pin,
  Plus,
  Printer,
  RefreshCw,
  Search,
  Send,
  Spline,
  SquareDashed,
  Trash2,
  Upload,
  Waypoints,
} from 'lucide-react';
import { INTRIGUE, SCENES, WHOLE_GAME } from '../../src-shared/narrative/read-plan';
import { removeStory, tidy } from '../../src-shared/narrative/writing/edits';
import { useActions } from '../project/actions';
import { planDocument } from '../project/documents';
import { navigate } from '../project/route';
import { refreshMaster } from '../project/session';
import { undoAction } from '../project/undo';
import type { MenuItem } from '../ui/Menu';
import { toast } from '../ui/toast';
import { exportPicture, exportPlan, importPlan, showBrief } from './exports';
import { compose, duplicateSelected, newIdea, newIdeaOn, newIntrigue, removeSelected, selectedCards } from './ideas';
import { useCanWrite, useOnScreen, write } from './on-screen';
import { bringEvent, linkFrom, linkTo } from './pick-card';
import { showMismatches } from './Reconcile';
import { sendToDraft } from './send';
import { openCards, openStory, select, useView } from './view-state';

/** Puts every action of the workshop in the palette and on its keys, and gives them in groups for the menu. */
export function useWorkshopActions(hasBoard: boolean): MenuItem[][] {
  const { board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { selection, snap, everyThen, mode, library, inspector } = useView();
  const cards = selection.flatMap((id) => board.cards.get(id) ?? []);
  const idea = cards.find(({ kind }) => kind === 'idea');
  const arrows = board.arrows.filter(({ kind }) => kind === 'proposed');
  const arrow = arrows.find(({ id }) => selection.includes(id)) ?? arrows.find(({ to }) => selection.includes(to));
  const hasIdeas = [...board.cards.values()].some(({ kind }) => kind === 'idea');
  const [isEmpty, isUnselected] = [board.cards.size === 0, cards.length === 0];
  const removeIntrigue = (): void => {
    if (!write((data) => removeStory(data, board.subject.id))) return;
    const action = undoAction(planDocument);
    navigate({ tab: 'workshop' });
    toast(t('The intrigue is deleted.', 'L’intrigue est supprimée.'), { action });
  };

  const writing: MenuItem[][] = [
    [
      { label: t('New intrigue', 'Nouvelle intrigue'), icon: Plus, keys: 'Shift+N', run: newIntrigue },
      { label: t('New idea', 'Nouvelle idée'), icon: Plus, keys: 'N', disabled: !hasBoard, run: () => newIdea() },
      {
        label: t('Idea after the selection', 'Idée après la sélection'),
        icon: Plus,
        keys: 'A',
        disabled: isUnselected,
        run: () => newIdea({ after: selectedCards() }),
      },
      {
        label: t('Insert an idea before the selection', 'Insérer une idée avant la sélection'),
        icon: Plus,
        keys: 'I',
        disabled: !arrow,
        run: () => newIdeaOn(arrow?.id ?? ''),
      },
      {
        label: t('Link to…', 'Relier à…'),
        icon: Link2,
        keys: 'L',
        disabled: isUnselected,
        run: () => linkTo(selectedCards()),
      },
      {
        label: t('Comes after…', 'Vient après…'),
        icon: Link2,
        keys: 'Shift+L',
        disabled: isUnselected,
        run: () => linkFrom(selectedCards()),
      },
      {
        label: t('Bring in an event of the game…', 'Ajouter un événement du jeu…'),
        icon: Pin,
        keys: 'E',
        disabled: !hasBoard,
        run: bringEvent,
      },
    ],
    [
      {
        label: t('Edit the title', 'Modifier le titre'),
        icon: Pencil,
        keys: 'F2',
        disabled: !idea,
        run: () => compose(idea?.id ?? ''),
      },
      { label: t('Duplicate', 'Dupliquer'), icon: Copy, keys: 'Mod+D', disabled: !idea, run: duplicateSelected },
      {
        label: t('Remove from the board', 'Retirer du tableau'),
        icon: Trash2,
        keys: 'Delete',
        disabled: selection.length === 0,
        run: removeSelected,
      },
      {
        label: t('Select every card', 'Sélectionner toutes les cartes'),
        icon: SquareDashed,
        keys: 'Mod+A',
        disabled: isEmpty,
        run: () => select([...board.cards.keys()]),
      },
      {
        label:
          cards.length > 1 ? t('Tidy the selection', 'Ranger la sélection') : t('Tidy the board', 'Ranger le tableau'),
        icon: LayoutGrid,
        keys: 'T',
        disabled: isEmpty,
        run: () => write((data, editing) => tidy(data, editing, cards.length > 1 ? selectedCards() : undefined)),
      },
      {
        label: t('Snap to the grid', 'Aligner sur la grille'),
        icon: Grid3x3,
        keys: 'G',
        checked: snap,
        run: () => useView.setState({ snap: !snap }),
      },
    ],
    [
      {
        label: t('Implementation brief', 'Fiche d’implémentation'),
        icon: FileText,
        disabled: !hasIdeas,
        run: () => showBrief(),
      },
      {
        label: t('Send to the draft', 'Envoyer au brouillon'),
        icon: Send,
        disabled: !hasIdeas,
        run: () => void sendToDraft(),
      },
      { label: t('Export the plan', 'Exporter le plan'), icon: Download, run: exportPlan },
      { label: t('Import a plan…', 'Importer un plan…'), icon: Upload, run: () => void importPlan() },
      ...(hasBoard && board.subject.collection === INTRIGUE
        ? [{ label: t('Delete this intrigue', 'Supprimer cette intrigue'), icon: Trash2, run: removeIntrigue }]
        : []),
    ],
  ];
  const reading: MenuItem[] = [
    {
      label: t('Outline', 'Vue d’ensemble'),
      icon: Network,
      keys: 'O',
      checked: mode === 'outline',
      disabled: isEmpty,
      run: () => (mode === 'outline' ? openCards() : useView.setState({ mode: 'outline' })),
    },
    { label: t('The whole game', 'Tout le jeu'), icon: Waypoints, run: () => openStory(WHOLE_GAME) },
    { label: t('The graph of scenes', 'Le graphe des scènes'), icon: Network, run: () => openStory(SCENES) },
    {
      label: t('Show every “then” arrow', 'Montrer toutes les flèches « ensuite »'),
      icon: Spline,
      checked: everyThen,
      run: () => useView.setState({ everyThen: !everyThen }),
    },
    {
      label: t('Read as a script', 'Lire comme un script'),
      icon: BookOpen,
      checked: mode === 'script',
      run: () => useView.setState({ mode: mode === 'script' ? 'board' : 'script' }),
    },
    { label: t('Print as a script', 'Imprimer comme un script'), icon: Printer, disabled: isEmpty, run: () => print() },
    {
      label: t('Export the board as a picture', 'Exporter le tableau en image'),
      icon: Image,
      disabled: isEmpty,
      run: exportPicture,
    },
  ];
  const groups = [...(canWrite ? writing : []), reading];
  useActions([
    ...groups.flat(),
    {
      label: t('Read the published game again', 'Relire le jeu publié'),
      icon: RefreshCw,
      run: () => void refreshMaster(),
    },
    {
      label: t('Review references that no longer fit', 'Examiner les références qui ne correspondent plus'),
      disabled: !canWrite,
      run: showMismatches,
    },
    {
      label: t('Search the board', 'Chercher sur le tableau'),
      icon: Search,
      keys: '/',
      run: () => document.querySelector<HTMLElement>('.board-search')?.focus(),
    },
    {
      label: t('Show or hide the library', 'Montrer ou masquer la bibliothèque'),
      icon: PanelLeft,
      run: () => useView.setState({ library: !library }),
    },
    {
      label: t('Show or hide the inspector', 'Montrer ou masquer l’inspecteur'),
      icon: PanelRight,
      run: () => useView.setState({ inspector: !inspector }),
    },
  ]);
  return groups;
}
