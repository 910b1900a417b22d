import { Failure } from '../messages/failure';
import { inBoth, type Phrase, phrase } from '../messages/language';

/** Something to say about one line of a text file. Lines count from 1. */
export interface LineProblem {
  readonly line: number;
  readonly words: Phrase;
}

/** Stops the reading of one line. The next line is read all the same. */
export class ScriptFault extends Error {
  constructor(readonly words: Phrase) {
    super(words.en);
  }
}

/** What no line can say. The step is then shown as JSON. */
export class Unprintable extends Error {}

export function fault(en: string, fr: string): ScriptFault {
  return new ScriptFault(phrase(en, fr));
}

export function needsUpgrade(en: string, fr: string): Phrase & { readonly needsUpgrade: true } {
  const words = phrase(
    `Schema 92 cannot hold ${en}. Upgrade the project to schema 93 for that.`,
    `Le schéma 92 ne peut pas contenir ${fr}. Passez le projet au schéma 93 pour cela.`,
  );
  return { ...words, needsUpgrade: true };
}

export function problemReport({ line, words }: LineProblem): { line: number; message: string } {
  return { line, message: words.en };
}

/** Refuses a whole file, naming each line and its cause. */
export function refusedFile(code: string, file: string, problems: readonly LineProblem[]): Failure {
  const sorted = problems.toSorted((a, b) => a.line - b.line);
  const words = inBoth((t) =>
    [
      t(`${file} was not imported, and nothing changed.`, `${file} n’a pas été importé, et rien n’a changé.`),
      ...sorted.map(({ line, words }) => `${t(`line ${line}:`, `ligne ${line} :`)} ${t(words)}`),
    ].join('\n'),
  );
  return new Failure(code, words, { refusal: true, details: { problems: sorted.map(problemReport) } });
}
