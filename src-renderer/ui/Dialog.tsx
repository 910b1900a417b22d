import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { useT } from '../project/preferences';
import { Boundary } from './Boundary';
import { Button, IconButton } from './Button';

interface DialogProps {
  readonly title: string;
  readonly wide?: boolean;
  /** Left out where the question has to be answered. */
  readonly onClose?: (() => void) | undefined;
  /** The main button, which Enter in a field presses too. */
  readonly submit?:
    | { readonly label: string; readonly disabled?: boolean; readonly danger?: boolean; run(): void }
    | undefined;
  /** Further buttons. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. Its first field gets the focus, and its opener gets it back. */
export function Dialog({ title, wide, onClose, submit, actions, children }: DialogProps): ReactNode {
  const t = useT();
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={() => onClose?.()}>
      <Radix.Portal>
        <Radix.Overlay className="scrim" />
        <Radix.Content
          className={wide ? 'dialog wide' : 'dialog'}
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            if (!(event.target instanceof HTMLElement)) return;
            event.preventDefault();
            (
              event.target.querySelector<HTMLElement>(
                '.dialog-body :is(input, textarea):not([type=file], [readonly])',
              ) ?? event.target
            ).focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
          onKeyDown={(event) => {
            const { key, target, currentTarget, defaultPrevented } = event;
            const inField =
              target === currentTarget || (target instanceof HTMLInputElement && currentTarget.contains(target));
            if (key !== 'Enter' || defaultPrevented || !inField || !submit || submit.disabled) return;
            event.preventDefault();
            submit.run();
          }}
        >
          <header className="row">
            <Radix.Title className="grow">{title}</Radix.Title>
            {onClose && <IconButton icon={X} label={t('Close', 'Fermer')} onClick={onClose} />}
          </header>
          <div className="dialog-body stack scroll">
            <Boundary compact>{children}</Boundary>
          </div>
          {(submit || actions) && (
            <footer className="row">
              {actions}
              {submit && onClose && <Button onClick={onClose}>{t('Cancel', 'Annuler')}</Button>}
              {submit && (
                <Button
                  kind={submit.danger ? 'danger' : 'primary'}
                  disabled={submit.disabled}
                  // The second half of a double click was meant for the dialog before this one.
                  onClick={({ detail }) => detail < 2 && submit.run()}
                >
                  {submit.label}
                </Button>
              )}
            </footer>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

const useDialogs = create<{ dialogs: readonly { id: number; content: ReactNode }[] }>(() => ({ dialogs: [] }));
let nextId = 0;

/** Opens a dialog from anywhere: `showDialog((close) => <MyDialog onClose={close} />)`. */
export function showDialog(make: (close: () => void) => ReactNode): void {
  const id = nextId++;
  const content = make(() =>
    useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((dialog) => dialog.id !== id) })),
  );
  useDialogs.setState(({ dialogs }) => ({ dialogs: [...dialogs, { id, content }] }));
}

export function Dialogs(): ReactNode {
  return useDialogs(({ dialogs }) => dialogs).map(({ id, content }) => (
    <Boundary key={id} compact>
      {content}
    </Boundary>
  ));
}
