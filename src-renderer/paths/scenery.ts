import type { Cell } from '../../src-shared/data/schema/layout';
import {
  BARE,
  beside,
  cellAt,
  ENTRANCE,
  indexAt,
  isoOf,
  isTile,
  maskAt,
  materialOf,
  POINT,
  WALL,
} from '../../src-shared/paths/cells';
import type { Position } from '../../src-shared/paths/crowd';
import type { Grid } from '../../src-shared/paths/grid';
import type { Ground } from '../../src-shared/paths/movement';
import { drawBank, drawDoorstep, drawGround, GROUND_VARIANTS } from './art/ground';
import { dice, finish, iso, type Pen, trace } from './art/pen';
import { drawWalker, type Person } from './art/people';
import { drawEntrance, drawPoint, drawWall } from './art/props';
import { FLAT, type Sprite, Sprites, TALL } from './art/sprites';
import { drawTile } from './art/tiles';
import type { Camera } from './camera';

/** Below this zoom a room is drawn as its overview. */
export const SPRITES_FROM = 0.3;

export interface Figure extends Position {
  readonly person: Person;
  readonly frame: number;
}

export interface SceneryView {
  readonly camera: Camera;
  /** Device pixels for one CSS pixel. */
  readonly density: number;
  /** What a click would leave on these cells. */
  readonly ghost?: ReadonlyMap<number, { readonly kind: number }> | undefined;
  readonly ghostPointKind?: string;
  readonly outlined?: readonly number[];
  readonly figures?: readonly Figure[];
  /** Draws on the floor, under all that stands. */
  underfoot?(): void;
}

function variantAt(x: number, y: number): number {
  return Math.floor(dice(x * 7919 + y * 104_729)() * 960);
}

/** Draws a room's ground, tiles, buildings and people from back to front, and only where the camera looks. */
export class Scenery {
  private sprites = new Sprites(1);
  isZooming = false;

  constructor(
    private readonly grid: Grid,
    readonly ground: Ground,
  ) {}

  private tile(cell: number, { x, y }: Cell): Sprite {
    const { grid, ground } = this;
    const mask = maskAt(grid, cell);
    let corners = 0;
    for (let side = 0; side < 4; side++) {
      const next = (side + 1) % 4;
      if (mask & (1 << side) && mask & (1 << next) && isTile(grid.kinds[beside(grid, beside(grid, cell, side), next)]))
        corners |= 1 << side;
    }
    const [material, variant] = [materialOf(grid.kinds[cell]), (variantAt(x, y) >> 4) % 4];
    return this.sprites.get(`${material}${mask} ${corners} ${variant}`, FLAT, (pen) =>
      drawTile(pen, { material, ground, mask, corners, variant }),
    );
  }

  private prop(cell: number, ghostPointKind = ''): Sprite | undefined {
    const { grid, ground, sprites } = this;
    const { x, y } = cellAt(grid, cell);
    const [kind, variant] = [grid.kinds[cell], variantAt(x, y) >> 3];
    if (kind === WALL)
      return sprites.get(`wall${variant % 6}`, [-36, -48, 72, 68], (pen) => drawWall(pen, ground, variant % 6));
    if (kind === POINT) {
      const point = grid.points.get(cell);
      const look = point ? String(point.kind) : ghostPointKind;
      return sprites.get(`point${variant % 3}${look}`, TALL, (pen) => drawPoint(pen, ground, look, variant % 3));
    }
    if (kind !== ENTRANCE) return undefined;
    const mask = maskAt(grid, cell);
    const isTurned = mask === 0 ? y === 0 || y === grid.height - 1 : (mask & 10) === 0;
    return sprites.get(`entrance${isTurned}`, TALL, (pen) => drawEntrance(pen, ground, isTurned));
  }

  /** The cell whose sprite is at a place on screen, the nearest first, else the cell on the floor there. */
  pick(camera: Camera, place: Cell): Cell {
    const floor = camera.cellAt(place);
    for (let rank = 15; rank >= 0 && camera.zoom >= SPRITES_FROM; rank--) {
      const cell = { x: floor.x + (rank % 4), y: floor.y + (rank >> 2) };
      const [sprite, base] = [this.prop(indexAt(this.grid, cell.x, cell.y)), camera.toScreen(cell)];
      if (sprite && this.sprites.covers(sprite, (place.x - base.x) / camera.zoom, (place.y - base.y) / camera.zoom))
        return cell;
    }
    return floor;
  }

  private visible({ x: left, y: top, zoom, width, height }: Camera): Cell[] {
    const cells: Cell[] = [];
    const [west, east] = [Math.floor(-left / zoom / 32) - 1, Math.ceil((width - left) / zoom / 32) + 1];
    const last = Math.min(this.grid.width + this.grid.height - 2, Math.ceil((height - top) / zoom / 16) + 4);
    for (let depth = Math.max(0, Math.floor(-top / zoom / 16) - 2); depth <= last; depth++) {
      const end = Math.min(this.grid.width - 1, depth, (depth + east) >> 1);
      for (let x = Math.max(0, depth - this.grid.height + 1, (depth + west) >> 1); x <= end; x++)
        cells.push({ x, y: depth - x });
    }
    return cells;
  }

