import * as z from 'zod';
import { condition } from '../data/schema/rules';

/** A playtest kept in the plan under `runs.ID`, with the conditions that must hold once it has been replayed. */
export const savedRun = z.object({
  name: z.union([z.string(), z.record(z.string(), z.string())]),
  actions: z.array(z.string()),
  ends_with: z.array(condition),
});

export type SavedRun = z.infer<typeof savedRun>;
