import type { LucideIcon } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';

export { NumberInput } from './NumberInput';

export function SearchInput({
  label,
  value,
  onChange,
  className = '',
}: {
  label: string;
  value: string;
  onChange(value: string): void;
  className?: string;
}): ReactNode {
  return (
    <input
      type="search"
      className={`input ${className}`}
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function Checkbox({
  checked,
  disabled,
  onChange,
  children,
}: {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="row">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly { readonly value: T; readonly label: string; readonly icon?: LucideIcon }[];
  readonly disabled?: boolean;
  onChange(value: T): void;
}

function chooser<T extends string>({ options, onChange }: ChoiceProps<T>): (picked: string) => void {
  return (picked) => {
    const option = options.find(({ value }) => value === picked);
    if (option) onChange(option.value);
  };
}

export function Select<T extends string>(props: ChoiceProps<T>): ReactNode {
  const { label, value, options, disabled } = props;
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={({ target }) => chooser(props)(target.value)}
    >
      {!options.some((option) => option.value === value) && <option value={value}>{value}</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

/** A few choices, all in view. */
export function Segmented<T extends string>(props: ChoiceProps<T>): ReactNode {
  const { label, value, options, disabled = false } = props;
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={label}
      value={value}
      disabled={disabled}
      onValueChange={chooser(props)}
    >
      {options.map(({ value: option, label: words, icon: Icon }) => (
        <ToggleGroup.Item key={option} value={option}>
          {Icon && <Icon aria-hidden />}
          {words}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
