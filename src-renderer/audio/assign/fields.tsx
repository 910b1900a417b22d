import type { ReactElement, ReactNode } from 'react';
import { clipName, KIND_WORDS } from '../../../src-shared/audio/words';
import { getAt, type Path } from '../../../src-shared/change/path';
import { readGame } from '../../../src-shared/data/game';
import type { Kind } from '../../../src-shared/project/sound-folders';
import { setDraftValue, useCanEdit, useWording } from '../../data/edit';
import { NumberInput } from '../../ui/inputs';
import { Picker, type PickerOption } from '../../ui/Picker';

interface ClipPickerProps {
  readonly label: string;
  readonly clip?: string | undefined;
  /** Clips of this kind come first. */
  readonly kind: Kind;
  readonly trigger?: ReactElement;
  onPick(clip: string): void;
}

export function ClipPicker({ clip, kind, ...rest }: ClipPickerProps): ReactNode {
  const [{ data, t }, canEdit] = [useWording(), useCanEdit()];
  const name = (id: string): string => clipName(data, id, t.language);
  const options = (): PickerOption[] =>
    [...readGame(data).audio_clips]
      .sort(([, a], [, b]) => Number(b.kind === kind) - Number(a.kind === kind))
      .map(([id, { kind: own, tags = [] }]) => ({
        value: id,
        label: name(id),
        hint: [...tags, ...(own ? [t(KIND_WORDS[own])] : [])].join(', '),
      }));
  if (!canEdit) return clip !== undefined && <span className="truncate">{name(clip)}</span>;
  return <Picker {...rest} options={options} value={clip} shown={clip && name(clip)} />;
}

interface AmountProps {
  readonly path: Path;
  readonly label: string;
  /** What holds while the field is empty. */
  readonly fallback: number | string;
  readonly step?: number;
  /** 100 shows a fraction as a percentage. */
  readonly scale?: number;
}

export function Amount({ path, label, fallback, step = 1, scale = 1 }: AmountProps): ReactNode {
  const [value, canEdit] = [getAt(useWording().data, path), useCanEdit()];
  const tidy = (number: number): number => Number(number.toPrecision(12));
  if (!canEdit) return <span>{typeof value === 'number' ? tidy(value * scale) : fallback}</span>;
  return (
    <NumberInput
      label={label}
      step={step}
      isPercent={scale === 100}
      placeholder={String(fallback)}
      value={typeof value === 'number' ? tidy(value * scale) : undefined}
      onChange={(typed) => setDraftValue(path, typed === undefined ? undefined : tidy(typed / scale), { typing: true })}
    />
  );
}

export function LabelledAmount(props: AmountProps): ReactNode {
  return (
    <div className="row small">
      <span className="muted">{props.label}</span>
      <Amount {...props} />
    </div>
  );
}
