import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { layOut } from '../../../src-shared/narrative/board/layers';
import { directRoute, layoutKey, routerOf } from '../../../src-shared/narrative/board/routes';
import { layOutRows } from '../../../src-shared/narrative/outline/rows';
import { link, place } from '../../../src-shared/narrative/writing/edits';
import { bob } from '../play/games';
import { randomGame93 } from '../play/random-game-93';
import { BOB, writing } from './author';

/** Points along the path as it is drawn. */
function pointsOf({ path }) {
  const numbers = path.match(/-?[\d.]+(e-?\d+)?/g).map(Number);
  const points = [];
  for (let i = 0; i + 7 < numbers.length; i += 6) {
    for (let step = 0; step <= 100; step++) {
      const [t, u] = [step / 100, 1 - step / 100];
      const weights = [u ** 3, 3 * u * u * t, 3 * u * t * t, t ** 3];
      const on = (axis) => weights.reduce((sum, weight, k) => sum + weight * numbers[i + 2 * k + axis], 0);
      points.push({ x: on(0), y: on(1) });
    }
  }
  return points;
}

const isIn = (box, { x, y }, inset) =>
  x > box.x + inset && x < box.x + box.width - inset && y > box.y + inset && y < box.y + box.height - inset;

function cardsOver(board, route) {
  const points = pointsOf(route);
  return [...board.cards.values()].filter(({ box }) => points.some((point) => isIn(box, point, 2))).map(({ id }) => id);
}

function expectClear(board) {
  const router = routerOf(board);
  for (const arrow of board.arrows) {
    const route = router(arrow);
    const points = pointsOf(route);
    expect(cardsOver(board, route), arrow.id).toEqual([]);
    expect(isIn(board.cards.get(arrow.from).box, points[0], -0.1)).toBe(true);
    expect(isIn(board.cards.get(arrow.to).box, points.at(-1), -0.1)).toBe(true);
  }
}

test('a link drawn past an idea goes round it, and its neighbours stay direct', () => {
  const board = writing(bob())
    .idea('a')
    .idea('b', { after: ['a'] })
    .idea('c', { after: ['b'] })
    .edit(link, 'a', 'c')
    .board();
  const direct = ({ from, to }) => directRoute(board.cards.get(from).box, board.cards.get(to).box);
  const [first, second, past] = board.arrows;
  expect(cardsOver(board, direct(past))).toEqual(['b']);
  expectClear(board);
  expect([first, second].map(routerOf(board))).toEqual([direct(first), direct(second)]);
});

test('no arrow passes behind a card on the board of any game', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const data = randomGame93(seed, true);
      for (const id of readGame(data).quests.keys()) expectClear(writing(data, { collection: 'quests', id }).board());
    }),
    { numRuns: 30 },
  );
});

test('nor once cards are moved, ideas added and links drawn', () => {
  const game = bob();
  const ids = [...writing(game, BOB).board().cards.keys()];
  const [card, spot] = [
    fc.constantFrom(...ids),
    fc.record({ x: fc.nat(6000), y: fc.integer({ min: -600, max: 600 }) }),
  ];
  const few = (...parts) => fc.array(fc.tuple(...parts), { maxLength: 4 });
  fc.assert(
    fc.property(few(card, spot), few(card, card), few(card, card), (moves, links, ideas) => {
      const author = writing(game, BOB).edit(place, new Map(moves));
      for (const [from, to] of links) author.edit(link, from, to);
      for (const [i, [after, before]] of ideas.entries())
        author.idea(`i${i}`, { after: [after] }).edit(link, `i${i}`, before);
      expectClear(author.board());
    }),
    { numRuns: 30 },
  );
});

test('a layout’s key changes when a card moves, and not when a title is typed', () => {
  const keyOf = (title, at) => layoutKey(writing(bob()).idea('a', { title, at }).board());
  expect(keyOf('Ab', { x: 0, y: 0 })).toBe(keyOf('A', { x: 0, y: 0 }));
  expect(keyOf('A', { x: 0, y: 40 })).not.toBe(keyOf('A', { x: 0, y: 0 }));
});

test('an arrow that skips sixty cards has a lane beside them, on a board and in an outline', () => {
  const ids = Array.from({ length: 62 }, (_, i) => `c${i}`);
  const links = [...ids.slice(1).map((to, i) => ({ from: ids[i], to })), { from: 'c0', to: 'c61' }];
  const { corners, lanes } = layOut(
    ids.map((id, column) => ({ id, column, height: 100 })),
    links,
  );
  const top = Math.min(...[...corners.values()].map(({ y }) => y));
  expect(lanes.get('c0>c61').filter(({ y }) => y < top)).toHaveLength(60);

  const { boxes, routes } = layOutRows(ids, links, 800, () => 60);
  const left = Math.min(...[...boxes.values()].map(({ x }) => x));
  expect(routes.get('c0>c61').filter(({ x }) => x >= 0 && x < left)).toHaveLength(120);
});
