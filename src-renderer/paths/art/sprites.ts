import { Failure } from '../../../src-shared/messages/failure';
import { phrase } from '../../../src-shared/messages/language';
import type { Pen } from './pen';

/** A rectangle around the middle of a tile. */
export type Box = readonly [left: number, top: number, width: number, height: number];

export const FLAT: Box = [-36, -20, 72, 40];
export const TALL: Box = [-36, -68, 72, 88];

export interface Sprite {
  readonly image: HTMLCanvasElement;
  readonly box: Box;
}

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext('2d');
  if (pen) return pen;
  throw new Failure(
    'no_canvas',
    phrase('This browser cannot draw the room.', 'Ce navigateur ne peut pas dessiner la salle.'),
  );
}

export function blankPen(width: number, height: number): Pen {
  return penOf(Object.assign(document.createElement('canvas'), { width, height }));
}

/** Drawings made once, at one scale, so that a frame only copies pixels. */
export class Sprites {
  private readonly made = new Map<string, Sprite>();
  private readonly outlines = new Map<Sprite, Sprite>();

  constructor(readonly scale: number) {}

  get(key: string, box: Box, draw: (pen: Pen) => void): Sprite {
    let sprite = this.made.get(key);
    if (!sprite) {
      const { scale } = this;
      const pen = blankPen(Math.ceil(box[2] * scale), Math.ceil(box[3] * scale));
      pen.setTransform(scale, 0, 0, scale, -Math.round(box[0] * scale), -Math.round(box[1] * scale));
      draw(pen);
      sprite = { image: pen.canvas, box };
      this.made.set(key, sprite);
    }
    return sprite;
  }

  /** The sprite with a yellow rim. */
  outlined(sprite: Sprite): Sprite {
    const known = this.outlines.get(sprite);
    if (known) return known;
    const { image, box } = sprite;
    const solid = blankPen(image.width, image.height);
    const pixels = penOf(image).getImageData(0, 0, image.width, image.height);
    // Shadows and smoke have no rim.
    for (let i = 0; i < pixels.data.length; i += 4)
      pixels.data.set([255, 240, 110, (pixels.data[i + 3] ?? 0) > 215 ? 255 : 0], i);
    solid.putImageData(pixels, 0, 0);
    const pen = blankPen(image.width, image.height);
    const rim = Math.max(2, 1.7 * this.scale);
    for (let i = 0; i < 12; i++)
      pen.drawImage(solid.canvas, Math.cos((i * Math.PI) / 6) * rim, Math.sin((i * Math.PI) / 6) * rim);
    pen.drawImage(image, 0, 0);
    const outlined = { image: pen.canvas, box };
    this.outlines.set(sprite, outlined);
    return outlined;
  }

  /** Whether the sprite is drawn at this offset from its tile's middle. */
  covers({ image, box }: Sprite, x: number, y: number): boolean {
    const [left, top] = [Math.floor((x - box[0]) * this.scale), Math.floor((y - box[1]) * this.scale)];
    if (left < 0 || top < 0 || left >= image.width || top >= image.height) return false;
    return (penOf(image).getImageData(left, top, 1, 1).data[3] ?? 0) > 128;
  }
}
