import * as z from 'zod';
import { endpoint } from '../project/endpoint';
import { lineSourceSchema } from './line-sources';

/** Ties a stretch of an editor's text, a line's own words, to the line that it is. */
export const lineMarkSchema = z.object({
  key: z.string(),
  from: z.number().int().nonnegative(),
  to: z.number().int().nonnegative(),
  /** It was written in this editor, and gives way to a stored line that it is joined with. */
  isNew: z.boolean().optional(),
  /** The key of the line that it is an unedited copy of. It is that line, for as long as the original is gone. */
  copyOf: z.string().optional(),
});
export type LineMark = Readonly<z.infer<typeof lineMarkSchema>>;

/** Which line is which in a kept script. */
const keptLinesSchema = z.object({
  marks: z.array(lineMarkSchema).readonly(),
  /** One for each line of `base`. */
  base: z.array(z.object({ key: z.string().optional(), id: z.string().optional() })),
  /** By key, for the lines that the scene does not hold, such as those pasted from another. */
  sources: z.record(z.string(), lineSourceSchema),
});
export type KeptLines = z.infer<typeof keptLinesSchema>;

/** A script that does not parse yet, and so is not in the draft. */
export const keptScriptSchema = z.object({
  scene: z.string(),
  language: z.string(),
  text: z.string(),
  /** The scene's script when the two last agreed, so that later changes to the scene merge in. */
  base: z.string(),
  lines: keptLinesSchema.optional(),
  /** The game's `renameStamp` then, so that the text follows its scene to a new id. */
  renames: z.array(z.string()).optional(),
});
export type KeptScript = z.infer<typeof keptScriptSchema>;

export const readKeptScripts = endpoint({
  name: 'readKeptScripts',
  access: 'author',
  input: z.object({}),
  output: z.array(keptScriptSchema),
});

/** Without `kept`, forgets the scene's. */
export const keepScript = endpoint({
  name: 'keepScript',
  access: 'author',
  input: z.object({ scene: z.string(), kept: keptScriptSchema.optional() }),
  output: z.object({}),
});
