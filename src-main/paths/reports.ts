import { asList, asObject, entriesOf, objectOf, own } from '../../src-shared/change/json';
import { dotted, startsWith } from '../../src-shared/change/path';
import { validate } from '../../src-shared/checks/validate';
import { isError } from '../../src-shared/data/finding';
import { readGame } from '../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../src-shared/data/project-context';
import { Failure } from '../../src-shared/messages/failure';
import { inBoth, phrase, translators } from '../../src-shared/messages/language';
import { cellAt, cellText, indexAt, isoOf, maskAt, materialOf, sidesOf } from '../../src-shared/paths/cells';
import { Grid, indexOf } from '../../src-shared/paths/grid';
import { figuresOf, type MovementRules, movementOf } from '../../src-shared/paths/movement';
import { cutOffPart, findRoute, type RouteRequest } from '../../src-shared/paths/route';
import { noRouteWords, placeAt } from '../../src-shared/paths/words';
import { type Invocation, type Outcome, usageFailure } from '../project/command';

/** Figures from a faulty layout would look as sure as any others, so it is refused. */
function openRoom(call: Invocation): { grid: Grid; movement: MovementRules } {
  const [data, id] = [call.data(), call.argument('room')];
  const room = own(asObject(data.rooms), id);
  if (room === undefined)
    throw new Failure('not_found', phrase(`There is no room "${id}".`, `Il n’y a pas de salle « ${id} ».`), {
      refusal: true,
    });
  const fault = validate(data, EMPTY_CONTEXT).find(
    (found) => isError(found) && (startsWith(found.path, ['rooms', id, 'layout']) || found.path[0] === 'path_settings'),
  );
  if (fault) {
    const words = inBoth((t) => `${dotted(fault.path)}: ${t(fault.words)}`);
    throw new Failure(fault.code, words, { refusal: true });
  }
  const grid = Grid.of(asObject(room).layout);
  if (!grid)
    throw new Failure('no_layout', phrase(`The room "${id}" has no layout.`, `La salle « ${id} » n’a pas de plan.`), {
      refusal: true,
    });
  return { grid, movement: movementOf(readGame(data), id) };
}

function cellOption(call: Invocation, name: string, grid: Grid): number {
  const text = call.option(name);
  if (text === undefined) throw usageFailure(`--${name} is required, such as --${name} 0,5.`);
  const [, x, y] = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text) ?? [];
  if (x === undefined) throw usageFailure(`--${name} takes X,Y, such as 0,5, not "${text}".`);
  const cell = indexAt(grid, Number(x), Number(y));
  if (cell < 0) throw usageFailure(`--${name} ${text} is off the ${grid.width} × ${grid.height} grid.`);
  return cell;
}

export function reportRoute(call: Invocation): Outcome {
  const walker = call.option('for') ?? 'visitor';
  if (walker !== 'visitor' && walker !== 'staff') throw usageFailure(`--for takes visitor or staff, not "${walker}".`);
  const { grid, movement } = openRoom(call);
  const [from, to] = [cellOption(call, 'from', grid), cellOption(call, 'to', grid)];
  const request: RouteRequest = { from, to, walker, offPath: call.flag('off-path') };
  const route = findRoute(grid, request, movement);
  if (!route) {
    const details = { cut_off: cutOffPart(grid, request).map((cell) => cellAt(grid, cell)) };
    const words = inBoth((t) => noRouteWords(grid, request, t));
    throw new Failure('NO_ROUTE', words, { refusal: true, details });
  }
  const cells = route.cells.map((cell) => cellAt(grid, cell));
  const steps = translators.en.count(cells.length - 1, ['step', 'steps'], ['pas', 'pas']);
  const who = walker === 'staff' ? 'staff' : 'a visitor';
  return {
    json: { cells, time: route.time, off_path: route.offPath },
    text: `${route.time.toFixed(3)} s for ${who}, in ${steps}${route.offPath ? ', partly off the paths' : ''}:\n${cells.map(cellText).join(' → ')}`,
  };
}

export function reportLayout(call: Invocation): Outcome {
  const { grid, movement } = openRoom(call);
  const { connectivity, cost, upkeep, tiles, unreached } = figuresOf(grid, movement);
  const lines = [
    `${grid.width} × ${grid.height}, ${movement.ground} ground. Connectivity ${connectivity}%. Tiles: ${tiles}, costing ${cost} to build and ${upkeep} a day.`,
    ...unreached.map((cell) => `Not reached: ${placeAt(grid, cell, translators.en)}`),
  ];
  const paths = asList(grid.layout.paths).map((tile) => {
    const index = indexOf(grid, tile);
    const [cell, mask, material] = [cellAt(grid, index), maskAt(grid, index), materialOf(grid.kinds[index])];
    const iso = isoOf(cell);
    lines.push(`${cellText(cell).padEnd(8)} ${material.padEnd(7)} ${sidesOf(mask).join(' ')}`.trimEnd());
    const computed = {
      type: 'path',
      material,
      connected_neighbors: sidesOf(mask),
      mask,
      sprite: `${material}_${mask}`,
      iso_x: iso.x,
      iso_y: iso.y,
      z_index: cell.x + cell.y,
    };
    return objectOf<unknown>([...entriesOf(asObject(tile)), ...Object.entries(computed)]);
  });
  return {
    json: {
      paths,
      connectivity,
      cost,
      upkeep,
      ground: movement.ground,
      unreached: unreached.map((c) => cellAt(grid, c)),
    },
    text: lines.join('\n'),
  };
}
