import { Failure } from '../messages/failure';
import { inBoth, type Phrase, phrase } from '../messages/language';
import { splitLines } from './parse';
import type { LineProblem } from './problem';
import { COMMAND, DIVIDER, encodeId } from './statement';
import { splitYarn, type YarnFile } from './yarn-nodes';

export interface ScriptFile {
  readonly name: string;
  readonly text: string;
  /** For a text that was converted from another format: the line of the file that each of its lines comes from. */
  readonly origins?: readonly number[];
}

export interface FileProblem extends LineProblem {
  readonly file: string;
}

/** The scripts of a folder, by their paths from it. A plug-in's own samples stand in `addons/`, and are not the game's. */
export const YARN_PATH = /^(?!(?:.*\/)?addons\/).*\.yarn$/i;

export function placeWords({ file, line }: Pick<FileProblem, 'file' | 'line'>): Phrase {
  return phrase(`${file}, line ${line}`, `${file}, ligne ${line}`);
}

const LEADING_COMMAND = new RegExp(String.raw`\s*${COMMAND}\s*(?=[^\s#])(?!//)`, 'ys');

/** Yarn lets anything follow a command on its line, as in `<<set $a to 1>> <<jump B>>`. Each part gets a line here. */
function statementsOf(line: string): string[] {
  const margin = line.slice(0, line.length - line.trimStart().length);
  const parts: string[] = [];
  let end = 0;
  LEADING_COMMAND.lastIndex = 0;
  if (line.trim() === DIVIDER) return [line];
  while (LEADING_COMMAND.test(line)) {
    parts.push(margin + line.slice(end, LEADING_COMMAND.lastIndex).trim());
    end = LEADING_COMMAND.lastIndex;
  }
  return end === 0 ? [line] : [...parts, margin + line.slice(end)];
}

/** The same however the file was reached: by its folder, by its path, or by a drop. */
const baseName = (path: string): string => path.replace(/^.*[/\\]/, '');

/** The files of one import. Their lines are numbered through, so that one number tells the file too. */
export class YarnFiles {
  readonly all: YarnFile[] = [];
  readonly names: ReadonlySet<string>;
  private readonly places: Pick<FileProblem, 'file' | 'line'>[] = [];

  constructor(files: readonly ScriptFile[]) {
    this.names = new Set(files.map(({ name }) => baseName(name)));
    for (const { name, text, origins } of files) {
      const firstLine = this.places.length + 1;
      const lines = splitLines(text).flatMap((whole, index) => {
        const parts = statementsOf(whole);
        for (const _ of parts) this.places.push({ file: name, line: origins?.[index] ?? index + 1 });
        return parts;
      });
      this.all.push({ ...splitYarn(lines, firstLine), isConverted: origins !== undefined });
    }
  }

  get errors(): LineProblem[] {
    const errors = this.all.flatMap((file) => file.errors);
    const isEmpty =
      errors.length === 0 &&
      this.all.every(({ nodes, language, hasOwnTag }) => nodes.length === 0 && !language && !hasOwnTag);
    return isEmpty
      ? [{ line: 1, words: phrase('The file holds no node.', 'Le fichier ne contient aucun nœud.') }]
      : errors;
  }

  placeOf(line: number): Pick<FileProblem, 'file' | 'line'> {
    return this.places[line - 1] ?? { file: '', line };
  }

  nameOf(line: number): string {
    return baseName(this.placeOf(line).file);
  }

  /** In reading order, and each once. */
  placed(problems: readonly LineProblem[]): FileProblem[] {
    const distinct = new Map(problems.map((problem) => [`${problem.line} ${problem.words.en}`, problem]));
    return [...distinct.values()]
      .sort((a, b) => a.line - b.line)
      .map(({ line, words }) => ({ ...this.placeOf(line), words }));
  }

  refusal(problems: readonly LineProblem[]): Failure {
    return scriptRefusal(this.placed(problems));
  }
}

export class ScriptRefusal extends Failure {
  constructor(
    words: Phrase,
    readonly problems: readonly FileProblem[],
  ) {
    super('script_refused', words, { refusal: true, details: { problems: problems.map(fileProblemReport) } });
  }
}

export const problemWords = (problem: FileProblem): Phrase =>
  inBoth((t) => `${t(placeWords(problem))}${t(':', ' :')} ${t(problem.words)}`);

/** How a line of this file is given an id. */
export const idMarkIn = (file: string, id: string): string =>
  /\.dialogue$/i.test(file) ? `[ID:${id}]` : `#line:${encodeId(id)}`;

export function scriptRefusal(placed: readonly FileProblem[]): Failure {
  const words = inBoth((t) =>
    [
      t('Nothing was imported, and nothing changed.', 'Rien n’a été importé, et rien n’a changé.'),
      ...placed.map((problem) => t(problemWords(problem))),
    ].join('\n'),
  );
  return new ScriptRefusal(words, placed);
}

export function fileProblemReport({ file, line, words }: FileProblem): { file: string; line: number; message: string } {
  return { file, line, message: words.en };
}
