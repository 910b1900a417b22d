import * as z from 'zod';

const pairs = z.array(z.tuple([z.string(), z.string()]));

/** What a static site holds in place of a handler. */
export const siteSchema = z.object({
  /** Each call's name, with its answer as JSON text. */
  answers: pairs,
  /** Each sound's `res://` path in NFC, with the script that holds its bytes. */
  sounds: pairs,
  /** Each image's `res://` path in NFC, with its file. */
  images: pairs.optional(),
  /** As JSON text, only where the author asked for it. */
  plan: z.string().optional(),
});
export type Site = z.infer<typeof siteSchema>;
