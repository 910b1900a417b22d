import type { Viewport } from '@xyflow/react';
import type { Point } from '../../../src-shared/narrative/board/layers';

/** A finger wobbles more than a mouse: in pixels and milliseconds. */
const DRAG_TOLERANCE = 12;
const DOUBLE_TAP = { distance: 40, delay: 450 };
const OWN_GESTURES =
  'button, a, input, textarea, select, .react-flow__panel, .react-flow__handle, .react-flow__resize-control';

/** Points are relative to the board's element. */
export interface TouchTarget {
  viewport(): Viewport;
  setViewport(viewport: Viewport): void;
  clampZoom(zoom: number): number;
  /** The card that a finger put down there would drag. */
  draggableAt(point: Point): string | undefined;
  drag(card: string, by: Point): void;
  /** Ends a drag, keeping it or not. */
  drop(keep: boolean): void;
  tap(point: Point, on: EventTarget | null): void;
  doubleTap(point: Point): void;
}

type Gesture =
  | {
      readonly kind: 'press' | 'drag';
      readonly from: Point;
      readonly viewport: Viewport;
      readonly card: string | undefined;
    }
  | { readonly kind: 'pinch'; readonly from: Point; readonly viewport: Viewport; readonly spread: number };

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function midpoint(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** Takes over the board's touch gestures, since a pinch must work on top of cards too. Returns what undoes that. */
export function listenToTouch(element: HTMLElement, target: TouchTarget): () => void {
  const fingers = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let lastTap: { point: Point; time: number } | undefined;
  const isOurs = ({ target: on }: Event): boolean => !(on instanceof Element && on.closest(OWN_GESTURES));
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  /** Starts afresh from the fingers that are down. */
  const restart = (canTap: boolean): void => {
    const [a, b] = fingers.values();
    const viewport = target.viewport();
    target.drop(false);
    if (a && b) gesture = { kind: 'pinch', from: midpoint(a, b), spread: Math.max(distance(a, b), 1), viewport };
    else
      gesture = a && {
        kind: canTap ? 'press' : 'drag',
        from: a,
        viewport,
        card: canTap ? target.draggableAt(a) : undefined,
      };
  };

  const onDown = (event: PointerEvent): void => {
    if (event.pointerType !== 'touch' || !isOurs(event)) return;
    event.stopPropagation();
    // A primary pointer means that no other finger is down, so any that we still track missed its `pointerup`.
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointOf(event));
    restart(true);
  };

  const onMove = (event: PointerEvent): void => {
    if (!gesture || !fingers.has(event.pointerId)) return;
    const point = pointOf(event);
    fingers.set(event.pointerId, point);
    const { from, viewport } = gesture;
    const [a, b] = fingers.values();
    if (gesture.kind === 'pinch') {
      if (!a || !b) return;
      const zoom = target.clampZoom((viewport.zoom * distance(a, b)) / gesture.spread);
      const [to, scale] = [midpoint(a, b), zoom / viewport.zoom];
      target.setViewport({ x: to.x - (from.x - viewport.x) * scale, y: to.y - (from.y - viewport.y) * scale, zoom });
      return;
    }
    if (gesture.kind === 'press' && distance(point, from) < DRAG_TOLERANCE) return;
    gesture = { ...gesture, kind: 'drag' };
    const [dx, dy] = [point.x - from.x, point.y - from.y];
    if (gesture.card === undefined) target.setViewport({ ...viewport, x: viewport.x + dx, y: viewport.y + dy });
    else target.drag(gesture.card, { x: dx / viewport.zoom, y: dy / viewport.zoom });
  };

  const onEnd = (event: PointerEvent): void => {
    if (!fingers.delete(event.pointerId)) return;
    const isLifted = event.type === 'pointerup';
    const tapped = isLifted && gesture?.kind === 'press' ? gesture.from : undefined;
    target.drop(isLifted);
    restart(false);
    const isDouble =
      tapped &&
      lastTap &&
      event.timeStamp - lastTap.time < DOUBLE_TAP.delay &&
      distance(tapped, lastTap.point) < DOUBLE_TAP.distance;
    lastTap = tapped && !isDouble ? { point: tapped, time: event.timeStamp } : undefined;
    if (tapped && isDouble) target.doubleTap(tapped);
    else if (tapped) target.tap(tapped, event.target);
  };

  /** Keeps the same touch from React Flow, and from coming back as a click. */
  const swallow = (event: Event): void => {
    if (!isOurs(event)) return;
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
  };

  const stop = new AbortController();
  const options = { capture: true, passive: false, signal: stop.signal };
  element.addEventListener('pointerdown', onDown, options);
  element.addEventListener('touchstart', swallow, options);
  // On the window: the card under a finger may leave the page before the finger does.
  window.addEventListener('pointermove', onMove, options);
  window.addEventListener('pointerup', onEnd, options);
  window.addEventListener('pointercancel', onEnd, options);
  return () => stop.abort();
}
