import { useEffect, useEffectEvent, useRef } from 'react';

interface Point {
  readonly clientX: number;
  readonly clientY: number;
}

interface Press {
  start(at: Point): void;
  /** Whether the pointer was pressed on a cell, and has truly moved since. */
  isDragging(at: Point & { readonly buttons: number }): boolean;
}

const DRAG_PIXELS = 5;

/**
 * Follows a press on a cell. The first click opens the record's panel and may scroll the table,
 * so the second of a double click is caught wherever it lands, and given to the cell of the first.
 */
export function usePress(onDoubleClick: () => void): Press {
  const pressed = useRef<Point>(undefined);
  const onMouse = useEffectEvent((event: MouseEvent): void => {
    const isDown = event.type === 'mousedown';
    if (isDown && event.detail < 2) pressed.current = undefined;
    if (event.detail < 2 || !pressed.current) return;
    event.preventDefault();
    event.stopPropagation();
    if (isDown && event.detail === 2) onDoubleClick();
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['mousedown', 'click'] as const)
      addEventListener(type, (event) => onMouse(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return {
    start({ clientX, clientY }) {
      pressed.current = { clientX, clientY };
    },
    isDragging: ({ clientX, clientY, buttons }) =>
      buttons === 1 &&
      pressed.current !== undefined &&
      Math.hypot(clientX - pressed.current.clientX, clientY - pressed.current.clientY) > DRAG_PIXELS,
  };
}
