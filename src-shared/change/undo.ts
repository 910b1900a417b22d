import type { JsonObject } from './json';
import { apply, diff, invert, type Patch } from './patch';

const STEPS_KEPT = 500;
const SAME_GESTURE_MS = 1500;

interface Step<Place> {
  readonly patch: Patch;
  readonly place: Place | undefined;
}

/** The steps that can be undone and redone, each with the place where it was made. Only one's own edits enter it. */
export class UndoStack<Place = never> {
  private readonly done: Step<Place>[] = [];
  private readonly undone: Step<Place>[] = [];
  private latest: { group: string | symbol; time: number; start: JsonObject; end: JsonObject } | undefined;

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Edits of one `group` that follow each other closely, such as keystrokes in a field, make one step. A symbol outlasts any pause. */
  record(before: JsonObject, after: JsonObject, group: string | symbol | undefined, time: number, place?: Place): void {
    const { latest } = this;
    // Edits are grouped only if nothing changed the value between them, so undo never takes back someone else's edit.
    const continues =
      latest !== undefined &&
      latest.group === group &&
      latest.end === before &&
      (typeof group === 'symbol' || time - latest.time < SAME_GESTURE_MS);
    const start = continues ? latest.start : before;
    const patch = diff(start, after);
    if (continues) this.done.pop();
    if (patch.length > 0) this.done.push({ patch, place });
    if (this.done.length > STEPS_KEPT) this.done.shift();
    this.undone.length = 0;
    this.latest = group === undefined || patch.length === 0 ? undefined : { group, time, start, end: after };
  }

  placeOfNext(direction: 'undo' | 'redo'): Place | undefined {
    return (direction === 'undo' ? this.done : this.undone).at(-1)?.place;
  }

  /** A step that someone else has since written over is dropped, and refused as `stale_change`. */
  step(direction: 'undo' | 'redo', value: JsonObject): JsonObject {
    const [from, to] = direction === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    this.latest = undefined;
    if (!step) return value;
    const result = apply(value, direction === 'undo' ? invert(step.patch) : step.patch);
    to.push(step);
    return result;
  }
}
