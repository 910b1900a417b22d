/** The artwork's drawing tools. Units are pixels at 100%, from the middle of a 64 × 32 tile. */
export type Pen = CanvasRenderingContext2D;
export type Spot = readonly [x: number, y: number];
export type Dice = () => number;

export const INK = '#43302b';
export const SNOW = '#fbfdff';

/** A place on the floor, in cells from the tile's middle, and `up` pixels above it. */
export function iso(u: number, v: number, up = 0): Spot {
  return [(u - v) * 32, (u + v) * 16 - up];
}

/** The same numbers for the same seed, so that a sprite never changes. */
export function dice(seed: number): Dice {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
}

export function pick(colours: readonly string[], roll: Dice): string {
  return colours[Math.floor(roll() * colours.length)] ?? INK;
}

export function finish(pen: Pen, fill: string | undefined, width = 1, ink = INK): void {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (width === 0) return;
  Object.assign(pen, { strokeStyle: ink, lineWidth: width, lineJoin: 'round', lineCap: 'round' });
  pen.stroke();
}

export function trace(pen: Pen, spots: readonly Spot[]): void {
  pen.beginPath();
  for (const [x, y] of spots) pen.lineTo(x, y);
}

/** Joins spots with lines that bow a little, as a hand's do. */
function sketch(pen: Pen, spots: readonly Spot[]): void {
  pen.beginPath();
  for (const [rank, [x, y]] of spots.entries()) {
    const [fromX, fromY] = spots[rank - 1] ?? [x, y];
    const bow = Math.sin((x + fromX) * 1.7 + (y + fromY) * 2.3) * 0.035;
    if (rank === 0) pen.moveTo(x, y);
    else pen.quadraticCurveTo((x + fromX) / 2 + (y - fromY) * bow, (y + fromY) / 2 - (x - fromX) * bow, x, y);
  }
}

export function shape(pen: Pen, spots: readonly Spot[], fill: string | undefined, width = 1, ink = INK): void {
  sketch(pen, [...spots, ...spots.slice(0, 1)]);
  pen.closePath();
  finish(pen, fill, width, ink);
}

export function line(pen: Pen, spots: readonly Spot[], ink = INK, width = 1): void {
  sketch(pen, spots);
  finish(pen, undefined, width, ink);
}

/** A thick outlined line: a post, an arm. */
export function stick(pen: Pen, spots: readonly Spot[], colour: string, width: number): void {
  line(pen, spots, INK, width + 1.7);
  line(pen, spots, colour, width);
}

export function oval(pen: Pen, [x, y]: Spot, across: number, down: number, fill?: string, width = 0, ink = INK): void {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, Math.PI * 2);
  finish(pen, fill, width, ink);
}

/** A closed shape with its corners rounded off. */
export function blob(pen: Pen, spots: readonly Spot[], fill: string, width = 1, ink = INK, round = 0.5): void {
  pen.beginPath();
  for (const [rank, [x, y]] of spots.entries()) {
    const [before = [x, y], after = [x, y]] = [spots.at(rank - 1), spots[(rank + 1) % spots.length]];
    pen.lineTo(x + (before[0] - x) * round, y + (before[1] - y) * round);
    pen.quadraticCurveTo(x, y, x + (after[0] - x) * round, y + (after[1] - y) * round);
  }
  pen.closePath();
  finish(pen, fill, width, ink);
}

/** An uneven patch lying on the floor. */
export function patch([x, y]: Spot, radius: number, roll: Dice): Spot[] {
  return Array.from({ length: 8 }, (_, i): Spot => {
    const far = radius * (0.75 + roll() * 0.5);
    return [x + Math.cos((i * Math.PI) / 4) * far, y + (Math.sin((i * Math.PI) / 4) * far) / 2];
  });
}

export function diamond(half: number, up = 0): Spot[] {
  return [iso(-half, -half, up), iso(half, -half, up), iso(half, half, up), iso(-half, half, up)];
}

/** A block lit from the left. Its colours are those of the top, the left face and the right face. */
export function block(pen: Pen, u: number, v: number, low: number, high: number, colours: readonly string[]): void {
  shape(pen, [iso(-u, v, low), iso(u, v, low), iso(u, v, high), iso(-u, v, high)], colours[1]);
  shape(pen, [iso(u, v, low), iso(u, -v, low), iso(u, -v, high), iso(u, v, high)], colours[2]);
  shape(pen, [iso(-u, -v, high), iso(u, -v, high), iso(u, v, high), iso(-u, v, high)], colours[0]);
}

export function shadow(pen: Pen, across: number, [x, y]: Spot = [2, 1]): void {
  oval(pen, [x, y], across, across / 2, 'rgb(40 35 70 / 22%)');
}
