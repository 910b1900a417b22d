import { asList, isObject, type Json, type JsonObject } from '../change/json';
import type { Path } from '../change/path';
import { type Finding, finding } from './finding';
import { MAX_SIDE, PARTS } from './schema/layout';

/** Each cell of a room's layout is on its grid, and holds one thing. */
export function checkLayout({ layout }: JsonObject, path: Path): Finding[] {
  if (!isObject(layout)) return [];
  const { width, height } = layout;
  if (typeof width !== 'number' || typeof height !== 'number') return [];
  const findings: Finding[] = [];
  // The part that has each cell, from 1. A typed array makes the largest room quick enough to check whole after each stroke.
  const owners = new Uint8Array(Math.min(Math.max(width * height, 0), MAX_SIDE ** 2));
  for (const [rank, part] of PARTS.entries()) {
    const cells: readonly Json[] = part === 'entrance' ? [layout.entrance ?? null] : asList(layout[part]);
    const report = (index: number, x: number, y: number, en: string, fr: string): void => {
      const at = [...path, 'layout', part, ...(part === 'entrance' ? [] : [index])];
      findings.push(finding('invalid_value', at, `Cell ${x},${y} ${en}.`, `La case ${x},${y} ${fr}.`));
    };
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (!isObject(cell)) continue;
      const { x, y } = cell;
      if (typeof x !== 'number' || typeof y !== 'number') continue;
      const owner = owners[y * width + x];
      if (x < 0 || y < 0 || x >= width || y >= height)
        report(index, x, y, `is off the ${width} × ${height} grid`, `sort de la grille ${width} × ${height}`);
      else if (!owner) owners[y * width + x] = rank + 1;
      else if (owner === rank + 1) report(index, x, y, 'is listed twice', 'figure deux fois');
      else report(index, x, y, 'is already occupied', 'est déjà occupée');
    }
  }
  return findings;
}
