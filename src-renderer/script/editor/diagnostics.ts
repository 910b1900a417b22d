import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';
import type { LineProblem } from '../../../src-shared/script/problem';
import type { ScriptReading } from '../../../src-shared/script/read-script';
import { canCreate, unknownWords } from '../../../src-shared/script/unknown-names';
import { currentT } from '../../project/preferences';
import { type EditorHost, spanOfName } from './host';

export interface Remark extends LineProblem {
  readonly severity: 'error' | 'warning';
}

export function remarksOf({ errors, mistakes, warnings }: ScriptReading): Remark[] {
  return [
    ...[...errors, ...mistakes].map((problem): Remark => ({ ...problem, severity: 'error' })),
    ...warnings.map((problem): Remark => ({ ...problem, severity: 'warning' })),
  ];
}

/** Underlines the remarks and the unknown names of a reading of the present text. */
export function underline(
  view: EditorView,
  host: EditorHost,
  reading: ScriptReading,
  remarks: readonly Remark[],
): void {
  const [t, { doc }, { create }] = [currentT(), view.state, host];
  const lines = remarks.map(({ line, words, severity }): Diagnostic => {
    const { from, to, text } = doc.line(line);
    return { from: from + text.length - text.trimStart().length, to, severity, message: t(words) };
  });
  const names = reading.mentions
    .filter(({ exists }) => !exists)
    .map((mention): Diagnostic => {
      const apply = (): void => create?.(host.unknown().filter(({ name }) => name === mention.name));
      return {
        ...spanOfName(doc.line(mention.line), mention.name),
        severity: 'info',
        message: t(unknownWords(mention)),
        actions: create && canCreate(mention) ? [{ name: t('Create', 'Créer'), apply }] : [],
      };
    });
  view.dispatch(setDiagnostics(view.state, [...lines, ...names]));
}
