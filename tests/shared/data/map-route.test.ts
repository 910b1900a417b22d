import { expect, test } from 'vitest';
import { CELL, detourOf, ROOM } from '../../../src-renderer/data/map/route';

test('on a full map, no exit passes behind a room', () => {
  const cells = Array.from({ length: 20 }, (_, i) => ({ column: i % 5, row: Math.floor(i / 5) }));
  const centre = ({ column, row }) => ({ x: column * CELL.x + ROOM.width / 2, y: row * CELL.y + ROOM.height / 2 });
  const covers = (cell, { x, y }) =>
    Math.abs(x - centre(cell).x) < ROOM.width / 2 && Math.abs(y - centre(cell).y) < ROOM.height / 2;
  const along = (a, b) =>
    Array.from({ length: 100 }, (_, i) => ({ x: a.x + ((b.x - a.x) * i) / 100, y: a.y + ((b.y - a.y) * i) / 100 }));
  const hidden = cells.flatMap((from) =>
    cells.flatMap((to) => {
      const corners = detourOf(from, to, () => true) ?? [centre(from), centre(to)];
      const points = corners.slice(1).flatMap((corner, i) => along(corners[i], corner));
      return cells.filter((cell) => cell !== from && cell !== to && points.some((point) => covers(cell, point)));
    }),
  );
  expect(hidden).toEqual([]);
});
