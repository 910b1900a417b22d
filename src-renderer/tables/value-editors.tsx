import type { ReactNode } from 'react';
import { asObject, own } from '../../src-shared/change/json';
import { keptText } from '../../src-shared/data/godot-values';
import { fieldWords } from '../../src-shared/data/words';
import { setDraftValue, useCanEdit, useWording } from '../data/edit';
import type { EditorProps } from '../project/features';
import { useT } from '../project/preferences';
import { NumberInput } from '../ui/inputs';

function InWords({ field, value }: EditorProps): ReactNode {
  return <p className="words">{fieldWords(useWording(), field, value)}</p>;
}

export function KeptValue({ value }: EditorProps): ReactNode {
  const t = useT();
  return (
    <pre
      className="kept-value mono"
      title={t('Kept as it is: edit it in Godot.', 'Gardée telle quelle : modifiez-la dans Godot.')}
    >
      {keptText(value)}
    </pre>
  );
}

export function VectorEditor(props: EditorProps): ReactNode {
  const { path, field, value, label } = props;
  if (!useCanEdit() || field.kind !== 'object') return <InWords {...props} />;
  return (
    <div className="row vector">
      {[...field.fields.keys()].map((key) => {
        const part = own(asObject(value), key);
        return (
          <span key={key} className="row">
            <span className="muted">{key}</span>
            <NumberInput
              label={`${label} ${key}`}
              step={field.role === 'rgba' ? 0.05 : 1}
              placeholder="0"
              value={typeof part === 'number' ? part : undefined}
              onChange={(number) => setDraftValue([...path, key], number, { typing: true })}
            />
          </span>
        );
      })}
    </div>
  );
}

const CHANNELS = [...'rgb'];

export function RgbaEditor(props: EditorProps): ReactNode {
  const { path, value, label } = props;
  const color = asObject(value);
  const byte = (key: string): number => Math.round(255 * Math.min(1, Math.max(0, Number(own(color, key) ?? 0))));
  const pick = (hex: string): void => {
    const parts = CHANNELS.map((key, at) => [
      key,
      Number((Number.parseInt(hex.slice(1 + 2 * at, 3 + 2 * at), 16) / 255).toPrecision(6)),
    ]);
    setDraftValue(path, { ...color, ...Object.fromEntries(parts), a: color.a ?? 1 }, { typing: true });
  };
  return (
    <div className="row">
      <input
        type="color"
        className="input color-input"
        aria-label={label}
        disabled={!useCanEdit()}
        value={`#${CHANNELS.map((key) => byte(key).toString(16).padStart(2, '0')).join('')}`}
        onChange={({ target }) => pick(target.value)}
      />
      <VectorEditor {...props} />
    </div>
  );
}

export function FlagsEditor(props: EditorProps): ReactNode {
  const { path, field, value, label } = props;
  const t = useT();
  if (!useCanEdit() || (value !== undefined && !Number.isSafeInteger(value))) return <InWords {...props} />;
  const bits = BigInt(Number(value ?? 0));
  return (
    <fieldset className="row flags" aria-label={label}>
      {field.names?.map(({ value: flag, label: name }) => {
        const mask = BigInt(flag);
        return (
          mask !== 0n && (
            <label key={flag} className="row">
              <input
                type="checkbox"
                checked={(bits & mask) === mask}
                onChange={({ target }) => setDraftValue(path, Number(target.checked ? bits | mask : bits & ~mask))}
              />
              {t(name)}
            </label>
          )
        );
      })}
    </fieldset>
  );
}
