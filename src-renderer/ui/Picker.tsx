import { Command } from 'cmdk';
import { Check, ChevronDown, Plus } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { fold } from '../../src-shared/data/names';
import { useT } from '../project/preferences';

export interface PickerOption {
  readonly value: string;
  readonly label: string;
  readonly hint?: string | undefined;
}

/** For a picker that is open from the start, on a search already begun. */
export interface Opened {
  readonly query: string;
  onClose(hasPicked: boolean): void;
}

interface PickerProps {
  readonly label: string;
  /** Called only while the list is open, since it may be long. */
  options(): readonly PickerOption[];
  /** Changing it asks for the options again, where they come late. */
  readonly revision?: number;
  readonly value?: string | undefined;
  /** What the closed picker shows. */
  readonly shown?: string | undefined;
  readonly invalid?: boolean | undefined;
  /** A button to use in place of the usual one. */
  readonly trigger?: ReactElement;
  readonly opened?: Opened | undefined;
  onPick(value: string): void;
  readonly onClear?: (() => void) | undefined;
  /** Offers to make what was typed: one entry for each kind of thing that it could be. */
  readonly create?: readonly { label(name: string): string; run(name: string): void }[] | undefined;
}

const MAX_SHOWN = 80;

/** Every word typed must be found, whatever the case and accents. Names that start with the query come first. */
export function filterOptions<T extends { readonly label: string; readonly hint?: string | undefined }>(
  options: readonly T[],
  query: string,
): T[] {
  const wanted = fold(query.trim());
  const words = wanted.split(/\s+/);
  const found = options.filter(({ label, hint = '' }) => {
    const text = fold(`${label} ${hint}`);
    return words.every((word) => text.includes(word));
  });
  const leads = ({ label }: T): number => Number(fold(label).startsWith(wanted)) + Number(fold(label) === wanted);
  return wanted === '' ? found : found.sort((a, b) => leads(b) - leads(a));
}

function Choices({
  label,
  revision,
  options,
  value,
  onPick,
  onClear,
  create = [],
  opened,
  close,
}: PickerProps & { close(): void }): ReactNode {
  const t = useT();
  const [query, setQuery] = useState(opened?.query ?? '');
  // The list holds still while it is open.
  const all = useMemo(() => options(), [revision]);
  const found = filterOptions(all, query);
  const name = query.trim();
  const then = (run: () => void) => (): void => {
    close();
    run();
  };
  return (
    <Command shouldFilter={false} label={label}>
      <Command.Input
        value={query}
        onValueChange={setQuery}
        placeholder={
          create.length > 0
            ? t('Search, or type a new name', 'Chercher, ou taper un nouveau nom')
            : t('Search', 'Chercher')
        }
      />
      <Command.List label={label}>
        <Command.Empty>{t('Nothing matches.', 'Rien ne correspond.')}</Command.Empty>
        {found.slice(0, MAX_SHOWN).map((option) => (
          <Command.Item
            key={option.value}
            value={`option ${option.value}`}
            className="list-item"
            onSelect={then(() => onPick(option.value))}
          >
            <span className="grow truncate">{option.label}</span>
            {option.hint && <span className="muted small truncate">{option.hint}</span>}
            {option.value === value && <Check aria-hidden />}
          </Command.Item>
        ))}
        {name !== '' &&
          create.map((way) => (
            <Command.Item
              key={way.label('')}
              value={`create ${way.label('')}`}
              className="list-item"
              onSelect={then(() => way.run(name))}
            >
              <Plus aria-hidden />
              {way.label(name)}
            </Command.Item>
          ))}
        {onClear && value !== undefined && name === '' && (
          <Command.Item value="clear" className="list-item muted" onSelect={then(onClear)}>
            {t('None', 'Aucun')}
          </Command.Item>
        )}
      </Command.List>
      {found.length > MAX_SHOWN && (
        <p className="list-item muted small">
          {t(
            `${found.length - MAX_SHOWN} more: keep typing.`,
            `${found.length - MAX_SHOWN} de plus : continuez à taper.`,
          )}
        </p>
      )}
    </Command>
  );
}

/** Chooses one of many things by name. */
export function Picker(props: PickerProps): ReactNode {
  const t = useT();
  const [open, setOpen] = useState(props.opened !== undefined);
  const { label, shown, invalid, trigger, opened } = props;
  const close = (hasPicked: boolean): void => {
    setOpen(false);
    opened?.onClose(hasPicked);
  };
  return (
    <Popover.Root open={open} onOpenChange={(isOpen) => (isOpen ? setOpen(true) : close(false))}>
      <Popover.Trigger asChild>
        {trigger ?? (
          <button
            type="button"
            role="combobox"
            aria-expanded={open}
            className="input picker"
            aria-label={label}
            aria-invalid={invalid}
          >
            <span className={shown ? 'truncate' : 'truncate muted'}>{shown || t('Choose…', 'Choisir…')}</span>
            <ChevronDown aria-hidden />
          </button>
        )}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popover"
          style={{ width: 380 }}
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // A dialog underneath would take the wheel for itself.
          onWheel={(event) => event.stopPropagation()}
          onOpenAutoFocus={(event) => {
            // Radix would select the search, and the next letter would replace it.
            const search = event.target instanceof Element && event.target.querySelector('input');
            if (!search) return;
            event.preventDefault();
            search.focus({ preventScroll: true });
            search.setSelectionRange(search.value.length, search.value.length);
          }}
          onCloseAutoFocus={(event) => {
            if (document.activeElement !== document.body) event.preventDefault();
          }}
        >
          <Choices {...props} close={() => close(true)} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
