import { asList, asObject, entriesOf, type Json, type JsonList, type JsonObject } from '../change/json';
import { byName, memoize, memoizeByRecords } from '../change/memo';
import { type Finding, finding } from '../data/finding';
import { inBoth } from '../messages/language';
import { Grid } from './grid';
import { placeAt } from './words';

/** A stroke keeps a room's list of points, so the grid kept under that list is brought up to date at the cost of the stroke. */
const grids = new WeakMap<JsonList, Grid | undefined>();

function unreachedPoints(room: string, layout: JsonObject): Finding[] {
  const points = asList(layout.points);
  const grid = grids.get(points)?.following(layout) ?? Grid.of(layout);
  grids.set(points, grid);
  if (!grid) return [];
  const ranks = new Map(points.map((point, rank) => [point, rank]));
  return grid.unreachedPoints.map((cell) => {
    const { en, fr } = inBoth((t) => {
      const point = placeAt(grid, cell, t);
      return grid.entrance < 0
        ? t(
            `${point} cannot be reached: the room has no entrance.`,
            `${point} est inaccessible : la salle n’a pas d’entrée.`,
          )
        : t(`No path joins ${point} to the entrance.`, `Aucun chemin ne relie ${point} à l’entrée.`);
    });
    const rank = ranks.get(grid.points.get(cell) ?? null) ?? 0;
    return finding('unreachable_point', ['rooms', room, 'layout', 'points', rank], en, fr);
  });
}

const findingsOf = memoize((layout: JsonObject) => byName((room) => unreachedPoints(room, layout)));

function roomFindings(room: string, record: Json): Finding[] {
  const layout = asObject(asObject(record).layout);
  return asList(layout.points).length === 0 ? [] : findingsOf(layout)(room);
}

/** A warning for each point of these rooms that the entrance does not reach. */
export const layoutFindings: (rooms: JsonObject) => readonly Finding[] = memoizeByRecords(
  (rooms) => entriesOf(rooms).flatMap(([room, record]) => roomFindings(room, record)),
  (_room, before, after) => asObject(before).layout !== asObject(after).layout,
);
