import { type ReactNode, useState } from 'react';
import { type Json, stringifyJson } from '../../../src-shared/change/json';
import { conform } from '../../../src-shared/data/conform';
import { type Expression, expression } from '../../../src-shared/data/schema/expression';
import { type Phrase, phrase } from '../../../src-shared/messages/language';
import { LineReader } from '../../../src-shared/script/line-reader';
import { type NameBook, nameBookOf } from '../../../src-shared/script/names';
import { printExpression } from '../../../src-shared/script/print-expression';
import { ScriptFault, Unprintable } from '../../../src-shared/script/problem';
import { readExpression } from '../../../src-shared/script/read-expression';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { useReportRefusedText } from '../../project/refused-text';
import { useDraftData } from '../../project/session';
import { useTypedText } from '../../ui/use-typed-text';
import { setDraftValue } from '../edit';

function printed(names: NameBook, value: Json | undefined): string {
  const stored = conform(expression, value).value;
  try {
    if (stored !== undefined) return printExpression(names, stored);
  } catch (error) {
    if (!(error instanceof Unprintable)) throw error;
  }
  return value === undefined ? '' : stringifyJson(value);
}

function read(names: NameBook, text: string): { value: Expression } | { fault: Phrase } {
  const reader = new LineReader(names);
  try {
    const value = readExpression(reader, text);
    const { name } = reader.notes.mentions.find(({ exists }) => !exists) ?? {};
    const fault = reader.error ?? (name && phrase(`Nothing is named “${name}”.`, `Rien ne s’appelle « ${name} ».`));
    return fault ? { fault } : { value };
  } catch (error) {
    if (error instanceof ScriptFault) return { fault: error.words };
    throw error;
  }
}

/** An expression, written as in a script. While the text means nothing, the value is what it was. */
export function ExpressionEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const data = useDraftData();
  const names = nameBookOf(data, t.language);
  const typed = useTypedText(value);
  const [lastFault, setFault] = useState<Phrase>();
  const fault = typed.text === undefined ? undefined : lastFault;
  useReportRefusedText(fault !== undefined);
  const write = (text: string): void => {
    const start = typed.type(text);
    const reading = text.trim() === '' && !field.required ? { value: undefined } : read(names, text);
    setFault('fault' in reading ? reading.fault : undefined);
    setDraftValue(path, 'fault' in reading ? start : reading.value, { typing: true });
  };
  return (
    <div className="grow">
      <textarea
        rows={1}
        className="input fill mono"
        aria-label={label}
        aria-invalid={fault !== undefined}
        spellCheck={false}
        placeholder={t('Such as $gold * 2 > 10', 'Par exemple $or * 2 > 10')}
        value={typed.text ?? printed(names, value)}
        onChange={({ target }) => write(target.value)}
        onBlur={({ target }) => !fault && document.activeElement !== target && typed.forget()}
      />
      {fault && (
        <p className="anchor-finding small" data-tone="danger">
          {t(fault)}
        </p>
      )}
    </div>
  );
}
