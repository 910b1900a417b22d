import type { Ground } from '../../../src-shared/paths/movement';
import { flower, GROUND_COLOURS, tuft } from './ground';
import {
  blob,
  block,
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
  shadow,
  shape,
  stick,
} from './pen';

const WOOD = ['#f0c488', '#d3965a', '#a96f42'];
const BUNTING = ['#ee5a4b', '#ffd23f', '#3fb6e8', '#7ad151', '#ff8fc0'];

export function drawWall(pen: Pen, ground: Ground, variant: number): void {
  const roll = dice(variant + 9);
  const [r, high] = [0.48, 19];
  const stone = ground === 'snow' ? ['#d9e3f2', '#a9b9d6', '#8191b5'] : ['#ecdcc3', '#cdb294', '#a18672'];
  block(pen, r, r, 0, high, stone);
  for (const at of [(a: number, up: number) => iso(a, r, up), (a: number, up: number) => iso(r, a, up)]) {
    for (let row = 0; row < 3; row++) {
      const [low, top] = [(row * high) / 3, ((row + 1) * high) / 3];
      if (row > 0) line(pen, [at(-r, low), at(r, low)], '#43302b80', 0.6);
      for (const joint of row % 2 ? [-0.17, 0.17] : [-0.32, 0, 0.32]) {
        line(pen, [at(joint, low), at(joint, top)], '#43302b80', 0.6);
        if (roll() < 0.3) line(pen, [at(joint + 0.04, top - 2), at(joint + 0.13, top - 2)], '#ffffff70', 1.2);
      }
    }
  }
  if (ground === 'snow') {
    for (const along of [-0.3, -0.12, 0.25]) {
      const [x, y] = variant % 2 ? iso(along, r, high) : iso(r, along, high);
      shape(
        pen,
        [
          [x - 1.6, y],
          [x + 1.6, y],
          [x, y + 5 + roll() * 5],
        ],
        '#dff4ff',
        0.5,
        '#6d8fc0',
      );
    }
    blob(pen, diamond(0.53, high + 1.5), SNOW, 0.9, '#6d86b3', 0.22);
    oval(pen, [5, -high], 9, 3.5, '#e9f2fc');
    return;
  }
  line(pen, [iso(-r, 0, high), iso(r, 0, high)], '#43302b45', 0.6);
  line(pen, [iso(0.1, 0, high), iso(0.1, r, high)], '#43302b45', 0.6);
  line(pen, [iso(-0.12, 0, high), iso(-0.12, -r, high)], '#43302b45', 0.6);
  const { even, dark } = GROUND_COLOURS[ground];
  if (variant % 2) {
    const spot = iso(roll() * 0.3 - 0.15, 0.2, high);
    blob(pen, patch(spot, 9, roll), even, 0.7, dark);
    if (variant === 1) flower(pen, spot, '#ff9cc2');
    else tuft(pen, spot, dark);
  } else if (variant === 2)
    for (let i = 0; i < 7; i++)
      oval(pen, iso(roll() * 0.3 - 0.3, r, i * 2.8 + 1), 2.1, 1.7, pick([even, '#6bb548'], roll), 0.5);
}

function lantern(pen: Pen, [x, y]: Spot): void {
  line(pen, [
    [x, y - 6],
    [x, y - 3],
  ]);
  oval(pen, [x, y], 2.6, 3.2, '#ffe27a', 0.8);
  line(
    pen,
    [
      [x - 1.8, y - 3],
      [x + 1.8, y - 3],
    ],
    INK,
    1.4,
  );
}

