import { textIn } from '../data/names';
import type { Material } from '../data/schema/layout';
import { type Phrase, phrase, type Translate } from '../messages/language';
import { BARE, cellAt, cellText, ENTRANCE, isTile, materialOf, POINT, WALL } from './cells';
import type { Grid } from './grid';
import { canStandOn, type RouteRequest } from './route';
import type { Refusal } from './stroke';

export const MATERIAL_NAMES: Readonly<Record<Material, Phrase>> = {
  dirt: phrase('Dirt', 'Terre'),
  gravel: phrase('Gravel', 'Gravier'),
  pavers: phrase('Pavers', 'Pavés'),
};

export function decimal(value: number, t: Translate, digits = 2): string {
  return value.toLocaleString(t.language, { maximumFractionDigits: digits });
}

/** What stands on a cell. */
export function thingAt(grid: Grid, cell: number, t: Translate): string {
  const kind = grid.kinds[cell];
  if (isTile(kind)) return t(MATERIAL_NAMES[materialOf(kind)]);
  if (kind === POINT) return textIn(grid.points.get(cell)?.name, t.language) || t('Point', 'Point');
  if (kind === ENTRANCE) return t('Entrance', 'Entrée');
  return kind === WALL ? t('Wall', 'Mur') : t('Bare ground', 'Sol nu');
}

export function placeAt(grid: Grid, cell: number, t: Translate): string {
  return `${thingAt(grid, cell, t)} (${cellText(cellAt(grid, cell))})`;
}

export function refusalWords(grid: Grid, { code, cell, points }: Refusal, t: Translate): string {
  if (code === 'CELL_OCCUPIED') return `${t('Cell occupied:', 'Case occupée :')} ${placeAt(grid, cell, t)}.`;
  const names = points.slice(0, 3).map((point) => thingAt(grid, point, t));
  const list = names.join(', ') + (points.length > 3 ? '…' : '');
  const at = cellText(cellAt(grid, cell));
  return t(
    `Cannot remove ${at}: it is the only way to ${list}.`,
    `Suppression impossible en ${at} : c’est le seul accès à ${list}.`,
  );
}

/** How to remove the point or the entrance on a cell, which the eraser passes over. */
export function eraserWords(grid: Grid, cell: number, t: Translate): string {
  const place = placeAt(grid, cell, t);
  return grid.kinds[cell] === POINT
    ? t(
        `${place}: one click of the smallest eraser removes it.`,
        `${place} : un clic de la plus petite gomme le supprime.`,
      )
    : t(
        `${place}: move it with the Entrance tool, or select it and press Delete.`,
        `${place} : déplacez-la avec l’outil Entrée, ou choisissez-la puis appuyez sur Suppr.`,
      );
}

export function noRouteWords(grid: Grid, { from, to, offPath }: RouteRequest, t: Translate): string {
  const [start, end] = [placeAt(grid, from, t), placeAt(grid, to, t)];
  const misplaced = [from, to].find((cell) => !canStandOn(grid.kinds[cell], offPath));
  const at = cellText(cellAt(grid, misplaced ?? to));
  const why =
    misplaced === undefined
      ? offPath
        ? t('the way is walled off', 'le passage est muré')
        : t('no path joins them', 'aucun chemin ne les relie')
      : grid.kinds[misplaced] === BARE
        ? t(`${at} is not on a path`, `${at} n’est pas sur un chemin`)
        : t(`nobody can stand on ${at}`, `personne ne peut se tenir en ${at}`);
  return t(`No route from ${start} to ${end}: ${why}.`, `Aucun itinéraire de ${start} à ${end} : ${why}.`);
}
