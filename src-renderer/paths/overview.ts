import { type Floor, MATERIALS } from '../../src-shared/paths/cells';
import type { Ground } from '../../src-shared/paths/movement';
import { GROUND_COLOURS } from './art/ground';
import { finish, iso, type Pen, trace } from './art/pen';
import { blankPen } from './art/sprites';
import { TILE_COLOURS } from './art/tiles';
import type { Camera } from './camera';

/** A room at one pixel a cell, for thumbnails and for views too distant for sprites. */
export class Overview {
  private readonly pen: Pen;
  private readonly pixels: ImageData;
  private readonly colours: number[][];
  private isStale = true;

  constructor(
    private readonly floor: Floor,
    readonly ground: Ground,
  ) {
    this.pen = blankPen(floor.width, floor.height);
    this.pixels = this.pen.createImageData(floor.width, floor.height);
    const tiles = MATERIALS.map((material) => TILE_COLOURS[material]);
    this.colours = [GROUND_COLOURS[ground].odd, ...tiles, '#6b5648', '#ee5a4b', '#ffd23f'].map((colour) => [
      ...[1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)),
      255,
    ]);
    for (let cell = 0; cell < floor.kinds.length; cell++) this.update(cell);
  }

  update(cell: number): void {
    this.pixels.data.set(this.colours[this.floor.kinds[cell] ?? 0] ?? [], cell * 4);
    this.isStale = true;
  }

  /** The pen's units are CSS pixels. */
  draw(pen: Pen, { x, y, zoom }: Camera): void {
    if (this.isStale) this.pen.putImageData(this.pixels, 0, 0);
    this.isStale = false;
    const { width, height } = this.floor;
    pen.save();
    pen.transform(32 * zoom, 16 * zoom, -32 * zoom, 16 * zoom, x, y - 16 * zoom);
    pen.imageSmoothingEnabled = zoom < 0.04;
    pen.drawImage(this.pen.canvas, 0, 0);
    pen.restore();
    const corners = [iso(0, 0), iso(width, 0), iso(width, height), iso(0, height)];
    trace(
      pen,
      corners.map(([across, down]) => [x + across * zoom, y + (down - 16) * zoom]),
    );
    pen.closePath();
    finish(pen, undefined, 1);
  }
}