function drawStall(pen: Pen, isSnowy: boolean, colour: string): void {
  for (const u of [-0.3, 0.3]) stick(pen, [iso(u, -0.28), iso(u, -0.28, 36)], '#a96f42', 1.6);
  block(pen, 0.34, 0.3, 0, 12, WOOD);
  for (const up of [4, 8]) line(pen, [iso(-0.34, 0.3, up), iso(0.34, 0.3, up), iso(0.34, -0.3, up)], '#43302b70', 0.5);
  for (const [rank, fruit] of ['#ee5a4b', '#ffb52e', '#8fd14f'].entries()) {
    const [x, y] = iso(rank * 0.21 - 0.2, 0.16, 13.5);
    for (const spot of [
      [x + 2, y - 1],
      [x - 2, y],
      [x + 1, y + 1.4],
      [x, y - 2.4],
    ] as const)
      oval(pen, spot, 1.9, 1.9, fruit, 0.55);
  }
  for (const u of [-0.33, 0.33]) stick(pen, [iso(u, 0.3, 12), iso(u, 0.3, 33)], '#d3965a', 1.5);
  shape(pen, [iso(0.42, -0.36, 41), iso(0.42, 0.38, 34), iso(0.42, -0.36, 35)], '#d9c6b0');
  for (let i = 0; i < 6; i++) {
    const [a, b] = [i * 0.14 - 0.42, i * 0.14 - 0.28];
    const stripe = i % 2 ? '#fff8ec' : colour;
    pen.beginPath();
    pen.moveTo(...iso(a, 0.38, 34));
    pen.bezierCurveTo(...iso(a, 0.38, 27.5), ...iso(b, 0.38, 27.5), ...iso(b, 0.38, 34));
    finish(pen, stripe, 0.8);
    shape(pen, [iso(a, -0.36, 41), iso(b, -0.36, 41), iso(b, 0.38, 34), iso(a, 0.38, 34)], stripe, 0);
  }
  shape(pen, [iso(-0.42, -0.36, 41), iso(0.42, -0.36, 41), iso(0.42, 0.38, 34), iso(-0.42, 0.38, 34)], undefined, 1.1);
  if (isSnowy)
    blob(
      pen,
      [iso(-0.46, -0.42, 43), iso(0.46, -0.42, 43), iso(0.42, 0.14, 37), iso(0, 0, 38), iso(-0.42, 0.2, 37)],
      SNOW,
      0.8,
      '#6d86b3',
      0.3,
    );
  lantern(pen, iso(0.42, -0.3, 28));
}

function drawHut(pen: Pen, isSnowy: boolean, colour: string): void {
  const r = 0.31;
  block(pen, r, r, 0, 22, ['#fff3dc', '#fff3dc', '#e3c9a6']);
  shape(pen, [iso(-r, r, 22), iso(r, r, 22), iso(0, r, 38)], '#fff3dc');
  blob(
    pen,
    [iso(-0.12, r, 0), iso(-0.12, r, 0), iso(-0.12, r, 16), iso(0.12, r, 16), iso(0.12, r, 0), iso(0.12, r, 0)],
    '#b9673c',
    0.9,
  );
  oval(pen, iso(0.06, r, 7), 0.7, 0.7, '#ffd23f');
  oval(pen, iso(0, r, 26), 2.4, 2.8, '#ffe27a', 0.8);
  shape(pen, [iso(r, 0.13, 7), iso(r, -0.15, 7), iso(r, -0.15, 15), iso(r, 0.13, 15)], '#ffe27a', 0.8);
  line(pen, [iso(r, -0.01, 7), iso(r, -0.01, 15)], INK, 0.6);
  for (const v of [0.12, 0, -0.12]) oval(pen, iso(r + 0.03, v, 6), 1.7, 1.5, v ? '#6bb548' : '#ff8fc0', 0.5);
  const roof = isSnowy ? SNOW : colour;
  shape(pen, [iso(0, 0.4, 40), iso(0, -0.38, 40), iso(-0.42, -0.38, 20), iso(-0.42, 0.4, 20)], roof);
  shape(pen, [iso(0, 0.4, 40), iso(0, -0.38, 40), iso(0.42, -0.38, 20), iso(0.42, 0.4, 20)], roof, 1.1);
  for (let i = 0; i < 15 && !isSnowy; i++) {
    const row = Math.floor(i / 5) + 1;
    const [u, v, up] = [row * 0.11, (i % 5) * 0.14 - 0.36 + (row % 2) * 0.05, 40 - row * 5.2];
    line(pen, [iso(u, v, up), iso(u + 0.03, v + 0.07, up - 1.4), iso(u, v + 0.14, up)], '#43302b70', 0.6);
  }
  stick(pen, [iso(-0.42, 0.4, 20), iso(0, 0.4, 40), iso(0.42, 0.4, 20)], '#d3965a', 1.5);
  const [x, y] = iso(0.14, -0.2, 34);
  shape(
    pen,
    [
      [x - 2.6, y],
      [x - 2.6, y - 10],
      [x + 2.6, y - 10],
      [x + 2.6, y + 2],
    ],
    '#c9705a',
    0.9,
  );
  oval(pen, [x, y - 10], 3.3, 1.5, '#6b4a42', 0.8);
  oval(pen, [x + 1.5, y - 15], 2.2, 1.8, '#ffffffd0');
  oval(pen, [x + 5, y - 19], 3, 2.3, '#ffffffa0');
}

