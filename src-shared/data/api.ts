import * as z from 'zod';
import { objectSchema, pathSchema } from '../change/patch';
import { nothing, phraseSchema } from '../project/api';
import { endpoint } from '../project/endpoint';
import { projectContextSchema } from './project-context';

const masterStateSchema = z.object({
  data: objectSchema,
  version: z.string(),
  /** Milliseconds since 1970. */
  publishedAt: z.number(),
  locked: phraseSchema.optional(),
});
export type MasterState = z.infer<typeof masterStateSchema>;

export const readMaster = endpoint({
  name: 'master',
  access: 'published',
  input: z.object({ known: z.string().optional() }),
  /** Null where the version is still the `known` one. */
  output: masterStateSchema.nullable(),
});

export const readProjectContext = endpoint({
  name: 'surroundings',
  access: 'published',
  input: nothing,
  output: projectContextSchema,
});

/** The master as it was before the latest publishing, where the history has it. */
export const readPreviousMaster = endpoint({
  name: 'master.previous',
  access: 'published',
  input: nothing,
  output: z.object({ data: objectSchema.optional() }),
});

export const publishDraft = endpoint({
  name: 'draft.publish',
  access: 'author',
  input: z.object({ version: z.string(), only: z.array(z.string()).optional(), updateAddon: z.boolean().optional() }),
  output: z.object({ published: z.boolean(), notice: phraseSchema.optional() }),
});

/** Settles every clash between the draft and a master that changed under it. Those not listed keep the draft's value. */
export const settleClashes = endpoint({
  name: 'draft.settle',
  access: 'author',
  input: z.object({ version: z.string(), takeTheirs: z.array(pathSchema) }),
  output: nothing,
});

export const writeTeamSchema = endpoint({
  name: 'schema.write',
  access: 'author',
  input: z.object({ collection: z.string(), before: objectSchema.optional(), schema: objectSchema }),
  output: nothing,
});

export const historyEntrySchema = z.object({
  id: z.number(),
  time: z.number(),
  kind: z.enum(['found', 'save', 'master', 'publish']),
  /** The records that it touched, as `COLLECTION:ID`. */
  records: z.array(z.string()),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const listHistory = endpoint({
  name: 'history.list',
  access: 'author',
  input: nothing,
  output: z.array(historyEntrySchema),
});

const namesakes = z.object({ collection: z.string(), id: z.string(), publishedId: z.string() });
/** A record of a past state, and the published one whose place it would take. */
export type Namesakes = z.infer<typeof namesakes>;

/** The records of an entry that may or may not be the published ones of their ids. */
export const readHistoryDoubts = endpoint({
  name: 'history.doubts',
  access: 'author',
  input: z.object({ id: z.number() }),
  output: z.array(namesakes),
});

export const readHistory = endpoint({
  name: 'history.read',
  access: 'author',
  input: z.object({ id: z.number() }),
  output: objectSchema,
});

const searchHitSchema = z.object({ collection: z.string(), id: z.string(), excerpt: z.string() });
export type SearchHit = z.infer<typeof searchHitSchema>;

const search = { input: z.object({ query: z.string() }), output: z.array(searchHitSchema) };
export const searchDraft = endpoint({ name: 'draft.search', access: 'author', ...search });
export const searchMaster = endpoint({ name: 'master.search', access: 'published', ...search });

export const setUpMergeDriver = endpoint({ name: 'git.setup', access: 'author', input: nothing, output: nothing });

/** Gives the text of an uploaded file, in whatever encoding it was saved. */
export const decodeUpload = endpoint({ name: 'text.decode', access: 'author', input: nothing, output: z.string() });
