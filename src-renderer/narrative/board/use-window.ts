import { type ReactFlowState, useStore } from '@xyflow/react';
import { useRef } from 'react';
import type { Box } from '../../../src-shared/narrative/board/boxes';

/** Below this zoom a card shows only its title. */
const READABLE_ZOOM = 0.42;
/** Below this one, a crowd of cards is painted as one picture. */
const CROWD_ZOOM = 0.56;
/** How much of a screen is drawn beyond each edge. */
const SPARE = 0.25;

export function areaInView({ transform: [x, y, zoom], width, height }: ReactFlowState): Box {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

function contains(outer: Box, inner: Box): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** The part of the board that is worth drawing. It changes only when the view leaves it, not at each frame. */
export function useWindow(): { area: Box; isFar: boolean; mayCrowd: boolean } {
  const known = useRef<Box>(undefined);
  const area = useStore((state) => {
    const view = areaInView(state);
    if (known.current && contains(known.current, view) && known.current.width <= view.width * 2.5) return known.current;
    const [dx, dy] = [view.width * SPARE, view.height * SPARE];
    known.current = { x: view.x - dx, y: view.y - dy, width: view.width + 2 * dx, height: view.height + 2 * dy };
    return known.current;
  });
  return {
    area,
    isFar: useStore(({ transform }) => transform[2] < READABLE_ZOOM),
    mayCrowd: useStore(({ transform }) => transform[2] < CROWD_ZOOM),
  };
}
