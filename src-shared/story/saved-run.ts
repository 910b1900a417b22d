import * as z from 'zod';
import { asObject, entriesOf, type JsonObject } from '../change/json';
import { objectSchema } from '../change/patch';
import { renameSchema } from '../data/renames';
import { condition } from '../data/schema/rules';

const lists = z.record(z.string(), z.array(objectSchema));

const seen = z
  .object({
    renames: z.record(z.string(), renameSchema).optional().describe('The renames that its ids have followed already.'),
    menus: lists.optional().describe('The options that it picked among, by index of action.'),
    journals: lists.optional().describe('The entries that it numbers, by index of ending.'),
  })
  .describe('What its ids and numbers meant, where the master does not say.');

export type Seen = z.infer<typeof seen>;

/** A playtest kept in the plan under `runs.ID`, with the conditions that must hold once it has been replayed. */
export const savedRun = z.object({
  name: z.union([z.string(), z.record(z.string(), z.string())]),
  actions: z.array(z.string()),
  ends_with: z.array(condition),
  on_draft: z.boolean().optional().describe('Only the draft could play it.'),
  seen: seen.optional(),
});

export type SavedRun = z.infer<typeof savedRun>;

/** The saved runs of a plan, by id. One that is malformed is left out, never mended. */
export function savedRunsOf(plan: JsonObject): [string, SavedRun][] {
  return entriesOf(asObject(plan.runs)).flatMap(([id, stored]): [string, SavedRun][] => {
    const parsed = savedRun.safeParse(stored);
    return parsed.success ? [[id, parsed.data]] : [];
  });
}
