import { join } from 'node:path';
import { expect } from 'vitest';
import { readGame } from '../../src-shared/data/game';
import { cellAt, indexAt, isoOf, isTile, MATERIALS, maskAt } from '../../src-shared/paths/cells';
import { Grid } from '../../src-shared/paths/grid';
import { GROUNDS, movementOf } from '../../src-shared/paths/movement';
import { findRoute } from '../../src-shared/paths/route';
import { chance } from '../shared/play/chance';
import { godotTest } from '../support/godot';
import { ROOT } from '../support/project';
import { SEED } from '../support/runs';
import { gameWith, probe } from './probe';

godotTest('random layouts have the studio’s tiles, places, routes and times', async () => {
  const { below, pick } = chance(SEED);
  const many = (length, make) => Array.from({ length }, make);
  const cell = () => ({ x: below(13), y: below(9) });
  const data = {
    path_settings: { staff_speed: 1.4, snow_factor: 0.7, materials: { gravel: { speed: 1.5 } } },
    biomes: { mud: { ground: 'mud' }, snow: { ground: 'snow' }, lava: { ground: 'lava' } },
    dimensions: { cold: { order: 1, biome: 'snow' } },
    rooms: { bare: {} },
  };
  const journeys = {};
  for (const id of many(16, (_, rank) => `room_${rank}`)) {
    const paths = many(170, () => ({ ...cell(), material: pick(undefined, ...MATERIALS) }));
    const layout = { width: 12, height: 9, entrance: cell(), blocked: many(6, cell), points: many(6, cell), paths };
    data.rooms[id] = { layout, ...pick({}, { biome: 'mud' }, { biome: 'lava' }, { dimension: 'cold' }) };
    journeys[id] = many(20, () => ({
      from: cell(),
      to: cell(),
      walker: pick('visitor', 'staff'),
      offPath: pick(true, false),
    }));
  }
  const atlas = join(ROOT, 'fixtures/bob/sample/path_autotile_atlas.png');
  const found = probe(await gameWith(data), 'layout', { atlas, journeys });

  expect(found.has_none).toBe(true);
  for (const [id, asked] of Object.entries(journeys)) {
    const [grid, movement] = [Grid.of(data.rooms[id].layout), movementOf(readGame(data), id)];
    const tiles = [...grid.kinds.entries()].flatMap(([index, kind]) => {
      const [at, row] = [cellAt(grid, index), GROUNDS.indexOf(movement.ground) * 3 + kind - 1];
      return isTile(kind) ? [[`${at.x},${at.y}`, [maskAt(grid, index), row, isoOf(at).x, isoOf(at).y, true]]] : [];
    });
    const routes = asked.map(({ from, to, ...how }) => {
      const route = findRoute(
        grid,
        { from: indexAt(grid, from.x, from.y), to: indexAt(grid, to.x, to.y), ...how },
        movement,
      );
      if (!route) return 'NO_ROUTE';
      const cells = route.cells.map((index) => cellAt(grid, index));
      const times = route.times.map((time) => expect.closeTo(time, 9));
      return { cells, times, time: times.at(-1), off_path: route.offPath };
    });
    expect(found.rooms[id], id).toEqual({ tiles: Object.fromEntries(tiles), routes });
  }
  const routes = Object.values(found.rooms).flatMap((room) => room.routes);
  expect(new Set(routes.map((route) => route.off_path))).toEqual(new Set([true, false, undefined]));
});
