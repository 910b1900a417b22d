import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { asObject, keysOf, own } from '../../../src-shared/change/json';
import { nameOf } from '../../../src-shared/data/names';
import { useWording } from '../../data/edit';
import { Button } from '../../ui/Button';
import { Picker } from '../../ui/Picker';

interface RecordPickerProps {
  readonly collection: string;
  readonly label: string;
  readonly icon: LucideIcon;
  onPick(id: string): void;
}

export function RecordPicker({ collection, label, icon, onPick }: RecordPickerProps): ReactNode {
  const { data, t } = useWording();
  return (
    <Picker
      label={label}
      trigger={<Button icon={icon}>{label}</Button>}
      options={() =>
        keysOf(asObject(own(data, collection))).map((id) => ({
          value: id,
          label: nameOf(data, collection, id, t.language),
        }))
      }
      onPick={onPick}
    />
  );
}
