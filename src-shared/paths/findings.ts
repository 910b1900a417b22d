import { asList, asObject, entriesOf, type JsonObject, own } from '../change/json';
import { type Finding, finding } from '../data/finding';
import { inBoth } from '../messages/language';
import { Grid } from './grid';
import { placeAt } from './words';

function unreachedPoints(room: string, grid: Grid): Finding[] {
  const points = asList(grid.layout.points);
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

/** Warns of each point that its room's entrance does not reach. It keeps a grid for each room, so a stroke costs what it changed. */
export class LayoutChecker {
  private readonly rooms = new Map<string, { grid: Grid; findings: readonly Finding[] }>();

  check(rooms: JsonObject): Finding[] {
    for (const room of this.rooms.keys()) if (own(rooms, room) === undefined) this.rooms.delete(room);
    return entriesOf(rooms).flatMap(([room, record]) => this.checkRoom(room, asObject(asObject(record).layout)));
  }

  private checkRoom(room: string, layout: JsonObject): readonly Finding[] {
    if (asList(layout.points).length === 0) return [];
    const known = this.rooms.get(room);
    if (known?.grid.layout === layout) return known.findings;
    const grid = known ? known.grid.following(layout) : Grid.of(layout);
    if (!grid) return [];
    const findings = unreachedPoints(room, grid);
    this.rooms.set(room, { grid, findings });
    return findings;
  }
}
