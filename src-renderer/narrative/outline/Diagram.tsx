import './outline.css';
import { type ReactNode, type RefObject, useLayoutEffect, useState } from 'react';
import type { Point } from '../../../src-shared/narrative/board/layers';
import { type Drawing, type Link, SMALLEST_SCALE } from '../../../src-shared/narrative/outline/rows';

export interface Room {
  readonly width: number;
  readonly height: number;
}

export function useRoom(frame: RefObject<HTMLElement | null>): Room | undefined {
  const [room, setRoom] = useState<Room>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setRoom({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [frame]);
  return room;
}

function pathOf([first, ...points]: readonly Point[]): string {
  let last = first ?? { x: 0, y: 0 };
  let path = `M${last.x} ${last.y}`;
  for (const [rank, point] of points.entries()) {
    const { x, y } = rank === points.length - 1 ? { x: point.x, y: point.y - 6 } : point;
    path += `C${last.x} ${(last.y + y) / 2} ${x} ${(last.y + y) / 2} ${x} ${y}`;
    last = { x, y };
  }
  return path;
}

interface Props {
  readonly drawing: Drawing;
  readonly links: readonly (Link & { readonly isProposed?: boolean; readonly isTaken?: boolean })[];
  /** The space to fit in. The diagram is scaled down a little if that is enough to fit. */
  readonly room: Room;
  box(id: string): ReactNode;
}

/** Boxes from top to bottom, with their arrows. Those of the box under the pointer or the focus stand out. */
export function Diagram({ drawing: { width, height, boxes, routes }, links, room, box }: Props): ReactNode {
  const [pointed, setPointed] = useState<string>();
  const tall = room.height / height;
  const zoom = Math.max(SMALLEST_SCALE, Math.min(1, room.width / width, tall < SMALLEST_SCALE ? 1 : tall));
  return (
    <div className="diagram" style={{ width, height, zoom }}>
      <svg width={width} height={height} aria-hidden>
        {links.map(({ from, to, isProposed, isTaken }) => {
          const points = routes.get(`${from}>${to}`) ?? [];
          const end = points.at(-1);
          return (
            <g
              key={`${from}>${to}`}
              data-proposed={isProposed}
              data-taken={isTaken}
              data-lit={pointed === from || pointed === to}
            >
              <path d={pathOf(points)} />
              {end && <path className="diagram-head" d={`M${end.x} ${end.y}l-4 -7h8z`} />}
            </g>
          );
        })}
      </svg>
      <ol className="plain-list">
        {[...boxes].map(([id, { x, y, ...size }]) => (
          <li
            key={id}
            style={{ left: x, top: y, ...size }}
            onPointerEnter={() => setPointed(id)}
            onPointerLeave={() => setPointed(undefined)}
            onFocus={() => setPointed(id)}
          >
            {box(id)}
          </li>
        ))}
      </ol>
    </div>
  );
}
