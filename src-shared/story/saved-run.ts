import * as z from 'zod';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { condition } from '../data/schema/rules';

/** A playtest kept in the plan under `runs.ID`, with the conditions that must hold once it has been replayed. */
export const savedRun = z.object({
  name: z.union([z.string(), z.record(z.string(), z.string())]),
  actions: z.array(z.string()),
  ends_with: z.array(condition),
  on_draft: z.boolean().optional().describe('Only the draft could play it, so the next publishing leaves it as it is.'),
});

export type SavedRun = z.infer<typeof savedRun>;

/** The saved runs of a plan, by id. One that is malformed is left out, never mended. */
export function savedRunsOf(plan: JsonObject): [string, SavedRun][] {
  return entriesOf(asObject(plan.runs)).flatMap(([id, stored]): [string, SavedRun][] => {
    const parsed = savedRun.safeParse(stored);
    return parsed.success ? [[id, parsed.data]] : [];
  });
}
