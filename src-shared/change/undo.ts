import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import type { JsonObject } from './json';
import { type Merged, merge } from './merge';
import { apply, diff, invert, type Patch } from './patch';
import { dotted } from './path';

const STEPS_KEPT = 500;
const SAME_GESTURE_MS = 1500;

interface Step<Place> {
  readonly patch: Patch;
  readonly place: Place | undefined;
  /** What the step before it ended on, if someone else changed the value in between. */
  readonly earlierEnd: JsonObject | undefined;
}

/** Steps in order. Each is taken back on the very value that it made, so its positions always mean what they meant. */
class Chain<Place> {
  readonly steps: Step<Place>[] = [];
  private end: JsonObject | undefined;

  push(start: JsonObject, end: JsonObject, patch: Patch, place: Place | undefined): void {
    const earlierEnd = this.steps.length > 0 && start !== this.end ? this.end : undefined;
    this.steps.push({ patch, place, earlierEnd });
    if (this.steps.length > STEPS_KEPT) this.steps.shift();
    this.end = end;
  }

  /** `start` spares working it out, where it is known. */
  pop(start?: JsonObject): (Step<Place> & { start: JsonObject; end: JsonObject }) | undefined {
    const { end } = this;
    const step = this.steps.pop();
    if (!step || !end) return undefined;
    const before = start ?? apply(end, invert(step.patch));
    this.end = step.earlierEnd ?? before;
    return { ...step, start: before, end };
  }
}

/** The steps that can be undone and redone, each with the place where it was made. Only one's own edits enter it. */
export class UndoStack<Place = never> {
  private readonly done = new Chain<Place>();
  private undone = new Chain<Place>();
  private latest: { group: string | symbol; time: number; start: JsonObject; end: JsonObject } | undefined;

  /** A step is merged with what others have done since, so that it finds its item wherever that has gone. */
  constructor(private readonly merger: (base: JsonObject, ours: JsonObject, theirs: JsonObject) => Merged = merge) {}

  get canUndo(): boolean {
    return this.done.steps.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.steps.length > 0;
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
    if (continues) this.done.pop(start);
    if (patch.length > 0) this.done.push(start, after, patch, place);
    this.undone = new Chain();
    this.latest = group === undefined || patch.length === 0 ? undefined : { group, time, start, end: after };
  }

  placeOfNext(direction: 'undo' | 'redo'): Place | undefined {
    return (direction === 'undo' ? this.done : this.undone).steps.at(-1)?.place;
  }

  /** A step that someone else has since written over is dropped, and refused as `stale_change`. */
  step(direction: 'undo' | 'redo', value: JsonObject): JsonObject {
    const [from, to] = direction === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    this.latest = undefined;
    if (!step) return value;
    if (value === step.end) {
      to.push(value, step.start, invert(step.patch), step.place);
      return step.start;
    }
    const merged = this.merger(step.end, step.start, value);
    const [conflict] = merged.conflicts;
    if (conflict) {
      const at = dotted(conflict.path);
      throw new Failure('stale_change', phrase(`${at} has changed since.`, `${at} a changé depuis.`), {
        refusal: true,
      });
    }
    to.push(value, merged.value, diff(value, merged.value), step.place);
    return merged.value;
  }
}
