import { blob, finish, INK, line, oval, type Pen, shadow, stick } from './pen';

export type Mood = 'happy' | 'puzzled' | 'worried';

export interface Person {
  readonly skin: 'woman' | 'man' | 'staff';
  /** Picks the clothes, the hair and the complexion. */
  readonly outfit: number;
}

export const OUTFITS = 5;
const SHIRTS = ['#ffc933', '#ee5a4b', '#3fb6e8', '#b48af0', '#ff8fc0'];
const HAIRS = ['#b5502c', '#3b2a2a', '#f0c05a', '#6e452b', '#2f2b3d'];
const COMPLEXIONS = ['#ffd9b5', '#b9794e', '#ffe2c6', '#e3a878', '#8a5636'];

/** A head of radius 6 around the origin, turned `turn` pixels to the right. */
function drawHead(pen: Pen, { skin, outfit }: Person, turn: number, mood: Mood | undefined, ink: number): void {
  const hair = HAIRS[outfit] ?? INK;
  if (skin === 'woman') for (const x of [-6.2, 6.2]) oval(pen, [x, 2.6], 2.3, 3.3, hair, ink);
  else for (const x of [-6, 6]) oval(pen, [x, 0.8], 1.2, 1.4, COMPLEXIONS[outfit], ink);
  oval(pen, [0, 0], 6, 5.7, mood ? COMPLEXIONS[outfit] : hair, ink);
  if (mood) {
    pen.beginPath();
    pen.ellipse(0, -0.4, 6.3, 6.1, 0, Math.PI, 0);
    pen.quadraticCurveTo(3, -1.2, turn + 1.2, -3.8);
    pen.quadraticCurveTo(-2, -1, -6.3, -0.4);
    finish(pen, hair, ink);
    for (const way of [-1, 1]) {
      const x = turn + way * 2.2;
      oval(pen, [x + way * 1.3, 2.5], 1.1, 0.7, '#ff7b7b70');
      oval(pen, [x, 0.7], 0.75, 1.05, INK);
      oval(pen, [x + 0.25, 0.3], 0.27, 0.3, '#fff');
      if (mood === 'worried')
        line(
          pen,
          [
            [x - way * 0.8, -1.3],
            [x + way * 0.9, -0.7],
          ],
          INK,
          ink * 0.8,
        );
    }
    if (mood === 'puzzled') oval(pen, [turn, 3.4], 0.8, 0.95, '#a8403a', ink * 0.7);
    else {
      const y = mood === 'happy' ? 2.7 : 3.8;
      pen.beginPath();
      pen.moveTo(turn - 1.4, y);
      pen.quadraticCurveTo(turn, y + (mood === 'happy' ? 3 : -1.5), turn + 1.4, y);
      if (mood === 'happy') pen.closePath();
      finish(pen, mood === 'happy' ? '#c9483f' : undefined, ink * 0.7);
    }
    if (mood === 'worried')
      blob(
        pen,
        [
          [5.2, -3.4],
          [5.2, -3.4],
          [6.7, 0],
          [3.9, 0],
        ],
        '#9fe0ff',
        ink * 0.6,
      );
  }
  if (skin === 'staff') {
    oval(pen, [0, -4.4], 4.8, 1.8, '#e6e9f2', ink);
    blob(
      pen,
      [
        [-4.5, -4],
        [-8.5, -11],
        [-2, -12],
        [0, -14],
        [3, -12],
        [8.5, -11],
        [4.5, -4],
      ],
      '#fff',
      ink,
    );
  } else if (skin === 'man') {
    oval(pen, [turn * 0.5, -3.9], 8, 2.2, '#f3d27d', ink);
    blob(
      pen,
      [
        [-4.8, -3.2],
        [-4.4, -9],
        [4.4, -9],
        [4.8, -3.2],
      ],
      '#f3d27d',
      ink,
      INK,
      0.35,
    );
    line(
      pen,
      [
        [-4, -4.7],
        [0, -4.3],
        [4, -4.7],
      ],
      '#ee5a4b',
      1.1,
    );
  } else {
    for (const x of [-5.2, -2.4]) oval(pen, [x, -5.2 - x * 0.2 - 1], 1.5, 1.2, '#ee5a4b', ink * 0.8);
    oval(pen, [-3.8, -5.4], 0.7, 0.7, '#ffd23f', ink * 0.6);
  }
}

function shirtOf({ skin, outfit }: Person): string {
  return skin === 'staff' ? '#2fa58b' : (SHIRTS[outfit] ?? INK);
}

/** `facing` is a side, from 0 for N, and `frame` one of the four of a stride. */
export function drawWalker(pen: Pen, person: Person, facing: number, frame: number): void {
  const showsFace = facing === 1 || facing === 2;
  const swing = [0, 1, 0, -1][frame] ?? 0;
  const shirt = shirtOf(person);
  shadow(pen, 7, [0, 0]);
  if (facing >= 2) pen.scale(-1, 1);
  for (const way of [-1, 1]) {
    const foot = [way * 1.7 + way * swing * 2.2, -1 + way * swing * (showsFace ? 1 : -1)] as const;
    stick(pen, [[way * 1.6, -7], foot], '#46558c', 1.8);
    oval(pen, [foot[0] + 0.7, foot[1] + 0.3], 2, 1.2, '#6e452b', 0.7);
  }
  pen.translate(0, swing === 0 ? -0.9 : 0);
  for (const way of [-1, 1])
    stick(
      pen,
      [
        [way * 3, -13],
        [way * 5 - way * swing * 1.4, -8],
      ],
      COMPLEXIONS[person.outfit] ?? INK,
      1.5,
    );
  const hem = person.skin === 'woman' ? 5.8 : 4.3;
  blob(
    pen,
    [
      [-3.3, -15.5],
      [3.3, -15.5],
      [hem, -5],
      [-hem, -5],
    ],
    shirt,
    0.9,
    INK,
    0.25,
  );
  if (person.skin === 'staff' && showsFace)
    blob(
      pen,
      [
        [-1.4, -13],
        [2.8, -13],
        [3.6, -5.5],
        [-2, -5.5],
      ],
      '#fff',
      0.5,
      INK,
      0.2,
    );
  else if (person.skin !== 'staff' && !showsFace)
    blob(
      pen,
      [
        [-3.8, -14],
        [1.8, -14],
        [2, -7.5],
        [-4, -7.5],
      ],
      '#c98548',
      0.7,
      INK,
      0.3,
    );
  pen.translate(0, -20);
  drawHead(pen, person, 1.3, showsFace ? 'happy' : undefined, 0.85);
}

/** Fills a square of 22 around the origin. */
export function drawPortrait(pen: Pen, person: Person, mood: Mood): void {
  oval(pen, [0, 12], 7.5, 6, shirtOf(person), 0.45);
  oval(pen, [0, 6.4], 2.2, 1.9, COMPLEXIONS[person.outfit], 0.45);
  pen.rotate(mood === 'puzzled' ? -0.14 : 0.04);
  drawHead(pen, person, 0.3, mood, 0.45);
}
