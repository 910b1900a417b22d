import { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { nameBookOf } from '../../src-shared/script/names';
import { splitLines } from '../../src-shared/script/parse';
import { readScript, type ScriptReading } from '../../src-shared/script/read-script';
import type { UnknownName } from '../../src-shared/script/unknown-names';
import { useT } from '../project/preferences';
import { remarksOf, underline } from './editor/diagnostics';
import type { EditorHost } from './editor/host';
import { applyOutsideEdit, changesBetween, isWritersEdit } from './editor/outside-edits';
import { scriptEditor } from './editor/setup';

const CHECK_AFTER_MS = 400;

export interface ScriptTextProps {
  readonly value: string;
  /** Called at each keystroke. */
  onChange(value: string): void;
  readonly label: string;
  /** The game whose names it completes and checks. */
  readonly data: JsonObject;
  /** The language of the text, for names and spelling. The interface's if left out. */
  readonly language?: string | undefined;
  /** Offers to create unknown names. Without it they are only underlined. */
  readonly onCreate?: ((names: readonly UnknownName[]) => void) | undefined;
}

/** A script in a plain string. It stores nothing: `readScript` turns the string into steps. */
export function ScriptText(props: ScriptTextProps): ReactNode {
  const t = useT();
  const { value, label, data, language = t.language } = props;
  const [parent, latest] = [useRef<HTMLDivElement>(null), useRef(props)];
  const editor = useRef<{ view: EditorView; check(): void }>(null);
  const canCreate = props.onCreate !== undefined;
  useEffect(() => {
    latest.current = props;
  });
  useEffect(() => {
    if (!parent.current) return;
    const read = (): ScriptReading =>
      readScript(view.state.doc.toString(), { data: latest.current.data, language, languages: [] });
    const host: EditorHost = {
      names: () => nameBookOf(latest.current.data, language),
      unknown: () => read().unknown,
      create: canCreate ? (names) => latest.current.onCreate?.(names) : undefined,
    };
    const report = EditorView.updateListener.of((update) => {
      if (isWritersEdit(update)) latest.current.onChange(update.state.doc.toString());
    });
    const view = new EditorView({
      parent: parent.current,
      doc: latest.current.value,
      extensions: [scriptEditor(host, label), report],
    });
    const check = (): void => {
      const reading = read();
      underline(view, host, reading, remarksOf(reading));
    };
    editor.current = { view, check };
    check();
    return () => view.destroy();
  }, [label, language, canCreate]);
  useEffect(() => {
    const view = editor.current?.view;
    const [shown, wanted] = [view?.state.doc.toString() ?? '', splitLines(value).join('\n')];
    if (view && shown !== wanted) applyOutsideEdit(view, { changes: changesBetween(shown, wanted) });
    const timer = setTimeout(() => data && editor.current?.check(), CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [value, data]);
  return <div ref={parent} className="script-text" />;
}
