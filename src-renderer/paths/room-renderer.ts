import type { Cell } from '../../src-shared/data/schema/layout';
import { BARE, isTile, kindOf, WALL } from '../../src-shared/paths/cells';
import { CRUSH } from '../../src-shared/paths/crowd';
import type { Grid } from '../../src-shared/paths/grid';
import { thingAt } from '../../src-shared/paths/words';
import { currentT } from '../project/preferences';
import type { Pen } from './art/pen';
import { penOf } from './art/sprites';
import { Marks, RED } from './marks';
import { Overview } from './overview';
import type { RoomEditor } from './room-editor';
import { Scenery, SPRITES_FROM } from './scenery';

const ROUTE_COLOURS = { visitor: '#f07f13', staff: '#12907a' };
const ZOOM_RESTS_AFTER_MS = 150;

/** The editor's canvas. It is drawn when something changes, and at each frame only while someone walks. */
export class RoomRenderer {
  private readonly pen: Pen;
  private made: { grid: Grid; scenery: Scenery; overview?: Overview } | undefined;
  private frame: number | undefined;
  private lastTime: number | undefined;
  private zoom = { level: 0, since: 0 };
  private readonly sizes = new ResizeObserver(() => this.resize());

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly editor: RoomEditor,
  ) {
    this.pen = penOf(canvas);
    this.sizes.observe(canvas);
    editor.redraw = () => {
      this.frame ??= requestAnimationFrame((time) => this.tick(time));
    };
  }

  close(): void {
    this.sizes.disconnect();
    cancelAnimationFrame(this.frame ?? 0);
    this.editor.redraw = () => undefined;
  }

  /** A brush aims at the floor; the other tools at whatever is seen. */
  cellAt(place: Cell): Cell {
    const { camera, brush } = this.editor;
    return brush ? camera.cellAt(place) : this.parts.scenery.pick(camera, place);
  }

  private get parts(): NonNullable<RoomRenderer['made']> {
    const { grid, movement } = this.editor;
    if (this.made?.grid !== grid || this.made.scenery.ground !== movement.ground) {
      this.made = { grid, scenery: new Scenery(grid, movement.ground) };
      grid.onChange = (cell) => this.made?.overview?.update(cell);
    }
    return this.made;
  }

  private resize(): void {
    const { camera, grid } = this.editor;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const isFirst = camera.width === 0;
    camera.pan((width - camera.width) / 2, (height - camera.height) / 2);
    Object.assign(camera, { width, height });
    if (isFirst) camera.fit(grid);
    this.editor.redraw();
  }

  private tick(time: number): void {
    const { walkers, camera, stroke } = this.editor;
    this.frame = undefined;
    // A page that was hidden takes up the walk where it was.
    if (walkers.isMoving && !stroke) walkers.advance(Math.min(0.5, (time - (this.lastTime ?? time)) / 1000));
    this.lastTime = walkers.isMoving ? time : undefined;
    if (this.zoom.level !== camera.zoom) this.zoom = { level: camera.zoom, since: this.zoom.level && time };
    const isZooming = time - this.zoom.since < ZOOM_RESTS_AFTER_MS;
    this.parts.scenery.isZooming = isZooming;
    this.draw();
    if (walkers.isMoving || isZooming) this.editor.redraw();
  }

  private draw(): void {
    const { pen, canvas, editor, parts } = this;
    const { camera, grid, ghost, walkers, cursorIndex } = editor;
    const { night, selected, pointKind, figures } = editor.use.getState();
    const density = devicePixelRatio;
    const size = { width: Math.round(camera.width * density), height: Math.round(camera.height * density) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    canvas.dataset.camera = `${camera.x} ${camera.y} ${camera.zoom}`;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    const marks = new Marks(pen, camera, grid);
    const outlined = [selected ?? -1, editor.brush ? -1 : cursorIndex].filter((cell) => cell >= 0);
    const isNear = camera.zoom >= SPRITES_FROM;
    const underfoot = (): void => {
      this.drawTraffic(marks);
      marks.cells(figures.unreached, '#e0312b70', RED);
      marks.cells(
        outlined.filter((cell) => !isNear || (grid.kinds[cell] ?? BARE) < WALL),
        undefined,
        '#fff06e',
      );
      if (ghost && editor.cursor) marks.cells(ghost.footprint(editor.cursor), undefined, '#fff');
    };
    if (isNear) {
      const standing = outlined.filter((cell) => !isTile(grid.kinds[cell]));
      const view = { camera, density, ghost: ghost?.changes, ghostPointKind: pointKind, figures: walkers.figures };
      parts.scenery.draw(pen, { ...view, outlined: standing, underfoot });
    } else {
      parts.overview ??= new Overview(grid, editor.movement.ground);
      parts.overview.draw(pen, camera);
      underfoot();
      for (const figure of walkers.figures)
        marks.dot(figure, ROUTE_COLOURS[figure.person.skin === 'staff' ? 'staff' : 'visitor']);
    }
    if (night) marks.night();
    const refusals = [...((editor.stroke ?? ghost)?.refusals.values() ?? [])];
    marks.refused(refusals.map(({ cell }) => cell));
    if (isNear && grid.kinds[cursorIndex] === kindOf('pavers')) marks.sparkle(cursorIndex);
    const { from, to } = walkers.use.getState();
    if (from !== undefined) marks.flag(from, '#7ad151');
    if (to !== undefined) marks.flag(to, '#ee5a4b');
    const alarming = new Set([...figures.unreached, ...refusals.flatMap(({ points }) => points)]);
    for (const cell of grid.points.keys())
      if (isNear || alarming.has(cell)) marks.label(cell, thingAt(grid, cell, currentT()), alarming.has(cell));
  }

  private drawTraffic(marks: Marks): void {
    const { routes, noRoute, crowd } = this.editor.walkers.use.getState();
    for (const [cell, peak] of crowd?.peaks ?? [])
      if (peak > 1) marks.cells([cell], peak >= CRUSH ? '#e0312b99' : peak > 2 ? '#ff8c1a80' : '#ffd23f60');
    if (noRoute) marks.cells(noRoute.cutOff, '#e0312b70');
    for (const { walker, route } of routes)
      marks.route(route.cells, ROUTE_COLOURS[walker], walker === 'staff' ? 2.6 : -2.6);
  }
}
