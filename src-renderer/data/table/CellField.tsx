import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { currentActions } from '../../project/actions';
import { IS_APPLE, matchesKeys, typesWithOption } from '../../project/keys';
import { useReportRefusedText } from '../../project/refused-text';
import type { CellEdit } from './use-cell-edit';

const ARROWS = new Map<string, [rows: number, columns: number]>([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
]);

interface CellFieldProps extends ComponentProps<'textarea'> {
  readonly edit: CellEdit;
  onType(text: string, isComposing: boolean): void;
  /** Goes on from a finished cell, by so many rows and columns. */
  onLeave(rows: number, columns: number): void;
}

/**
 * The one field of a table, which lies unseen over the active cell until something is typed. It never gives up the
 * focus, so no keystroke falls between two cells, and dead keys and input methods start in it as in any field.
 */
export function CellField({ edit, onType, onLeave, onKeyDown, ...rest }: CellFieldProps): ReactNode {
  const { open } = edit;
  useReportRefusedText(open?.isUnread === true);
  const whileOpen = (event: KeyboardEvent): void => {
    const { key, shiftKey } = event;
    const isBare = !shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey && !event.nativeEvent.isComposing;
    const arrow = open?.isOvertyped && isBare ? ARROWS.get(key) : undefined;
    const isUndo = matchesKeys('Mod+Z', event);
    if (isUndo && edit.hasWritten) {
      // The studio's own undo follows, and can be redone.
      edit.finish();
      return;
    }
    if (key === 'Escape' || isUndo) edit.cancel();
    else if (key === 'Tab') edit.finish(() => onLeave(0, shiftKey ? -1 : 1));
    else if (key === 'Enter' && !shiftKey) edit.finish(() => onLeave(1, 0));
    else if (arrow) edit.finish(() => onLeave(...arrow));
    else return;
    event.preventDefault();
  };
  // Option+N is a shortcut here, yet on a Mac it would start an accent in any field that can be written to.
  const guardOption = ({ currentTarget, altKey }: KeyboardEvent<HTMLTextAreaElement>): void => {
    currentTarget.readOnly = IS_APPLE && altKey && !open;
  };
  const isOptionSign = (event: KeyboardEvent): boolean =>
    typesWithOption(event) &&
    event.key !== 'Dead' &&
    !(event.code.startsWith('Key') && currentActions().some(({ keys }) => keys && matchesKeys(keys, event)));

  return (
    <textarea
      {...rest}
      className="cell-input"
      dir="auto"
      data-idle={open && !open.isPicking ? undefined : ''}
      aria-invalid={open?.isUnread}
      value={open?.text ?? ''}
      onChange={({ target, nativeEvent }) =>
        onType(target.value, nativeEvent instanceof InputEvent && nativeEvent.isComposing)
      }
      onCompositionEnd={({ currentTarget }) => open && onType(currentTarget.value, false)}
      onBlur={({ currentTarget }) => {
        currentTarget.readOnly = false;
        // Going to another window blurs the field too, and the typing may go on afterwards.
        if (open && !open.isPicking && document.activeElement !== currentTarget) edit.finish();
      }}
      onKeyUp={guardOption}
      onKeyDown={(event) => {
        guardOption(event);
        if (open) whileOpen(event);
        else if (isOptionSign(event)) {
          event.preventDefault();
          onType(event.key, false);
        } else onKeyDown?.(event);
      }}
    />
  );
}
