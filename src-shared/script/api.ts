import * as z from 'zod';
import { endpoint } from '../project/endpoint';

/** A script that does not parse yet, and so is not in the draft. */
export const keptScriptSchema = z.object({
  scene: z.string(),
  language: z.string(),
  text: z.string(),
  /** The scene's script when the two last agreed, so that later changes to the scene merge in. */
  base: z.string(),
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
