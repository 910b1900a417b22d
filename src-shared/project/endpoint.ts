import type * as z from 'zod';

/** One call from the page to the handler, checked on both sides. It is served at `POST /api/NAME`. */
export interface Endpoint<Input, Output> {
  readonly name: string;
  /** `published` only reads the published game. `author` reads the draft or the plan, or writes: reviewers are refused. */
  readonly access: 'published' | 'author';
  readonly input: z.ZodType<Input>;
  readonly output: z.ZodType<Output>;
}

export function endpoint<Input, Output>(definition: Endpoint<Input, Output>): Endpoint<Input, Output> {
  return definition;
}
