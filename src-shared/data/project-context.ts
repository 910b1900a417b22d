import * as z from 'zod';
import { objectSchema } from '../change/patch';
import { soundFoldersSchema } from '../project/sound-folders';
import { audioContract } from './schema/audio';

const tableFactsSchema = z.object({
  file: z.string(),
  /** Where each record has its own file, that of each published one. */
  files: z.record(z.string(), z.string()).optional(),
  idField: z.string().optional(),
  idKind: z.enum(['text', 'number', 'place']),
  /** The keys made up for records whose id is missing or taken. */
  standIns: z.array(z.string()),
  /** In a table of numbers, the keys that are none. */
  otherKeys: z.array(z.string()),
});
export type TableFacts = z.infer<typeof tableFactsSchema>;

/** A line as an actor was given it. An earlier release kept no speaker. */
export const spokenWordsSchema = z.object({
  text: z.string(),
  speaker: z.string().optional(),
  /** The actor had two sheets that differ on this line, so the take may say either. */
  unsure: z.boolean().optional(),
  /** For such a take, the other sheet's words. */
  other: z.object({ text: z.string(), speaker: z.string().optional() }).optional(),
});
export type SpokenWords = z.infer<typeof spokenWordsSchema>;

/** By language and line id: a take's file, by its hash, and what it says. */
export const takeNotesSchema = z.record(
  z.string(),
  z.record(z.string(), z.object({ file: z.string(), ...spokenWordsSchema.shape })),
);
export type TakeNotes = z.infer<typeof takeNotesSchema>;

/** What lies around the game data in the folder, and bears on its forms and checks. */
export const projectContextSchema = z.object({
  /** The team's JSON Schemas, by collection. */
  schemas: objectSchema,
  /** The collections that have a file of their own. */
  tables: z.record(z.string(), tableFactsSchema),
  contract: audioContract,
  /** Every file under the audio folder, and every sound in the team's own folders, as a `res://` path in NFC. */
  soundFiles: z.array(z.string()),
  /** The `res://` path of the audio folder, with a final slash. */
  soundRoot: z.string(),
  soundFolders: soundFoldersSchema,
  /** What each take says, and the languages that a line's words are read with. */
  voice: z.object({ notes: takeNotesSchema, languages: z.array(z.string()) }),
  /** Files that could not be read, or that a sync tool left beside a project file. */
  notices: z.array(z.object({ en: z.string(), fr: z.string() })),
});
export type ProjectContext = z.infer<typeof projectContextSchema>;

/** Pass this rather than `{}`: what is known of a game is kept for each set of schemas, so a new one walks it all again. */
export const NO_SCHEMAS: ProjectContext['schemas'] = {};

export const EMPTY_CONTEXT: ProjectContext = {
  schemas: NO_SCHEMAS,
  tables: {},
  contract: { events: {} },
  soundFiles: [],
  soundRoot: 'res://assets/audio/',
  soundFolders: {},
  voice: { notes: {}, languages: [] },
  notices: [],
};
