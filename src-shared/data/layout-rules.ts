import { asList, asObject, isObject, type Json, type JsonList, type JsonObject } from '../change/json';
import { hunksOf } from '../change/match';
import type { Path } from '../change/path';
import { type Finding, finding } from './finding';
import { looksLikeEdit } from './long-lists';
import { MAX_SIDE, PARTS, type Part } from './schema/layout';

function cellsOf(layout: JsonObject, part: Part): JsonList {
  return part === 'entrance' ? [layout.entrance ?? null] : asList(layout[part]);
}

/** The last layout that had no fault, and which of its cells are taken. A stroke then costs what it changed. */
let lastSound: { layout: WeakRef<JsonObject>; owners: Uint8Array } | undefined;

/** Whether a layout is an edit of `lastSound` that fills only free cells. If so, it takes that one's place. */
function isSoundEdit(layout: JsonObject, width: number, height: number): boolean {
  const [before, owners] = [lastSound?.layout.deref(), lastSound?.owners];
  lastSound = undefined;
  if (!owners || before?.width !== width || before.height !== height) return false;
  if (!PARTS.every((part) => looksLikeEdit(cellsOf(before, part), cellsOf(layout, part)))) return false;
  const hunks = PARTS.flatMap((part) => hunksOf(cellsOf(before, part), cellsOf(layout, part)));
  const turn = (item: Json, owner: 0 | 1): boolean => {
    const { x, y } = asObject(item);
    if (typeof x !== 'number' || typeof y !== 'number') return true;
    if (x < 0 || y < 0 || x >= width || y >= height || (owner === 1 && owners[y * width + x] !== 0)) return false;
    owners[y * width + x] = owner;
    return true;
  };
  const isSound =
    hunks.every(({ removed }) => removed.every((item) => turn(item, 0))) &&
    hunks.every(({ added }) => added.every((item) => turn(item, 1)));
  if (isSound) lastSound = { layout: new WeakRef(layout), owners };
  return isSound;
}

/** Each cell of a room's layout is on its grid, and holds one thing. */
export function checkLayout({ layout }: JsonObject, path: Path): Finding[] {
  if (!isObject(layout)) return [];
  const { width, height } = layout;
  if (typeof width !== 'number' || typeof height !== 'number' || isSoundEdit(layout, width, height)) return [];
  const findings: Finding[] = [];
  // The part that has each cell, from 1.
  const owners = new Uint8Array(Math.min(Math.max(width * height, 0), MAX_SIDE ** 2));
  for (const [rank, part] of PARTS.entries()) {
    const cells = cellsOf(layout, part);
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
  if (findings.length === 0) lastSound = { layout: new WeakRef(layout), owners };
  return findings;
}
