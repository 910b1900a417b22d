interface Entry<T> {
  readonly priority: number;
  readonly rank: number;
  readonly item: T;
}

const isBefore = <T>(a: Entry<T>, b: Entry<T>): boolean =>
  a.priority < b.priority || (a.priority === b.priority && a.rank > b.rank);

/** Gives the item of lowest priority first, and the latest among equals. */
export class Queue<T> {
  private readonly heap: Entry<T>[] = [];
  private count = 0;

  push(priority: number, item: T): void {
    const { heap } = this;
    const entry = { priority, rank: this.count++, item };
    let index = heap.length;
    for (let above = heap[(index - 1) >> 1]; above && isBefore(entry, above); above = heap[(index - 1) >> 1]) {
      heap[index] = above;
      index = (index - 1) >> 1;
    }
    heap[index] = entry;
  }

  pop(): T | undefined {
    const { heap } = this;
    const [first, last] = [heap[0], heap.pop()];
    if (!last || first === last) return first?.item;
    let index = 0;
    for (let left = heap[1]; left; left = heap[2 * index + 1]) {
      const right = heap[2 * index + 2];
      const below = right && isBefore(right, left) ? right : left;
      if (!isBefore(below, last)) break;
      heap[index] = below;
      index = 2 * index + (below === left ? 1 : 2);
    }
    heap[index] = last;
    return first?.item;
  }
}
