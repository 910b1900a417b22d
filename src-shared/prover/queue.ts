import TinyQueue from 'tinyqueue';

interface Entry<T> {
  readonly priority: number;
  readonly rank: number;
  readonly item: T;
}

/** Gives the item of lowest priority first, and the latest among equals. */
export class Queue<T> {
  private readonly heap = new TinyQueue<Entry<T>>([], (a, b) => a.priority - b.priority || b.rank - a.rank);
  private count = 0;

  push(priority: number, item: T): void {
    this.heap.push({ priority, rank: this.count++, item });
  }

  pop(): T | undefined {
    return this.heap.pop()?.item;
  }
}
