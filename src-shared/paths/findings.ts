import { asList, asObject, entriesOf, type Json, type JsonObject } from '../change/json';
import { memoizeByRecords } from '../change/memo';
import { type Finding, finding } from '../data/finding';
import { inBoth } from '../project/language';
import { Grid } from './grid';
import { placeAt } from './words';

const checked = new WeakMap<JsonObject, { room: string; findings: Finding[] }>();
/** The room being painted is checked after each stroke, at the cost of what the stroke changed. */
let latest: { room: string; grid: Grid | undefined } | undefined;

function unreachedPoints(room: string, layout: JsonObject): Finding[] {
  const grid = latest?.room === room && latest.grid ? latest.grid.following(layout) : Grid.of(layout);
  latest = { room, grid };
  if (!grid) return [];
  const ranks = new Map(asList(layout.points).map((point, rank) => [point, rank]));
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

function roomFindings(room: string, record: Json): Finding[] {
  const layout = asObject(asObject(record).layout);
  if (asList(layout.points).length === 0) return [];
  const known = checked.get(layout);
  const findings = known?.room === room ? known.findings : unreachedPoints(room, layout);
  checked.set(layout, { room, findings });
  return findings;
}

/** A warning for each point of these rooms that the entrance does not reach. */
export const layoutFindings: (rooms: JsonObject) => readonly Finding[] = memoizeByRecords(
  (rooms) => entriesOf(rooms).flatMap(([room, record]) => roomFindings(room, record)),
  (_room, before, after) => asObject(before).layout !== asObject(after).layout,
);
