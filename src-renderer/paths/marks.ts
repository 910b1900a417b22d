import type { Cell } from '../../src-shared/data/schema/layout';
import { cellAt } from '../../src-shared/paths/cells';
import type { Grid } from '../../src-shared/paths/grid';
import { diamond, finish, INK, line, oval, type Pen, type Spot, shape, trace } from './art/pen';
import { blankPen } from './art/sprites';
import type { Camera } from './camera';

export const RED = '#e0312b';

/** What the editor draws over a room to explain it. The pen's units are CSS pixels. */
export class Marks {
  constructor(
    private readonly pen: Pen,
    private readonly camera: Camera,
    private readonly grid: Grid,
  ) {}

  private place(cell: number, up = 0): Spot {
    const { x, y } = this.camera.toScreen(cellAt(this.grid, cell));
    return [x, y - up * this.camera.zoom];
  }

  private isInView([x, y]: Spot): boolean {
    const { width, height, zoom } = this.camera;
    const margin = 90 * zoom + 20;
    return x > -margin && y > -margin && x < width + margin && y < height + margin;
  }

  cells(cells: Iterable<number>, fill: string | undefined, rim?: string): void {
    const { pen } = this;
    const zoom = Math.max(this.camera.zoom, 0.05);
    const corners = diamond(rim ? 0.47 : 0.5);
    for (const cell of cells) {
      const [x, y] = this.place(cell);
      if (!this.isInView([x, y])) continue;
      trace(
        pen,
        corners.map(([across, down]) => [x + across * zoom, y + down * zoom]),
      );
      pen.closePath();
      if (rim) finish(pen, undefined, 3.5, '#43302b66');
      finish(pen, fill, rim ? 2 : 0, rim);
    }
  }

  /** Red, and crossed for those who do not see red. */
  refused(cells: readonly number[]): void {
    this.cells(cells, '#e0312b80', RED);
    const size = 7 * this.camera.zoom;
    for (const [x, y] of cells.map((cell) => this.place(cell)))
      for (const way of [-1, 1])
        line(
          this.pen,
          [
            [x - size, y - (way * size) / 2],
            [x + size, y + (way * size) / 2],
          ],
          '#fff',
          2.2,
        );
  }

  route(cells: readonly number[], colour: string, shift: number): void {
    const width = Math.max(2, 2.6 * this.camera.zoom);
    trace(
      this.pen,
      cells.map((cell) => this.place(cell, shift)),
    );
    finish(this.pen, undefined, width + 2.5, '#fff');
    finish(this.pen, undefined, width, colour);
  }

  flag(cell: number, colour: string): void {
    const [x, y] = this.place(cell);
    const size = Math.max(0.7, this.camera.zoom);
    const base = (this.grid.points.has(cell) || cell === this.grid.entrance ? 20 : 0) * size;
    const at = (across: number, up: number): Spot => [x + across * size + base, y - up * size];
    line(this.pen, [at(0, 0), at(0, 24)], INK, 1.6 * size);
    shape(this.pen, [at(0, 24), at(13, 19.5), at(0, 14)], colour, size);
  }

  label(cell: number, text: string, isAlarming: boolean): void {
    const { pen } = this;
    const [x, y] = this.place(cell, 60);
    if (!this.isInView([x, y])) return;
    const words = (isAlarming ? '! ' : '') + (text.length > 28 ? `${text.slice(0, 27)}…` : text);
    Object.assign(pen, { font: '650 11px Inter, sans-serif', textAlign: 'center', textBaseline: 'middle' });
    const half = pen.measureText(words).width / 2 + 7;
    pen.beginPath();
    pen.roundRect(x - half, y - 18, half * 2, 18, 9);
    finish(pen, isAlarming ? RED : '#fffaf0', 1.2);
    pen.fillStyle = isAlarming ? '#fff' : INK;
    pen.fillText(words, x, y - 8.5);
  }

  sparkle(cell: number): void {
    const [x, y] = this.place(cell);
    const { zoom } = this.camera;
    for (const [across, down, size] of [
      [-10, -2, 4],
      [9, 3, 2.8],
      [4, -7, 2],
    ] as const) {
      const star = Array.from({ length: 8 }, (_, i): Spot => {
        const far = size * (i % 2 ? 0.25 : 1);
        return [
          x + (across + Math.sin((i * Math.PI) / 4) * far) * zoom,
          y + (down + Math.cos((i * Math.PI) / 4) * far) * zoom,
        ];
      });
      shape(this.pen, star, '#fff', 0);
    }
  }

  dot(cell: Cell, colour: string): void {
    const { x, y } = this.camera.toScreen(cell);
    oval(this.pen, [x, y], 3, 3, colour, 1);
  }

  /** Darkens what is drawn so far, and lights the lanterns of the entrance and the points. */
  night(): void {
    const { pen, camera, grid } = this;
    const lamps = [grid.entrance, ...grid.points.keys()]
      .filter((cell) => cell >= 0)
      .map((cell) => this.place(cell, 12));
    const light = (target: Pen, radius: number, colour: string, strength: number): void => {
      for (const [x, y] of lamps.filter((lamp) => this.isInView(lamp))) {
        const glow = target.createRadialGradient(x, y, radius * 0.2, x, y, radius);
        glow.addColorStop(0, `rgb(${colour} / ${strength}%)`);
        glow.addColorStop(0.55, `rgb(${colour} / ${strength * 0.4}%)`);
        glow.addColorStop(1, `rgb(${colour} / 0%)`);
        target.fillStyle = glow;
        target.fillRect(x - radius, y - radius, radius * 2, radius * 2);
      }
    };
    // The dark has no detail, so it is drawn small and stretched.
    const dark = blankPen(Math.ceil(camera.width / 4) + 1, Math.ceil(camera.height / 4) + 1);
    dark.scale(1 / 4, 1 / 4);
    dark.fillStyle = 'rgb(14 20 84 / 64%)';
    dark.fillRect(0, 0, camera.width + 8, camera.height + 8);
    dark.globalCompositeOperation = 'destination-out';
    light(dark, 88 * camera.zoom, '0 0 0', 95);
    pen.save();
    pen.globalCompositeOperation = 'source-atop';
    pen.drawImage(dark.canvas, 0, 0, dark.canvas.width * 4, dark.canvas.height * 4);
    light(pen, 76 * camera.zoom, '255 176 48', 30);
    pen.restore();
  }
}
