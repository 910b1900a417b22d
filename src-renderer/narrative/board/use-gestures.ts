import { type NodeChange, type ReactFlowProps, useReactFlow } from '@xyflow/react';
import { type HTMLAttributes, type KeyboardEvent, type RefObject, useEffect, useMemo, useState } from 'react';
import type { Box } from '../../../src-shared/narrative/board/boxes';
import { cardAt, neighbour } from '../../../src-shared/narrative/board/geometry';
import type { Point } from '../../../src-shared/narrative/board/layers';
import { link, place } from '../../../src-shared/narrative/writing/edits';
import { isTyping } from '../../project/keys';
import {
  compose,
  cornerFor,
  newIdea,
  nudgeSelected,
  pasteOutline,
  removeSelected,
  selectedCards,
  snapped,
} from '../ideas';
import { dragged } from '../library/items';
import { putOnBoard } from '../library/put-on-board';
import { current, write } from '../on-screen';
import { focusBoard, select, show, useView } from '../view-state';
import type { ArrowEdgeType } from './ArrowEdge';
import type { CardNodeType } from './CardNode';
import { listenToTouch } from './touch';
import { ZOOMS } from './use-camera';

const DIRECTIONS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
const STILL: ReadonlyMap<string, Box> = new Map();

interface Gestures {
  readonly moving: ReadonlyMap<string, Box>;
  readonly onFrame: HTMLAttributes<HTMLDivElement>;
  readonly onFlow: ReactFlowProps<CardNodeType, ArrowEdgeType>;
}

function onKeyDown(event: KeyboardEvent, canWrite: boolean): void {
  if (event.target !== event.currentTarget || event.altKey) return;
  const { board } = current();
  const direction = DIRECTIONS.get(event.key);
  const from = board.cards.get(selectedCards().at(-1) ?? '');
  const isResizing = event.ctrlKey || event.metaKey;
  if (direction && event.shiftKey && canWrite) nudgeSelected(direction, isResizing);
  else if (direction) {
    const next = from ? neighbour(board, from.box, direction) : board.cards.values().next().value;
    if (next && isResizing) select([...selectedCards().filter((id) => id !== next.id), next.id]);
    else if (next) show(next.id);
  } else if (event.key === 'Enter' && canWrite) newIdea({ after: selectedCards() });
  else if (event.key === 'Backspace' && canWrite && !event.repeat) removeSelected();
  else if (event.key === 'Escape') select([]);
  else return;
  event.preventDefault();
}

