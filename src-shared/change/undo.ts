import type { JsonObject } from './json';
import { apply, compose, invert, type Patch } from './patch';

const STEPS_KEPT = 500;
const SAME_GESTURE_MS = 1500;

/** The steps that can be undone and redone. Only one's own edits enter it. */
export class UndoStack {
  private readonly done: Patch[] = [];
  private readonly undone: Patch[] = [];
  private latest: { group: string; time: number } | undefined;

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Edits of one `group` that follow each other closely, such as keystrokes in a field, make one step. */
  record(patch: Patch, group: string | undefined, time: number): void {
    const continues =
      this.latest !== undefined && this.latest.group === group && time - this.latest.time < SAME_GESTURE_MS;
    this.done.push(continues ? compose(this.done.pop() ?? [], patch) : patch);
    if (this.done.length > STEPS_KEPT) this.done.shift();
    this.undone.length = 0;
    this.latest = group === undefined ? undefined : { group, time };
  }

  /** A step that someone else has since written over is dropped, and refused as `stale_change`. */
  step(direction: 'undo' | 'redo', value: JsonObject): JsonObject {
    const [from, to] = direction === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const patch = from.pop();
    this.latest = undefined;
    if (!patch) return value;
    const result = apply(value, direction === 'undo' ? invert(patch) : patch);
    to.push(patch);
    return result;
  }
}
