import type { Cell } from '../../src-shared/data/schema/layout';
import { type Floor, fromIso, isoOf } from '../../src-shared/paths/cells';

const [LEAST_ZOOM, MOST_ZOOM] = [0.008, 4];

/** What part of the room is on screen. Screen places are CSS pixels from the canvas's corner. */
export class Camera {
  /** Where the middle of cell 0,0 is. */
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;

  toScreen(cell: Cell): Cell {
    const { x, y } = isoOf(cell);
    return { x: this.x + x * this.zoom, y: this.y + y * this.zoom };
  }

  /** Not rounded. */
  toFloor({ x, y }: Cell): Cell {
    return fromIso({ x: (x - this.x) / this.zoom, y: (y - this.y) / this.zoom });
  }

  cellAt(place: Cell): Cell {
    const { x, y } = this.toFloor(place);
    return { x: Math.round(x), y: Math.round(y) };
  }

  pan(x: number, y: number): void {
    this.x += x;
    this.y += y;
  }

  zoomBy(factor: number, { x, y }: Cell = { x: this.width / 2, y: this.height / 2 }): void {
    const zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * factor));
    this.x = x + ((this.x - x) * zoom) / this.zoom;
    this.y = y + ((this.y - y) * zoom) / this.zoom;
    this.zoom = zoom;
  }

  centre(cell: Cell): void {
    const { x, y } = this.toScreen(cell);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  fit({ width, height }: Floor): void {
    const span = width + height;
    this.zoom = Math.max(LEAST_ZOOM, Math.min(2.5, this.width / (span * 33 + 24), this.height / (span * 16.5 + 110)));
    this.centre({ x: (width - 1) / 2, y: (height - 1) / 2 });
  }

  /** Moves no more than it takes to have the cell well in view. */
  reveal(cell: Cell): void {
    const { x, y } = this.toScreen(cell);
    const inside = (value: number, size: number): number => Math.min(size * 0.88, Math.max(size * 0.12, value));
    this.pan(inside(x, this.width) - x, inside(y, this.height) - y);
  }
}
