import { presentableDiff } from '@codemirror/merge';
import { ChangeSet, Transaction, type TransactionSpec } from '@codemirror/state';
import type { EditorView, ViewUpdate } from '@codemirror/view';

export function changesBetween(before: string, after: string): ChangeSet {
  const changes = presentableDiff(before, after, { timeout: 200 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}

/** Not the writer's edit. The editor's undo leaves it alone, unless `step` makes it a step of its history. */
export function applyOutsideEdit(view: EditorView, edit: TransactionSpec, step?: TransactionSpec): void {
  view.dispatch(
    edit,
    { annotations: Transaction.remote.of(true) },
    step ?? { annotations: Transaction.addToHistory.of(false) },
  );
}

export function isWritersEdit({ transactions }: ViewUpdate): boolean {
  return transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote));
}
