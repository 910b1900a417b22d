/** Gives the item of lowest whole priority first, and the latest among equals. */
export class Queue<T> {
  private readonly buckets = new Map<number, T[]>();
  private lowest = Infinity;

  push(priority: number, item: T): void {
    const bucket = this.buckets.get(priority);
    if (bucket) bucket.push(item);
    else this.buckets.set(priority, [item]);
    this.lowest = Math.min(this.lowest, priority);
  }

  pop(): T | undefined {
    const bucket = this.buckets.get(this.lowest);
    const item = bucket?.pop();
    if (bucket?.length === 0) {
      this.buckets.delete(this.lowest);
      this.lowest = Infinity;
      for (const priority of this.buckets.keys()) this.lowest = Math.min(this.lowest, priority);
    }
    return item;
  }
}
