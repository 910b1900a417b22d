import { presentableDiff } from '@codemirror/merge';
import { ChangeSet, Transaction } from '@codemirror/state';
import type { EditorView, ViewUpdate } from '@codemirror/view';

export function changesBetween(before: string, after: string): ChangeSet {
  const changes = presentableDiff(before, after, { timeout: 200 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}

/** Changes only what differs, so that the caret stays with its words. The editor's undo leaves it alone. */
export function applyOutsideEdit(view: EditorView, changes: ChangeSet): void {
  view.dispatch({ changes, annotations: [Transaction.addToHistory.of(false), Transaction.remote.of(true)] });
}

export function isWritersEdit({ transactions }: ViewUpdate): boolean {
  return transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote));
}
