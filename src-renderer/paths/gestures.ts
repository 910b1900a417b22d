import type { Cell } from '../../src-shared/data/schema/layout';
import { cellAt } from '../../src-shared/paths/cells';
import type { RoomEditor } from './room-editor';
import type { RoomRenderer } from './room-renderer';

const CLICK_SLACK = 6;
const ARROWS = new Map([
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowDown', { x: 0, y: 1 }],
  ['ArrowLeft', { x: -1, y: 0 }],
]);

function followPointers(
  canvas: HTMLCanvasElement,
  editor: RoomEditor,
  renderer: RoomRenderer,
  signal: AbortSignal,
): void {
  const { camera } = editor;
  const held = new Map<number, Cell>();
  /** A `click` turns into a `pan` once it has moved. */
  let mode: 'paint' | 'click' | 'pan' | undefined;
  const placeOf = ({ clientX, clientY }: MouseEvent): Cell => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const down = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, placeOf(event));
    editor.cancel();
    if (held.size > 1 || event.button !== 0 || event.shiftKey) mode = 'pan';
    else {
      mode = editor.brush ? 'paint' : 'click';
      editor.point(renderer.cellAt(placeOf(event)));
      if (mode === 'paint') editor.press();
    }
  };
  const move = (event: PointerEvent): void => {
    const [place, last] = [placeOf(event), held.get(event.pointerId)];
    if (last && mode === 'click' && Math.hypot(place.x - last.x, place.y - last.y) > CLICK_SLACK) mode = 'pan';
    if (last && mode === 'pan') {
      const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
      const gap = (from: Cell): number => (other ? Math.max(1, Math.hypot(from.x - other.x, from.y - other.y)) : 1);
      camera.pan((place.x - last.x) / held.size, (place.y - last.y) / held.size);
      if (other) camera.zoomBy(gap(place) / gap(last), { x: (place.x + other.x) / 2, y: (place.y + other.y) / 2 });
      held.set(event.pointerId, place);
      editor.redraw();
    } else if (mode !== 'click') {
      // The places that the browser merged into one event keep a fast curve a curve.
      const passed = mode === 'paint' && 'getCoalescedEvents' in event ? event.getCoalescedEvents().map(placeOf) : [];
      for (const each of [...passed, place]) editor.point(renderer.cellAt(each));
    }
  };
  const up = (event: PointerEvent): void => {
    if (!held.delete(event.pointerId)) return;
    if (event.type === 'pointercancel') editor.cancel();
    else if (mode === 'paint') editor.release();
    else if (mode === 'click') editor.press();
    if (held.size === 0) mode = undefined;
    if (event.pointerType === 'touch') editor.point(undefined);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoomBy(Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 5 : 1))) * 0.002), placeOf(event));
    editor.redraw();
  };
  canvas.addEventListener('pointerdown', down, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', up, { signal });
  canvas.addEventListener('pointercancel', up, { signal });
  canvas.addEventListener('pointerleave', () => mode === undefined && editor.point(undefined), { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

function followKeys(canvas: HTMLCanvasElement, editor: RoomEditor, signal: AbortSignal): void {
  const isPress = ({ key }: KeyboardEvent): boolean => key === ' ' || key === 'Enter';
  const step = (by: Cell): void => {
    const { grid } = editor;
    const from = editor.cursor ?? cellAt(grid, Math.max(0, grid.entrance));
    const within = (value: number, size: number): number => Math.max(0, Math.min(size - 1, value));
    const cell = { x: within(from.x + by.x, grid.width), y: within(from.y + by.y, grid.height) };
    editor.point(cell);
    editor.camera.reveal(cell);
  };
  const down = (event: KeyboardEvent): void => {
    const arrow = ARROWS.get(event.key);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow && event.shiftKey) editor.camera.pan(-arrow.x * 80, -arrow.y * 80);
    else if (arrow) step(arrow);
    else if (!isPress(event)) return;
    else if (!event.repeat) {
      step({ x: 0, y: 0 });
      editor.press();
    }
    event.preventDefault();
    editor.redraw();
  };
  canvas.addEventListener('keydown', down, { signal });
  canvas.addEventListener('keyup', (event) => isPress(event) && editor.release(), { signal });
  canvas.addEventListener('blur', () => editor.release(), { signal });
}

/** Mouse, touch and keyboard, until the signal ends them. */
export function followGestures(
  canvas: HTMLCanvasElement,
  editor: RoomEditor,
  renderer: RoomRenderer,
  signal: AbortSignal,
): void {
  followPointers(canvas, editor, renderer, signal);
  followKeys(canvas, editor, signal);
}