/** What the mouse, the fingers and the keyboard do on the board. */
export function useGestures(frame: RefObject<HTMLDivElement | null>, canWrite: boolean): Gestures {
  const flow = useReactFlow();
  const [moving, setMoving] = useState(STILL);

  const gestures = useMemo(() => {
    let moved = STILL;
    const show = (boxes: ReadonlyMap<string, Box>): void => {
      moved = boxes;
      setMoving(boxes);
    };
    /** The whole selection follows, even its cards that are out of view. */
    const drag = (card: string, by: Point): void => {
      if (!selectedCards().includes(card)) select([card]);
      const { cards } = current().board;
      const boxes = selectedCards().flatMap((id) => cards.get(id) ?? []);
      show(new Map(boxes.map(({ id, box }) => [id, { ...box, ...snapped({ x: box.x + by.x, y: box.y + by.y }) }])));
    };
    const drop = (keep: boolean): void => {
      const corners = new Map([...moved].map(([id, { x, y }]) => [id, { x, y }]));
      if (keep && corners.size > 0) write((data, editing) => place(data, editing, corners));
      show(STILL);
    };
    const openAt = (point: Point): void => {
      const card = cardAt(current().board, point);
      if (canWrite && card?.kind === 'idea') compose(card.id);
      else if (canWrite && !card) newIdea({ at: cornerFor(point) });
    };
    const pickAt = (point: Point): void => {
      const card = cardAt(current().board, point);
      focusBoard();
      select(card ? [card.id] : []);
    };
    const onNodesChange = (changes: NodeChange<CardNodeType>[]): void => {
      const picks = changes.filter((change) => change.type === 'select');
      const kept = useView.getState().selection.filter((id) => !picks.some((pick) => pick.id === id));
      if (picks.length > 0) select([...kept, ...picks.filter(({ selected }) => selected).map(({ id }) => id)]);
      const change = changes.find(
        (one) => (one.type === 'position' && one.dragging) || (one.type === 'dimensions' && one.resizing !== undefined),
      );
      const box = change && 'id' in change ? current().board.cards.get(change.id)?.box : undefined;
      if (box && change?.type === 'position' && change.position)
        drag(change.id, { x: change.position.x - box.x, y: change.position.y - box.y });
      if (box && change?.type === 'dimensions')
        show(change.resizing ? new Map([[change.id, { ...box, ...change.dimensions }]]) : STILL);
    };
    const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point =>
      flow.screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });

    const onFlow: Gestures['onFlow'] = {
      onNodesChange,
      onNodeDragStop: () => drop(true),
      onSelectionDragStop: () => drop(true),
      onNodeClick: (event, { id }) => {
        if (event.target instanceof Element && event.target.closest('a, button')) return;
        if (!event.shiftKey && !event.ctrlKey && !event.metaKey) select([id]);
      },
      onPaneClick: (event) => pickAt(pointOf(event)),
      onEdgeClick: (_, { id, data }) => data?.arrow.kind === 'proposed' && select([id]),
      onConnectEnd: (event, { fromNode }) => {
        const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
        if (!fromNode || !pointer) return;
        const point = pointOf(pointer);
        const target = cardAt(current().board, point);
        const isClick = Math.abs(point.x - fromNode.position.x - (fromNode.width ?? 0)) < 24;
        if (target) write((data, editing) => link(data, editing, fromNode.id, target.id));
        else if (!isClick) newIdea({ after: [fromNode.id], at: snapped({ x: point.x, y: point.y - 32 }) });
      },
    };
    const onFrame: Gestures['onFrame'] = {
      onKeyDown: (event) => onKeyDown(event, canWrite),
      onMouseDownCapture: ({ target }) => isTyping(target) || focusBoard(),
      onDoubleClick: (event) => {
        if (event.target instanceof Element && !event.target.closest('.react-flow__panel, a, button, textarea'))
          openAt(pointOf(event));
      },
      onDragOver: (event) => canWrite && dragged.item && event.preventDefault(),
      onDrop: (event) => {
        event.preventDefault();
        const point = pointOf(event);
        if (dragged.item) putOnBoard(dragged.item, cardAt(current().board, point)?.id, cornerFor(point));
      },
    };
    return { onFlow, onFrame, drag, drop, openAt, pickAt };
  }, [flow, canWrite]);

  useEffect(() => {
    if (!frame.current) return;
    const onBoard = ({ x, y }: Point): Point => {
      const viewport = flow.getViewport();
      return { x: (x - viewport.x) / viewport.zoom, y: (y - viewport.y) / viewport.zoom };
    };
    return listenToTouch(frame.current, {
      viewport: flow.getViewport,
      setViewport: (viewport) => void flow.setViewport(viewport),
      clampZoom: (zoom) => Math.min(ZOOMS.most, Math.max(ZOOMS.least, zoom)),
      draggableAt: (point) => (canWrite ? cardAt(current().board, onBoard(point))?.id : undefined),
      drag: gestures.drag,
      drop: gestures.drop,
      tap: (point, on) => {
        const arrow = on instanceof Element ? on.closest('.react-flow__edge')?.getAttribute('data-id') : undefined;
        if (arrow && current().plan.links.has(arrow)) select([arrow]);
        else gestures.pickAt(onBoard(point));
      },
      doubleTap: (point) => gestures.openAt(onBoard(point)),
    });
  }, [frame, flow, gestures, canWrite]);

  useEffect(() => {
    const onPaste = ({ target, clipboardData, defaultPrevented }: ClipboardEvent): void => {
      const isForBoard = !defaultPrevented && !isTyping(target) && !document.querySelector('[role=dialog]');
      if (canWrite && isForBoard) pasteOutline(clipboardData?.getData('text/plain') ?? '');
    };
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
  }, [canWrite]);

  return { moving, onFlow: gestures.onFlow, onFrame: gestures.onFrame };
}
