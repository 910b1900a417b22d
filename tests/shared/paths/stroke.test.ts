import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BARE, cellAt, ENTRANCE, kindOf, POINT, WALL } from '../../../src-shared/paths/cells';
import { resized, withChanges, withoutStrays } from '../../../src-shared/paths/edits';
import { strokeEvents } from '../../../src-shared/paths/events';
import { Grid } from '../../../src-shared/paths/grid';
import { rehearse, Stroke } from '../../../src-shared/paths/stroke';
import { anyRows, drawn } from './rooms';

const click = (layout, kind, x, y, size = 1) => rehearse(Grid.of(layout), { kind, size }, { x, y });
const codes = ({ refusals }) => [...refusals.values()].map(({ code }) => code);
const stateOf = (grid) => ({
  kinds: [...grid.kinds],
  counts: [...grid.counts],
  points: [...grid.points.keys()].sort(),
  reached: [...grid.kinds.keys()].filter((cell) => grid.reach.has(cell)),
});

test('a wall, a point and the entrance refuse paint, and the rest of the brush is laid', () => {
  const stroke = click(drawn('@#*', '.d.'), kindOf('gravel'), 1, 0, 3);
  expect(codes(stroke)).toEqual(Array(3).fill('CELL_OCCUPIED'));
  expect([...stroke.changes.keys()]).toEqual([3, 4, 5]);
});

test('only the last way to a point is protected', () => {
  expect(codes(click(drawn('@dd*'), BARE, 1, 0))).toEqual(['CANNOT_REMOVE_BLOCKING']);
  expect(codes(click({ ...drawn('@dd*'), protect_access: false }, BARE, 1, 0))).toEqual([]);
  expect(codes(click(drawn('@dd*', 'dddd'), BARE, 1, 0))).toEqual([]);
  expect(codes(click(drawn('@.d*'), BARE, 2, 0))).toEqual([]);
  const across = click(drawn('ddddd.', '@dddd*', 'ddddd.'), BARE, 2, 1, 3);
  expect([across.changes.size, across.refusals.size]).toEqual([6, 3]);
});

test('a tile is refused exactly where a fresh look finds a point lost', () => {
  fc.assert(
    fc.property(anyRows, (rows) => {
      const layout = drawn(...rows);
      const grid = Grid.of(layout);
      for (const tile of layout.paths) {
        const without = Grid.of({ ...layout, paths: layout.paths.filter((other) => other !== tile) });
        const lost = without.unreachedPoints.filter((point) => grid.reach.has(point));
        expect(grid.reach.pointsBehind(tile.y * grid.width + tile.x).sort()).toEqual(lost.sort());
      }
    }),
  );
});

test('through any strokes and their undoing, the grid that follows is the grid read afresh', () => {
  const strokes = fc.array(
    fc.record({
      kind: fc.constantFrom(BARE, BARE, 1, 2, 3, WALL, POINT, ENTRANCE),
      size: fc.integer({ min: 1, max: 3 }),
      cells: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    }),
  );
  fc.assert(
    fc.property(anyRows, fc.boolean(), strokes, (rows, protects, gestures) => {
      const grid = Grid.of({ ...drawn(...rows), protect_access: protects });
      const history = [];
      for (const { cells, ...brush } of gestures) {
        const before = stateOf(grid);
        const stroke = new Stroke(grid, brush);
        for (const cell of cells) stroke.moveTo(cellAt(grid, cell % grid.kinds.length));
        const previewed = [...grid.kinds];
        stroke.lift();
        expect(stateOf(grid)).toEqual(before);
        history.unshift(grid.layout);
        expect(grid.following(withChanges(grid, stroke.changes))).toBe(grid);
        expect([...grid.kinds]).toEqual(previewed);
        expect(stateOf(grid)).toEqual(stateOf(Grid.of(grid.layout)));
      }
      for (const layout of history) expect(stateOf(grid.following(layout))).toEqual(stateOf(Grid.of(layout)));
    }),
  );
});

test('repainting keeps a tile’s place and its unknown fields, and stores nothing computed', () => {
  const layout = { width: 3, height: 1, note: 'ours', paths: [{ x: 0, y: 0, material: 'dirt', worn: 2n ** 60n }] };
  const stroke = click(layout, kindOf('pavers'), 0, 0, 2);
  expect(withChanges(stroke.grid, stroke.changes)).toEqual({
    ...layout,
    paths: [
      { x: 0, y: 0, material: 'pavers', worn: 2n ** 60n },
      { type: 'path', material: 'pavers', x: 1, y: 0 },
    ],
  });
});

test('autotiling concerns the cell and its four neighbours only', () => {
  const grid = Grid.of(drawn('ddd', 'd.d', 'ddd'));
  const stroke = new Stroke(grid, { kind: 1, size: 1 });
  stroke.moveTo({ x: 1, y: 1 });
  const events = strokeEvents(grid, stroke);
  expect(events.map(({ code }) => code)).toEqual([
    'PAINT_PATH',
    'PATH_PLACED',
    'PATH_AUTOTILE_UPDATED',
    'PLAYER_BUILDS_PATH',
  ]);
  expect(events[2].cells.toSorted()).toEqual([1, 3, 4, 5, 7]);
});

test('resizing says what it cuts off', () => {
  const { layout, lost } = resized(drawn('dd*', '@d#'), { width: 2, height: 1 });
  expect(Object.fromEntries(lost)).toEqual({ entrance: 1, blocked: 1, points: 1, paths: 1 });
  expect(layout).toEqual(drawn('dd'));
});

test('strays are left out, and can be removed', () => {
  const clean = drawn('@d#');
  const grid = Grid.of(clean).following({
    ...clean,
    paths: [...clean.paths, { x: 1, y: 0 }, { x: 2, y: 0 }, { x: 3, y: 0 }, 'x'],
  });
  expect([grid.strays, grid.tiles]).toEqual([4, 1]);
  expect(withoutStrays(grid)).toEqual(clean);
});
