import type { LucideIcon } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';

interface NumberInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'step'> {
  readonly label: string;
  readonly value: number | bigint | undefined;
  readonly step?: number;
  onChange(value: number | undefined): void;
}

function readNumber(text: string): number {
  return /^\s*[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?\s*$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

/** Takes a decimal comma too. What is typed stays on screen until it is a number; empty is `undefined`. */
export function NumberInput({
  label,
  value,
  step = 1,
  onChange,
  className = '',
  ...rest
}: NumberInputProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; means: NumberInputProps['value'] }>();
  const text = typed && typed.means === value ? typed.text : String(value ?? '');
  return (
    <input
      {...rest}
      className={`input number ${className}`}
      inputMode="decimal"
      aria-label={label}
      aria-invalid={rest['aria-invalid'] || (text.trim() !== '' && Number.isNaN(readNumber(text)))}
      value={text}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        const number = target.value.trim() === '' ? undefined : readNumber(target.value);
        setTyped({ text: target.value, means: Number.isNaN(number) ? value : number });
        if (!Number.isNaN(number)) onChange(number);
      }}
      onKeyDown={(event) => {
        if ((event.key !== 'ArrowUp' && event.key !== 'ArrowDown') || event.altKey || typeof value === 'bigint') return;
        event.preventDefault();
        onChange(Number(((value ?? 0) + (event.key === 'ArrowUp' ? step : -step)).toPrecision(15)));
      }}
    />
  );
}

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
