import * as z from 'zod';
import { itemMapSchema } from '../change/item-map';
import { jsonSchema, objectSchema, patchSchema, pathSchema } from '../change/patch';
import { endpoint } from './endpoint';

export const nothing = z.object({});
export const phraseSchema = z.object({ en: z.string(), fr: z.string() });
const conflictSchema = z.object({
  path: pathSchema,
  ours: jsonSchema.optional(),
  theirs: jsonSchema.optional(),
  doubt: phraseSchema.optional(),
});

export const failureSchema = z.object({
  error: z.object({ code: z.string(), words: phraseSchema, details: objectSchema }),
});

const projectInfoSchema = z.object({
  /** Sent with every later call, so that a page keeps to its project whatever another page opens. */
  key: z.string(),
  name: z.string(),
  /** Left out for reviewers. */
  folder: z.string().optional(),
  languages: z.array(z.string()),
  reviewer: z.boolean(),
});
export type ProjectInfo = z.infer<typeof projectInfoSchema>;

const sessionSchema = z.object({
  project: projectInfoSchema.optional(),
  /** Why the folder that was asked for did not open. */
  failure: phraseSchema.optional(),
  /** The folder that was asked for, where it is a Godot game that is no project yet. */
  adoptable: z.string().optional(),
  recent: z.array(z.object({ name: z.string(), folder: z.string() })),
  /** The port that the project was last served on, where it is another. The browser may hold unsaved work there. */
  earlierPort: z.number().optional(),
  host: z.enum(['desktop', 'browser', 'site']),
  canOpen: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

export const getSession = endpoint({ name: 'session', access: 'published', input: nothing, output: sessionSchema });

const world = z.enum(['map', 'open', 'dungeon']).optional();

export const openProject = endpoint({
  name: 'project.open',
  access: 'author',
  input: z.object({ folder: z.string(), reviewer: z.boolean().optional(), create: z.boolean().optional(), world }),
  output: projectInfoSchema,
});

export const openSample = endpoint({
  name: 'project.sample',
  access: 'author',
  input: z.object({ world }),
  output: projectInfoSchema,
});

export const folderListingSchema = z.object({
  folder: z.string(),
  parent: z.string().optional(),
  isProject: z.boolean(),
  folders: z.array(z.object({ name: z.string(), folder: z.string() })),
});

export const listFolders = endpoint({
  name: 'folders.list',
  access: 'author',
  input: z.object({ folder: z.string().optional() }),
  output: folderListingSchema,
});

/** The system's own dialog, in the desktop window. */
export const pickFolder = endpoint({
  name: 'folders.pick',
  access: 'author',
  input: nothing,
  output: z.object({ folder: z.string().optional() }),
});

const documentName = z.enum(['draft', 'plan']);
export type DocumentName = z.infer<typeof documentName>;

const documentStateSchema = z.object({
  value: objectSchema,
  version: z.string(),
  /** Why it cannot be edited, such as a later format. */
  locked: phraseSchema.optional(),
  /** Where the master changed under the draft, and the draft says otherwise. */
  clashes: z.array(conflictSchema),
});
export type DocumentState = z.infer<typeof documentStateSchema>;

export const readDocument = endpoint({
  name: 'document.read',
  access: 'author',
  input: z.object({ name: documentName, known: z.string().optional(), since: z.string().optional() }),
  /** Null where the version is still the `known` one. `items` lead from the version `since`, else from the master. */
  output: documentStateSchema
    .extend({
      items: itemMapSchema.optional(),
      /** The tables that another program may have written since that version. */
      rewritten: z.array(z.string()).optional(),
    })
    .nullable(),
});

export const patchDocument = endpoint({
  name: 'document.patch',
  access: 'author',
  input: z.object({
    name: documentName,
    version: z.string(),
    patch: patchSchema,
    items: itemMapSchema.optional(),
    /** Names the caller's recovery copy. */
    window: z.string().min(1),
    /** The windows whose recovery copies this patch has taken in. */
    recovered: z.array(z.string()).optional(),
  }),
  output: z.object({ version: z.string() }),
});

export const unsavedWorkSchema = z.object({ base: objectSchema, value: objectSchema, items: itemMapSchema.optional() });

/** Work whose save failed, kept outside the project until it is saved, by window. */
export const readUnsaved = endpoint({
  name: 'document.unsaved',
  access: 'author',
  input: z.object({ name: documentName }),
  output: z.record(z.string(), unsavedWorkSchema),
});

export const restoreBackup = endpoint({
  name: 'backup.restore',
  access: 'author',
  input: z.object({ file: z.string() }),
  output: z.object({ kept: z.string() }),
});

export const exportSite = endpoint({
  name: 'site.export',
  access: 'author',
  input: z.object({ folder: z.string(), withPlan: z.boolean(), withChanges: z.boolean().optional() }),
  output: z.object({ folder: z.string() }),
});

/** Sent on `GET /api/events`. Topics: `master`, `draft`, `plan`, `surroundings` (the project context), `audio`, and any that a feature adds. */
export const projectEventSchema = z.object({ topic: z.string(), detail: jsonSchema.optional() });
export type ProjectEvent = z.infer<typeof projectEventSchema>;
