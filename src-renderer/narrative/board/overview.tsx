import { Panel, useReactFlow, useStore, useStoreApi } from '@xyflow/react';
import { type PointerEvent, type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react';
import type { Board } from '../../../src-shared/narrative/board/board';
import { type Box, boundsOf } from '../../../src-shared/narrative/board/boxes';
import type { Router } from '../../../src-shared/narrative/board/routes';
import { useTheme } from '../../project/preferences';
import { paintBlocks, paintCrowd, tokens } from './paint';
import { areaInView } from './use-window';

interface Props {
  readonly board: Board;
  readonly lit: ReadonlySet<string> | undefined;
}

/** The longest side of the picture that stands for a crowd of cards, in pixels. */
const CROWD_SIDE = 1400;
const MAP = { width: 180, height: 64 };

/** Paints an area of the board once, and again only when the board changes. */
function Blocks({
  board,
  lit,
  area,
  scale,
  paint,
}: Props & { area: Box; scale: number; paint: typeof paintBlocks }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const [width, height] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen || !theme) return;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
    paint(pen, board, area, tokens(), lit);
  }, [board, lit, area, scale, theme, paint]);
  return <canvas ref={canvas} className="blocks" width={width} height={height} />;
}

/** Too many cards to draw one by one: they are one picture, which moves with the board. */
export function Crowd({ board, router, lit, area }: Props & { router: Router; area: Box }): ReactNode {
  const paint = useCallback<typeof paintBlocks>((...rest) => paintCrowd(router, ...rest), [router]);
  const { x, y, width, height } = area;
  return (
    <div className="crowd" style={{ transform: `translate(${x}px, ${y}px)`, width, height }}>
      <Blocks board={board} lit={lit} area={area} paint={paint} scale={CROWD_SIDE / Math.max(width, height)} />
    </div>
  );
}

/** The whole board in a corner. Pressing it goes there. */
export function BoardMap({ board, lit }: Props): ReactNode {
  const [flow, store] = [useReactFlow(), useStoreApi()];
  const frame = useRef<HTMLDivElement>(null);
  const area = useMemo(() => {
    const { x, y, width, height } = boundsOf([...board.cards.values()].map(({ box }) => box));
    const scale = Math.min(MAP.width / (width + 200), MAP.height / (height + 200));
    const [wide, tall] = [MAP.width / scale, MAP.height / scale];
    return { x: x - (wide - width) / 2, y: y - (tall - height) / 2, width: wide, height: tall };
  }, [board]);
  const scale = MAP.width / area.width;
  const isRoomy = useStore(({ width }) => width > 480);
  useEffect(() => {
    // Straight to the style: no render for each frame of a pan.
    const follow = (): void => {
      const { x, y, width, height } = areaInView(store.getState());
      const transform = `translate(${(x - area.x) * scale}px, ${(y - area.y) * scale}px)`;
      if (frame.current && isRoomy)
        Object.assign(frame.current.style, { transform, width: `${width * scale}px`, height: `${height * scale}px` });
    };
    follow();
    return store.subscribe(follow);
  }, [store, area, scale, isRoomy]);
  const goThere = ({ buttons, clientX, clientY, currentTarget }: PointerEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    if (buttons === 1)
      void flow.setCenter(area.x + (clientX - left) / scale, area.y + (clientY - top) / scale, {
        zoom: flow.getZoom(),
      });
  };
  return (
    isRoomy && (
      <Panel
        position="top-right"
        className="board-map"
        style={MAP}
        aria-hidden
        onPointerDown={goThere}
        onPointerMove={goThere}
      >
        <Blocks board={board} lit={lit} area={area} paint={paintBlocks} scale={scale * 2} />
        <div ref={frame} className="board-map-frame" />
      </Panel>
    )
  );
}
