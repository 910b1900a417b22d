import { type ReactNode, useEffect, useRef } from 'react';
import type { Pen } from './art/pen';
import { penOf } from './art/sprites';

interface PictureProps {
  readonly width: number;
  readonly height: number;
  readonly className?: string;
  /** In CSS pixels. It is run again when it is another function. */
  draw(pen: Pen): void;
}

/** A still drawing, for the eye only. */
export function Picture({ width, height, className, draw }: PictureProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    const density = devicePixelRatio;
    const pen = penOf(Object.assign(canvas.current, { width: width * density, height: height * density }));
    pen.scale(density, density);
    draw(pen);
  }, [width, height, draw]);
  return (
    <span className={`layout-picture ${className ?? ''}`} aria-hidden>
      <canvas ref={canvas} style={{ width }} />
    </span>
  );
}
