import { Check } from 'lucide-react';
import { DropdownMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { type Action, keysLabel } from '../project/actions';

export type MenuItem = Action & { readonly checked?: boolean };

/** `groups` are set apart by lines. `children` is the button that opens it. */
export function Menu({
  groups,
  children,
}: {
  groups: readonly (readonly MenuItem[])[];
  children: ReactElement;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popover"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            // An item may have put the focus in a dialog or a new field.
            if (document.activeElement !== document.body) event.preventDefault();
          }}
        >
          {groups
            .filter((group) => group.length > 0)
            .map((group, rank) => (
              <DropdownMenu.Group key={group[0]?.label}>
                {rank > 0 && <DropdownMenu.Separator className="menu-separator" />}
                {group.map(({ label, icon: Icon, keys, disabled = false, checked, run }) => (
                  <DropdownMenu.Item
                    key={label}
                    className="list-item"
                    disabled={disabled}
                    onSelect={() => run()}
                    {...(checked !== undefined && { role: 'menuitemcheckbox', 'aria-checked': checked })}
                  >
                    {Icon && <Icon aria-hidden />}
                    <span className="grow">{label}</span>
                    {keys && <kbd aria-hidden>{keysLabel(keys)}</kbd>}
                    {checked && <Check aria-hidden />}
                  </DropdownMenu.Item>
                ))}
              </DropdownMenu.Group>
            ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function Popover({
  label,
  trigger,
  children,
}: {
  label: string;
  trigger: ReactElement;
  children: ReactNode;
}): ReactNode {
  return (
    <RadixPopover.Root>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className="popover padded stack"
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
