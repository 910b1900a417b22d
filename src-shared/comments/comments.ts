import * as z from 'zod';
import { asObject, entriesOf, type JsonObject, objectOf, own, stringifyJson } from '../change/json';
import { parseJson } from '../change/parse';
import { setAt } from '../change/path';
import { conform } from '../data/conform';
import { faultWords } from '../data/fault-words';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';

export const COMMENTS_SUFFIX = '.comments.json';

export const comment = z
  .object({
    at: z.string().startsWith('#/').describe('The address of the screen that it is about.'),
    about: z.string().describe('What that screen showed, by name.'),
    named: z.string().optional().describe('The name that its record had, in case another has taken the id since.'),
    quote: z.string().optional().describe('The words that were selected.'),
    text: z.string(),
    by: z.string().optional(),
    fingerprint: z.string().optional().describe('Of the dialogue, wave or effect whose card it is on.'),
    renames: z
      .array(z.string())
      .optional()
      .describe('Keys of the game’s `$renames` that its address has followed already.'),
    resolved: z.boolean().optional(),
  })
  .describe('A reviewer’s comment.');

/** By a random key, so that a file that is brought in twice adds nothing the second time. */
export const comments = z.record(z.string(), comment);

export type Comment = z.infer<typeof comment>;
export type Comments = z.infer<typeof comments>;

const commentsFile = z.object({ comments_version: z.literal(1), comments });

export function commentsText(all: Comments): string {
  return `${stringifyJson({ comments_version: 1, comments: all }, '  ')}\n`;
}

export function parseComments(text: string, file: string): Comments {
  const { value, faults } = conform(commentsFile, parseJson(text, file));
  const [fault] = faults;
  if (value && !fault) return value.comments;
  const [place, cause] = [fault?.path.join('.') ?? '', fault && faultWords(fault)];
  throw new Failure(
    'invalid_comments',
    phrase(
      `${file} is not a file of comments. ${place}: ${cause?.en}`,
      `${file} n’est pas un fichier de commentaires. ${place} : ${cause?.fr}`,
    ),
  );
}

export function commentsIn(plan: JsonObject): [string, Comment][] {
  return entriesOf(asObject(plan.comments)).flatMap(([key, stored]) => {
    const { value } = conform(comment, stored);
    return value ? [[key, value]] : [];
  });
}

/** A comment that the plan already has stays as it is there, resolved or not. */
export function withComments(plan: JsonObject, incoming: Comments): JsonObject {
  const known = asObject(plan.comments);
  const added = entriesOf(incoming).filter(([key]) => own(known, key) === undefined);
  return added.length === 0 ? plan : setAt(plan, ['comments'], objectOf([...entriesOf(known), ...added]));
}
