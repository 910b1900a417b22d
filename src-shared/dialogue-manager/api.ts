import * as z from 'zod';
import { endpoint } from '../project/endpoint';

const words = z.object({ en: z.string(), fr: z.string() });

const dialogueOfferSchema = z.object({
  /** The files that can be imported, by tool. */
  dialogues: z.number(),
  yarns: z.number(),
  /** Lines and responses. */
  lines: z.number(),
  added: z.number(),
  changed: z.number(),
  /** Whether the project has some of these scenes already. */
  isMerge: z.boolean(),
  /** Each of these names its file and line. */
  unexpressed: z.array(words),
  kept: z.array(words),
  neverShown: z.array(words),
  warnings: z.array(words),
  unread: z.array(words),
  /** The lines that may reword stored ones, by their numbers through all the files. */
  doubts: z.array(
    z.object({
      line: z.number(),
      words: z.string(),
      earlierWords: z.string(),
      place: z.object({ file: z.string(), line: z.number() }),
    }),
  ),
});
export type DialogueOffer = z.infer<typeof dialogueOfferSchema>;

/** What importing the dialogue of a game's folder would do. */
export const offerDialogue = endpoint({
  name: 'dialogue.offer',
  access: 'author',
  input: z.object({ folder: z.string(), replacesEdited: z.boolean() }),
  output: dialogueOfferSchema,
});

/** Imports it into the draft of that folder's project. `isOpen` says that it is the page's own. */
export const takeDialogue = endpoint({
  name: 'dialogue.take',
  access: 'author',
  input: z.object({
    folder: z.string(),
    isOpen: z.boolean(),
    replacesEdited: z.boolean(),
    reworded: z.array(z.number()),
  }),
  output: z.object({}),
});
