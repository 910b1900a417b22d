import { EditorState, type Extension, type Transaction } from '@codemirror/state';
import type { LineMark } from '../../../src-shared/script/api';
import { type LineIdentity, linesOf, markOn, newKey, piecesOf, placeMarks } from './line-marks';

export interface HeldLine {
  readonly text: string;
  /** Undefined for a part of a line: only a whole line takes its identity with it. */
  readonly line: { readonly mark: LineMark; readonly key: string } | undefined;
}

/** The lines of a stretch of the text that are not blank. */
export function linesIn(state: EditorState, from: number, to: number): HeldLine[] {
  return piecesOf(state.doc, { from, to }).map(({ text, start }) => {
    const row = state.doc.lineAt(start);
    return { text, line: row.text.trim() === text.trim() ? linesOf(state).get(row.number) : undefined };
  });
}

export function removedLines({ changes, startState }: Transaction): HeldLine[] {
  const lines: HeldLine[] = [];
  changes.iterChangedRanges((from, to) => lines.push(...linesIn(startState, from, to)), true);
  return lines;
}

export function insertedLines({ changes, newDoc }: Transaction): { text: string; start: number }[] {
  const lines: { text: string; start: number }[] = [];
  changes.iterChangedRanges((_from, _to, from, to) => lines.push(...piecesOf(newDoc, { from, to })), true);
  return lines;
}

/** Marks the lines that a transaction inserts, in order. */
export function marksOnInserted(
  transaction: Transaction,
  identities: readonly (LineIdentity | undefined)[],
): LineMark[] {
  return insertedLines(transaction).flatMap(({ text, start }, rank) => {
    const identity = identities[rank];
    return identity ? markOn(identity, text, start) : [];
  });
}

export const copyOf = (key: string): LineIdentity => ({ key: newKey(), isNew: true, copyOf: key });

/** The editor duplicates lines by writing them again beside the caret, which the writer takes to be on the copy. */
function duplicated(transaction: Transaction): LineMark[] {
  const { startState, changes, newDoc } = transaction;
  const { from } = startState.doc.lineAt(startState.selection.main.from);
  const to = from + newDoc.length - startState.doc.length - 1;
  const lines = linesIn(startState, from, to).map(({ line }) => line);
  const copies = piecesOf(startState.doc, { from, to }).flatMap(({ text, start }, rank) => {
    const key = lines[rank]?.key;
    return key === undefined ? [] : markOn(copyOf(key), text, changes.mapPos(start, 1));
  });
  return [
    ...copies,
    ...marksOnInserted(
      transaction,
      lines.map((line) => line?.mark),
    ),
  ];
}

/** The editor moves a line, by its keys or by a drag, by deleting it and writing it again. It is the same line. */
export const movedLines: Extension = EditorState.transactionExtender.of((transaction) => {
  if (transaction.isUserEvent('input.copyline')) return { effects: placeMarks.of(duplicated(transaction)) };
  if (!transaction.isUserEvent('move.line') && !transaction.isUserEvent('move.drop')) return null;
  const moved = removedLines(transaction).map(({ line }) => line?.mark);
  return { effects: placeMarks.of(marksOnInserted(transaction, moved)) };
});
