import type { JsonObject } from '../change/json';
import { type Phrase, phrase } from './language';

export interface FailureOptions {
  /** The data falls short (exit status 1), as opposed to a job that could not run (2). */
  readonly refusal?: boolean;
  /** Facts for programs, added to the `error` object of `--json` and of the handler. */
  readonly details?: JsonObject;
}

/** An error meant for the user: it names the cause and the place, and has a stable code. */
export class Failure extends Error {
  readonly code: string;
  readonly words: Phrase;
  readonly refusal: boolean;
  readonly details: JsonObject;

  constructor(code: string, words: Phrase, options: FailureOptions = {}) {
    super(words.en);
    this.code = code;
    this.words = words;
    this.refusal = options.refusal ?? false;
    this.details = options.details ?? {};
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const cause = messageOf(error);
  return new Failure('unexpected', { en: `Unexpected error: ${cause}`, fr: `Erreur inattendue : ${cause}` });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function missingFile(name: string): Failure {
  return new Failure('not_found', phrase(`There is no file ${name}.`, `Le fichier ${name} n’existe pas.`));
}

/** Why a reviewer's edit is refused, by the page and by the handler alike. */
export const FOR_REVIEWERS: Phrase = phrase(
  'This is the read-only view of the published game.',
  'Ceci est la vue en lecture seule du jeu publié.',
);
