/** A binary heap of cells, the lowest estimate first. Ties decide between routes, so it mirrors `frontier.gd` in the addon. */
export class Frontier {
  private readonly cells: number[] = [];
  private readonly estimates: number[] = [];

  private put(at: number, cell = 0, estimate = 0): void {
    this.cells[at] = cell;
    this.estimates[at] = estimate;
  }

  push(cell: number, estimate: number): void {
    const { cells, estimates } = this;
    let at = cells.length;
    for (let up = (at - 1) >> 1; at > 0 && (estimates[up] ?? 0) >= estimate; up = (at - 1) >> 1) {
      this.put(at, cells[up], estimates[up]);
      at = up;
    }
    this.put(at, cell, estimate);
  }

  pop(): number | undefined {
    const { cells, estimates } = this;
    const first = cells[0];
    const [cell, estimate = 0] = [cells.pop(), estimates.pop()];
    let at = 0;
    for (let down = 1; down < cells.length; down = 2 * at + 1) {
      if ((estimates[down + 1] ?? Infinity) < (estimates[down] ?? 0)) down++;
      if ((estimates[down] ?? 0) >= estimate) break;
      this.put(at, cells[down], estimates[down]);
      at = down;
    }
    if (cells.length > 0) this.put(at, cell, estimate);
    return first;
  }
}
