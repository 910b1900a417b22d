import { getAt } from '../../../src-shared/change/path';
import { slug } from '../../../src-shared/data/names';
import { freeId } from '../../../src-shared/data/records';
import { unguardFormula } from '../../../src-shared/data/sheet/cells';
import { splitPasted } from '../../../src-shared/data/sheet/clipboard';
import { isIdColumn, type TableSource } from './columns';
import { type Fill, type FilledRow, fillOf, refusedFill } from './fill';
import { type Block, type Grid, rowOf } from './selection';

/** Proposes ids for many names. It counts on from the last one given, since all names in a non-Latin script share a stem. */
function idProposer({ data, collection }: TableSource, taken: Set<string>): (name: string) => string {
  const counts = new Map<string, { stem: string; count: number }>();
  return (name) => {
    const series = counts.get(slug(name)) ?? { stem: freeId(data, collection, name), count: 1 };
    counts.set(slug(name), series);
    let id = series.stem;
    while (taken.has(id) || getAt(data, [collection, id]) !== undefined) id = `${series.stem}_${++series.count}`;
    taken.add(id);
    return id;
  };
}

/**
 * Where pasted text goes. One cell fills the block. A row that has an id goes to the record of that id;
 * others go down from the block's corner, and become new records past the last.
 */
export function pasteFill(grid: Grid, block: Block, text: string, isFiltered: boolean): Fill {
  const { source } = grid;
  const table = splitPasted(text);
  const width = table.reduce((most, cells) => Math.max(most, cells.findLastIndex((cell) => cell !== '') + 1), 1);
  const left = grid.columns.findIndex(({ key }) => key === block.columns[0]?.key);
  const columns = grid.columns.slice(left);
  const isSingle = table.length === 1 && table[0]?.length === 1;
  if ((isSingle ? block.columns : columns.slice(0, width)).every(isIdColumn))
    throw refusedFill(
      'An id is changed with “Rename the id…”, which rewrites its uses too',
      'Un identifiant se change par « Renommer l’identifiant… », qui réécrit aussi ses emplois',
    );
  if (isSingle) return fillOf(block, table[0]?.[0] ?? '');
  if (width > columns.length)
    throw refusedFill(
      `The pasted rows have ${width} columns, and the table has ${columns.length} from here`,
      `Les lignes collées ont ${width} colonnes, et le tableau en a ${columns.length} à partir d’ici`,
    );

  const textAt = (cells: readonly string[], index: number): string => unguardFormula(cells[index] ?? '').trim();
  const idIndex = columns.findIndex(isIdColumn);
  const hasNames = grid.columns.some(({ key }) => key === 'name');
  const nameIndex = columns.findIndex(({ key }) => key === (hasNames ? 'name' : grid.columns[0]?.key));
  const given = new Set(table.map((cells) => textAt(cells, idIndex)).filter(Boolean));
  const isByPosition = given.size === 0;
  const propose = idProposer(source, given);
  const targets = block.ids.length >= table.length ? block.ids : grid.ids.slice(rowOf(grid.ids, block.ids[0]));
  const seen = new Set<string>();

  const rows = table.flatMap((cells, rank): FilledRow[] => {
    const target = isByPosition ? targets[rank] : undefined;
    if (target !== undefined) return [{ id: target, cells }];
    if (cells.every((cell) => cell.trim() === '')) return [];
    const [id, name, line] = [textAt(cells, idIndex), textAt(cells, nameIndex), rank + 1];
    if (id !== '' && seen.has(id))
      throw refusedFill(`The id "${id}" is pasted twice`, `L’identifiant « ${id} » est collé deux fois`);
    seen.add(id);
    if (isByPosition && isFiltered)
      throw refusedFill(
        `Pasted row ${line} falls past the last row that the filter shows: clear it to add records`,
        `La ligne collée ${line} tombe après la dernière que le filtre montre : effacez-le pour ajouter des fiches`,
      );
    if (id === '' && name === '')
      throw refusedFill(
        `Pasted row ${line} would be a new record, and has neither name nor id`,
        `La ligne collée ${line} serait une nouvelle fiche, et n’a ni nom ni identifiant`,
      );
    const isThere = id !== '' && getAt(source.data, [source.collection, id]) !== undefined;
    return [isThere ? { id, cells } : { id: id || propose(name), cells, newName: hasNames ? name : '' }];
  });
  return { columns, rows };
}
