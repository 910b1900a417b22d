import { CARD_WIDTH } from './measure';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const COLUMN_GAP = 92;
export const ROW_GAP = 32;
const LANE_GAP = 14;
/** An arrow longer than this many columns passes above all the cards, since a lane in each column would slow the layout. */
const LONGEST_LANE = 48;
const SWEEPS = 8;

/** A card, or the lane that an arrow takes through a column. */
interface LayerItem {
  readonly height: number;
  readonly isLane: boolean;
  readonly left: LayerItem[];
  readonly right: LayerItem[];
  order: number;
  middle: number;
}

export interface Layered {
  readonly corners: ReadonlyMap<string, Point>;
  /** By `from>to`: the middle of each lane that an arrow goes through. */
  readonly lanes: ReadonlyMap<string, readonly Point[]>;
}

function mean(values: readonly number[], fallback: number): number {
  return values.length === 0 ? fallback : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Counts inversions with a Fenwick tree. */
function crossings(columns: readonly LayerItem[][]): number {
  let count = 0;
  columns.forEach((column, c) => {
    const tree = new Uint32Array((columns[c + 1]?.length ?? 0) + 1);
    const ends = column.flatMap((item) => item.right.map(({ order }) => order).sort((a, b) => a - b));
    ends.forEach((end, seen) => {
      count += seen;
      for (let i = end + 1; i > 0; i -= i & -i) count -= tree[i] ?? 0;
      for (let i = end + 1; i < tree.length; i += i & -i) tree[i] = (tree[i] ?? 0) + 1;
    });
  });
  return count;
}

function numbered(columns: LayerItem[][]): LayerItem[][] {
  for (const column of columns) for (const [i, item] of column.entries()) item.order = i;
  return columns;
}

/** Sweeps right and left, putting each item level with its neighbours, and keeps the order that crosses least. */
function reduceCrossings(start: LayerItem[][]): LayerItem[][] {
  const columns = numbered(start);
  let best = { columns: columns.map((column) => [...column]), crossings: crossings(columns) };
  for (let sweep = 0; sweep < SWEEPS && best.crossings > 0; sweep++) {
    const side = sweep % 2 === 0 ? 'left' : 'right';
    for (const column of side === 'left' ? columns : columns.toReversed()) {
      const pull = new Map(
        column.map((item) => [
          item,
          mean(
            item[side].map(({ order }) => order),
            item.order,
          ),
        ]),
      );
      // Ties are broken in alternate directions, to escape a local minimum.
      column.sort((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0) || (sweep % 4 < 2 ? 0 : b.order - a.order));
      numbered([column]);
    }
    const count = crossings(columns);
    if (count < best.crossings) best = { columns: columns.map((column) => [...column]), crossings: count };
  }
  return numbered(best.columns);
}

/** Puts items as near as can be to where they are wanted, in order and apart: those that would touch move as a block. */
function stack(column: readonly LayerItem[], gap: number, wanted: (item: LayerItem) => number): void {
  const blocks: { sum: number; members: [LayerItem, number][] }[] = [];
  let offset = 0;
  column.forEach((item, i) => {
    const above = column[i - 1];
    if (above)
      offset += (above.height + item.height) / 2 + (above.isLane && item.isLane ? Math.min(LANE_GAP, gap / 2) : gap);
    let block = { sum: wanted(item) - offset, members: [[item, offset]] satisfies [LayerItem, number][] };
    for (
      let last = blocks.at(-1);
      last && last.sum / last.members.length > block.sum / block.members.length;
      last = blocks.at(-1)
    ) {
      blocks.pop();
      last.sum += block.sum;
      for (const member of block.members) last.members.push(member);
      block = last;
    }
    blocks.push(block);
  });
  for (const { sum, members } of blocks)
    for (const [item, within] of members) item.middle = Math.round(sum / members.length) + within;
}

/** Lays out cards whose columns are known, so that none overlap and arrows cross little and pass between them. */
export function layOut(
  cards: readonly { readonly id: string; readonly column: number; readonly height: number }[],
  arrows: readonly { readonly from: string; readonly to: string }[],
  { gap = ROW_GAP, sharesLanes = false } = {},
): Layered {
  const start: LayerItem[][] = Array.from(
    { length: cards.reduce((most, { column }) => Math.max(most, column + 1), 0) },
    () => [],
  );
  const add = (column: number, height: number): LayerItem => {
    const item = { height, isLane: height === 0, left: [], right: [], order: 0, middle: 0 };
    start[column]?.push(item);
    return item;
  };
  const items = new Map(cards.map(({ id, column, height }) => [id, { column, item: add(column, height) }]));
  const lanes = new Map<string, { column: number; item: Pick<LayerItem, 'middle'> }[]>();
  // With `sharesLanes`, the arrows from one card run as one line, from which each branches off.
  const shared = new Map<string, LayerItem>();
  const overhead: { from: string; to: string; between: number[] }[] = [];
  for (const { from, to } of arrows) {
    const [source, target] = [items.get(from), items.get(to)];
    const span = source && target ? target.column - source.column : 0;
    if (!source || !target || span < 1 || lanes.has(`${from}>${to}`)) continue;
    const between = Array.from({ length: span - 1 }, (_, i) => source.column + i + 1);
    if (span > LONGEST_LANE) {
      overhead.push({ from, to, between });
      continue;
    }
    const lane = between.map((column) => {
      const item = shared.get(`${column} ${from}`) ?? add(column, 0);
      if (sharesLanes) shared.set(`${column} ${from}`, item);
      return { column, item };
    });
    lanes.set(`${from}>${to}`, lane);
    let previous = source.item;
    for (const { item } of [...lane, target]) {
      if (!item.left.includes(previous)) {
        previous.right.push(item);
        item.left.push(previous);
      }
      previous = item;
    }
  }

  const columns = reduceCrossings(start);
  for (const column of columns) stack(column, gap, () => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of sweep % 2 === 0 ? columns : columns.toReversed()) {
      stack(column, gap, (item) =>
        mean(
          [...item.left, ...item.right].map(({ middle }) => middle),
          item.middle,
        ),
      );
    }
  }
  // Long arrows from one card share a lane.
  const top = columns.reduce((least, [first]) => (first ? Math.min(least, first.middle - first.height / 2) : least), 0);
  const sources = [...new Set(overhead.map(({ from }) => from))];
  for (const { from, to, between } of overhead) {
    const item = { middle: Math.round(top - gap - LANE_GAP * (sources.indexOf(from) + 1)) };
    lanes.set(
      `${from}>${to}`,
      between.map((column) => ({ column, item })),
    );
  }
  const left = (column: number): number => column * (CARD_WIDTH + COLUMN_GAP);
  return {
    corners: new Map(
      [...items].map(([id, { column, item }]) => [
        id,
        { x: left(column), y: Math.round(item.middle - item.height / 2) },
      ]),
    ),
    lanes: new Map(
      [...lanes].map(([key, lane]) => [
        key,
        lane.map(({ column, item }) => ({ x: left(column) + CARD_WIDTH / 2, y: item.middle })),
      ]),
    ),
  };
}
