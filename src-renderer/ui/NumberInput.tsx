import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import { doubtWords, readNumber } from '../../src-shared/data/sheet/numbers';
import { useT } from '../project/preferences';
import { useReportRefusedText } from '../project/refused-text';
import { Button } from './Button';
import { toast } from './toast';
import { useTypedText } from './use-typed-text';

interface NumberInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'step'> {
  readonly label: string;
  readonly value: number | bigint | undefined;
  readonly step?: number;
  /** The value is itself a percentage, so `55 %` is 55. */
  readonly isPercent?: boolean;
  onChange(value: number | undefined): void;
  /** Without it an integer past 2^53 is refused, rather than rounded. */
  onBigInteger?(value: bigint): void;
}

/** Reads numbers as cells and sheets do. While the text is no number, or could be two, the value is what it was. */
export function NumberInput({
  label,
  value,
  step = 1,
  isPercent = false,
  onChange,
  onBigInteger,
  className = '',
  ...rest
}: NumberInputProps): ReactNode {
  const t = useT();
  const field = useRef<HTMLInputElement>(null);
  const typed = useTypedText(value);
  const text = typed.text ?? String(value ?? '');
  const read = (words: string): ReturnType<typeof readNumber> => {
    const number = readNumber(isPercent ? words.replace(/%\s*$/, '') : words);
    return typeof number === 'bigint' && !onBigInteger ? undefined : number;
  };
  const set = (number: number | bigint | undefined): void =>
    typeof number === 'bigint' ? onBigInteger?.(number) : onChange(number);
  const reading = read(text);
  const doubt = typeof reading === 'object' ? reading : undefined;
  const isUnread = typed.text !== undefined && text.trim() !== '' && (reading === undefined || doubt !== undefined);
  useReportRefusedText(isUnread);

  const warning = useRef<string>(undefined);
  useEffect(() => {
    warning.current = isUnread
      ? t(`${label}: “${text}” was not kept.`, `${label} : « ${text} » n’a pas été gardé.`)
      : undefined;
  });
  useEffect(() => () => void (warning.current && toast(warning.current, { tone: 'warning' })), []);

  return (
    <>
      <input
        {...rest}
        ref={field}
        className={`input number ${className}`}
        inputMode="decimal"
        aria-label={label}
        aria-invalid={rest['aria-invalid'] || isUnread}
        value={text}
        onBlur={({ target }) => {
          // Going to another window blurs the field too, and the typing may go on afterwards.
          if (!isUnread && document.activeElement !== target) typed.forget();
        }}
        onChange={({ target }) => {
          const [start, number] = [typed.type(target.value), read(target.value)];
          if (target.value.trim() === '') set(undefined);
          else set(number === undefined || typeof number === 'object' ? start : number);
        }}
        onKeyDown={(event) => {
          if ((event.key !== 'ArrowUp' && event.key !== 'ArrowDown') || event.altKey || typeof value === 'bigint')
            return;
          event.preventDefault();
          const next = (value ?? 0) + (event.key === 'ArrowUp' ? step : -step);
          typed.forget();
          onChange(Number.isInteger(next) ? next : Number(next.toPrecision(15)));
        }}
      />
      {doubt && (
        <fieldset className="number-question row wrap small" data-tone="warning" aria-label={t(doubtWords(doubt))}>
          {t('Which number?', 'Quel nombre ?')}
          {[doubt.whole, doubt.decimal].map((number) => (
            <Button
              key={number}
              onClick={() => {
                typed.forget();
                onChange(number);
                field.current?.focus();
              }}
            >
              {number}
            </Button>
          ))}
        </fieldset>
      )}
    </>
  );
}
