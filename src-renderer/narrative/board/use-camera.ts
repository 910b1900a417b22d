import { useReactFlow, useStore, useStoreApi, type Viewport } from '@xyflow/react';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { type Box, boundsOf } from '../../../src-shared/narrative/board/boxes';
import { type Action, useActions } from '../../project/actions';
import { useT } from '../../project/preferences';
import { current } from '../on-screen';
import { useView } from '../view-state';

export const ZOOMS = { least: 0.06, reading: 0.8, most: 2 } as const;
const MARGIN = 36;

/** Where each board was left, for as long as the page lives. */
const lastViewports = new Map<string, Viewport>();

/** The least move along one axis that brings a span into view. */
function shift(start: number, length: number, room: number): number {
  if (start < MARGIN) return MARGIN - start;
  return Math.max(Math.min(0, room - MARGIN - start - length), MARGIN - start);
}

/** Opens a board at its start, at a size that can be read, and follows the card that is being worked on. */
export function useCamera(story: string): Action[] {
  const t = useT();
  const [flow, store] = [useReactFlow(), useStoreApi()];
  const isReady = useStore(({ panZoom, width }) => panZoom !== null && width > 0);
  const reveal = useView((view) => view.reveal);
  const isPlaced = useRef(false);
  const boxes = (): Box[] => [...current().board.cards.values()].map(({ box }) => box);

  useLayoutEffect(() => {
    if (!isReady) return;
    const { width, height } = store.getState();
    let viewport = flow.getViewport();
    if (!isPlaced.current) {
      const all = [...current().board.cards.values()].map(({ box }) => box);
      const left = boundsOf(all).x;
      const start = boundsOf(all.filter(({ x }) => x < left + width));
      const y = Math.max(MARGIN, (height - start.height * ZOOMS.reading) / 2.4) - start.y * ZOOMS.reading;
      viewport = lastViewports.get(story) ?? { x: MARGIN - left * ZOOMS.reading, y, zoom: ZOOMS.reading };
      isPlaced.current = true;
    }
    const box = current().board.cards.get(reveal?.card ?? '')?.box;
    if (box) {
      const zoom = viewport.zoom < 0.5 ? ZOOMS.reading : viewport.zoom;
      const [x, y] = [viewport.x + box.x * zoom, viewport.y + box.y * zoom];
      const [dx, dy] = [shift(x, box.width * zoom, width), shift(y, box.height * zoom + 60, height)];
      const isFarOff = Math.abs(dx) > width || Math.abs(dy) > height || zoom !== viewport.zoom;
      viewport = isFarOff
        ? { x: (width - box.width * zoom) / 2 - box.x * zoom, y: (height - box.height * zoom) / 2 - box.y * zoom, zoom }
        : { x: viewport.x + dx, y: viewport.y + dy, zoom };
    }
    void flow.setViewport(viewport);
    if (reveal) useView.setState({ reveal: undefined });
  }, [isReady, reveal, flow, store, story]);

  useEffect(
    () =>
      store.subscribe(({ transform: [x, y, zoom], panZoom }) => {
        if (isPlaced.current && panZoom) lastViewports.set(story, { x, y, zoom });
      }),
    [store, story],
  );

  const fit = (): void => {
    const [{ width, height }, all] = [store.getState(), boundsOf(boxes())];
    const zoom = Math.max(
      ZOOMS.least,
      Math.min(1, (width - 2 * MARGIN) / all.width, (height - 2 * MARGIN) / all.height),
    );
    void flow.setCenter(all.x + all.width / 2, all.y + all.height / 2, { zoom });
  };
  const actions = [
    { label: t('Zoom out', 'Zoom arrière'), icon: ZoomOut, keys: '-', run: () => void flow.zoomOut() },
    { label: t('Zoom in', 'Zoom avant'), icon: ZoomIn, keys: '+', run: () => void flow.zoomIn() },
    { label: t('See the whole board', 'Voir tout le tableau'), icon: Maximize, keys: 'F', run: fit },
  ];
  useActions(actions);
  return actions;
}
