import './workshop.css';
import { Plus, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { WHOLE_GAME } from '../../src-shared/narrative/read-plan';
import { Outlet } from '../project/features';
import { useRoute } from '../project/route';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Notice';
import { Canvas } from './board/Canvas';
import { newIntrigue } from './ideas';
import { Inspector } from './inspector/Inspector';
import { Library } from './library/Library';
import { current, useCanWrite, useOnScreen } from './on-screen';
import { Outline } from './outline/Outline';
import { WholeGame } from './outline/WholeGame';
import { MismatchBanner } from './Reconcile';
import { Script } from './Script';
import { StatusBar, Toolbar } from './Toolbar';
import { useView } from './view-state';

/** The script is only made when it is about to be printed, since a large one is slow to draw. */
function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const paper = matchMedia('print');
    addEventListener('beforeprint', () => flushSync(() => setPrinting(true)), stop);
    addEventListener('afterprint', () => setPrinting(false), stop);
    paper.addEventListener('change', () => setPrinting(paper.matches), stop);
    return () => stop.abort();
  }, []);
  return isPrinting;
}

/** A link, or Back, names a card: it is selected and brought into view. */
function useLinkedCard(story: string): void {
  const card = useRoute(({ query }) => query.card);
  useLayoutEffect(() => {
    const { selection } = useView.getState();
    if (story && card !== undefined && selection.join() !== card)
      useView.setState(({ mode }) => ({
        selection: [card],
        reveal: { card },
        mode: mode === 'outline' ? 'board' : mode,
      }));
    if (card === undefined && selection.length === 1) useView.setState({ selection: [] });
  }, [card, story]);
}

function revealLast(cards: readonly string[]): void {
  const card = cards.findLast((id) => current().board.cards.has(id));
  if (card !== undefined) useView.setState({ reveal: { card } });
}

/** A quest opens on its outline. Anything else opens on its cards, as does a link to a card. */
function useOpeningMode(story: string, hasOutline: boolean): void {
  useLayoutEffect(() => {
    const view = useView.getState();
    const isOutline = hasOutline && useRoute.getState().query.card === undefined;
    if (view.story !== story)
      useView.setState({ story, mode: view.mode === 'script' ? 'script' : isOutline ? 'outline' : 'board' });
  }, [story, hasOutline]);
}

export function Workshop(): ReactNode {
  const { board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { library, inspector, mode, story: opened } = useView();
  const isPrinting = useIsPrinting();
  const story = `${board.subject.collection}:${board.subject.id}`;
  const hasBoard = board.story !== undefined || board.storyKey !== undefined;
  const isWholeGame = board.subject.collection === WHOLE_GAME.collection;
  useOpeningMode(story, board.subject.collection === 'quests' && board.cards.size > 0);
  useLinkedCard(story);
  return (
    <div className="workshop">
      {library && <Library />}
      <div className="workshop-centre">
        <Toolbar hasBoard={hasBoard} />
        {canWrite && <MismatchBanner />}
        {isWholeGame && <WholeGame />}
        {!hasBoard && !isWholeGame && (
          <Empty
            icon={Workflow}
            title={
              board.subject.id === ''
                ? t('No story yet', 'Pas encore d’histoire')
                : t('This story is not in the published game', 'Cette histoire n’est pas dans le jeu publié')
            }
            actions={
              canWrite && (
                <Button kind="primary" icon={Plus} onClick={newIntrigue}>
                  {t('Start an intrigue', 'Commencer une intrigue')}
                </Button>
              )
            }
          >
            {t(
              'Each published quest and character has its board in the library. An intrigue is a story of your own, written freely.',
              'Chaque quête et chaque personnage publiés ont leur tableau dans la bibliothèque. Une intrigue est une histoire à vous, écrite librement.',
            )}
          </Empty>
        )}
        {hasBoard && (
          <div className="workshop-stage">
            {mode === 'outline' && <Outline />}
            {mode === 'board' && opened === story && <Canvas story={story} />}
            {(mode === 'script' || isPrinting) && <Script />}
            {board.story && mode === 'board' && <Outlet name="boardPanel" props={{ story, onHappen: revealLast }} />}
          </div>
        )}
        <StatusBar />
      </div>
      {inspector && hasBoard && <Inspector />}
    </div>
  );
}
