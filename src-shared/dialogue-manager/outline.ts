import { phrase } from '../messages/language';
import { MOST_LEVELS, splitLines } from '../script/parse';
import type { LineProblem } from '../script/problem';

export type LineKind =
  'blank' | 'cue' | 'condition' | 'while' | 'match' | 'when' | 'mutation' | 'jump' | 'response' | 'block' | 'dialogue';

/** A line of a `.dialogue` file, with those indented under it. A comment is a `blank`. */
export interface SourceLine {
  readonly kind: LineKind;
  readonly line: number;
  /** Less its `%` and weight. */
  readonly text: string;
  readonly chance: { readonly weight: number; readonly condition: string | undefined } | undefined;
  /** Its `##` notes for translators. */
  readonly notes: readonly string[];
  readonly children: SourceLine[];
}

export interface Outline {
  readonly lines: readonly SourceLine[];
  readonly imports: readonly { readonly link: string; readonly prefix: string; readonly line: number }[];
  readonly using: readonly string[];
  readonly errors: readonly LineProblem[];
}

const CHANCE = /^%([\d.]+)?(?: \[if (.+?)(?: \/)?\])?(?: |$)/;
const KINDS: readonly (readonly [RegExp, LineKind])[] = [
  [/^(#|$)/, 'blank'],
  [/^~ /, 'cue'],
  [/^(if |elif|else)/, 'condition'],
  [/^while /, 'while'],
  [/^match /, 'match'],
  [/^when /, 'when'],
  [/^(do!?|set|\$>>?) /, 'mutation'],
  [/^=><? /, 'jump'],
  [/^- /, 'response'],
];

/** Before version 4, only tabs indent. */
function indentOf(line: string, version: number): number {
  const unit = (version < 4 ? ['\t'] : ['\t', '    ', '  ']).find((one) => line.startsWith(one));
  let depth = 0;
  while (unit && line.startsWith(unit, depth * unit.length)) depth++;
  return depth;
}

function kindOf(text: string, version: number): LineKind {
  const kind = KINDS.find(([pattern]) => pattern.test(text))?.[1] ?? 'dialogue';
  return version < 3 && (kind === 'match' || kind === 'when') ? 'dialogue' : kind;
}

export const allLines = (lines: readonly SourceLine[]): SourceLine[] =>
  lines.flatMap((line) => [line, ...allLines(line.children)]);

/** Nests the lines as Dialogue Manager does. A run of blank lines is one, at the depth of what follows it. */
export function outlineOf(source: string, version = 4): Outline {
  const lines: SourceLine[] = [];
  const imports: Outline['imports'][number][] = [];
  const using: string[] = [];
  const chain = [lines];
  const notes: string[] = [];
  let previous: SourceLine | undefined;
  let followsBlank = false;
  const add = (line: SourceLine, indent: number): void => {
    if (indent >= chain.length && previous) chain.push(previous.children);
    else chain.length = Math.min(chain.length, indent + 1);
    chain.at(-1)?.push(line);
    previous = line;
  };
  for (const [index, whole] of splitLines(source).entries()) {
    const line = index + 1;
    // A no-break space is part of the text.
    const written = whole.replace(/^[\t ]+/, '').replace(/(?<![\t ])[\t ]+$/, '');
    const [, link, prefix] = /^import "([^"]+)" as (\S+)/.exec(written) ?? [];
    const [mark, weight, condition] = CHANCE.exec(written) ?? [];
    const text = written.slice(mark?.length).replace(/^ +/, '');
    const kind = mark !== undefined && text === '' ? 'block' : kindOf(text, version);
    if (link !== undefined && prefix !== undefined) imports.push({ link, prefix, line });
    else if (written.startsWith('using ')) using.push(written.slice('using '.length).trim());
    else if (kind === 'blank') {
      followsBlank = true;
      if (text.startsWith('##')) notes.push(text.replaceAll('##', '').trim());
    } else {
      const indent = indentOf(whole, version);
      if (followsBlank) add({ kind: 'blank', line, text: '', chance: undefined, notes: [], children: [] }, indent);
      followsBlank = false;
      const chance = mark === undefined ? undefined : { weight: Number.parseFloat(weight ?? '1') || 0, condition };
      const isSpoken = kind === 'dialogue' || kind === 'response';
      add({ kind, line, text, chance, notes: isSpoken ? notes.splice(0) : [], children: [] }, indent);
      if (chain.length <= MOST_LEVELS) continue;
      const words = phrase(
        `A script nests ${MOST_LEVELS} levels at most.`,
        `Un script s’imbrique sur ${MOST_LEVELS} niveaux au plus.`,
      );
      return { lines: [], imports, using, errors: [{ line, words }] };
    }
  }
  return { lines, imports, using, errors: [] };
}
