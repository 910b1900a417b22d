import type { Ground } from '../../../src-shared/paths/movement';
import {
  blob,
  type Dice,
  diamond,
  dice,
  finish,
  INK,
  iso,
  line,
  oval,
  type Pen,
  patch,
  pick,
  SNOW,
  type Spot,
  shape,
  trace,
} from './pen';

export const GROUND_VARIANTS = 32;

export const GROUND_COLOURS: Readonly<Record<Ground, { even: string; odd: string; light: string; dark: string }>> = {
  plain: { even: '#93d35b', odd: '#8bcc55', light: '#aae26e', dark: '#4f9a3c' },
  mud: { even: '#96b552', odd: '#8fae4c', light: '#a9c662', dark: '#567a31' },
  snow: { even: '#eef6fd', odd: '#e6f0fb', light: '#ffffff', dark: '#a5c1e2' },
};

export function tuft(pen: Pen, [x, y]: Spot, colour: string, size = 1): void {
  for (const lean of [-1, 0, 1])
    line(
      pen,
      [
        [x + lean * size, y],
        [x + lean * 2.4 * size, y - (lean === 0 ? 4.2 : 2.9) * size],
      ],
      colour,
      0.9,
    );
}

export function flower(pen: Pen, [x, y]: Spot, colour: string): void {
  line(
    pen,
    [
      [x, y],
      [x + 0.3, y - 4],
    ],
    '#3d7f33',
    0.8,
  );
  const petals = [0, 1, 2, 3, 4].map((i): Spot => [x + Math.sin(i * 1.257) * 1.5, y - 5 - Math.cos(i * 1.257) * 1.4]);
  for (const petal of petals) oval(pen, petal, 1.5, 1.5, INK);
  for (const petal of petals) oval(pen, petal, 1.1, 1.1, colour);
  oval(pen, [x, y - 5], 0.9, 0.9, '#ffb52e');
}

function mushroom(pen: Pen, [x, y]: Spot, size: number): void {
  oval(pen, [x, y - size * 0.4], size * 0.35, size * 0.6, '#fff3dc', 0.6);
  pen.beginPath();
  pen.ellipse(x, y - size * 0.7, size, size * 0.95, 0, Math.PI, 0);
  pen.closePath();
  finish(pen, '#ee5a4b', 0.6);
  oval(pen, [x - size * 0.35, y - size * 1.15], size * 0.2, size * 0.17, '#fff');
  oval(pen, [x + size * 0.4, y - size], size * 0.15, size * 0.13, '#fff');
}

function rock(pen: Pen, [x, y]: Spot, ground: Ground): void {
  blob(
    pen,
    [
      [x - 5, y + 1],
      [x - 3, y - 5],
      [x + 3, y - 4.5],
      [x + 5, y + 1],
      [x, y + 2],
    ],
    '#aeb0bd',
    0.7,
  );
  oval(pen, [x - 0.6, y - 2.8], 2.5, 1.2, ground === 'snow' ? SNOW : '#d5d7e0');
}

export function puddle(pen: Pen, [x, y]: Spot, radius: number, roll: Dice, water: string, rim: string): void {
  blob(pen, patch([x, y], radius, roll), water, radius / 7, rim);
  line(
    pen,
    [
      [x - radius * 0.4, y - radius * 0.08],
      [x, y - radius * 0.18],
    ],
    '#ffffffcc',
    0.8,
  );
}

