import * as z from 'zod';
import { objectSchema } from '../change/patch';
import { endpoint } from '../project/endpoint';
import { KINDS } from '../project/sound-folders';

/** The folder, beside those three, that keeps what a conversion replaced. */
export const ORIGINALS = 'originals';

const problemSchema = z.object({
  code: z.enum(['unreadable', 'godot_unsupported', 'unsupported_format', 'still_copying', 'outside_folders']),
  /** The cause, then the mend. */
  words: z.object({ en: z.string(), fr: z.string() }),
});
export type Problem = z.infer<typeof problemSchema>;

/** A WAV's own loop, in frames. Godot follows it, so the sound repeats in the game until it is stopped. */
const loopSchema = z.object({ mode: z.enum(['forward', 'ping_pong', 'backward']), start: z.number(), end: z.number() });
export type Loop = z.infer<typeof loopSchema>;

const soundSchema = z.object({
  seconds: z.number(),
  rate: z.number(),
  channels: z.number(),
  loop: loopSchema.optional(),
});
export type Sound = z.infer<typeof soundSchema>;

/** What a scan knows of a file: its sound and the hash of its content, or its problem. */
export const fileFactsSchema = z.object({
  /** A `res://` path, spelt as on the disk. That of a folder that could not be read ends with a slash. */
  path: z.string(),
  hash: z.string().optional(),
  sound: soundSchema.optional(),
  /** There is less sound than the file announces. */
  isCut: z.boolean().optional(),
  isSilent: z.boolean().optional(),
  problem: problemSchema.optional(),
  /** Its problem is only its encoding, which Hatchery can read. */
  canConvert: z.boolean().optional(),
});
export type FileFacts = z.infer<typeof fileFactsSchema>;

export const progressSchema = z.object({ done: z.number(), total: z.number() });
export type Progress = z.infer<typeof progressSchema>;
export const PROGRESS_TOPIC = 'audio-progress';

const catalogueSchema = z.object({
  /** False until the first scan has ended. */
  ready: z.boolean(),
  files: z.array(fileFactsSchema),
  /** The recordings of lines, which are no clips. */
  takes: z.array(fileFactsSchema),
  /** The hashes of what has been listened to. */
  listened: z.array(z.string()),
  /** Why the last scan could not be written to the draft. */
  failure: problemSchema.shape.words.optional(),
});
export type Catalogue = z.infer<typeof catalogueSchema>;

const arrivalSchema = z.object({
  source: z.string(),
  path: z.string(),
  id: z.string().optional(),
  /** The id that a bank's sheet asked for, where the clip has another. */
  wanted_id: z.string().optional(),
  /** False where the project had this content already, at `path`. */
  copied: z.boolean(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

const eventChangeSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('remove'), event: z.string() }),
  /** A field that is null is removed. */
  z.object({ action: z.enum(['add', 'change']), event: z.string(), fields: objectSchema }),
]);
export type EventChange = z.infer<typeof eventChangeSchema>;

const scriptEventsSchema = z.object({
  /** How many scripts were read. */
  scripts: z.number(),
  /** Played by a script, at each `res://PATH:LINE`, and not in the contract. */
  unlisted: z.array(z.object({ event: z.string(), places: z.array(z.string()) })),
  /** In the contract, and named by no script. */
  unplayed: z.array(z.string()),
});
export type ScriptEvents = z.infer<typeof scriptEventsSchema>;

/** A line of one of the game's files that names the sound at `path`. */
const gameUseSchema = z.object({ path: z.string(), file: z.string(), line: z.number() });
export type GameUse = z.infer<typeof gameUseSchema>;

const nothing = z.object({});

export const readCatalogue = endpoint({
  name: 'audioCatalogue',
  access: 'published',
  input: nothing,
  output: catalogueSchema,
});
export const syncFolder = endpoint({ name: 'audioSync', access: 'author', input: nothing, output: nothing });
export const markListened = endpoint({
  name: 'audioListened',
  access: 'author',
  input: z.object({ hash: z.string().max(64) }),
  output: nothing,
});
export const uploadSound = endpoint({
  name: 'audioUpload',
  access: 'author',
  input: z.object({ kind: z.enum(KINDS), name: z.string(), convert: z.boolean().optional() }),
  output: arrivalSchema,
});
export const importBank = endpoint({
  name: 'audioImport',
  access: 'author',
  input: z.object({ file: z.string() }),
  output: z.array(arrivalSchema),
});
export const convertFile = endpoint({
  name: 'audioConvert',
  access: 'author',
  input: z.object({ path: z.string() }),
  output: arrivalSchema,
});
export const composeName = endpoint({
  name: 'audioComposeName',
  access: 'author',
  input: z.object({ path: z.string() }),
  output: arrivalSchema,
});
export const changeEvents = endpoint({
  name: 'audioChangeEvents',
  access: 'author',
  input: z.object({ changes: z.array(eventChangeSchema) }),
  /** The changed events as they were, with any field of the programmers' own. */
  output: objectSchema,
});
export const compareWithScripts = endpoint({
  name: 'audioScriptEvents',
  access: 'author',
  input: nothing,
  output: scriptEventsSchema,
});
export const findGameUses = endpoint({
  name: 'audioGameUses',
  access: 'author',
  input: nothing,
  output: z.array(gameUseSchema),
});
