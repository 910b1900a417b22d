import * as z from 'zod';
import { endpoint } from '../project/endpoint';
import { sourcesSchema } from './progress';

export const languageCode = z.string().regex(/^[a-z]{2,3}([_-][A-Za-z\d]+)*$/);

/** A translator's file, whatever its format. */
export const stringsFileSchema = z.object({
  language: z.string().optional(),
  entries: z.array(
    z.object({
      line: z.number(),
      key: z.string(),
      source: z.string(),
      translation: z.string(),
      /** A spreadsheet's `outdated` only tells the translator. gettext's `fuzzy` says that the words are not to be used. */
      mark: z.enum(['outdated', 'fuzzy']).optional(),
    }),
  ),
});
export type StringsFile = z.infer<typeof stringsFileSchema>;

export const exportStrings = endpoint({
  name: 'exportStrings',
  access: 'author',
  input: z.object({ language: languageCode, extension: z.enum(['.po', '.csv']) }),
  output: z.string(),
});

/** The file is the upload. */
export const readStringsFile = endpoint({
  name: 'readStringsFile',
  access: 'author',
  input: z.object({ name: z.string(), encoding: z.string().optional() }),
  output: stringsFileSchema,
});

export const readTranslationSources = endpoint({
  name: 'readTranslationSources',
  access: 'author',
  input: z.object({}),
  output: sourcesSchema,
});

/** Adds these stamps to a language's, and the language to the project's. */
export const recordTranslationSources = endpoint({
  name: 'recordTranslationSources',
  access: 'author',
  input: z.object({ language: languageCode, stamps: z.record(z.string(), z.string()) }),
  output: sourcesSchema,
});

/** Moves the draft's source texts to this code, which becomes the first of the project's languages. Gives them all. */
export const setSourceLanguage = endpoint({
  name: 'setSourceLanguage',
  access: 'author',
  input: z.object({ language: languageCode }),
  output: z.array(z.string()),
});
