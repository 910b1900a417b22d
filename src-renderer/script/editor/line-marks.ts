import { invertedEffects } from '@codemirror/commands';
import {
  type ChangeDesc,
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from '@codemirror/state';
import { memoize } from '../../../src-shared/change/memo';
import { groupBy } from '../../../src-shared/change/multimap';
import type { LineMark } from '../../../src-shared/script/api';
import { boundsOfText } from '../../../src-shared/script/text';
import { changesBetween } from './outside-edits';

// Which line is which, through every change of the text. A line is where the first character that is left of its
// words is: text typed in front of them and then split off is another line. Pauses play no part in it.

export type LineIdentity = Omit<LineMark, 'from' | 'to'>;

interface Span {
  readonly from: number;
  readonly to: number;
}

/** Keys travel in the clipboard and in kept scripts, so another page must never make the same. They sort by age. */
export const newKey = (() => {
  const page = Math.random().toString(36).slice(2, 8);
  let count = Date.now() * 100;
  return (): string => `${(count++).toString(36)}${page}`;
})();

/** The mark of a line whose text starts at `start`. It leaves out the arrow and the speaker. */
export function markOn(identity: LineIdentity, text: string, start: number): LineMark {
  const arrow = /^\s*(?:[-=]>\s*)?/.exec(text)?.[0] ?? '';
  const colon = arrow.includes('->') ? -1 : boundsOfText(text.slice(arrow.length)).colon;
  const words = text.slice(arrow.length + colon + 1).trimStart();
  return { ...identity, from: start + text.length - words.length, to: start + text.length };
}

/** The lines of a stretch of text that are not blank. */
export function piecesOf(doc: Text, { from, to }: Span): { text: string; start: number }[] {
  let start = from;
  return doc
    .sliceString(from, to)
    .split('\n')
    .map((text) => {
      start += text.length + 1;
      return { text, start: start - text.length - 1 };
    })
    .filter(({ text }) => text.trim() !== '');
}

/** Says which lines a transaction brings. The marks are placed in its new text, and take over from any with their keys. */
export const placeMarks = StateEffect.define<readonly LineMark[]>();

/** What undo needs: the marks that a transaction changed as they were in `doc`, and the keys that it brought. */
interface EarlierMarks {
  readonly doc: Text;
  readonly marks: readonly LineMark[];
  readonly born: readonly string[];
  readonly back: ChangeDesc;
}
const restoreMarks = StateEffect.define<EarlierMarks>();

function removedSpans(changes: ChangeDesc): Span[] {
  const spans: Span[] = [];
  changes.iterChangedRanges((from, to) => spans.push({ from, to }));
  return spans;
}

/** A mark after a change. `isEmptied`: none of its words is left, as when they are typed over. */
function follow(mark: LineMark, { startState, changes, newDoc }: Transaction, removed: readonly Span[]) {
  const { doc } = startState;
  let first = mark.from;
  while (first < mark.to) {
    const gone = removed.find(({ from, to }) => from <= first && first < to);
    if (!gone && doc.sliceString(first, first + 1).trim() !== '') break;
    first = gone?.to ?? first + 1;
  }
  const isEmptied = first >= mark.to;
  if (isEmptied) {
    const row = doc.lineAt(mark.from);
    const start = row.to - row.text.trimStart().length;
    const takesTheLine = ({ from, to }: Span): boolean =>
      from <= start && to >= mark.to && (from < row.from || to > row.to);
    if (removed.some(takesTheLine)) return undefined;
  }
  const from = isEmptied ? changes.mapPos(mark.from, -1) : changes.mapPos(first, 1);
  const to = Math.max(from, Math.min(changes.mapPos(mark.to, 1), newDoc.lineAt(from).to));
  const isEdited = doc.sliceString(mark.from, mark.to).trim() !== newDoc.sliceString(from, to).trim();
  const isOwnLine =
    mark.copyOf !== undefined && isEdited && heirsOf(startState.field(marksField)).get(mark.copyOf) !== mark;
  return { mark: { ...mark, from, to, ...(isOwnLine && { copyOf: undefined }) }, isEmptied };
}

/** For each line that is gone, the oldest copy of it that is left. */
const heirsOf = memoize((marks: readonly LineMark[]): ReadonlyMap<string, LineMark> => {
  const heirs = new Map<string, LineMark>();
  for (const mark of marks) {
    const rival = mark.copyOf === undefined ? mark : heirs.get(mark.copyOf);
    if (mark.copyOf !== undefined && (!rival || mark.key < rival.key)) heirs.set(mark.copyOf, mark);
  }
  if (heirs.size > 0) for (const { key } of marks) heirs.delete(key);
  return heirs;
});

/** The marks that an undo gives back, and the keys that it takes away. Keystrokes undone together come latest first. */
function restored(transaction: Transaction): { marks: LineMark[]; gone: Set<string> } {
  const through = (changes: ChangeDesc) => (mark: LineMark) => {
    const from = changes.mapPos(mark.from, 1);
    return { ...mark, from, to: Math.max(from, changes.mapPos(mark.to, -1)) };
  };
  const gone = new Set<string>();
  let marks: LineMark[] = [];
  let doc = transaction.newDoc;
  for (const { value } of transaction.effects.filter((effect) => effect.is(restoreMarks))) {
    const earlier: EarlierMarks = value;
    const keys = new Set([...earlier.born, ...earlier.marks.map(({ key }) => key)]);
    const fits = doc.length === earlier.back.length;
    marks = [...marks.filter(({ key }) => fits && !keys.has(key)).map(through(earlier.back)), ...earlier.marks];
    for (const key of earlier.born) gone.add(key);
    doc = earlier.doc;
  }
  if (doc.eq(transaction.newDoc)) return { marks, gone };
  // Another hand has changed the text since. The lines that are still here have followed it, and only the rest come back.
  const removed = removedSpans(transaction.changes);
  const staying = new Set(
    transaction.startState.field(marksField).flatMap((mark) => (follow(mark, transaction, removed) ? mark.key : [])),
  );
  const since = through(changesBetween(doc.toString(), transaction.newDoc.toString()));
  return { marks: marks.filter(({ key }) => !staying.has(key)).map(since), gone };
}

/** The marks after a transaction, and what it takes to undo that. Only the lines that it touches are looked at. */
const stepOf = memoize((transaction: Transaction): { marks: readonly LineMark[]; earlier: EarlierMarks } => {
  const { startState, changes, newDoc } = transaction;
  const { doc } = startState;
  const before = startState.field(marksField);
  const removed = removedSpans(changes);
  const undone = restored(transaction);
  const placed = [...undone.marks, ...transaction.effects.flatMap((one) => (one.is(placeMarks) ? one.value : []))];
  const replaced = new Set([...undone.gone, ...placed.map(({ key }) => key)]);
  const start = replaced.size > 0 ? 0 : doc.lineAt(removed[0]?.from ?? 0).from;
  const end = replaced.size > 0 ? doc.length : doc.lineAt(removed.at(-1)?.to ?? 0).to;
  const shift = newDoc.length - doc.length;
  const inside = before.filter(({ from }) => from >= start && from <= end);

  const rows = groupBy(
    [
      ...inside.flatMap((mark) => (replaced.has(mark.key) ? [] : (follow(mark, transaction, removed) ?? []))),
      ...placed.map((mark) => ({ mark, isEmptied: false, isPlaced: true })),
    ],
    ({ mark }) => newDoc.lineAt(mark.from).from,
  );
  const marks = piecesOf(newDoc, { from: start, to: end + shift }).flatMap(({ text, start: from }) => {
    const here = (rows.get(from) ?? []).sort((a, b) => a.mark.from - b.mark.from);
    const isTaken = here.some((one) => 'isPlaced' in one || (!one.isEmptied && !one.mark.isNew));
    const heldBy = isTaken
      ? undefined
      : (here.find(({ mark }) => !mark.isNew) ?? here.find((one) => !one.isEmptied) ?? here[0]);
    const kept = here.filter((one) => !one.isEmptied || one === heldBy).map(({ mark }) => mark);
    return kept.length > 0 ? kept : markOn({ key: newKey(), isNew: true }, text, from);
  });

  const now = new Map(marks.map((mark) => [mark.key, mark]));
  const was = new Set(inside.map(({ key }) => key));
  const isChanged = (mark: LineMark): boolean =>
    replaced.has(mark.key) ||
    changes.touchesRange(mark.from, mark.to) !== false ||
    now.get(mark.key)?.from !== changes.mapPos(mark.from);
  return {
    marks: [
      ...before.filter(({ from }) => from < start),
      ...marks,
      ...before
        .filter(({ from }) => from > end)
        .map((mark) => ({ ...mark, from: mark.from + shift, to: mark.to + shift })),
    ],
    earlier: {
      doc,
      marks: inside.filter(isChanged),
      born: [...now.keys()].filter((key) => !was.has(key)),
      back: changes.invertedDesc,
    },
  };
});

const movesMarks = ({ docChanged, effects }: Transaction): boolean =>
  docChanged || effects.some((effect) => effect.is(placeMarks) || effect.is(restoreMarks));

/** In the order of the text. Each line that is not blank has one, or several if lines were joined. */
export const marksField: StateField<readonly LineMark[]> = StateField.define<readonly LineMark[]>({
  create: ({ doc }) =>
    piecesOf(doc, { from: 0, to: doc.length }).map(({ text, start }) => markOn({ key: newKey() }, text, start)),
  update: (marks, transaction) => (movesMarks(transaction) ? stepOf(transaction).marks : marks),
});

/** By line number, the mark that speaks for each line, and the key of the line that it is. */
export const linesOf = memoize((state: EditorState): ReadonlyMap<number, { mark: LineMark; key: string }> => {
  const marks = state.field(marksField);
  const heirs = heirsOf(marks);
  const lines = new Map<number, { mark: LineMark; key: string }>();
  for (const mark of marks) {
    const { number } = state.doc.lineAt(mark.from);
    const first = lines.get(number)?.mark;
    if (first && (!first.isNew || mark.isNew)) continue;
    lines.set(number, {
      mark,
      key: mark.copyOf !== undefined && heirs.get(mark.copyOf) === mark ? mark.copyOf : mark.key,
    });
  }
  return lines;
});

/** `marks` are those of a text that was kept. */
export function lineMarks(marks?: readonly LineMark[]): Extension {
  return [
    marks ? marksField.init(() => marks) : marksField,
    invertedEffects.of((transaction) =>
      movesMarks(transaction) ? [restoreMarks.of(stepOf(transaction).earlier)] : [],
    ),
  ];
}
