import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { addressName, valueName } from '../../src-shared/data/sentences';
import { LONGEST_STRING, toPrecision, type Value } from '../../src-shared/data/values/value';
import type { PlayWording } from '../../src-shared/play/wording';
import type { Slot } from '../../src-shared/story/rules';
import { Checkbox, NumberInput, Select } from '../ui/inputs';

interface SlotInputProps {
  readonly wording: PlayWording;
  readonly slot: Slot;
  readonly value: Value;
  /** A text or a number is set at each key, and not only once it is confirmed. */
  readonly isLive?: boolean;
  onSet(value: Value): void;
}

function fitted({ pooled, min, max }: Slot, value: Value): Value {
  if (typeof value !== 'number') return value;
  const number = Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, value));
  return pooled ? toPrecision(number) : Math.max(min, Math.min(max, Math.round(number)));
}

/** One value of the story, to be set by hand. */
export function SlotInput({ wording: { game, t }, slot, value, isLive = false, onSet }: SlotInputProps): ReactNode {
  const [typed, setTyped] = useState<{ value: Value | undefined }>();
  const { key, cases, pooled, min, max } = slot;
  const label = addressName(game, key, t);
  if (!pooled && min === 0 && max === 1)
    return (
      <Checkbox checked={value === 1} onChange={(holds) => onSet(Number(holds))}>
        <span className="truncate">{label}</span>
      </Checkbox>
    );
  const type = (next: Value | undefined): void => (isLive ? onSet(fitted(slot, next ?? 0)) : setTyped({ value: next }));
  const confirm = (): void => {
    const wanted = fitted(slot, typed?.value ?? value);
    setTyped(undefined);
    if (wanted !== value) onSet(wanted);
  };
  const confirming = {
    onBlurCapture: confirm,
    onKeyDownCapture: (event: KeyboardEvent) => event.key === 'Enter' && confirm(),
  };
  const present = typed ? typed.value : value;
  return (
    <div className="row">
      <span className="grow truncate">{label}</span>
      {cases ? (
        <Select
          label={label}
          value={String(cases.indexOf(value))}
          options={cases.map((raw, rank) => ({ value: String(rank), label: valueName(game, key, raw, t) }))}
          onChange={(rank) => onSet(cases[Number(rank)] ?? value)}
        />
      ) : typeof present === 'string' ? (
        <input
          className="input play-text-value"
          aria-label={label}
          maxLength={LONGEST_STRING}
          value={present}
          onChange={({ target }) => type(target.value)}
          {...confirming}
        />
      ) : (
        <NumberInput
          label={label}
          value={present === undefined ? undefined : Number(present)}
          onChange={type}
          {...confirming}
        />
      )}
    </div>
  );
}
