import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { asObject } from '../../../src-shared/change/json';
import { readStatement } from '../../../src-shared/script/statement';
import { canCreate } from '../../../src-shared/script/unknown-names';
import { IS_APPLE } from '../../project/keys';
import { openRecord } from '../../project/route';
import { type EditorHost, spanOfName } from './host';

export const CREATE_KEYS = 'Alt+Enter';

export function goToLine(view: EditorView, line: number): void {
  const { to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: 'center' }) });
  view.focus();
}

/** Opens the record that is named at a position, or goes to the label of a `<<goto>>`. */
function goToDefinition(view: EditorView, host: EditorHost, position: number): boolean {
  const [{ doc }, names] = [view.state, host.names()];
  const line = doc.lineAt(position);
  const { notes, node } = readStatement(names, line.text);
  const known = notes.mentions.filter(({ exists }) => exists);
  const isUnderCaret = ({ from, to }: { from: number; to: number }): boolean => from <= position && position <= to;
  const record = known.find(({ name }) => isUnderCaret(spanOfName(line, name))) ?? known[0];
  if (record) openRecord(record.collection, record.id);
  const { type, label } = asObject(node);
  if (record || type !== 'goto') return record !== undefined;
  const index = doc
    .toJSON()
    .findIndex((text) => text.includes('label') && asObject(readStatement(names, text).node).name === label);
  if (index >= 0) goToLine(view, index + 1);
  return index >= 0;
}

function createUnknown(host: EditorHost): boolean {
  const all = host.unknown().filter(canCreate);
  if (all.length > 0) host.create?.(all);
  return true;
}

export function definitions(host: EditorHost): Extension {
  const atCaret = (view: EditorView): boolean => goToDefinition(view, host, view.state.selection.main.head);
  return [
    keymap.of([
      { key: 'F12', run: atCaret, preventDefault: true },
      { key: 'Alt-Enter', run: () => createUnknown(host) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const position = (IS_APPLE ? event.metaKey : event.ctrlKey) ? view.posAtCoords(event) : null;
        return position !== null && goToDefinition(view, host, position);
      },
    }),
  ];
}
