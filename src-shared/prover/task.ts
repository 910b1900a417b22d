/** Work that pauses often, so that several questions can share the time and the clock can stop any of them. */
export type Task<Result = void> = Generator<void, Result, void>;

/** Does a short task in one go. */
export function finished<Result>(task: Task<Result>): Result {
  for (let step = task.next(); ; step = task.next()) if (step.done) return step.value;
}
