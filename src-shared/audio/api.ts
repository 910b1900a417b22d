import * as z from 'zod';
import { endpoint } from '../project/endpoint';

export const KINDS = ['music', 'ambience', 'sfx'] as const;
export type Kind = (typeof KINDS)[number];

const problemSchema = z.object({
  code: z.enum(['unreadable', 'godot_unsupported', 'unsupported_format', 'still_copying', 'outside_folders']),
  /** The cause, then the mend. */
  words: z.object({ en: z.string(), fr: z.string() }),
});
export type Problem = z.infer<typeof problemSchema>;

const soundSchema = z.object({ seconds: z.number(), rate: z.number(), channels: z.number() });
export type Sound = z.infer<typeof soundSchema>;

/** What a scan knows of a file: its sound and the hash of its content, or its problem. */
export const fileFactsSchema = z.object({
  /** A `res://` path, spelt as on the disk. That of a folder that could not be read ends with a slash. */
  path: z.string(),
  hash: z.string().optional(),
  sound: soundSchema.optional(),
  problem: problemSchema.optional(),
});
export type FileFacts = z.infer<typeof fileFactsSchema>;

export const progressSchema = z.object({ done: z.number(), total: z.number() });
export type Progress = z.infer<typeof progressSchema>;
export const PROGRESS_TOPIC = 'audio-progress';

const catalogueSchema = z.object({
  /** False until the first scan has ended. */
  ready: z.boolean(),
  files: z.array(fileFactsSchema),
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
  /** False where the project had this content already, at `path`. */
  copied: z.boolean(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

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
  input: z.object({ kind: z.enum(KINDS), name: z.string() }),
  output: arrivalSchema,
});
export const importBank = endpoint({
  name: 'audioImport',
  access: 'author',
  input: z.object({ file: z.string() }),
  output: z.array(arrivalSchema),
});
