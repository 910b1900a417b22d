import '@xyflow/react/dist/base.css';
import './board.css';
import { Background, Panel, ReactFlow, ReactFlowProvider, SelectionMode, ViewportPortal } from '@xyflow/react';
import { Lightbulb } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import { cardsMatching } from '../../../src-shared/narrative/board/filter';
import { GRID, METRICS } from '../../../src-shared/narrative/board/measure';
import { IconButton } from '../../ui/Button';
import { Empty } from '../../ui/Notice';
import { useCanWrite, useOnScreen } from '../on-screen';
import { useView } from '../view-state';
import { ArrowEdge } from './ArrowEdge';
import { CardNode } from './CardNode';
import { Composer } from './Composer';
import { BoardMap, Crowd } from './overview';
import { useCamera, ZOOMS } from './use-camera';
import { useElements } from './use-elements';
import { useGestures } from './use-gestures';
import { useRouter } from './use-router';
import { useWindow } from './use-window';

const NODE_TYPES = { card: CardNode };
const EDGE_TYPES = { arrow: ArrowEdge };
const ADD_TO_SELECTION = ['Shift', 'Control', 'Meta'];
const SIZES = Object.fromEntries(Object.entries(METRICS).map(([name, pixels]) => [`--card-${name}`, `${pixels}px`]));

function Surface({ story }: { story: string }): ReactNode {
  const { board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { selection, composing, filter, snap, everyThen } = useView();
  const frame = useRef<HTMLDivElement>(null);
  const lit = useMemo(() => cardsMatching(board, filter), [board, filter]);
  const { area, isFar, mayCrowd } = useWindow();
  const { moving, onFrame, onFlow } = useGestures(frame, canWrite);
  const router = useRouter(board);
  const { nodes, edges, isCrowded } = useElements({
    router,
    board,
    area,
    isFar,
    mayCrowd,
    selection,
    lit,
    canWrite,
    everyThen,
    moving,
  });
  const camera = useCamera(story);
  const only = selection.length === 1 ? board.cards.get(selection[0] ?? '') : undefined;

  return (
    <div
      ref={frame}
      className="board"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is one stop, within which the arrow keys move.
      tabIndex={0}
      aria-label={t('Board. Arrow keys go from card to card.', 'Tableau. Les flèches vont de carte en carte.')}
      style={SIZES}
      {...onFrame}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={ZOOMS.least}
        maxZoom={ZOOMS.most}
        nodesDraggable={canWrite}
        nodesFocusable={false}
        edgesFocusable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        multiSelectionKeyCode={ADD_TO_SELECTION}
        selectionMode={SelectionMode.Partial}
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        nodeDragThreshold={3}
        nodeClickDistance={3}
        paneClickDistance={3}
        attributionPosition="bottom-center"
        {...onFlow}
      >
        {snap && !isFar && <Background gap={GRID} />}
        {isCrowded && (
          <ViewportPortal>
            <Crowd board={board} router={router} lit={lit} area={area} />
          </ViewportPortal>
        )}
        <Composer card={board.cards.get(composing ?? '')} />
        <Panel position="bottom-left" className="board-zoom">
          {camera.map(
            ({ label, icon, run }) => icon && <IconButton key={label} icon={icon} label={label} onClick={run} />,
          )}
        </Panel>
        {board.cards.size > 3 && <BoardMap board={board} lit={lit} />}
      </ReactFlow>
      {board.cards.size === 0 && (
        <div className="board-empty">
          <Empty icon={Lightbulb} title={t('Nothing happens yet', 'Rien n’arrive encore')}>
            {canWrite &&
              t(
                'Double-click anywhere or press N to write an idea. You can also paste a list, or drag a motif from the library.',
                'Double-cliquez ou tapez N pour écrire une idée. Vous pouvez aussi coller une liste, ou glisser un motif depuis la bibliothèque.',
              )}
          </Empty>
        </div>
      )}
      <p className="visually-hidden" aria-live="polite">
        {composing === undefined && only?.face.title}
      </p>
    </div>
  );
}

/** `story` names the board, as `COLLECTION:ID`. */
export function Canvas({ story }: { story: string }): ReactNode {
  return (
    <ReactFlowProvider key={story}>
      <Surface story={story} />
    </ReactFlowProvider>
  );
}
