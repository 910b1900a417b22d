import { inBoth, type Phrase } from '../messages/language';
import { BARE, cellAt, cellText, isTile, materialOf, neighboursOf } from './cells';
import type { Grid } from './grid';
import type { Refusal, Stroke } from './stroke';
import { MATERIAL_NAMES, refusalWords } from './words';

export interface PathEvent {
  readonly code:
    | 'ENTER_PATH_BUILD_MODE'
    | 'PAINT_PATH'
    | 'PLAYER_BUILDS_PATH'
    | 'PATH_PLACED'
    | 'PATH_REMOVED'
    | 'PATH_AUTOTILE_UPDATED'
    | 'PATH_ROUTE_COMPUTED'
    | 'PATH_SPEED_APPLIED'
    | 'VISITOR_MOVES'
    | 'NO_ROUTE'
    | Refusal['code'];
  readonly words: Phrase;
  readonly cells?: readonly number[];
}

const CELLS_LISTED = 8;

/** What a stroke did, told once the grid has it. */
export function strokeEvents(grid: Grid, { changes, refusals, brush }: Stroke): PathEvent[] {
  const about = (code: PathEvent['code'], cells: readonly number[]): PathEvent[] => {
    const listed = cells.slice(0, CELLS_LISTED).map((cell) => cellText(cellAt(grid, cell)));
    const words = listed.join(' · ') + (cells.length > CELLS_LISTED ? ` · +${cells.length - CELLS_LISTED}` : '');
    return cells.length === 0 ? [] : [{ code, words: inBoth(() => words), cells }];
  };
  const placed = [...changes].filter(([, { kind }]) => isTile(kind)).map(([cell]) => cell);
  const removed = [...changes].filter(([, { was, kind }]) => isTile(was) && kind === BARE).map(([cell]) => cell);
  const redrawn = new Set(
    [...placed, ...removed].flatMap((cell) => [
      cell,
      ...neighboursOf(grid, cell).filter((next) => isTile(grid.kinds[next])),
    ]),
  );
  const events: PathEvent[] = [];
  if (isTile(brush.kind)) {
    const words = inBoth((t) => `${t(MATERIAL_NAMES[materialOf(brush.kind)])}, ${brush.size} × ${brush.size}`);
    events.push({ code: 'PAINT_PATH', words });
  }
  events.push(...about('PATH_PLACED', placed), ...about('PATH_REMOVED', removed));
  events.push(...about('PATH_AUTOTILE_UPDATED', [...redrawn]));
  if (placed.length > 0) {
    const words = inBoth((t) => t.count(placed.length, ['tile laid', 'tiles laid'], ['tuile posée', 'tuiles posées']));
    events.push({ code: 'PLAYER_BUILDS_PATH', words });
  }
  for (const refusal of [...refusals.values()].slice(0, CELLS_LISTED))
    events.push({ code: refusal.code, words: inBoth((t) => refusalWords(grid, refusal, t)), cells: [refusal.cell] });
  return events;
}
