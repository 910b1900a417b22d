import { beside, ENTRANCE, type Floor, isWalkway, neighboursOf, POINT } from './cells';

/** Marks the walkways joined to `start` that are not marked yet, and lists them. */
export function flood(floor: Floor, start: number, marks: Uint8Array): number[] {
  const cells = [start];
  marks[start] = 1;
  for (const cell of cells) {
    for (let side = 0; side < 4; side++) {
      const next = beside(floor, cell, side);
      if (next < 0 || marks[next] || !isWalkway(floor.kinds[next])) continue;
      marks[next] = 1;
      cells.push(next);
    }
  }
  return cells;
}

interface Search {
  readonly cells: number[];
  done: number;
  /** Searches that have met are one group. */
  group: number;
  hasEntrance: boolean;
}

/** Which walkways the entrance reaches, kept true through each change at the cost of what that change affects. */
export class Reach {
  private known: Uint8Array | undefined;
  private stamps: Int32Array | undefined;
  private stamp = 0;

  constructor(private readonly floor: Floor) {}

  private get marks(): Uint8Array {
    if (!this.known) {
      this.known = new Uint8Array(this.floor.kinds.length);
      const entrance = this.floor.kinds.indexOf(ENTRANCE);
      if (entrance >= 0) flood(this.floor, entrance, this.known);
    }
    return this.known;
  }

  has(cell: number): boolean {
    const { marks, floor } = this;
    return floor.kinds[cell] === POINT ? neighboursOf(floor, cell).some((next) => marks[next]) : marks[cell] === 1;
  }

  forget(): void {
    this.known = undefined;
  }

  /** To be told after a cell has changed from `was`. */
  changed(cell: number, was: number): void {
    const { known, floor } = this;
    const kind = floor.kinds[cell];
    if (!known) return;
    if (kind === ENTRANCE || was === ENTRANCE) this.forget();
    else if (!isWalkway(kind)) for (const lost of this.dependingOn(cell)) known[lost] = 0;
    else if (!known[cell] && neighboursOf(floor, cell).some((next) => known[next])) flood(floor, cell, known);
  }

  /** The points that are reached, and would not be without this tile. */
  pointsBehind(cell: number): number[] {
    const { marks, floor } = this;
    const lost = this.dependingOn(cell);
    const points = new Set<number>();
    for (const each of lost) {
      marks[each] = 0;
      for (let side = 0; side < 4; side++) {
        const next = beside(floor, each, side);
        if (floor.kinds[next] === POINT) points.add(next);
      }
    }
    const cutOff = [...points].filter((point) => !this.has(point));
    for (const each of lost) marks[each] = 1;
    return cutOff;
  }

  /**
   * The cell and all that is reached only through it. Its neighbours search in turns, and stop once a single group is
   * still going and no other has met the entrance: the large side of a cut is never walked for the sake of the small.
   */
  private dependingOn(cell: number): number[] {
    const { marks, floor } = this;
    if (!marks[cell]) return [];
    this.stamps ??= new Int32Array(marks.length);
    this.stamp += 4;
    const { stamps, stamp } = this;
    const searches = neighboursOf(floor, cell)
      .filter((next) => marks[next])
      .map((start, group): Search => {
        stamps[start] = stamp + group;
        return { cells: [start], done: 0, group, hasEntrance: floor.kinds[start] === ENTRANCE };
      });
    const advance = (search: Search, rank: number): void => {
      const from = search.cells[search.done++] ?? cell;
      for (let side = 0; side < 4; side++) {
        const next = beside(floor, from, side);
        if (next < 0 || next === cell || !marks[next]) continue;
        const seenBy = (stamps[next] ?? 0) - stamp;
        if (seenBy < 0) {
          stamps[next] = stamp + rank;
          search.cells.push(next);
          search.hasEntrance ||= floor.kinds[next] === ENTRANCE;
        } else if (seenBy !== rank) {
          const met = searches[seenBy]?.group;
          for (const other of searches) if (other.group === met) other.group = search.group;
        }
      }
    };
    for (let turns = 8; ; turns *= 2) {
      const going = new Set(searches.filter(({ cells, done }) => done < cells.length).map(({ group }) => group));
      const home = searches.find(({ hasEntrance }) => hasEntrance)?.group ?? [...going][0];
      if ([...going].every((group) => group === home))
        return [cell].concat(...searches.filter(({ group }) => group !== home).map(({ cells }) => cells));
      for (const [rank, search] of searches.entries())
        for (let turn = 0; turn < turns && search.done < search.cells.length; turn++) advance(search, rank);
    }
  }
}
