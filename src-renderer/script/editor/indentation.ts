import { indentLess, indentMore } from '@codemirror/commands';
import { indentUnit } from '@codemirror/language';
import { EditorState, type Extension, type Line, type Text } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { INDENT } from '../../../src-shared/script/print';
import { kindOfLine } from '../../../src-shared/script/statement';

const marginOf = ({ text }: Line): string => text.slice(0, text.length - text.trimStart().length);
const OPENERS = ['option', 'outcome', 'if', 'elseif', 'else'];
const ENUM_START = /^\s*<<enum\s/;

function startLine(view: EditorView): boolean {
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  const opens = to >= line.to && (OPENERS.includes(kindOfLine(line.text.trim())) || ENUM_START.test(line.text));
  const margin = marginOf(line).slice(0, from - line.from) + (opens ? INDENT : '');
  view.dispatch(view.state.replaceSelection(`\n${margin}`), { scrollIntoView: true, userEvent: 'input' });
  return true;
}

/** The line that one just begun should stand under: its `<<if>>`, or the option that it follows. */
function lineToMatch(doc: Text, line: Line): Line | undefined {
  const typed = line.text.trim();
  if (line.number > 1 && (typed === '->' || typed === '=>')) {
    const above = doc.line(line.number - 1);
    return above.text.trim().startsWith(typed) && marginOf(above).length < marginOf(line).length ? above : undefined;
  }
  for (let number = /^<<endenum(>>)?$/.test(typed) ? line.number - 1 : 0; number > 0; number--)
    if (ENUM_START.test(doc.line(number).text)) return doc.line(number);
  if (!/^<<(else|elseif|endif|endonce)(>>)?$/.test(typed)) return undefined;
  for (let [number, open] = [line.number - 1, 1]; number > 0; number--) {
    const kind = kindOfLine(doc.line(number).text.trim());
    open += kind === 'endif' ? 1 : kind === 'if' ? -1 : 0;
    if (open === 0) return doc.line(number);
  }
  return undefined;
}

const alignAsTyped = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.isUserEvent('input.type') && !transaction.isUserEvent('input.complete')) return transaction;
  const line = transaction.newDoc.lineAt(transaction.newSelection.main.head);
  const model = lineToMatch(transaction.newDoc, line);
  if (!model || marginOf(model) === marginOf(line)) return transaction;
  const changes = { from: line.from, to: line.from + marginOf(line).length, insert: marginOf(model) };
  return [transaction, { changes, sequential: true }];
});

export const indentation: Extension = [
  indentUnit.of(INDENT),
  EditorState.tabSize.of(8),
  alignAsTyped,
  keymap.of([
    { key: 'Enter', run: startLine },
    { key: 'Tab', run: indentMore, shift: indentLess },
  ]),
];
