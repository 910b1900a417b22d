import * as z from 'zod';
import { toFailure } from '../messages/failure';
import { phraseSchema } from '../project/api';
import { tableSourceSchema } from '../project/config';
import { endpoint } from '../project/endpoint';

const choiceSchema = tableSourceSchema.extend({
  /** The fields that look like references, and that the user said are not. */
  ignored: z.array(z.string()).optional(),
});
export type TableChoice = z.infer<typeof choiceSchema>;

const offeredSchema = tableSourceSchema.extend({
  count: z.number(),
  isList: z.boolean(),
  /** The fields that could be its id. */
  idChoices: z.array(z.string()),
  firstIds: z.array(z.string()),
  /** How many records lack an id, or repeat one. */
  standIns: z.number(),
  /** The built-in collection whose name the table would have taken, if it had had that collection's fields. */
  insteadOf: z.string().optional(),
  references: z.array(
    z.object({
      field: z.string(),
      collection: z.string(),
      except: z.array(z.union([z.string(), z.number()])).readonly(),
    }),
  ),
});
export type OfferedTable = z.infer<typeof offeredSchema>;

const offerSchema = z.object({
  tables: z.array(offeredSchema),
  /** Why each JSON file that could not be read is left out. */
  unread: z.array(phraseSchema),
});
export type Offer = z.infer<typeof offerSchema>;

/** The folder that could not be opened, where it is a Godot game that is no project yet. */
export function adoptableIn(error: unknown): string | undefined {
  const { adoptable } = toFailure(error).details;
  return typeof adoptable === 'string' ? adoptable : undefined;
}

/** The tables of a folder that Hatchery does not use yet. `ids` overrules the id field that it would guess for some. */
export const offerTables = endpoint({
  name: 'tables.offer',
  access: 'author',
  input: z.object({ folder: z.string(), ids: z.array(tableSourceSchema).optional() }),
  output: offerSchema,
});

export const adoptTables = endpoint({
  name: 'tables.adopt',
  access: 'author',
  input: z.object({ folder: z.string(), choices: z.array(choiceSchema) }),
  output: z.object({}),
});