  /** The ghost is laid on the cells for the time of the drawing, so that its neighbours join it as they will. */
  draw(pen: Pen, view: SceneryView): void {
    const { kinds } = this.grid;
    const before = [...(view.ghost ?? [])].map(([cell, { kind }]) => {
      const was = kinds[cell] ?? BARE;
      kinds[cell] = kind;
      return [cell, was] as const;
    });
    try {
      this.paint(pen, view);
    } finally {
      for (const [cell, was] of before) kinds[cell] = was;
    }
  }

  private paint(pen: Pen, view: SceneryView): void {
    const { camera, density, ghost, outlined = [] } = view;
    const { grid, ground } = this;
    const scale = camera.zoom * density;
    // Sprites are made for the exact zoom once it rests; while it moves, the last ones are stretched.
    if (!this.isZooming || Math.abs(Math.log2(scale / this.sprites.scale)) > 1)
      this.sprites = this.sprites.scale === scale ? this.sprites : new Sprites(scale);
    const { sprites } = this;
    const stretch = scale / sprites.scale;
    const put = ({ image, box }: Sprite, cell: Cell): void => {
      const { x, y } = isoOf(cell);
      const left = Math.round(camera.x * density + x * scale) + Math.round(box[0] * scale);
      const top = Math.round(camera.y * density + y * scale) + Math.round(box[1] * scale);
      pen.drawImage(image, left, top, image.width * stretch, image.height * stretch);
    };
    const putThing = (sprite: Sprite, cell: number, at: Cell): void => {
      pen.globalAlpha = ghost?.has(cell) ? 0.78 : 1;
      put(outlined.includes(cell) ? sprites.outlined(sprite) : sprite, at);
      pen.globalAlpha = 1;
    };
    const cells = this.visible(camera);
    const standing: { depth: number; draw(): void }[] = [];

    pen.save();
    const rim = [
      iso(-0.5, grid.height - 0.5, -21),
      iso(-0.5, grid.height - 0.5),
      iso(-0.5, -0.5),
      iso(grid.width - 0.5, -0.5),
      iso(grid.width - 0.5, -0.5, -21),
    ];
    trace(
      pen,
      rim.map(([x, y]) => [camera.x + x * camera.zoom, camera.y + y * camera.zoom]),
    );
    finish(pen, undefined, 3.6 * camera.zoom);
    pen.resetTransform();
    for (const at of cells) {
      const { x, y } = at;
      const isBare = grid.kinds[y * grid.width + x] === BARE;
      const variant = (isBare ? (variantAt(x, y) % GROUND_VARIANTS) & ~1 : 0) + ((x + y) % 2);
      put(
        sprites.get(`ground${variant}${isBare}`, FLAT, (own) => drawGround(own, ground, variant, isBare)),
        at,
      );
      for (const isEast of [false, true]) {
        if (isEast ? x < grid.width - 1 : y < grid.height - 1) continue;
        const look = (x + y) % 5;
        put(
          sprites.get(`bank${look}${isEast}`, [-36, -4, 72, 48], (own) => drawBank(own, ground, isEast, look)),
          at,
        );
      }
    }
    const doors: Cell[] = [];
    for (const at of cells) {
      const cell = at.y * grid.width + at.x;
      const kind = grid.kinds[cell] ?? BARE;
      if (isTile(kind)) putThing(this.tile(cell, at), cell, at);
      const prop = kind >= WALL && this.prop(cell, view.ghostPointKind);
      if (prop)
        standing.push({ depth: at.x + at.y - (kind === ENTRANCE ? 0.3 : 0), draw: () => putThing(prop, cell, at) });
      if (kind > WALL) doors.push(at);
    }
    for (const at of doors) {
      const mask = maskAt(grid, at.y * grid.width + at.x);
      for (let side = 0; side < 4; side++)
        if (mask & (1 << side))
          put(
            sprites.get(`step${side}`, FLAT, (own) => drawDoorstep(own, side)),
            at,
          );
    }
    pen.restore();
    view.underfoot?.();

    for (const figure of view.figures ?? []) {
      const { person, facing, frame } = figure;
      const sprite = sprites.get(`${person.skin}${person.outfit}${facing}${frame}`, [-12, -38, 24, 44], (own) =>
        drawWalker(own, person, facing, frame),
      );
      standing.push({ depth: figure.x + figure.y + 0.01, draw: () => put(sprite, figure) });
    }
    pen.save();
    pen.resetTransform();
    for (const thing of standing.sort((a, b) => a.depth - b.depth)) thing.draw();
    pen.restore();
  }
}
