import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { cellAt, lineBetween, maskAt } from '../../../src-shared/paths/cells';
import { CRUSH, Crowd, positionOn } from '../../../src-shared/paths/crowd';
import { Grid } from '../../../src-shared/paths/grid';
import { figuresOf, movementOf } from '../../../src-shared/paths/movement';
import { cutOffPart, findRoute } from '../../../src-shared/paths/route';
import { SEED } from '../../support/runs';
import { anyRows, drawn } from './rooms';

const PLAIN = { ground: 'plain', settings: {} };

/** Straight from the layout, and sharing no code with the product. */
function rules(layout, { to, walker, offPath }, ground) {
  const at = (list, cell) => list.find((item) => item && item.y * layout.width + item.x === cell);
  const stands = (cell) =>
    !at(layout.blocked, cell) && Boolean(offPath || at([...layout.paths, ...layout.points, layout.entrance], cell));
  const cost = (cell) => {
    if (!stands(cell) || (at(layout.points, cell) && cell !== to)) return Infinity;
    const material = at(layout.paths, cell)?.material;
    if (!material) return 1;
    const weather = ground === 'snow' ? 0.9 : ground === 'mud' && material !== 'pavers' ? 0.8 : 1;
    return 1 / ((walker === 'staff' ? 1.25 : 1.15) * { dirt: 1, gravel: 1.1, pavers: 1.2 }[material] * weather);
  };
  const touch = (a, b) =>
    Math.abs((a % layout.width) - (b % layout.width)) +
      Math.abs(Math.floor(a / layout.width) - Math.floor(b / layout.width)) ===
    1;
  return { stands, cost, touch };
}

function dijkstra(layout, journey, ground) {
  const { stands, cost, touch } = rules(layout, journey, ground);
  const times = new Array(layout.width * layout.height).fill(Infinity);
  if (stands(journey.from)) times[journey.from] = 0;
  for (const open = new Set(times.keys()); open.size > 0; ) {
    const cell = [...open].reduce((best, other) => (times[other] < times[best] ? other : best));
    open.delete(cell);
    for (const next of open) if (touch(cell, next)) times[next] = Math.min(times[next], times[cell] + cost(next));
  }
  return times[journey.to];
}

test('A* agrees with Dijkstra on mixed materials and grounds', () => {
  let found = 0;
  const [grounds, walkers] = [fc.constantFrom('plain', 'mud', 'snow'), fc.constantFrom('visitor', 'staff')];
  fc.assert(
    fc.property(anyRows, fc.nat(), fc.nat(), grounds, walkers, fc.boolean(), (rows, a, b, ground, walker, offPath) => {
      const layout = drawn(...rows);
      const grid = Grid.of(layout);
      const journey = { from: a % grid.kinds.length, to: b % grid.kinds.length, walker, offPath };
      const [route, best] = [findRoute(grid, journey, { ground, settings: {} }), dijkstra(layout, journey, ground)];
      if (best === Infinity) return void expect(route).toBeUndefined();
      const { cost, touch } = rules(layout, journey, ground);
      found++;
      expect(route.time).toBeCloseTo(best, 9);
      expect([route.cells[0], route.cells.at(-1)]).toEqual([journey.from, journey.to]);
      expect(route.cells.slice(1).every((cell, i) => touch(cell, route.cells[i]))).toBe(true);
      expect(route.cells.slice(1).reduce((sum, cell) => sum + cost(cell), 0)).toBeCloseTo(best, 9);
    }),
    { numRuns: 600 },
  );
  expect(found).toBeGreaterThan(200);
});

test('with no route, the side away from the entrance is the cut-off part', () => {
  const grid = Grid.of(drawn('@d.dd*'));
  for (const [from, to] of [
    [0, 5],
    [5, 0],
  ])
    expect(cutOffPart(grid, { from, to }).sort()).toEqual([3, 4, 5]);
});

test('the ground is that of the room’s biome, else of its dimension’s, for a variant too', () => {
  const game = readGame({
    biomes: { bog: { ground: 'mud' }, ice: { ground: 'snow' }, dry: {} },
    dimensions: { low: { order: 1, biome: 'bog' } },
    rooms: {
      a: { dimension: 'low' },
      b: { dimension: 'low', biome: 'ice' },
      c: { replaces: { dimension: 'low' } },
      d: { dimension: 'low', biome: 'dry' },
    },
  });
  expect([...'abcd'].map((id) => movementOf(game, id).ground)).toEqual(['mud', 'snow', 'mud', 'plain']);
});

test('figures count each unlock once, and follow the settings', () => {
  const grid = Grid.of(drawn('@gg*d*', '*p...*'));
  expect(figuresOf(grid, PLAIN)).toMatchObject({ connectivity: 50, tiles: 4, cost: 354, upkeep: 4 });
  const settings = { tile_cost: 0.1, tile_upkeep: 0, materials: { pavers: { unlock_cost: 0 } } };
  expect(figuresOf(grid, { ground: 'plain', settings })).toMatchObject({ cost: 100.4, upkeep: 0 });
  expect(figuresOf(Grid.of(drawn('@d')), PLAIN).connectivity).toBe(0);
});

test('a mask counts tiles of any material, and never wraps round the edge', () => {
  const grid = Grid.of(drawn('.gd', 'pdd', '.@.'));
  expect([4, 2, 3].map((cell) => maskAt(grid, cell))).toEqual([1 + 2 + 8, 4 + 8, 2]);
});

test('a drag leaves no gap, not even a corner', () => {
  const cell = fc.record({ x: fc.integer({ min: -30, max: 30 }), y: fc.integer({ min: -30, max: 30 }) });
  fc.assert(
    fc.property(cell, cell, (from, to) => {
      const cells = [from, ...lineBetween(from, to)];
      expect({ ...cells.at(-1) }).toEqual({ ...to });
      expect(cells.slice(1).every(({ x, y }, i) => Math.abs(x - cells[i].x) + Math.abs(y - cells[i].y) === 1)).toBe(
        true,
      );
    }),
  );
});

test('a walker goes at the real speed, and faces the way it goes', () => {
  const grid = Grid.of(drawn('@p', '.*'));
  const route = findRoute(grid, { from: 0, to: 3, walker: 'staff' }, PLAIN);
  expect(positionOn(grid, route, 1 / 3)).toMatchObject({ x: expect.closeTo(0.5), y: 0, facing: 1 });
  expect(positionOn(grid, route, 2 / 3 + 0.25)).toMatchObject({ x: 1, y: expect.closeTo(0.25), facing: 2 });
  expect(positionOn(grid, route, 9)).toMatchObject({ x: 1, y: 1 });
});

test('a crowd bunches up on the way that all share, and goes home', () => {
  const grid = Grid.of(drawn('....*.', '....d.', '@dddd*', '....d.', '....*.'));
  let seed = SEED + 1;
  const crowd = new Crowd(grid, PLAIN, () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  });
  for (let tick = 0; tick < 2000 && !crowd.isOver; tick++) crowd.advance(0.05);
  expect(crowd.isOver).toBe(true);
  expect(crowd.worst.count).toBeGreaterThanOrEqual(CRUSH);
  expect(cellAt(grid, crowd.worst.cell).y).toBe(2);
});