function drawFountain(pen: Pen, isSnowy: boolean): void {
  const water = isSnowy ? '#cdeefb' : '#5cc8f0';
  oval(pen, [0, 0], 19, 9.5, '#b3a9b0', 1);
  pen.fillRect(-19, -7, 38, 7);
  for (const x of [-19, -11, 0, 11, 19]) {
    const y = 9.5 * Math.sqrt(1 - (x / 19) ** 2);
    line(
      pen,
      [
        [x, y],
        [x, y - 7],
      ],
      INK,
      y === 0 ? 1 : 0.5,
    );
  }
  oval(pen, [0, -7], 19, 9.5, isSnowy ? SNOW : '#e9e1dc', 1);
  oval(pen, [0, -7], 14.5, 6.6, water, 0.8);
  oval(pen, [0, -6.5], 8, 3.3, undefined, 0.7, '#ffffffc0');
  stick(
    pen,
    [
      [0, -8],
      [0, -21],
    ],
    '#d6ccc9',
    3.6,
  );
  oval(pen, [0, -22], 8, 3.8, '#e9e1dc', 0.9);
  oval(pen, [0, -22.5], 5.5, 2.2, water);
  for (const way of [-1, 1]) {
    pen.beginPath();
    pen.moveTo(0, -23);
    pen.bezierCurveTo(way * 2, -41, way * 12, -35, way * 11, -10);
    finish(pen, undefined, 2.6, '#3b93c4');
    finish(pen, undefined, 1.4, '#d8f5ff');
    oval(pen, [way * 13, -31], 0.9, 1.2, water);
  }
}

/** Kinds other than `shop` and `service` are drawn as a fountain. */
export function drawPoint(pen: Pen, ground: Ground, kind: string, variant: number): void {
  shadow(pen, 25);
  if (kind === 'shop') drawStall(pen, ground === 'snow', ['#ee5a4b', '#f59a23', '#d9579b'][variant % 3] ?? INK);
  else if (kind === 'service') drawHut(pen, ground === 'snow', ['#3fa9d8', '#e8694a', '#8b78dd'][variant % 3] ?? INK);
  else drawFountain(pen, ground === 'snow');
}

/** An arch with bunting, walked through from west to east unless it is turned. */
export function drawEntrance(pen: Pen, ground: Ground, isTurned: boolean): void {
  if (isTurned) pen.scale(-1, 1);
  blob(pen, diamond(0.46), '#e8b878', 1, INK, 0.2);
  shape(
    pen,
    [
      iso(-0.26, -0.07),
      iso(0.02, -0.07),
      iso(0.02, -0.19),
      iso(0.3, 0),
      iso(0.02, 0.19),
      iso(0.02, 0.07),
      iso(-0.26, 0.07),
    ],
    '#fff8ec',
    0.6,
  );
  for (const v of [-0.42, 0.42]) {
    oval(pen, iso(0, v, 1), 4.6, 2.9, '#bdb3b4', 0.9);
    stick(pen, [iso(0, v, 3), iso(0, v, 38)], '#c98548', 3.2);
  }
  line(pen, [iso(0, -0.42, 33), iso(0, 0, 30), iso(0, 0.42, 33)], INK, 0.6);
  for (const [rank, colour] of BUNTING.entries()) {
    const [v, up] = [rank * 0.15 - 0.3, 30.4 + Math.abs(rank - 2)];
    shape(pen, [iso(0, v - 0.065, up), iso(0, v + 0.065, up), iso(0, v, up - 6)], colour, 0.55);
  }
  const arch = (lift: number): void => {
    pen.beginPath();
    pen.moveTo(...iso(0, -0.52, 37 + lift));
    pen.quadraticCurveTo(...iso(0, 0, 52 + lift), ...iso(0, 0.52, 37 + lift));
  };
  arch(0);
  finish(pen, undefined, 8);
  finish(pen, undefined, 6, '#ee5a4b');
  arch(2.2);
  finish(pen, undefined, ground === 'snow' ? 3 : 1, ground === 'snow' ? SNOW : '#ff9d8c');
  const star = Array.from({ length: 10 }, (_, i): Spot => {
    const far = i % 2 ? 3 : 6.2;
    return [Math.sin((i * Math.PI) / 5) * far, -47 - Math.cos((i * Math.PI) / 5) * far];
  });
  shape(pen, star, '#ffd23f', 0.9);
  for (const v of [-0.62, 0.62]) lantern(pen, iso(0, v, 29));
}
