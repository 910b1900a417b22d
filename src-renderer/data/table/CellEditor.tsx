import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { Picker } from '../../ui/Picker';
import { ReferencePicker } from '../form/ReferencePicker';
import type { Column } from './columns';

interface CellEditorProps {
  readonly column: Column;
  readonly value: Json | undefined;
  /** What the field starts with. */
  readonly text: string;
  write(data: JsonObject, value: Json | undefined): JsonObject;
  /** Gives false where the text was refused. */
  commit(text: string): boolean;
  onClose(move?: 'down' | 'right'): void;
}

/** Opens a picker as soon as it is drawn, and ends the editing when the focus comes back from it. */
function OpenAtOnce({
  label,
  onClose,
  ref,
  ...props
}: ComponentProps<'button'> & { label: string; onClose(): void }): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.click(), []);

  return (
    <button
      {...props}
      type="button"
      className="cell-input"
      aria-label={label}
      ref={(element) => {
        button.current = element;
        if (typeof ref === 'function') ref(element);
      }}
      onFocus={onClose}
    />
  );
}

export function CellEditor({
  column: { field, label },
  value,
  text,
  write,
  commit,
  onClose,
}: CellEditorProps): ReactNode {
  const t = useT();
  const isDone = useRef(false);
  const trigger = <OpenAtOnce label={label} onClose={() => onClose()} />;
  const current = value === undefined ? undefined : String(value);
  if (field.kind === 'reference')
    return (
      <ReferencePicker
        collection={field.collection}
        id={current}
        label={label}
        trigger={trigger}
        clearable
        write={write}
      />
    );
  if (field.kind === 'choice') {
    const choose = (picked?: string): unknown =>
      draftDocument.edit((data) => write(data, field.options.find((option) => String(option.value) === picked)?.value));
    return (
      <Picker
        label={label}
        value={current}
        trigger={trigger}
        options={() => field.options.map((option) => ({ value: String(option.value), label: t(option.label) }))}
        onPick={choose}
        onClear={choose}
      />
    );
  }
  const finish = (typed: string | undefined, move?: 'down' | 'right'): void => {
    if (isDone.current || (typed !== undefined && !commit(typed) && move)) return;
    isDone.current = true;
    onClose(move);
  };
  return (
    <textarea
      ref={(input) => {
        if (!input || document.activeElement === input) return;
        input.focus();
        input.setSelectionRange(input.value.length, input.value.length);
      }}
      className="cell-input"
      aria-label={label}
      defaultValue={text}
      onBlur={({ target }) => finish(target.value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (
          !['Enter', 'Tab', 'Escape'].includes(event.key) ||
          event.nativeEvent.isComposing ||
          (event.key === 'Enter' && event.shiftKey)
        )
          return;
        event.preventDefault();
        if (event.key === 'Escape') finish(undefined);
        else finish(event.currentTarget.value, event.key === 'Enter' ? 'down' : 'right');
      }}
    />
  );
}