function decorate(pen: Pen, ground: Ground, variant: number, roll: Dice): void {
  const somewhere = (): Spot => iso(roll() * 0.56 - 0.24, roll() * 0.56 - 0.24);
  const { dark, light } = GROUND_COLOURS[ground];
  const theme = variant >> 1;
  if (ground === 'mud' && theme % 6 === 0) blob(pen, patch(iso(0, 0), 17, roll), '#a07a4a', 0.7, '#7a5a36');
  else blob(pen, patch(somewhere(), 8, roll), light, 0);
  if (ground === 'snow') {
    const [x, y] = somewhere();
    if (theme % 2)
      line(
        pen,
        [
          [x - 6, y],
          [x - 1, y - 1.6],
          [x + 5, y],
        ],
        dark,
        0.8,
      );
    if (theme === 4) puddle(pen, [0, 0], 12, roll, '#bfe6f7', '#8fbfe0');
    if (theme === 6) for (let i = 0; i < 5; i++) oval(pen, iso(i * 0.14 - 0.3, (i % 2) * 0.1), 1.3, 0.8, dark);
    if (theme === 8) tuft(pen, [x, y], '#9a7b55', 1.3);
  } else {
    for (let i = 0; i < theme % 3; i++) tuft(pen, somewhere(), dark, 0.8 + roll() * 0.4);
    if (ground === 'mud' && theme % 12 === 0) puddle(pen, [0, 0], 9, roll, '#8fcad6', '#63492f');
    if (ground === 'plain' && theme % 5 === 0) {
      const colour = pick(['#fff', '#ff9cc2', '#ffe45c', '#b9a2ff'], roll);
      for (let i = 0; i < 2; i++) flower(pen, somewhere(), colour);
    }
    if (variant === 14 || (ground === 'mud' && variant === 9)) {
      mushroom(pen, [-3, 2], 3.8);
      mushroom(pen, [3, 4], 2.6);
    }
  }
  if (variant === 23) rock(pen, somewhere(), ground);
}

/** Odd variants are the darker squares of the lawn. */
export function drawGround(pen: Pen, ground: Ground, variant: number, isBare: boolean): void {
  trace(pen, diamond(0.52));
  finish(pen, GROUND_COLOURS[ground][variant % 2 ? 'odd' : 'even'], 0);
  if (isBare) decorate(pen, ground, variant, dice(variant));
}

/** The cut earth under the south or the east edge of the room. */
export function drawBank(pen: Pen, ground: Ground, isEast: boolean, variant: number): void {
  const roll = dice(variant + 50);
  const at = (along: number, down: number): Spot => (isEast ? iso(0.5, along, -down) : iso(along, 0.5, -down));
  const band = (top: number, bottom: number, sway: number): Spot[] => [
    at(-0.51, top),
    at(0.51, top),
    ...Array.from({ length: 13 }, (_, i) =>
      at(0.51 - i * 0.085, bottom + Math.abs(Math.sin((i * Math.PI) / 4)) * sway),
    ),
  ];
  const foot = band(0, 21, 1.5);
  trace(pen, foot);
  finish(pen, isEast ? '#7a4f36' : '#99653f', 0);
  trace(pen, foot.slice(2));
  finish(pen, undefined, 1.4);
  trace(pen, band(0, 12, -1.5));
  finish(pen, isEast ? '#94623f' : '#b97f4d', 0);
  for (let i = 0; i < 3; i++)
    oval(
      pen,
      at(i * 0.3 - 0.36 + roll() * 0.12, 10 + roll() * 8),
      1.4 + roll() * 1.6,
      1.4,
      isEast ? '#b08f73' : '#dcbb94',
      0.5,
    );
  const turf = band(-0.5, 3, 3);
  trace(pen, turf);
  const { dark, odd } = GROUND_COLOURS[ground];
  finish(pen, ground === 'snow' ? (isEast ? '#c3d8f0' : odd) : dark, 0);
  trace(pen, turf.slice(2));
  finish(pen, undefined, 0.9);
}

export function drawDoorstep(pen: Pen, side: number): void {
  const at = (out: number, across: number): Spot =>
    side % 2 ? iso(side === 1 ? out : -out, across) : iso(across, side === 2 ? out : -out);
  for (const out of [0.3, 0.44, 0.58])
    shape(pen, [at(out, -0.24), at(out + 0.12, -0.25), at(out + 0.12, 0.24), at(out, 0.25)], '#dca567', 0.7);
}
