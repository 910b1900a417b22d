import { type Point, ROW_GAP } from './layers';

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

const STRIP = 400;

export function overlap(a: Box, b: Box, margin = 0): boolean {
  return (
    a.x < b.x + b.width + margin &&
    b.x < a.x + a.width + margin &&
    a.y < b.y + b.height + margin &&
    b.y < a.y + a.height + margin
  );
}

export function pointBox({ x, y }: Point): Box {
  return { x, y, width: 0, height: 0 };
}

export function boundsOf(boxes: readonly Box[]): Box {
  const [first = { x: 0, y: 0, width: 0, height: 0 }] = boxes;
  return boxes.reduce((all, box) => {
    const [x, y] = [Math.min(all.x, box.x), Math.min(all.y, box.y)];
    return {
      x,
      y,
      width: Math.max(all.x + all.width, box.x + box.width) - x,
      height: Math.max(all.y + all.height, box.y + box.height) - y,
    };
  }, first);
}

/** The room that cards have taken, kept in vertical strips so that finding a free spot stays cheap. */
export class Occupancy {
  private readonly strips = new Map<number, Box[]>();
  bottom: number | undefined;

  private stripsOf({ x, width }: Box): Box[][] {
    const found: Box[][] = [];
    for (
      let i = Math.floor(x / STRIP);
      i <= Math.floor((x + Math.min(width, 50 * STRIP)) / STRIP) && found.length < 52;
      i++
    ) {
      const strip = this.strips.get(i) ?? [];
      this.strips.set(i, strip);
      found.push(strip);
    }
    return found;
  }

  /** Takes the wanted spot, or the first free one below it. */
  take(wanted: Box): Box {
    const strips = this.stripsOf(wanted);
    let box = wanted;
    if (strips.some((strip) => strip.some((other) => overlap(wanted, other)))) {
      for (const other of strips.flat().sort((a, b) => a.y - b.y)) {
        if (overlap(box, other, ROW_GAP - 1)) box = { ...box, y: other.y + other.height + ROW_GAP };
      }
    }
    for (const strip of strips) strip.push(box);
    this.bottom = Math.max(this.bottom ?? -Infinity, box.y + box.height);
    return box;
  }
}
