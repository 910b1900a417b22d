import './workshop.css';
import { Plus, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { SCENES, WHOLE_GAME } from '../../src-shared/narrative/read-plan';
import { conversationTelling } from '../../src-shared/narrative/scenes/scene-graph';
import { compile } from '../../src-shared/story/compile';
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
import { PublishedScenes } from './scenes/PublishedScenes';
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
        mode: mode === 'script' ? mode : 'board',
      }));
    if (card === undefined && selection.length === 1) useView.setState({ selection: [] });
  }, [card, story]);
}

function revealLast(cards: readonly string[]): void {
  const card = cards.findLast((id) => current().board.cards.has(id));
  if (card !== undefined) useView.setState({ reveal: { card } });
}

/** A quest opens on its outline, or on the scenes that tell it. Anything else opens on its cards, as does a link to a card. */
function useOpeningMode(story: string, first: 'outline' | 'scenes' | 'board'): void {
  useLayoutEffect(() => {
    const view = useView.getState();
    const mode = useRoute.getState().query.card === undefined ? first : 'board';
    if (view.story !== story) useView.setState({ story, mode: view.mode === 'script' ? 'script' : mode });
  }, [story, first]);
}

export function Workshop(): ReactNode {
  const { game, board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { library, inspector, mode, story: opened } = useView();
  const isPrinting = useIsPrinting();
  const story = `${board.subject.collection}:${board.subject.id}`;
  const hasBoard = board.story !== undefined || board.storyKey !== undefined;
  const isWholeGame = board.subject.collection === WHOLE_GAME.collection;
  const isScenes = board.subject.collection === SCENES.collection;
  const telling = conversationTelling(compile(game), board);
  const hasOutline = board.subject.collection === 'quests' && board.cards.size > 0;
  useOpeningMode(story, telling !== undefined ? 'scenes' : hasOutline ? 'outline' : 'board');
  useLinkedCard(story);
  return (
    <div className="workshop">
      {library && <Library />}
      <div className="workshop-centre">
        <Toolbar hasBoard={hasBoard} hasScenes={telling !== undefined} />
        {canWrite && <MismatchBanner />}
        {isWholeGame && <WholeGame />}
        {isScenes && (
          <div className="workshop-stage">
            <PublishedScenes around={board.subject.id} isAlone={false} />
            <Outlet name="boardPanel" props={{ story, onHappen: revealLast }} />
          </div>
        )}
        {!hasBoard && !isWholeGame && !isScenes && (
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
            {(mode === 'outline' || (mode === 'scenes' && telling === undefined)) && <Outline />}
            {mode === 'scenes' && telling !== undefined && <PublishedScenes around={telling} isAlone />}
            {mode === 'board' && opened === story && <Canvas story={story} />}
            {(mode === 'script' || isPrinting) && <Script />}
            {board.story && (mode === 'board' || mode === 'scenes') && (
              <Outlet name="boardPanel" props={{ story, onHappen: revealLast }} />
            )}
          </div>
        )}
        <StatusBar />
      </div>
      {inspector && hasBoard && <Inspector />}
    </div>
  );
}
