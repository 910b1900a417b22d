import * as z from 'zod';
import { toFailure } from '../messages/failure';
import { type Phrase, phrase } from '../messages/language';
import { phraseSchema } from '../project/api';
import { tableSourceSchema } from '../project/config';
import { endpoint } from '../project/endpoint';

const choiceSchema = tableSourceSchema.extend({
  /** The fields that look like references, and that the user said are not. */
  ignored: z.array(z.string()).optional(),
});
export type TableChoice = z.infer<typeof choiceSchema>;

const doubtSchema = z.enum(['level', 'part', 'index', 'empty']);
export type Doubt = z.infer<typeof doubtSchema>;

/** What each group of the offer holds. */
export const DOUBTS: Readonly<Record<Doubt, Phrase>> = {
  level: phrase('Levels and other very large records', 'Niveaux et autres très grandes fiches'),
  part: phrase('Parts of maps and of other records', 'Morceaux de cartes et d’autres fiches'),
  index: phrase('Indexes that a program writes', 'Index écrits par un programme'),
  empty: phrase('Empty tables', 'Tables vides'),
};

const offeredSchema = tableSourceSchema.extend({
  /** Why it is not plainly a table, and so is not ticked. */
  doubt: doubtSchema.optional(),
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

export function doubtedGroups(tables: readonly OfferedTable[]): [Doubt, OfferedTable[]][] {
  return doubtSchema.options
    .map((doubt): [Doubt, OfferedTable[]] => [doubt, tables.filter((table) => table.doubt === doubt)])
    .filter(([, group]) => group.length > 0);
}

const offerSchema = z.object({
  tables: z.array(offeredSchema),
  /** Why each file that could not be read is left out. */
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

/** A line of a scene, a script or a resource that names a record's file. */
const mentionSchema = z.object({
  target: z.string(),
  file: z.string(),
  line: z.number(),
  /** Whether it names the file's UID, which a rename keeps. */
  followsRename: z.boolean(),
});
export type FileMention = z.infer<typeof mentionSchema>;

/** Where the game names these records of the draft, other than by a reference. */
export const findMentions = endpoint({
  name: 'tables.mentions',
  access: 'author',
  input: z.object({ collection: z.string(), ids: z.array(z.string()) }),
  output: z.array(mentionSchema),
});

/** The `res://` paths of the files that a variable of this class may link to. */
export const listResources = endpoint({
  name: 'tables.resources',
  access: 'author',
  input: z.object({ className: z.string() }),
  output: z.array(z.string()),
});
