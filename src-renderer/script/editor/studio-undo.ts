import { invertedEffects, isolateHistory, redo, undo } from '@codemirror/commands';
import { setSearchQuery } from '@codemirror/search';
import { type Extension, StateEffect, StateField, type Transaction, type TransactionSpec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type { JsonObject } from '../../../src-shared/change/json';

/** What this window did to the draft from outside the editor, such as a find and replace in all text. */
export interface StudioEdit {
  readonly before: JsonObject;
  readonly after: JsonObject;
}

const studioEdit = StateEffect.define<StudioEdit>();

/** Makes such an edit one step of the editor's own history, so that Ctrl+Z takes back the latest thing done, wherever. */
export function asStudioStep(edit: StudioEdit): TransactionSpec {
  return { effects: studioEdit.of(edit), annotations: isolateHistory.of('full') };
}

/** The edit that an undo or a redo in the editor asks of the draft. */
export function studioEditAskedBy(transaction: Transaction): StudioEdit | undefined {
  if (!transaction.isUserEvent('undo') && !transaction.isUserEvent('redo')) return undefined;
  return transaction.effects.find((effect) => effect.is(studioEdit))?.value;
}

export const studioUndo: Extension = invertedEffects.of(({ effects }) =>
  effects.flatMap((effect) =>
    effect.is(studioEdit) ? studioEdit.of({ before: effect.value.after, after: effect.value.before }) : [],
  ),
);

const hasJustReplaced = StateField.define<boolean>({
  create: () => false,
  update(value, transaction) {
    if (transaction.isUserEvent('input.replace')) return true;
    if (transaction.isUserEvent('undo') || transaction.isUserEvent('redo')) return value;
    return value && !transaction.docChanged && !transaction.effects.some((effect) => effect.is(setSearchQuery));
  },
});

const afterReplacing = (run: (view: EditorView) => boolean) => (view: EditorView) =>
  view.state.field(hasJustReplaced) && (run(view) || true);

/** After a replacing, the keyboard is still in the search panel, where the browser would undo the typing of a field. */
export const searchPanelUndo: Extension = [
  hasJustReplaced,
  keymap.of([
    { key: 'Mod-z', scope: 'search-panel', run: afterReplacing(undo), shift: afterReplacing(redo) },
    { key: 'Mod-y', scope: 'search-panel', run: afterReplacing(redo) },
  ]),
];
