import { type Line, type Range, RangeSet } from '@codemirror/state';
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { byName } from '../../../src-shared/change/memo';
import { BRACES, QUOTED } from '../../../src-shared/script/expression';
import { indentOf, kindOfLine } from '../../../src-shared/script/statement';
import { boundsOfText } from '../../../src-shared/script/text';

/** Only what is said is spell-checked. */
const mark = byName((kind) => Decoration.mark({ class: `cm-script-${kind}`, attributes: { spellcheck: 'false' } }));

/** A line that wraps goes on under its own first word. */
const hanging = byName((spaces) => Decoration.line({ attributes: { style: `--hang: ${Number(spaces) + 2}ch` } }));

const CODE = new RegExp(
  String.raw`(?<name>${QUOTED}|\$[\p{L}\d_]+)|(?<comment>//.*)|(?<tag>#\S+)|(?<command>[^"$#/]+|.)`,
  'gu',
);

const IN_WORDS = new RegExp(String.raw`\\.|(?<value>${BRACES})|(?<marker>\[(?:${QUOTED}|[^"[\]])*\])`, 'g');
const VALUES = new RegExp(BRACES, 'g');

function decorate({ text, from }: Line, ranges: Range<Decoration>[]): void {
  const add = (kind: string, start: number, end: number): void => {
    if (end > start) ranges.push(mark(kind).range(from + start, from + end));
  };
  const kind = kindOfLine(text.trim());
  let start = text.length - text.trimStart().length;
  ranges.push(hanging(String(indentOf(text))).range(from));
  if (kind === 'option' || kind === 'outcome') {
    add('arrow', start, start + 2);
    start += 2;
  }
  const { colon, end } = boundsOfText(text.slice(start));
  if (colon > 0) add('speaker', start, start + colon + 1);
  for (const { 0: piece, index, groups = {} } of text.slice(start, start + end).matchAll(IN_WORDS)) {
    const at = start + index;
    if (groups.marker) add('command', at, at + piece.length);
    for (const value of piece.matchAll(VALUES)) add('name', at + value.index, at + value.index + value[0].length);
  }
  for (const { 0: piece, index, groups = {} } of text.slice(start + end).matchAll(CODE)) {
    const at = start + end + index;
    add(Object.keys(groups).find((group) => groups[group] !== undefined) ?? 'command', at, at + piece.length);
  }
}

function decorations({ viewport, state }: EditorView): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  const last = state.doc.lineAt(viewport.to).number;
  for (let line = state.doc.lineAt(viewport.from).number; line <= last; line++) decorate(state.doc.line(line), ranges);
  return RangeSet.of(ranges, true);
}

/** A line's colours depend on that line alone, so only those on screen are looked at. */
export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: decorations(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.marks = decorations(update.view);
    },
  }),
  { decorations: ({ marks }) => marks },
);
